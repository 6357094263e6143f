#include "Expr/SymbolTable.h"

#include "Expr/Arithmetic.h"
#include "MC/Machine.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectStreamer.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;

namespace dotasm::assembler {

SymbolTable::SymbolTable(InputStack &Input, Reporter &Report, Budget &Work,
                         const Limits &Limit, MCObjectStreamer &Streamer)
    : Input(Input), Report(Report), Work(Work), Limit(Limit),
      Streamer(Streamer), Context(Streamer.getContext()) {}

Meaning &SymbolTable::predefine(StringRef Name, int64_t Value) {
  Meaning &Known = Names[Name];
  Known.Constant = Value;
  return Known;
}

bool SymbolTable::addDeferredDirectives() {
  if (!AddDeferred)
    return false;
  std::exchange(AddDeferred, nullptr)();
  return true;
}

void SymbolTable::defineLocal(StringRef Name, int64_t Value) {
  Work.spend(Budget::Object);
  Meaning &Known = Names[Name];
  Known.IsLocal = true;
  Known.LocalConstant = Value;
}

void SymbolTable::defineLocal(StringRef Name, isa::RegRange Registers) {
  Work.spend(Budget::Object);
  Meaning &Known = Names[Name];
  Known.IsLocal = HasNamedRegisters = true;
  Known.Registers = Registers;
}

void SymbolTable::undefineLocal(StringRef Name) {
  Meaning &Known = Names[Name];
  Known.IsLocal = false;
  Known.LocalConstant.reset();
  Known.Registers = {};
  Known.Argument = 0;
}

uint32_t SymbolTable::soleArgumentIn(StringRef Expression) {
  uint32_t Found = 0;
  for (const char *P = Expression.begin();
       HasNamedRegisters && P < Expression.end();) {
    Token Next = Token::at(P);
    P = std::max(Next.Text.end(), P + 1);
    const Meaning *Known = Next.Is == Token::Name ? find(Next.Text) : nullptr;
    if (Known && Known->Argument && std::exchange(Found, Known->Argument))
      return 0;
  }
  return Found;
}

MCSymbol &SymbolTable::symbol(StringRef Name) {
  StandardSections::needForName(Name, Context);
  size_t Before = Context.getSymbols().size();
  MCSymbol *Symbol = Name.contains('\\') ? Context.parseSymbol(Name)
                                         : Context.getOrCreateSymbol(Name);
  if (Context.getSymbols().size() != Before)
    Work.spend(Budget::Object + 2 * Budget::KeptByte * Name.size());
  return *Symbol;
}

MCSymbol &SymbolTable::numberedLabel(unsigned Number, bool Backward) {
  MCSymbol *Label = Context.getDirectionalLocalSymbol(Number, Backward);
  if (!Backward)
    AwaitedNumbers[Label] = Number;
  return *Label;
}

bool SymbolTable::isDefined(StringRef Name) {
  if (const Meaning *Known = find(Name);
      Known && (Known->Constant || Known->IsLocal))
    return true;
  const MCSymbol *Symbol = Context.lookupSymbol(Name);
  return Symbol &&
         (!Symbol->isVariable() || admit(*Symbol->getVariableValue(), Name)) &&
         Symbol->isDefined();
}

bool SymbolTable::isTaken(StringRef Name) {
  if (isDefined(Name))
    return true;
  const MCSymbol *Symbol = Context.lookupSymbol(Name);
  return Symbol && (Symbol->isVariable() || Symbol->isCommon());
}

bool SymbolTable::weigh(const MCExpr &E, Reach From, const MCSymbol *Defining,
                        StringRef Where) {
  SmallVector<std::pair<const MCExpr *, uint64_t>> Pending = {{&E, From.Depth}};
  SmallVector<const MCFragment *, 4> Labels;
  while (!Pending.empty()) {
    auto [Node, Depth] = Pending.pop_back_val();
    Work.spend(SaturatingMultiply<uint64_t>(Budget::Evaluation, From.Uses));
    if (Work.isSpent())
      return Report.outOfBudget(Input.place(Where));
    if (Depth > Limit.ExpressionDepth)
      return Report.fatal(Input.place(Where),
                          "symbols are defined through one another more than " +
                              Twine(Limit.ExpressionDepth) +
                              " deep; set each before its use, or raise "
                              "--max-expression-depth");
    for (const MCExpr *Operand : operandsOf(*Node))
      Pending.push_back({Operand, Depth + 1});

    const auto *Use = dyn_cast<MCSymbolRefExpr>(Node);
    if (!Use)
      continue;
    const MCSymbol &Symbol = Use->getSymbol();
    if (&Symbol == Defining)
      return Input.error(Where, quote(Where) +
                                    " is defined in terms of itself; give it "
                                    "a first value before this line");
    if (Symbol.isVariable()) {
      Pending.push_back({Symbol.getVariableValue(), Depth + 1});
    } else if (Symbol.isUndefined()) {
      Reach &To = Awaited[&Symbol];
      To = {std::max(To.Depth, Depth + 1), To.Uses + From.Uses, To.IsInteger};
    } else if (Symbol.isInSection()) {
      Labels.push_back(Symbol.getFragment());
    }
  }
  if (Labels.size() > 1)
    chargeForDistances(Labels);
  return true;
}

/// To subtract labels, LLVM walks the fragments between them, as far as their
/// sizes are known before layout.
void SymbolTable::chargeForDistances(ArrayRef<const MCFragment *> Labels) {
  unsigned Last = 0;
  for (const MCFragment *F : Labels)
    Last = std::max(Last, F->getLayoutOrder());
  for (const MCFragment *F : Labels)
    for (;
         F && F->getLayoutOrder() < Last && !Work.isSpent() &&
         is_contained({MCFragment::FT_Data, MCFragment::FT_Fill}, F->getKind());
         F = F->getNext())
      Work.spend(Budget::Fragment);
}

bool SymbolTable::checkNotLocal(const Meaning *Known, StringRef Name) {
  return !Known || !Known->IsLocal ||
         Input.error(Name, quote(Name) + " already names something in this "
                                         "kernel block; choose another name");
}

bool SymbolTable::redefinition(const MCSymbol &Symbol, StringRef Name) {
  bool InExpansion = Input.innermostExpansion() && !Symbol.isVariable();
  Input.error(Name, "redefinition of " + quote(Name) +
                        (InExpansion ? "; in a macro or repeat, put \\@ or \\+ "
                                       "in the label's name, or use '1:'"
                                     : ""));
  Work.spend(2 * Definitions.size());
  for (auto [Defined, Where] : Definitions)
    if (Defined == &Symbol)
      Report.note(Where, "first defined here");
  return false;
}

bool SymbolTable::assign(StringRef Name, const ExprValue &Value,
                         bool MayChange) {
  Meaning &Known = Names[Name];
  if (!Known.FreeToChange || Known.IsLocal || !MayChange || Value.Deferred ||
      Value.Real)
    return assignInContext(Known, Name, Value, MayChange);
  Known.Constant = Value.Constant;
  return true;
}

bool SymbolTable::assignInContext(Meaning &Known, StringRef Name,
                                  const ExprValue &Value, bool MayChange) {
  if (!checkNotLocal(&Known, Name))
    return false;
  MCSymbol *Symbol = &symbol(Name);
  if (Symbol->isCommon() || ((Symbol->isVariable() || Symbol->isDefined()) &&
                             !(MayChange && Symbol->isRedefinable())))
    return redefinition(*Symbol, Name);
  // What has used the old value keeps it.
  if (Symbol->isRedefinable())
    Symbol = Context.cloneSymbol(*Symbol);

  const MCExpr *E = Value.Deferred
                        ? Value.Deferred
                        : MCConstantExpr::create(Value.Constant, Context);
  Reach From = Awaited.lookup(Symbol);
  if (From.IsInteger && Value.Real)
    Input.error(Name, quote(Name) +
                          " is a real number, but a line above has "
                          "computed with it; define it before that line");
  bool WasUsed = From.Uses++;
  Work.spend(Budget::Object);
  if (!weigh(*E, From, Symbol, Name))
    return false;
  Symbol->setRedefinable(MayChange);
  Streamer.emitAssignment(Symbol, E);
  if (!MayChange)
    Definitions.emplace_back(Symbol, Input.place(Name));
  Known.Constant = Value.Deferred || Value.Real ? std::nullopt
                                                : std::optional(Value.Constant);
  Known.AsReal = Value.Real ? new (Context) ExprValue(Value) : nullptr;
  Known.FreeToChange =
      Known.Constant && MayChange && !WasUsed ? Symbol : nullptr;
  return true;
}

bool SymbolTable::defineLabel(StringRef Name) {
  Meaning *Known = find(Name);
  if (!checkNotLocal(Known, Name))
    return false;
  MCSymbol *Label = &symbol(Name);
  if (Label->isRedefinable()) {
    Label = Context.cloneSymbol(*Label);
    Label->redefineIfPossible();
  }
  if (Label->isVariable() || Label->isDefined() || Label->isCommon())
    return redefinition(*Label, Name);
  if (Known) {
    Known->Constant.reset();
    Known->AsReal = nullptr;
    Known->FreeToChange = nullptr;
  }
  Streamer.emitLabel(Label);
  Definitions.emplace_back(Label, Input.place(Name));
  if (ScopedLabels)
    ScopedLabels->push_back(Label);
  return true;
}

bool SymbolTable::defineWeakReference(StringRef Name, StringRef Target) {
  MCSymbol &Alias = symbol(Name), &Other = symbol(Target);
  if (Alias.isVariable() || Alias.isDefined() || Alias.isCommon())
    return redefinition(Alias, Name);
  Reach From = Awaited.lookup(&Alias);
  ++From.Uses;
  if (!weigh(*MCSymbolRefExpr::create(&Other, Context), From, &Alias, Name))
    return false;
  Streamer.emitWeakReference(&Alias, &Other);
  return true;
}

void SymbolTable::defineNumberedLabel(unsigned Number) {
  Work.spend(Budget::Object);
  Streamer.emitLabel(Context.createDirectionalLocalSymbol(Number));
}

void SymbolTable::endLabelScope() {
  if (!ScopedLabels)
    return;
  for (const MCSymbol *Label : *ScopedLabels)
    freeLocalName(Context, *Label);
  ScopedLabels.reset();
}

void SymbolTable::finish() {
  for (auto &Entry : Names.all())
    if (MCSymbol *Symbol = Entry.second.FreeToChange;
        Symbol && Symbol->isVariable())
      Symbol->setVariableValue(
          MCConstantExpr::create(*Entry.second.Constant, Context));
}

const MCExpr *SymbolTable::findUndefined(const MCExpr &E) {
  if (const auto *Use = dyn_cast<MCSymbolRefExpr>(&E)) {
    const MCSymbol &Symbol = Use->getSymbol();
    if (Symbol.isVariable())
      return findUndefined(*Symbol.getVariableValue());
    return Symbol.isUndefined() && !Symbol.isCommon() ? Use : nullptr;
  }
  for (const MCExpr *Operand : operandsOf(E))
    if (const MCExpr *Found = findUndefined(*Operand))
      return Found;
  return nullptr;
}

std::string SymbolTable::describeUndefined(const MCExpr &Use) {
  const MCSymbol &Symbol = cast<MCSymbolRefExpr>(Use).getSymbol();
  if (auto Found = AwaitedNumbers.find(&Symbol); Found != AwaitedNumbers.end())
    return "no label '" + std::to_string(Found->second) + ":' follows";
  return "undefined symbol " + quote(Symbol.getName()) +
         suggest(Symbol.getName());
}

std::string SymbolTable::suggest(StringRef Name) {
  // Every name of one letter is near every other.
  if (!SuggestionsLeft || Name.size() < 2)
    return "";
  --SuggestionsLeft;
  NearestName Nearest(Name);
  for (const auto &Entry : Names.all())
    if (Entry.second.Constant || Entry.second.IsLocal)
      Nearest.consider(Entry.first());
  for (const auto &Entry : Context.getSymbols())
    if (const MCSymbol *Symbol = Entry.second.Symbol;
        Symbol && Symbol->isRegistered() &&
        (Symbol->isVariable() || Symbol->isDefined() || Symbol->isCommon()))
      Nearest.consider(Entry.first());
  return Nearest.suggestion();
}

} // namespace dotasm::assembler
