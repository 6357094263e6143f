#include "Parts.h"

#include "Archive.h"

#include "dotasm/CodeObject/Bundle.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

#include <functional>

using namespace llvm;

namespace dotasm::codeobject {

/// HIP runs on no other kind of host.
static std::optional<object::ELF64LEFile> asElf64(ArrayRef<uint8_t> File) {
  StringRef Bytes = toStringRef(File);
  if (!Bytes.starts_with(ELF::ElfMagic) ||
      object::getElfArchType(Bytes) !=
          std::pair<uint8_t, uint8_t>(ELF::ELFCLASS64, ELF::ELFDATA2LSB))
    return std::nullopt;
  return expectedToOptional(object::ELF64LEFile::create(Bytes));
}

namespace {
class PartFinder {
public:
  Expected<std::vector<Part>> find(ArrayRef<uint8_t> File) {
    std::optional<object::ELF64LEFile> Elf = asElf64(File);
    if (Elf && Elf->getHeader().e_machine != ELF::EM_AMDGPU) {
      if (Error E = addHost(*Elf))
        return E;
      unsigned Machine = Elf->getHeader().e_machine;
      return unlessNone(
          "not an AMDGPU code object: this ELF file is for machine " +
          Twine(Machine) + " (" + ELF::convertEMachineToArchName(Machine) +
          ")");
    }
    if (isArchive(File)) {
      if (Error E = forEachMember(
              File, std::bind_front(&PartFinder::addMember, this)))
        return E;
      return unlessNone("the archive has no code object for GFX10 to GFX12");
    }
    if (!isBundle(File))
      return std::vector<Part>{{File}};
    if (Error E = addBundles(File))
      return E;
    return std::move(Parts);
  }

private:
  Expected<std::vector<Part>> unlessNone(const Twine &Problem) {
    if (!Parts.empty())
      return std::move(Parts);
    return createStringError(
        Problem + (HasBitcode ? "; its GPU code is still LLVM bitcode, as "
                                "-fgpu-rdc leaves it, so link it first"
                              : ", and has no offload bundle in a "
                                ".hip_fatbin section"));
  }

  Error addBundles(ArrayRef<uint8_t> Bytes) {
    Expected<std::vector<ArrayRef<uint8_t>>> Bundles = splitBundles(Bytes);
    if (!Bundles)
      return Bundles.takeError();
    for (ArrayRef<uint8_t> Bundle : *Bundles)
      Parts.push_back({Bundle, Member});
    return Error::success();
  }

  Error addHost(const object::ELF64LEFile &Host) {
    auto Damaged = [](Error Why) {
      return createStringError("the ELF file is truncated or damaged: " +
                               toString(std::move(Why)));
    };
    Expected<object::ELF64LE::ShdrRange> Sections = Host.sections();
    if (!Sections)
      return Damaged(Sections.takeError());
    uint64_t Total = 0;
    for (const object::ELF64LE::Shdr &Section : *Sections) {
      Expected<StringRef> Name = Host.getSectionName(Section);
      if (!Name)
        return Damaged(Name.takeError());
      HasBitcode |= Name->starts_with("__CLANG_OFFLOAD_BUNDLE__") ||
                    *Name == ".llvm.offloading";
      // A file of debug information lists the section without its bytes.
      if (*Name != ".hip_fatbin" || Section.sh_type == ELF::SHT_NOBITS)
        continue;
      Expected<ArrayRef<uint8_t>> Bytes = Host.getSectionContents(Section);
      if (!Bytes)
        return Damaged(Bytes.takeError());
      Total += Bytes->size();
      if (Total > Host.getBufSize())
        return Damaged(createStringError("its sections overlap"));
      if (Error E = addBundles(*Bytes))
        return createStringError("in section .hip_fatbin: " +
                                 toString(std::move(E)));
    }
    return Error::success();
  }

  Error addMember(StringRef Name, ArrayRef<uint8_t> Bytes) {
    Member = Name;
    std::optional<object::ELF64LEFile> Elf = asElf64(Bytes);
    if (Elf && Elf->getHeader().e_machine == ELF::EM_AMDGPU) {
      if (isa::findProcessorByMachine(Elf->getHeader().e_flags &
                                      ELF::EF_AMDGPU_MACH))
        Parts.push_back({Bytes, Member});
      return Error::success();
    }
    if (!Elf && !isBundle(Bytes))
      return Error::success();
    if (Error E = Elf ? addHost(*Elf) : addBundles(Bytes))
      return createStringError("in member '" + Member +
                               "': " + toString(std::move(E)));
    return Error::success();
  }

  std::vector<Part> Parts;
  std::string Member;
  bool HasBitcode = false;
};
} // namespace

Expected<std::vector<Part>> findParts(ArrayRef<uint8_t> File) {
  return PartFinder().find(File);
}

} // namespace dotasm::codeobject
