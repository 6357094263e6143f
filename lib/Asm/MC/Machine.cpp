#include "MC/Machine.h"

#include "dotasm/ISA/Register.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;

namespace dotasm::assembler {

namespace {
/// From the AMDGPU DWARF register mapping.
enum DwarfNumber : unsigned {
  ExecLo = 1,
  ProgramCounter = 16,
  Exec = 17,
  Sgpr0 = 32,
  Sgpr64 = 1088,
  Wave64Vgpr0 = 2560,
};
} // namespace

Machine::Syntax::Syntax() {
  CodePointerSize = 8;
  StackGrowsUp = true;
  MinInstAlignment = 4;
  CommentString = ";";
  SeparatorString = "\n";
  HasSingleParameterDotFile = false;
  COMMDirectiveAlignmentIsInBytes = false;
  SupportsDebugInformation = true;
  UsesCFIWithoutEH = true;
  DwarfRegNumForCFI = true;
}

Machine::Registers::Registers() {
  InitMCRegisterInfo(nullptr, 0, ProgramCounter, ProgramCounter, nullptr, 0,
                     nullptr, 0, nullptr, nullptr, nullptr, nullptr, nullptr, 0,
                     nullptr);
}

Machine::Machine(const SourceMgr &Sources)
    : Subtarget(Triple("amdgcn-amd-amdhsa"), "", "", "", {}, {}, {}, nullptr,
                nullptr, nullptr, nullptr, nullptr, nullptr),
      Context(Subtarget.getTargetTriple(), &AsmInfo, &RegisterInfo, &Subtarget,
              &Sources, &TargetOptions, /*DoAutoReset=*/true) {}

void freeLocalName(MCContext &Context, const MCSymbol &Label) {
  // The context has no call that frees a name and keeps its symbol.
  auto &Table = const_cast<MCContext::SymbolTable &>(Context.getSymbols());
  if (static_cast<const MCSymbolELF &>(Label).getBinding() == ELF::STB_LOCAL)
    Table[Label.getName()] = {};
}

std::optional<unsigned> dwarfRegister(StringRef Name) {
  if (Name == "pc" || Name == "exec" || Name == "exec_lo")
    return Name == "pc" ? ProgramCounter : Name == "exec" ? Exec : ExecLo;
  unsigned Index;
  if (Name.substr(1).getAsInteger(10, Index))
    return std::nullopt;
  if (Name[0] == 's' && Index < isa::reg::NumSgprs)
    return Index < 64 ? Sgpr0 + Index : Sgpr64 + Index - 64;
  if (Name[0] == 'v' && Index < isa::reg::NumVgprs)
    return Wave64Vgpr0 + Index;
  return std::nullopt;
}

} // namespace dotasm::assembler
