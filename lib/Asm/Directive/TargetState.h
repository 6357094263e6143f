// Which processor and modes the source is assembled for: `.amdgcn_target`,
// `.amdhsa_code_object_version`, `.wavefront_size` and the `.amdgcn.*` symbols
// and functions.

#ifndef DOTASM_ASM_TARGETSTATE_H
#define DOTASM_ASM_TARGETSTATE_H

#include "Expr/ExpressionParser.h"
#include "Operand/ScannedInstruction.h"

namespace dotasm::assembler {

/// One past the highest register that instructions have named.
struct RegisterUse {
  unsigned Vgprs = 0, Sgprs = 0;
};

class TargetState {
public:
  /// Adds the directives and the symbols to Symbols.
  TargetState(InputStack &Input, Reporter &Report, const Options &Opts,
              SymbolTable &Symbols, ExpressionParser &Expressions);

  /// Its Cpu is null until something names one.
  const isa::Target &current() const { return Current; }
  /// Ends the run with an error at Where if no processor is named.
  bool require(Place Where) { return Current.Cpu || reportMissing(Where); }
  bool require(llvm::StringRef Where) { return require(Input.place(Where)); }
  unsigned version() const { return Version; }
  void setWave64(bool On);

  void countRegisters(const ScannedInstruction &Scanned) {
    raise(*NextFreeVgpr, Scanned.VgprsUsed);
    raise(*NextFreeSgpr, Scanned.SgprsUsed);
    Use.Vgprs = std::max<unsigned>(Use.Vgprs, Scanned.VgprsUsed);
    Use.Sgprs = std::max<unsigned>(Use.Sgprs, Scanned.SgprsUsed);
  }
  /// The use since the last call, or since the start.
  RegisterUse takeRegisterUse() {
    foldUse();
    return std::exchange(BlockUse, {});
  }

  /// The same with a count of its own, for `.registers_for`.
  RegisterUse takeStretchUse() {
    foldUse();
    return std::exchange(StretchUse, {});
  }

  /// Whether an object can be written for the target and the version.
  bool finish();

private:
  static void raise(Meaning &Counter, int64_t Count) {
    if (Counter.Constant)
      Counter.Constant = std::max(*Counter.Constant, Count);
  }

  /// Only Use is raised for each instruction.
  void foldUse() {
    for (RegisterUse *Sum : {&BlockUse, &StretchUse})
      *Sum = {std::max(Sum->Vgprs, Use.Vgprs), std::max(Sum->Sgprs, Use.Sgprs)};
    Use = {};
  }

  bool checkWaveSize(Place Where);
  void adopt(isa::Target Named);
  bool reportMissing(Place Where);
  std::optional<int64_t> hasFeature(llvm::StringRef Name);
  std::optional<int64_t> counterLimit(llvm::StringRef Name);
  bool parseTarget(llvm::StringRef Directive, Cursor &Args);
  bool parseVersion(llvm::StringRef Directive, Cursor &Args);
  bool parseWaveSize(llvm::StringRef Directive, Cursor &Args);

  InputStack &Input;
  Reporter &Report;
  SymbolTable &Symbols;
  ExpressionParser &Expressions;
  isa::Target Current;
  unsigned Version;
  Place TargetAt, VersionAt;
  Meaning *NextFreeVgpr, *NextFreeSgpr;
  RegisterUse Use, BlockUse, StretchUse;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_TARGETSTATE_H
