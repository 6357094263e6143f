#include "Core/LoadedKernel.h"

#include "Simd/Hosts.h"
#include "dotasm/ISA/Cure.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dotasm::emu {

std::string spell(const WaveId &Id) {
  const auto &[X, Y, Z] = Id.Workgroup;
  return ("workgroup " + Twine(X) + "," + Twine(Y) + "," + Twine(Z) +
          ", wave " + Twine(Id.Wave))
      .str();
}

static unsigned allocatedVgprs(const codeobject::Kernel &Kernel) {
  unsigned Granule = Kernel.Target.Cpu->VgprGranule >> Kernel.Target.Wave64;
  return std::min<uint64_t>(
      alignTo(Kernel.Descriptor.get(codeobject::Field::NextFreeVgpr), Granule),
      Kernel.Target.limits().Vgprs);
}

/// Scratch is allocated as it is touched, so a generous stack costs nothing.
static uint32_t scratchBytes(const codeobject::KernelDescriptor &Descriptor) {
  constexpr uint64_t DynamicStack = 64 << 10, HardwareLimit = 256 << 10;
  uint64_t Bytes = Descriptor.get(codeobject::Field::PrivateSegmentFixedSize);
  if (Descriptor.get(codeobject::Field::UsesDynamicStack))
    Bytes += DynamicStack;
  return std::min(Bytes, HardwareLimit);
}

static FloatMode initialMode(const codeobject::KernelDescriptor &D) {
  return {(D.get(codeobject::Field::FloatRoundMode32) |
           D.get(codeobject::Field::FloatRoundMode16And64) << 2)
              << FloatMode::RoundingAt |
          (D.get(codeobject::Field::FloatDenormMode32) |
           D.get(codeobject::Field::FloatDenormMode16And64) << 2)
              << FloatMode::DenormalsAt |
          D.get(codeobject::Field::Dx10Clamp) << FloatMode::Dx10ClampAt |
          D.get(codeobject::Field::IeeeMode) << FloatMode::IeeeAt |
          D.get(codeobject::Field::Fp16Overflow) << FloatMode::HalfSaturatesAt};
}

Program::Loaded::Loaded(const codeobject::CodeObject &Object,
                        const codeobject::Kernel &Kernel,
                        std::vector<uint8_t> Bytes, LoadOptions How)
    : Name(Kernel.Name), Target(Kernel.Target), Descriptor(Kernel.Descriptor),
      Layout(Target, Descriptor), Meta(Kernel.Meta), Options(std::move(How)),
      DescriptorAddress(Kernel.DescriptorAddress),
      NumVgprs(allocatedVgprs(Kernel)), ScratchBytes(scratchBytes(Descriptor)),
      InitialMode(initialMode(Descriptor)), Image(std::move(Bytes)),
      Code(Target, NumVgprs,
           Options.Portable ? baseline::Kernels : *usableKernels().back()) {
  for (uint32_t Index : Object.ByAddress) {
    const codeobject::Section &S = Object.Sections[Index];
    uint8_t *Start = &Image[S.Address];
    Sections.push_back({ImageAddress + S.Address, Start, S.Size,
                        ("the section " + S.Name).str(),
                        (S.Flags & ELF::SHF_WRITE) && !S.isCode()});
    if (S.isCode())
      Code.addSection({S.Address, {Start, S.Size}});
  }
  for (const codeobject::Symbol &Sym : Object.Symbols)
    if (Sym.Type == ELF::STT_FUNC)
      Functions.push_back({Sym.Value, Sym.Name.str()});
  Functions.push_back({Kernel.CodeAddress, Name});
  stable_sort(Functions, [](const Function &A, const Function &B) {
    return A.Address < B.Address;
  });
  Entry = &Code.at(Kernel.CodeAddress);
}

std::string LoadedKernel::describeAddress(uint64_t Address) const {
  auto After = partition_point(
      Functions, [=](const Function &F) { return F.Address <= Address; });
  if (After == Functions.begin())
    return ("0x" + Twine::utohexstr(Address)).str();
  const Function &Within = *std::prev(After);
  return (Within.Name + "+0x" + Twine::utohexstr(Address - Within.Address))
      .str();
}

std::string LoadedKernel::registerName(uint64_t Address, isa::Reg R) const {
  std::string Plain = R == isa::reg::Scc ? "scc" : isa::registerName({R, 1});
  std::string Given = Options.Map ? Options.Map->registerName(Address, R) : "";
  return Given.empty() ? Plain : Given + " (" + Plain + ")";
}

std::string LoadedKernel::spellWait(const DecodedInstruction &At, isa::Queue Q,
                                    unsigned Later) const {
  return isa::Cure::wait(Q, Later).spell(
      Target, Options.Map && Options.Map->inKernelBlock(At.Address));
}

static SourceMap::Origin locate(const LoadedKernel &Kernel,
                                const DecodedInstruction &S,
                                std::optional<unsigned> Operand) {
  const LoadOptions &Options = Kernel.Options;
  if (Options.Map)
    if (std::optional<SourceMap::Origin> Found =
            Options.Map->instruction(S.Address, Operand))
      return *Found;
  Location Where{Options.FileName + (Options.FileName.empty() ? "" : ":") +
                 Kernel.describeAddress(S.Address)};
  if (S.Code.Description)
    Where.Text = "  " + isa::toString(S.Code, Kernel.Target);
  return {Where};
}

Diagnostic LoadedKernel::describe(const DecodedInstruction &At,
                                  std::string Message,
                                  std::optional<unsigned> Operand) const {
  SourceMap::Origin Origin = locate(*this, At, Operand);
  return {.Where = Origin.Where,
          .Message = std::move(Message),
          .Notes = std::move(Origin.Calls)};
}

Diagnostic LoadedKernel::describe(const Problem &P) const {
  std::string Lane = P.Lane ? ", lane " + std::to_string(*P.Lane) : "";
  Diagnostic Report = describe(
      *P.Where, P.Message + " (" + spell(P.Wave) + Lane + ")", P.Operand);
  for (const auto &[Where, Message] : P.Notes)
    Report.Notes.push_back(
        {locate(*this, *Where, std::nullopt).Where, Message});
  if (P.Class)
    Report.Notes.push_back(
        {{Options.FileName},
         ("'--allow " + nameOf(*P.Class) + "' runs past faults of this class")
             .str()});
  return Report;
}

Error LoadedKernel::report(const Problem &P) const {
  auto Result = std::make_unique<Fault>();
  Result->Kind = P.Kind;
  Result->Address = P.Where->Address;
  Result->Wave = P.Wave;
  Result->Lane = P.Lane;
  Result->Report = describe(P);
  return Error(std::move(Result));
}

char Fault::ID = 0;

void Fault::log(raw_ostream &OS) const {
  std::string Text;
  raw_string_ostream Stream(Text);
  print(Stream, Report);
  OS << StringRef(Text).rtrim();
}

std::error_code Fault::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

} // namespace dotasm::emu
