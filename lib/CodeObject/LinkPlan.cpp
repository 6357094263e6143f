#include "LinkPlan.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace llvm::ELF;

namespace dotasm::codeobject {

using Cause = LinkProblem::Kind;

bool isKept(const Section &S) {
  constexpr uint32_t LinkerInputs[] = {SHT_NULL,         SHT_SYMTAB, SHT_STRTAB,
                                       SHT_SYMTAB_SHNDX, SHT_RELA,   SHT_GROUP,
                                       SHT_DYNAMIC,      SHT_DYNSYM, SHT_REL};
  return !is_contained(LinkerInputs, S.Type) &&
         !(S.Flags & (SHF_EXCLUDE | SHF_COMPRESSED)) &&
         S.Name != ".note.GNU-stack";
}

bool isExported(const Symbol &Sym) {
  return !Sym.isLocal() &&
         (Sym.Visibility == STV_DEFAULT || Sym.Visibility == STV_PROTECTED);
}

static bool isAbsolute(const Symbol &Sym) {
  return Sym.SectionIndex == SHN_ABS || Sym.isUndefined();
}

Resolution resolvePointer(const Symbol &Sym) {
  if (!Sym.isLocal() && Sym.Visibility == STV_DEFAULT)
    return Resolution::LookedUp;
  return isAbsolute(Sym) ? Resolution::Absolute : Resolution::Rebased;
}

/// Message has `%` where the target's name belongs.
static std::nullopt_t report(const ElfFile &Input, const Section &Home,
                             const Relocation &R, Cause Why,
                             const Twine &Message,
                             std::vector<LinkProblem> &Problems) {
  const Symbol &Sym = Input.Symbols[R.Symbol];
  const Section *Target = Input.sectionOf(Sym);
  std::string Name =
      !Sym.Name.empty() ? "'" + Sym.Name.take_front(1024).str() + "'"
      : Target          ? "a label in " + Target->Name.take_front(1024).str()
                        : "a number";
  std::string Text = Message.str();
  Text.replace(Text.find('%'), 1, Name);
  Problems.push_back({Why, Sym.Name.str(), Home.Name.str(),
                      uint32_t(&Home - Input.Sections.data()), R.Offset,
                      std::move(Text)});
  return std::nullopt;
}

static std::optional<Resolution> resolutionByType(uint32_t Type) {
  switch (Type) {
  case R_AMDGPU_ABS32:
  case R_AMDGPU_ABS32_LO:
  case R_AMDGPU_ABS32_HI:
  case R_AMDGPU_ABS64:
    return Resolution::Absolute;
  case R_AMDGPU_REL16:
  case R_AMDGPU_REL32:
  case R_AMDGPU_REL32_LO:
  case R_AMDGPU_REL32_HI:
  case R_AMDGPU_REL64:
    return Resolution::PcRelative;
  case R_AMDGPU_GOTPCREL:
  case R_AMDGPU_GOTPCREL32_LO:
  case R_AMDGPU_GOTPCREL32_HI:
    return Resolution::ThroughGot;
  default:
    return std::nullopt;
  }
}

std::optional<Resolution> resolve(const ElfFile &Input, const Section &Home,
                                  const Relocation &R,
                                  const LinkOptions &Options,
                                  std::vector<LinkProblem> &Problems) {
  auto Fail = [&](Cause Why, const Twine &Message) {
    return report(Input, Home, R, Why, Message, Problems);
  };
  std::optional<Resolution> How = resolutionByType(R.Type);
  if (!How)
    return Fail(Cause::Unsupported,
                "the reference to % has the unknown relocation type " +
                    Twine(R.Type));
  // Debug information holds addresses as they are before loading.
  if (!Home.isAllocated())
    return How;

  const Symbol &Sym = Input.Symbols[R.Symbol];
  bool IsPointer = R.Type == R_AMDGPU_ABS64;
  if (R.Symbol && Sym.isUndefined()) {
    bool MayStayOpen =
        Sym.Binding == STB_WEAK ||
        (Options.AllowImports && resolvePointer(Sym) == Resolution::LookedUp);
    if (!MayStayOpen || !(IsPointer || How == Resolution::ThroughGot))
      return Options.AllowHoles ? std::nullopt
                                : Fail(Cause::Undefined, "undefined symbol %");
  } else if (const Section *Target = Input.sectionOf(Sym)) {
    if (!Target->isAllocated() || !isKept(*Target))
      return Fail(Cause::Unsupported,
                  "% has no address because its section is not loaded; give "
                  "the section the flag \"a\"");
  } else if (!isAbsolute(Sym) && Sym.SectionIndex != SHN_COMMON) {
    return Fail(Cause::Unsupported,
                "% is an LDS symbol, which no loader places; use a constant "
                "offset");
  }

  if (How == Resolution::PcRelative && isAbsolute(Sym))
    return Fail(Cause::NeedsRelocation,
                "the distance to % depends on where the code is loaded, "
                "because it is a constant and not a label");
  // Unlike ld.lld, bind a distance to a global symbol of this object: no
  // loader would put another definition in its place.
  if (How != Resolution::Absolute)
    return How;
  if (IsPointer && Home.Flags & SHF_WRITE)
    return resolvePointer(Sym);
  if (isAbsolute(Sym))
    return How;
  if (IsPointer)
    return Fail(Cause::NeedsRelocation,
                "the address of % is not known until loading, and this "
                "section is read-only; keep pointers in .data.rel.ro or .data");
  return Fail(Cause::NeedsRelocation,
              "the address of % is not known until loading; in code use "
              "s_getpc_b64 with @rel32@lo and @rel32@hi, in data use .quad");
}

void applyRelocation(const ElfFile &Input, const Section &Home,
                     const Relocation &R, uint64_t Value, uint8_t *To,
                     std::vector<LinkProblem> &Problems) {
  bool Fits = true;
  switch (R.Type) {
  case R_AMDGPU_ABS32_HI:
  case R_AMDGPU_REL32_HI:
  case R_AMDGPU_GOTPCREL32_HI:
    Value >>= 32;
    break;
  case R_AMDGPU_REL16:
    // A branch counts words from the next instruction.
    Value -= 4;
    Fits = isShiftedInt<16, 2>(Value);
    Value >>= 2;
    break;
  case R_AMDGPU_ABS32:
    Fits = isInt<32>(Value) || isUInt<32>(Value);
    break;
  case R_AMDGPU_REL32:
  case R_AMDGPU_GOTPCREL:
    Fits = isInt<32>(Value);
    break;
  }
  if (Fits)
    std::memcpy(To, &Value, relocationSize(R.Type));
  else
    report(Input, Home, R, Cause::OutOfRange,
           R.Type == R_AMDGPU_REL16
               ? "a branch cannot reach %: it goes -32768 to 32767 whole "
                 "words; use s_getpc_b64 and s_setpc_b64"
               : "the reference to % does not fit in 32 bits",
           Problems);
}

} // namespace dotasm::codeobject
