#include "MC/PlainDirectives.h"

#include "MC/ObjectBuilder.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCObjectFileInfo.h"

using namespace llvm;

namespace dotasm::assembler {

std::optional<bool> PlainDirectives::run(StringRef Directive, Cursor &Args) {
  Cursor At = Args;
  std::optional<bool> Result = attempt(Directive, At);
  if (Result) {
    Work.spend(2 * Budget::Object + Budget::scanning(At.Ptr - Args.Ptr));
    Args = At;
  }
  return Result;
}

std::optional<bool> PlainDirectives::attempt(StringRef Directive,
                                             Cursor &Args) {
  if (Directive == ".text" || Directive == ".rodata") {
    if (!Args.atEnd())
      return std::nullopt;
    const MCObjectFileInfo &Sections = *Object.getContext().getObjectFileInfo();
    Object.switchSection(Directive == ".text" ? Sections.getTextSection()
                                              : Sections.getReadOnlySection());
    return true;
  }
  if (Directive != ".p2align")
    return describeSymbol(Directive, Args);
  int64_t Power;
  if (!Expressions.takeKnown(Args.Ptr, Power) || !isUInt<5>(Power) ||
      !Args.atEnd())
    return std::nullopt;
  Object.align(Align(uint64_t(1) << Power));
  return true;
}

std::optional<bool> PlainDirectives::describeSymbol(StringRef Directive,
                                                    Cursor &Args) {
  // LLVM has rules of its own for temporary labels and sections.
  StringRef Name = Args.identifier();
  if (Name.empty() || Name.front() == '.')
    return std::nullopt;
  if (Directive == ".size" && Args.consume(',')) {
    MCSymbol &Sized = Symbols.symbol(Name);
    ExprValue Size;
    if (!Expressions.scan(Args, Size))
      return false;
    Object.emitELFSize(&Sized, Expressions.toTree(Size));
    return true;
  }

  bool HasType = Directive == ".type" && Args.consume(',') && Args.consume('@');
  MCSymbolAttr Attribute =
      StringSwitch<MCSymbolAttr>(HasType ? Args.identifier() : "")
          .Case("function", MCSA_ELF_TypeFunction)
          .Case("object", MCSA_ELF_TypeObject)
          .Default(StringSwitch<MCSymbolAttr>(Directive)
                       .Cases({".globl", ".global"}, MCSA_Global)
                       .Case(".protected", MCSA_Protected)
                       .Default(MCSA_Invalid));
  if (Attribute == MCSA_Invalid || !Args.atEnd())
    return std::nullopt;
  Object.emitSymbolAttribute(&Symbols.symbol(Name), Attribute);
  return true;
}

} // namespace dotasm::assembler
