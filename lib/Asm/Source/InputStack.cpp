#include "Source/InputStack.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dotasm::assembler {

size_t InputStack::innermostExpansion() const {
  size_t Level = Depth;
  while (Level && Frames[Level - 1]->Of->Is == Pattern::File)
    --Level;
  return Level;
}

size_t InputStack::innermostFileLevel() const {
  size_t Level = Depth;
  while (Frames[--Level]->Of->Is != Pattern::File)
    ;
  return Level;
}

uint32_t InputStack::offsetInFile() const {
  size_t Level = innermostFileLevel();
  return Level + 1 == Depth ? Top->At.Ptr - Top->Begin
                            : Frames[Level + 1]->Cause.Offset;
}

[[gnu::always_inline]] inline InputStack::Frame &
InputStack::push(const Pattern &Of, Place Cause) {
  if (Depth == Frames.size())
    Frames.push_back(std::make_unique<Frame>());
  Top = Frames[Depth++].get();
  Top->Of = &Of;
  Top->Cause = Cause;
  Top->Pass = Top->Passes = 0;
  Top->At = Cursor(Top->Begin = Top->End = "");
  Top->BlockStarts = 0;
  Top->IsLasting = false;
  FileDepth += Of.Is == Pattern::File;
  return *Top;
}

void InputStack::pop() {
  FileDepth -= Top->Of->Is == Pattern::File;
  Top = --Depth ? Frames[Depth - 1].get() : nullptr;
}

/// An expansion is followed by a block of padding.
[[gnu::always_inline]] inline void InputStack::setText(Frame &F, StringRef Text,
                                                       uint32_t Recipe) {
  F.At = Cursor(F.Begin = Text.begin());
  F.End = Text.end();
  F.BlockStarts = F.Of->Is != Pattern::File
                      ? Text.size() + 1
                      : Text.size() - std::min(Text.size(), BlockSize - 2);
  F.Id = Sources.addReading(Recipe, F.Cause);
  Work.spend(Budget::Expansion + Text.size());
}

bool InputStack::pushFile(SourceFile &File, Place Cause, bool IsBuiltin) {
  if (FileDepth > Limit.IncludeDepth)
    return Report.fatal(Cause, "includes are nested more than " +
                                   Twine(Limit.IncludeDepth) +
                                   " deep; look for a file that includes "
                                   "itself, or raise --max-include-depth");
  Work.spend(Budget::Object);
  const Pattern &Of = Sources.keep(
      Pattern{.Is = Pattern::File, .IsBuiltin = IsBuiltin, .Contents = &File});
  setText(push(Of, Cause), File.text(), Sources.addRecipe(Of, {}));
  return true;
}

bool InputStack::tooDeep(Place Cause) {
  return Report.fatal(Cause, "macros and repeats are nested more than " +
                                 Twine(Limit.MacroDepth) +
                                 " deep; look for a macro that calls itself "
                                 "without end, or raise --max-macro-depth");
}

bool InputStack::expandAnew(Frame &F, const Template &Form,
                            const Substitutions &With,
                            LastingExpansion *Known) {
  uint64_t Size = Form.sizeBound(With) + BlockSize;
  // The storage grows by half, and a message may make the text again.
  uint64_t Kept =
      SourceTree::BytesPerReading + (Size > F.Storage.size() ? 4 * Size : 0);
  for (StringRef Argument : With.Arguments)
    Kept += Argument.size() + 1;
  Work.keepForExpansion(Kept);
  Work.spend(Budget::Hole * Form.numHoles());
  if (!Work.canAfford(Size) || Size > SourceFile::MaxSize)
    return Report.outOfBudget(F.Cause);

  if (Size > F.Storage.size())
    F.Storage = std::vector<char>(Size + Size / 2);
  char *End = Form.expand(With, F.Storage.data());
  *End = '\0';
  StringRef Text(F.Storage.data(), End - F.Storage.data());
  uint32_t Recipe = Sources.addRecipe(*F.Of, With);

  uint64_t Times = Form.isConstant() && F.Passes ? F.Passes : 1;
  const char *Copy =
      Form.hasCounters()
          ? nullptr
          : Lasting.offer(Text, Known ? LastingTexts::Often : Times, BlockSize);
  F.IsLasting = Copy;
  if (Copy)
    Text = StringRef(Copy, Text.size());
  if (Copy && Known)
    *Known = {Text, Recipe};
  setText(F, Text, Recipe);
  return true;
}

[[gnu::always_inline]] inline bool
InputStack::expandAgain(Frame &F, const LastingExpansion &Known) {
  Work.keepForExpansion(SourceTree::BytesPerReading);
  if (!Work.canAfford(Known.Text.size()))
    return Report.outOfBudget(F.Cause);
  F.IsLasting = true;
  setText(F, Known.Text, Known.Recipe);
  return true;
}

bool InputStack::pushMacro(const Pattern &Of, const Template &Form,
                           const Substitutions &With, Place Cause,
                           LastingExpansion *Known) {
  if (!checkMacroDepth(Cause))
    return false;
  Frame &F = push(Of, Cause);
  return Known && *Known ? expandAgain(F, *Known)
                         : expandAnew(F, Form, With, Known);
}

bool InputStack::pushRepeat(std::shared_ptr<Repetition> Repeat, uint64_t Passes,
                            uint32_t Serial, Place Cause) {
  if (!checkMacroDepth(Cause))
    return false;
  if (!Work.canAfford(SaturatingMultiply<uint64_t>(
          Passes, Repeat->Body.size() + Budget::Statement)))
    return Report.outOfBudget(Cause);

  // The same text may be both dotasm's own and the source's.
  if (!Repeat->Of || Repeat->Of->IsBuiltin != inBuiltin()) {
    Pattern Of{Pattern::Repeat, Repeat->Rules, inBuiltin(),
               place(Repeat->Body)};
    if (!Repeat->Parameter.empty())
      Of.Parameters = Sources.keep(ArrayRef(Repeat->Parameter));
    Work.keepForExpansion(sizeof(Pattern) + sizeof(StringRef) +
                          Repeat->Parameter.size());
    Repeat->Of = &Sources.keep(Of);
    fill(Repeat->Known, LastingExpansion());
  }
  Work.spend(Budget::Expansion + Budget::Statement * Repeat->Values.size());
  Frame &F = push(*Repeat->Of, Cause);
  F.Repeat = std::move(Repeat);
  F.Passes = Passes;
  F.Serial = Serial;
  return startPass(F);
}

bool InputStack::startPass(Frame &F) {
  Repetition &Repeat = *F.Repeat;
  if (F.Pass && Repeat.Form.isConstant()) {
    F.At = Cursor(F.Begin);
    Work.spend(F.End - F.Begin);
    return true;
  }
  size_t Index = Repeat.Values.empty() ? 0 : F.Pass;
  LastingExpansion *Known =
      Repeat.Known.empty() ? nullptr : &Repeat.Known[Index];
  if (Known && *Known)
    return expandAgain(F, *Known);
  Substitutions With{{}, F.Serial, uint32_t(F.Pass)};
  StringRef Value;
  if (!Repeat.Values.empty()) {
    Value = Repeat.Values[Index];
    With.Arguments = Value;
  }
  return expandAnew(F, Repeat.Form, With, Known);
}

void InputStack::advance() {
  if (++Top->Pass >= Top->Passes || !startPass(*Top))
    pop();
}

Place InputStack::placeBelowTop(StringRef Where) const {
  for (size_t Level = Depth; Level--;) {
    const Frame &F = *Frames[Level];
    if (Where.data() >= F.Begin && Where.data() <= F.End)
      return placeIn(F, Where);
  }
  return Top ? placeIn(*Top, StringRef(Top->At.Ptr, 0)) : Place();
}

bool InputStack::expected(Cursor &At, const Twine &Wanted) {
  StringRef Found = At.token();
  if (Found.starts_with("/*"))
    return error(Found.take_front(2), "this comment has no closing '*/'");
  if (Found.empty())
    return error(Found, "expected " + Wanted + " before the end of the line");
  return error(Found, "expected " + Wanted + ", found " + quote(Found) +
                          (isASCII(Found[0]) ? "" : ", which is not ASCII"));
}

/// Reads what follows a backslash.
static std::optional<char> takeEscape(StringRef &Text) {
  size_t Digits = 0;
  unsigned Code = 0;
  if (Text.consume_front_insensitive("x")) {
    for (; Digits < Text.size() && isHexDigit(Text[Digits]); ++Digits)
      Code = (Code * 16 + hexDigitValue(Text[Digits])) & 0xff;
  } else if (size_t I = StringRef("bfnrt\"\\").find(Text[0]);
             I != StringRef::npos) {
    Code = uint8_t("\b\f\n\r\t\"\\"[I]);
    Digits = 1;
  } else {
    for (; Digits < std::min<size_t>(Text.size(), 3) &&
           hexDigitValue(Text[Digits]) < 8;
         ++Digits)
      Code = Code * 8 + hexDigitValue(Text[Digits]);
  }
  Text = Text.drop_front(Digits);
  return Digits && Code <= 0xff ? std::optional<char>(Code) : std::nullopt;
}

bool InputStack::scanString(Cursor &At, std::string &Value) {
  if (At.peek() != '"')
    return expected(At, "a string in double quotes");
  StringRef Whole = At.token();
  Value.clear();
  for (StringRef Text = Whole.drop_front(); !Text.empty();) {
    const char *Start = Text.data();
    Text = Text.drop_front();
    if (*Start == '"') {
      At.Ptr = Whole.end();
      return true;
    }
    std::optional<char> C =
        *Start == '\\' && !Text.empty() ? takeEscape(Text) : *Start;
    if (!C)
      return error(StringRef(Start, 2),
                   "unknown escape in a string; write a backslash as '\\\\'");
    Value += *C;
  }
  return error(Whole, "this string has no closing quote");
}

} // namespace dotasm::assembler
