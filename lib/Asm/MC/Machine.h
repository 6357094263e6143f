// Just enough of an AMDGPU target for LLVM's MC layer. No llvm::Target is
// registered, and nothing is shared between runs.

#ifndef DOTASM_ASM_MACHINE_H
#define DOTASM_ASM_MACHINE_H

#include "MC/StandardSections.h"

#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"

namespace dotasm::assembler {

class Machine {
public:
  explicit Machine(const llvm::SourceMgr &Sources);

  llvm::MCContext &context() { return Context; }

private:
  struct Syntax final : llvm::MCAsmInfoELF {
    Syntax();
  };
  /// Only call frame information names registers, so they go by their DWARF
  /// numbers.
  struct Registers final : llvm::MCRegisterInfo {
    Registers();
    int64_t getDwarfRegNum(llvm::MCRegister R, bool) const override {
      return R.id();
    }
  };

  Syntax AsmInfo;
  Registers RegisterInfo;
  llvm::MCSubtargetInfo Subtarget;
  llvm::MCTargetOptions TargetOptions;
  llvm::MCContext Context;
  StandardSections Sections{Context};
};

/// Lets another symbol take the name of Label, unless Label is global or weak.
void freeLocalName(llvm::MCContext &Context, const llvm::MCSymbol &Label);

/// The DWARF number of "s4", "v0", "exec", "exec_lo" or "pc". Like llvm-mc,
/// it gives a VGPR's number for wave64 in either mode.
std::optional<unsigned> dwarfRegister(llvm::StringRef Name);

} // namespace dotasm::assembler

#endif // DOTASM_ASM_MACHINE_H
