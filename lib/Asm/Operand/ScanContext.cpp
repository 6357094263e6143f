#include "Operand/ScanContext.h"

#include "dotasm/ISA/Matcher.h"
#include "dotasm/Support/Spelling.h"

using namespace llvm;

namespace dotasm::assembler {

bool ScanContext::scanExpression(const char *&Cur, bool PrimaryOnly,
                                 ExprValue &Value) {
  Cursor At(Cur);
  bool IsValid = Outside->Expressions.scan(At, Value, PrimaryOnly);
  if (IsValid && Value.Deferred) {
    LastUnknown = Value.Deferred;
    LastUnknownText = At.since(Cur);
  }
  Cur = At.Ptr;
  return IsValid;
}

bool ScanContext::scanHole(Hole::Kinds Kind, const char *&Cur,
                           int64_t &Number) {
  const char *Start = Cur;
  if (LastBase None; NumHoles == Hole::MaxPerLine ||
                     !Reader.read(Kind, Text, Cur, Number, None))
    return false;
  Holes[NumHoles++] = {Start, Cur, Number, Kind};
  return true;
}

isa::RegRange ScanContext::namedRegisters(StringRef Name) {
  return Outside->Symbols.namedRegisters(Name);
}

bool ScanContext::isSymbol(StringRef Name) {
  return Outside->Symbols.isTaken(Name);
}

static bool isMnemonic(StringRef Name) {
  isa::Suffix Wanted = isa::Suffix::None;
  return isa::readMnemonic(Name, Wanted);
}

/// The scanner knows neither macros nor symbols, so it cannot suggest them.
void ScanContext::error(StringRef Where, const Twine &Message) {
  SymbolTable &Symbols = Outside->Symbols;
  std::string Whole = Message.str();
  if (Where.data() == Mnemonic.data() && !isMnemonic(Mnemonic)) {
    NearestName Nearest(Mnemonic);
    Outside->Work.spend(Budget::Evaluation * Symbols.meanings().size() +
                        16 * Budget::Diagnostic);
    for (const auto &Entry : Symbols.meanings())
      if (Entry.second.AsMacro)
        Nearest.consider(Entry.first());
    if (!Nearest.best().empty())
      Whole = "unknown instruction or macro " + quote(Mnemonic) +
              Nearest.suggestion();
  } else if (LastUnknown && Where.begin() < LastUnknownText.end() &&
             LastUnknownText.begin() < Where.end()) {
    if (const MCExpr *Use = SymbolTable::findUndefined(*LastUnknown))
      Whole += ": " + Symbols.describeUndefined(*Use);
  }
  Outside->Input.error(Where, Whole);
}

void ScanContext::warning(StringRef Where, StringRef Class,
                          const Twine &Message) {
  Outside->Report.warning(Outside->Input.place(Where), Class, Message);
}

} // namespace dotasm::assembler
