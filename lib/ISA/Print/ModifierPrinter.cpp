// Prints the modifiers that follow the operands.

#include "Print/Text.h"
#include "dotasm/ISA/Syntax.h"

using namespace llvm;

namespace dotasm::isa {

static void appendList(std::string &Out, uint32_t Value, unsigned Length,
                       unsigned ElementWidth) {
  for (unsigned Index = 0; Index < Length; ++Index) {
    Out += Index ? ',' : '[';
    Out +=
        char('0' + (Value >> Index * ElementWidth & ((1 << ElementWidth) - 1)));
  }
  Out += ']';
}

static void appendDppPattern(std::string &Out, unsigned Code) {
  const Symbol *Pattern = dppPatternOf(Code);
  if (!Pattern)
    return;
  Out += Pattern->Name;
  unsigned Max = dppArgumentRange(*Pattern).second;
  if (!Max)
    return;
  Out += ':';
  if (Pattern->Value == 0)
    appendList(Out, Code, 4, 2);
  else
    appendNumber(Out, Code - Pattern->Value);
}

static void appendHint(std::string &Out, const Instruction &I, unsigned Value,
                       const Processor &Cpu) {
  constexpr unsigned Bypass = 3, SystemScope = 3;
  SymbolGroup Group = hintsOf(I.form());
  StringRef Name = symbolName(Group, Value, Cpu);
  if (Value == Bypass && Group != SymbolGroup::AtomicHints &&
      I.modifier(Modifier::Scope) == SystemScope)
    Name = symbols(Group).back().Name;
  if (Name.empty())
    appendHex(Out, Value);
  else
    Out += Name;
}

static void appendValue(std::string &Out, const Instruction &I,
                        const ModifierInfo &Info, int32_t Value,
                        const Processor &Cpu) {
  const ModifierSyntax &Syntax = syntaxOf(Info.Sets);
  if (Info.Sets == Modifier::Dpp8Lanes)
    return appendList(Out, Value, 8, 3);
  if (Info.Sets == Modifier::TemporalHint)
    return appendHint(Out, I, Value, Cpu);
  if (Info.Sets == Modifier::DataFormat)
    if (StringRef Name = symbolName(SymbolGroup::BufferFormats, Value, Cpu);
        !Name.empty()) {
      Out += "[" + Name.str() + "]";
      return;
    }
  if (Syntax.Style == ModifierStyle::AsList)
    appendList(Out, Value, Info.Bits.width(), 1);
  else if (Syntax.Style == ModifierStyle::AsSymbol)
    Out += symbolName(Syntax.Symbols, Value, Cpu);
  else if (Syntax.Style == ModifierStyle::AsHex)
    appendHex(Out, Value);
  else
    appendInNotation(Out, Value, Info.Written, Cpu);
}

void appendModifiers(std::string &Out, const Instruction &I,
                     const Processor &Cpu, ModifierSet Skipped) {
  static constexpr StringLiteral Scales[] = {"", "mul:2", "mul:4", "div:2"};
  for (const ModifierInfo &Info : I.form().modifiers()) {
    if ((hasDefault(I, Info) && !Info.Shown && !Info.Required) ||
        Skipped.has(Info.Sets))
      continue;
    int32_t Value = I.modifier(Info);
    Out += ' ';
    if (Info.Sets == Modifier::OutputScale) {
      Out += Scales[Value];
    } else if (Info.Sets == Modifier::DppControl) {
      appendDppPattern(Out, Value);
    } else {
      const ModifierSyntax &Syntax = syntaxOf(Info.Sets);
      Out += Syntax.Spelling;
      if (Syntax.Style == ModifierStyle::AsFlag)
        continue;
      Out += ':';
      appendValue(Out, I, Info, Value, Cpu);
    }
  }
}

} // namespace dotasm::isa
