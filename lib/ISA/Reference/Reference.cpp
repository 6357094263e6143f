#include "dotasm/ISA/Reference.h"

#include "OperandCodes.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::isa {

StringRef operandName(const OperandInfo &Info) {
  static constexpr StringLiteral Names[] = {
      "dst",     "carry", "src0",  "src1", "src2", "vaddr", "sbase",
      "soffset", "data0", "data1", "imm",  "src3", "src4",  "sampler"};
  static_assert(std::size(Names) == NumRoles);
  return Names[unsigned(Info.Plays)];
}

bool isOptional(const OperandInfo &Info, const Form &F) {
  return Info.Optional && (Info.Size != Sizing::ByDestination ||
                           F.HasModifiers.has(Modifier::ToLds));
}

std::string typeName(Type T) {
  std::string Element;
  switch (T.Kind) {
  case ElementKind::LaneMask:
    return "lane mask";
  case ElementKind::MixedFloat:
    return "f32 or f16";
  case ElementKind::Untyped:
    return "b" + utostr(T.bits());
  case ElementKind::Fp8:
  case ElementKind::Bf8:
    Element = StringRef(nameOf(T.Kind)).lower();
    break;
  default:
    Element = (T.Kind == ElementKind::Unsigned     ? "u"
               : T.Kind == ElementKind::Signed     ? "i"
               : T.Kind == ElementKind::EitherSign ? "iu"
               : T.Kind == ElementKind::Float      ? "f"
                                                   : "bf") +
              utostr(T.Width);
  }
  return T.Count == 1 ? Element : utostr(T.Count) + " x " + Element;
}

std::string encodingName(const Form &F) {
  std::string Name = F.Kind == Format::VopdX ? "VOPD (first half)"
                     : F.Kind == Format::VopdY
                         ? "VOPD (second half)"
                         : StringRef(nameOf(F.Kind)).upper();
  if (F.Extended != Extension::NoExtension)
    Name += " with " + StringRef(nameOf(F.Extended)).upper();
  return Name;
}

static std::string symbolChoices(SymbolGroup Group, const ModifierInfo &Info) {
  SmallVector<StringRef> Names;
  for (const Symbol &S : symbols(Group))
    if (S.Value <= Info.Max)
      Names.push_back(S.Name);
  return join(Names, "|");
}

static std::string dppChoices() {
  SmallVector<std::string> Choices;
  for (const Symbol &Pattern : symbols(SymbolGroup::DppPatterns)) {
    auto [Min, Max] = dppArgumentRange(Pattern);
    Choices.push_back(Pattern.Name.str() +
                      (!Pattern.Value ? ":[a,b,c,d]"
                       : Max          ? ":" + utostr(Min) + ".." + utostr(Max)
                                      : ""));
  }
  return join(Choices, "|");
}

std::string modifierSyntax(const ModifierInfo &Info, const Form &F) {
  const ModifierSyntax &Syntax = syntaxOf(Info.Sets);
  std::string Key = Syntax.Spelling.str() + ":";
  switch (Info.Sets) {
  case Modifier::OutputScale:
    return "mul:2|mul:4|div:2";
  case Modifier::DppControl:
    return dppChoices();
  case Modifier::Dpp8Lanes:
    return Key + "[a,b,c,d,e,f,g,h]";
  case Modifier::TemporalHint:
    return Key + symbolChoices(hintsOf(F), Info);
  case Modifier::DataFormat:
    return Key + "[BUF_FMT_...]";
  default:
    break;
  }
  if (Syntax.Style == ModifierStyle::AsFlag)
    return Syntax.Spelling.str();
  if (Syntax.Style == ModifierStyle::AsSymbol)
    return Key + symbolChoices(Syntax.Symbols, Info);
  if (Syntax.Style != ModifierStyle::AsList)
    return Key + itostr(Info.Min) + ".." + itostr(Info.Max);
  for (unsigned Index = 0; Index < Info.Bits.width(); ++Index)
    Key += std::string(Index ? "," : "[") + (Info.Max >> Index & 1 ? "b" : "0");
  return Key + "]";
}

std::string syntax(const Form &F) {
  std::string Text = (F.name() + F.suffix()).str();
  StringRef Separator = " ";
  for (const OperandInfo &Info : F.operands()) {
    if (Info.Hidden)
      continue;
    Text += std::exchange(Separator, ", ");
    Text += isOptional(Info, F) ? "[" + operandName(Info).str() + "]"
                                : operandName(Info).str();
  }
  for (const ModifierInfo &Info : F.modifiers()) {
    StringRef Name = Info.Sets == Modifier::DppControl ? "pattern"
                     : Info.Sets == Modifier::OutputScale
                         ? "mul|div"
                         : StringRef(syntaxOf(Info.Sets).Spelling);
    Text += Info.Required ? " " + Name.str() : " [" + Name.str() + "]";
  }
  return Text;
}

std::vector<BitRun> bitLayout(const Form &F) {
  std::string Names[32 * MaxWords];
  auto Name = [&](Field Bits, const std::string &Text) {
    std::fill_n(Names + Bits.Low, Bits.Width, Text);
    std::fill_n(Names + Bits.Low2, Bits.Width2, Text);
  };
  for (const OperandInfo &Info : F.operands()) {
    if (Info.Hidden)
      continue;
    std::string Which =
        operandName(Info).take_back(Info.Plays != Role::Dst).str();
    for (auto [Bit, Text] : {std::pair(Info.NegBit, "neg"),
                             {Info.AbsBit, "abs"},
                             {Info.SextBit, "sext"},
                             {Info.HighBit, "hi"}})
      if (Bit != NoBit)
        Names[Bit] = Text + Which;
    Name(Info.Bits, operandName(Info).str());
  }
  for (const ModifierInfo &Info : F.modifiers())
    Name(Info.Bits, Info.Sets == Modifier::DppControl
                        ? "pattern"
                        : syntaxOf(Info.Sets).Spelling.str());
  Name(F.OpcodeBits, "opcode");

  std::vector<BitRun> Runs;
  for (unsigned Word = 0; Word < F.NumWords; ++Word)
    for (unsigned Bit = 32; Bit--;) {
      unsigned At = Word * 32 + Bit;
      bool IsFixed = !(F.Free[Word] >> Bit & 1);
      std::string Text = !Names[At].empty() || IsFixed ? Names[At]
                         : F.isDualHalf()              ? "other half"
                                                       : "more of vaddr";
      if (Bit == 31 || Runs.back().Name != Text)
        Runs.push_back({At, At, Text, IsFixed, 0});
      Runs.back().Low = At;
      Runs.back().Value = Runs.back().Value << 1 | (F.Base[Word] >> Bit & 1);
    }
  return Runs;
}

static std::string labelOf(const BitRun &Run) {
  if (!Run.IsFixed)
    return Run.Name;
  std::string Digits;
  for (unsigned Bit = Run.High - Run.Low + 1; Bit--;)
    Digits += char('0' + (Run.Value >> Bit & 1));
  return Run.Name.empty() ? Digits : "op " + Digits;
}

std::string drawLayout(const Form &F, StringRef Indent) {
  std::string Picture, Numbers, Labels, Rule;
  for (const BitRun &Run : bitLayout(F)) {
    std::string Label = labelOf(Run), High = utostr(Run.High),
                Low = Run.Low == Run.High ? "" : utostr(Run.Low);
    size_t Width =
        std::max(Label.size(), High.size() + Low.size() + !Low.empty());
    Numbers.append("  ")
        .append(High)
        .append(Width - High.size() - Low.size(), ' ')
        .append(Low)
        .append(" ");
    Labels += "| " + Label + std::string(Width - Label.size(), ' ') + " ";
    Rule += "+" + std::string(Width + 2, '-');
    if (Run.Low % 32)
      continue;
    for (const std::string &Line : {StringRef(Numbers).rtrim().str(),
                                    Rule + "+", Labels + "|", Rule + "+"})
      Picture += Indent.str() + Line + "\n";
    Numbers = Labels = Rule = "";
  }
  return Picture;
}

} // namespace dotasm::isa
