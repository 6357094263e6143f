#include "Source/SourceTree.h"

#include "Source/Cursor.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dotasm::assembler {

SourceFile &SourceTree::addFile(std::string Name,
                                std::unique_ptr<MemoryBuffer> Contents) {
  return Files.emplace_back(std::move(Name), std::move(Contents));
}

void SourceTree::releasePages() const {
  for (const SourceFile &File : Files)
    File.releasePages();
}

ArrayRef<StringRef> SourceTree::keep(ArrayRef<StringRef> Texts) {
  auto *Copies = Arena.Allocate<StringRef>(Texts.size());
  for (size_t I = 0; I < Texts.size(); ++I)
    new (Copies + I) StringRef(keep(Texts[I]));
  return {Copies, Texts.size()};
}

uint32_t SourceTree::addRecipe(const Pattern &Of, const Substitutions &With) {
  size_t Size = 0;
  for (StringRef Argument : With.Arguments)
    Size += Argument.size() + 1;
  char *Packed = Size ? Arena.Allocate<char>(Size) : nullptr, *Out = Packed;
  for (StringRef Argument : With.Arguments) {
    Out = copyShort(Argument, Out);
    *Out++ = '\0';
  }
  Recipes.push_back({&Of, Packed, With.Serial, With.Count});
  return NumRecipes++;
}

std::unique_lock<std::mutex> SourceTree::beginQuery() const {
  constexpr uint64_t MaxCachedBytes = 4 << 20;
  std::unique_lock Lock(QueryLock);
  if (Work - WorkAtLastClear > MaxCachedBytes) {
    Cache.clear();
    WorkAtLastClear = Work;
  }
  return Lock;
}

const SourceTree::Remade &SourceTree::remake(uint32_t Id) const {
  auto [Entry, IsNew] = Cache.try_emplace(Id);
  Remade &Made = Entry->second;
  if (!IsNew)
    return Made;

  Reading R = reading(Id);
  const Pattern &Of = *R.Of;
  StringRef Body =
      Of.Is == Pattern::Macro
          ? Of.Text
          : textOf(R.CauseText).substr(Of.Body.Offset, Of.Body.Length);
  Made.Form.compile(Body, Of.Parameters, Of.Rules);
  for (const char *Next = R.Arguments;
       Made.Arguments.size() < Of.Parameters.size();)
    Next = Made.Arguments.emplace_back(Next).end() + 1;
  Made.With = {Made.Arguments, R.Serial, R.Count};
  Made.Text.resize(Made.Form.sizeBound(Made.With));
  Made.Text.resize(Made.Form.expand(Made.With, Made.Text.data()) -
                   Made.Text.data());
  Work += sizeof(Remade) + Body.size() + Made.Text.size();
  return Made;
}

StringRef SourceTree::textOf(uint32_t Id) const {
  const Pattern &Of = *reading(Id).Of;
  if (Of.Is == Pattern::File)
    return Of.Contents->text();
  return remake(Id).Text;
}

Place SourceTree::causeOf(const Reading &R) const {
  if (!R.CauseText)
    return {};
  Token First = Token::at(textOf(R.CauseText).data() + R.CauseOffset);
  return {R.CauseText, R.CauseOffset, uint32_t(First.Text.size())};
}

Place SourceTree::leaveBuiltins(Place Where) const {
  std::optional<Reading> Outermost;
  for (uint32_t Id = Where.Text; Id && reading(Id).Of->IsBuiltin;
       Id = Outermost->CauseText)
    Outermost = reading(Id);
  return Outermost ? causeOf(*Outermost) : Where;
}

Location SourceTree::locate(Place Where) const {
  while (Where) {
    Reading R = reading(Where.Text);
    if (R.Of->Is == Pattern::File) {
      Location Found = R.Of->Contents->locate(Where.Offset, Where.Length);
      Work += Found.Text.size();
      return Found;
    }
    const Remade &Made = remake(Where.Text);
    auto [Offset, Length] =
        Made.Form.sourceOf(Made.With, Where.Offset, Where.Length);
    Work += Made.Form.numHoles() + 1;
    Where = R.body().slice(Offset, Length);
  }
  return {Files.front().name()};
}

SourceMap::Origin SourceTree::resolve(Place Where) const {
  auto Lock = beginQuery();
  Where = leaveBuiltins(Where);
  std::vector<Reading> Chain;
  for (uint32_t Id = Where.Text; Id; Id = reading(Id).CauseText) {
    Reading R = reading(Id);
    if (R.CauseText && !R.Of->IsBuiltin &&
        (R.Of->Is == Pattern::Macro || R.Of->Is == Pattern::File))
      Chain.push_back(R);
  }

  // Of a deep recursion, only the two ends tell anything.
  constexpr size_t ShownAtEachEnd = 10;
  SourceMap::Origin Result{locate(Where), {}};
  for (size_t I = 0; I < Chain.size(); ++I) {
    const Reading &R = Chain[I];
    std::string Message =
        R.Of->Is == Pattern::File
            ? "in the file included here"
            : "in macro '" + R.Of->Name.str() + "', called here";
    if (I + 1 == ShownAtEachEnd && Chain.size() > 2 * ShownAtEachEnd) {
      size_t Skipped = Chain.size() - 2 * ShownAtEachEnd;
      Message += " (the next " + std::to_string(Skipped) + " are not shown)";
      I += Skipped;
    }
    Result.Calls.push_back(
        {locate(leaveBuiltins(causeOf(R))), std::move(Message)});
  }
  return Result;
}

StringRef SourceTree::fileText(StringRef Name) const {
  auto Found =
      find_if(Files, [&](const SourceFile &F) { return F.name() == Name; });
  return Found == Files.end() ? "" : Found->text();
}

std::string SourceTree::statementAt(Place Where) const {
  auto Lock = beginQuery();
  return Cursor(textOf(Where.Text).data() + Where.Offset).rest().str();
}

std::optional<std::string> SourceTree::expandedLine(Place Where) const {
  auto Lock = beginQuery();
  if (!Where || reading(Where.Text).Of->Is == Pattern::File)
    return std::nullopt;
  StringRef Text = textOf(Where.Text);
  size_t Start = Text.take_front(Where.Offset).rfind('\n') + 1;
  StringRef Line = Cursor(Text.data() + Start).rest().rtrim();
  // A built-in macro's directives mean nothing to its caller.
  if (reading(Where.Text).Of->IsBuiltin
          ? Line.starts_with(".")
          : StringRef(locate(Where).Text).contains(Line))
    return std::nullopt;
  return Line.str();
}

} // namespace dotasm::assembler
