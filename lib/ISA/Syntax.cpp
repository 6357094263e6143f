#include "dotasm/ISA/Syntax.h"

using namespace llvm;

namespace dotasm::isa {

#include "Syntax.inc"

const ModifierSyntax &syntaxOf(Modifier M) {
  return ModifierTable[unsigned(M)];
}

ArrayRef<Subfield> subfields() { return SubfieldTable; }
ArrayRef<OpaqueEncoding> opaqueEncodings() { return OpaqueTable; }

ArrayRef<Symbol> symbols(SymbolGroup Group) {
  return {SymbolTable + GroupStarts[unsigned(Group)],
          SymbolTable + GroupStarts[unsigned(Group) + 1]};
}

std::optional<unsigned> symbolValue(SymbolGroup Group, StringRef Name,
                                    const Processor &Cpu) {
  for (const Symbol &S : symbols(Group))
    if (S.Name == Name && Cpu.isIn(S.Processors))
      return S.Value;
  return std::nullopt;
}

StringRef symbolName(SymbolGroup Group, unsigned Value, const Processor &Cpu) {
  for (const Symbol &S : symbols(Group))
    if (S.Value == Value && Cpu.isIn(S.Processors))
      return S.Name;
  return {};
}

SymbolGroup hintsOf(const Form &F) {
  bool SavesState = F.Semantics == Operation::Unmodelled &&
                    F.Events.has(WaitEvent::VmemStoreEvent);
  return F.Access == MemoryAccess::Updates ? SymbolGroup::AtomicHints
         : F.Access == MemoryAccess::Stores || SavesState
             ? SymbolGroup::StoreHints
             : SymbolGroup::LoadHints;
}

SymbolGroup operationsOf(unsigned Message, const Processor &Cpu) {
  StringRef Name = symbolName(SymbolGroup::Messages, Message, Cpu);
  if (Name == "MSG_GS" || Name == "MSG_GS_DONE")
    return SymbolGroup::GeometryOperations;
  return Name == "MSG_SYSMSG" ? SymbolGroup::SystemOperations
                              : SymbolGroup::NoSymbols;
}

bool isNamedMessage(unsigned Message, unsigned Operation, unsigned Stream,
                    const Processor &Cpu) {
  StringRef Name = symbolName(SymbolGroup::Messages, Message, Cpu);
  SymbolGroup Operations = operationsOf(Message, Cpu);
  if (Operations == SymbolGroup::NoSymbols)
    return !Name.empty() && !Operation && !Stream;
  // Only a geometry operation that does something has a stream, and MSG_GS
  // must do something.
  bool HasStream = Operations == SymbolGroup::GeometryOperations && Operation;
  return !symbolName(Operations, Operation, Cpu).empty() &&
         (HasStream || (!Stream && Name != "MSG_GS"));
}

std::pair<unsigned, unsigned> dppArgumentRange(const Symbol &Pattern) {
  if (Pattern.Value == 0)
    return {0, 0xff};
  if (Pattern.Name.ends_with("mirror"))
    return {0, 0};
  // A shift or a rotation by nothing has no code.
  constexpr unsigned FirstAfterShifts = 0x140;
  return {Pattern.Value < FirstAfterShifts, 15};
}

const Symbol *dppPatternOf(unsigned Code) {
  for (const Symbol &Pattern : symbols(SymbolGroup::DppPatterns)) {
    auto [Min, Max] = dppArgumentRange(Pattern);
    if (Code >= Pattern.Value + Min && Code <= Pattern.Value + Max)
      return &Pattern;
  }
  return nullptr;
}

} // namespace dotasm::isa
