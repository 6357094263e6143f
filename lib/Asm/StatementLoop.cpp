#include "StatementLoop.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

StatementLoop::StatementLoop(const DirectiveContext &Parts, SourceTree &Sources,
                             Conditionals &Conditions, Macros &Expander,
                             DataDirectives &Data, CodeEmitter &Code)
    : DirectiveContext(Parts), Sources(Sources), Conditions(Conditions),
      Expander(Expander), Data(Data), Code(Code),
      Instructions({Input, Report, Work, Symbols, Expressions}),
      Lines(Symbols) {
  Symbols.addDirective(".end", [this, &Conditions](StringRef, Cursor &Args) {
    if (!Input.expectEnd(Args))
      return false;
    Conditions.unwind(0);
    while (Input.depth())
      Input.pop();
    return true;
  });
  Symbols.addDirective(".abort", [this](StringRef Directive, Cursor &Args) {
    return Report.fatal(Input.place(Directive),
                        ("stopped by .abort " + Args.rest()).str());
  });
  Symbols.addDirective(".print", [this](StringRef, Cursor &Args) {
    StringRef Text = Args.token();
    if (Text.size() < 2 || Text.front() != '"' || Text.back() != '"')
      return Input.expected(Args, "a string in double quotes");
    Args.Ptr = Text.end();
    if (!Input.expectEnd(Args))
      return false;
    Work.spend(2 * Budget::KeptByte * Text.size());
    Printed.append(Text.begin() + 1, Text.end() - 1).push_back('\n');
    return true;
  });
}

void StatementLoop::endOfText() {
  // LLVM lets a macro leave a conditional open, but not while it is skipping.
  InputStack::Frame &Ended = Input.top();
  if (Input.depth() == 1)
    Conditions.reportUnclosed(0);
  else if (Conditions.isSkipping() && Ended.Of->Is == Pattern::Macro)
    Conditions.reportUnclosed(Ended.OpenConditionals);
  Input.advance();
}

/// Takes Scanned, which starts at Name and ends at End, and the instructions
/// after it for as long as they are as usual. Leaves the cursor at a line's
/// start.
template <typename AnyBatch>
[[gnu::always_inline]] inline void
StatementLoop::usualInstructions(AnyBatch Batch, StringRef Name,
                                 const char *End, ScannedInstruction &Scanned) {
  InputStack::Frame &Text = Input.top();
  const isa::Target &Current = Target.current();
  RegisterUse Counted;
  uint64_t Price = 0;
  Cursor At(End);
  for (;; ++SinceRelease) {
    Price += Budget::instruction(End - Name.data());
    if (Scanned.VgprsUsed > Counted.Vgprs ||
        Scanned.SgprsUsed > Counted.Sgprs) {
      Target.countRegisters(Scanned);
      Counted = {std::max<unsigned>(Counted.Vgprs, Scanned.VgprsUsed),
                 std::max<unsigned>(Counted.Sgprs, Scanned.SgprsUsed)};
    }
    Batch.add(Scanned, InputStack::placeIn(Text, Name));
    At = Cursor(End);
    At.nextLine();

    const char *Start = Text.skipSpaces(At.Ptr);
    if (!isLower(*Start) || Batch.isFull())
      break;
    Name = StringRef(Start, Text.skipName(Start) - Start);
    if (Expander.mayBeMacro(Name))
      break;
    End = Instructions.fill(Name, Text, Current, Scanned);
    if (!End || !CodeBatch::takes(Scanned))
      break;
    Price += Budget::statement(Start - At.Ptr);
  }
  Batch.finish();
  Work.spend(Price);
  Text.At = At;
}

/// The same under `.auto`. False if it has taken nothing.
[[gnu::noinline]] bool
StatementLoop::openInstructions(StringRef Name, const char *End,
                                ScannedInstruction &Scanned) {
  std::optional<OpenBatch> Batch = Code.startOpenBatch();
  if (Batch)
    usualInstructions(*Batch, Name, End, Scanned);
  return Batch.has_value();
}

/// Returns what namedStatement() does.
[[gnu::always_inline]] inline bool StatementLoop::instruction(StringRef Name,
                                                              Cursor &At) {
  if (!Target.current().Cpu && !Target.require(Input.place(Name)))
    return true;
  ScannedInstruction Scanned;
  if (const char *End =
          Instructions.fill(Name, Input.top(), Target.current(), Scanned)) {
    if (Code.takesBatch() && CodeBatch::takes(Scanned)) {
      usualInstructions(Code.startBatch(), Name, End, Scanned);
      return false;
    }
    if (CodeBatch::takes(Scanned) && openInstructions(Name, End, Scanned))
      return false;
    At.Ptr = End;
    if (!Instructions.complete(Scanned))
      return true;
  } else {
    Scanned = {};
    if (!Instructions.scan(Name, At, Target.current(), Scanned))
      return true;
  }
  Work.spend(Budget::instruction(At.Ptr - Name.data()));
  Target.countRegisters(Scanned);
  Code.addInstruction(Scanned, Target.current(), Name);
  return true;
}

/// Returns false if a statement starts at the cursor, as after a label.
[[gnu::always_inline]] inline bool StatementLoop::namedStatement(StringRef Name,
                                                                 Cursor &At) {
  if (At.startsDefinition())
    return definition(Name, At);

  bool IsDirective = Name.front() == '.';
  const Meaning *Known =
      IsDirective || Expander.mayBeMacro(Name) ? Symbols.find(Name) : nullptr;
  if (Known && Expander.isCalledBy(*Known))
    Expander.call(*Known, Name, At, nullptr);
  else if (!IsDirective)
    return instruction(Name, At);
  else if (const Meaning *Found =
               Known && Known->AsDirective ? Known : findDirective(Name))
    directive(*Found, Name, At);
  else
    unknownDirective(Name);
  return true;
}

[[gnu::always_inline]] inline void StatementLoop::statement(Cursor &At) {
  const char *Start = At.Ptr;
  if (isNameStart(*Start))
    At.Ptr = Input.top().skipName(Start);
  StringRef Name(Start, At.Ptr - Start);
  if (Name.empty() ? unusualStatement(At) : namedStatement(Name, At))
    At.nextLine();
}

void StatementLoop::run() {
  while (Input.depth() && !Report.hasStopped()) {
    if (++SinceRelease > UINT16_MAX) {
      Sources.releasePages();
      SinceRelease = 0;
    }
    if (Input.top().IsLasting && knownLines())
      continue;
    Cursor &At = Input.top().At;
    if (!Input.top().IsLasting) {
      const char *Start = At.Ptr;
      At.Ptr = Input.top().skipSpaces(Start);
      if (*At.Ptr == '/')
        At.peek();
      Work.spend(Budget::statement(At.Ptr - Start));
    }
    if (Work.isSpent())
      Report.outOfBudget(Input.place(At.token()));
    else if (*At.Ptr == '\0')
      endOfText();
    else if (Conditions.isSkipping())
      skipStatements(At);
    else
      statement(At);
  }
}

/// `Name:` or `Name =`. Returns what namedStatement() does.
bool StatementLoop::definition(StringRef Name, Cursor &At) {
  // In `.ifb \a` the argument may start with either.
  if (const Meaning *Known =
          Name.starts_with(".if") ? Symbols.find(Name) : nullptr;
      Known && Known->IsConditional) {
    conditional(*Known, Name, At);
    return true;
  }
  if (*At.Ptr++ == '=') {
    Data.assign(Name, At);
    return true;
  }
  if (Name == ".")
    Input.error(Name, "'.' is the present address, and cannot be a label");
  else
    Symbols.defineLabel(Name);
  return false;
}

/// The same for a statement that does not start with an identifier.
bool StatementLoop::unusualStatement(Cursor &At) {
  if (At.atEnd())
    return true;
  if (*At.Ptr == '#') {
    lineMarker(At);
    return false;
  }
  if (StringRef Name = At.name(); !Name.empty()) {
    if (At.peek() == ':' || At.peek() == '=')
      return definition(Name, At);
    if (Name.data()[-1] != '"')
      return namedStatement(Name, At);
    Input.expected(At, "':' or '=' after a name in quotes");
    return true;
  }

  Cursor Ahead(At.token().end());
  if (int Number; !At.token().getAsInteger(0, Number) && Ahead.consume(':')) {
    Symbols.defineNumberedLabel(Number);
    At = Ahead;
    return false;
  }
  Input.expected(At, "an instruction, a directive or a label");
  return true;
}

StatementLoop::NextConditional StatementLoop::findConditional(Cursor At) {
  while (char First = At.peek()) {
    const char *Start = At.Ptr;
    // Every conditional starts with `.i` or `.e`.
    if (First == '.' &&
        ((At.Ptr[1] | 0x20) == 'i' || (At.Ptr[1] | 0x20) == 'e')) {
      Work.spend(Budget::Statement);
      StringRef Name = At.identifier();
      if (const Meaning *Known = findDirective(Name);
          Known && Known->IsConditional)
        return {Known, Name};
    }
    if (First == '#')
      At.skipLineComment();
    else
      At.nextLine();
    Work.spend(Budget::Operator + Budget::scanning(At.Ptr - Start) / 4);
  }
  return {nullptr, StringRef(At.Ptr, 0)};
}

/// Goes on past the next conditional, or to the end of the text.
void StatementLoop::skipStatements(Cursor &At) {
  NextConditional Next = findConditional(At);
  At.Ptr = Next.Name.end();
  if (!Next.Known)
    return;
  conditional(*Next.Known, Next.Name, At);
  At.nextLine();
}

/// A `#` starts a comment, or the C preprocessor's `# 12 "file"`.
void StatementLoop::lineMarker(Cursor &At) {
  const char *Start = skipSpaces(At.Ptr + 1);
  StringRef Word(Start, skipNameChars(Start) - Start);
  At.skipLineComment();

  InputStack::Frame &Text = Input.top();
  // Compilers run the preprocessor over a file whose name ends in a capital S.
  if (is_contained({"define", "include", "if", "ifdef", "ifndef"}, Word) &&
      StringRef(Input.innermostFile().name()).ends_with(".S"))
    Report.warning(Input.place(Word), "preprocessor",
                   "'#" + Word +
                       "' is only a comment here; pipe the source through "
                       "'clang -E' first");
  unsigned Line;
  if (Text.Of->Is != Pattern::File || Word.getAsInteger(10, Line))
    return;
  StringRef File = StringRef(Word.end(), At.Ptr - Word.end()).trim();
  if (File.consume_front("\"") && Line)
    Text.Of->Contents->addLineMarker(At.Ptr - Text.Begin, Line,
                                     File.split('"').first.str());
}

const Meaning *StatementLoop::findDirective(StringRef Name) {
  const Meaning *Known = Symbols.find(Name);
  if ((!Known || !Known->AsDirective) && Symbols.addDeferredDirectives())
    Known = Symbols.find(Name);
  if ((!Known || !Known->AsDirective) && any_of(Name, isUpper))
    Known = Symbols.find(Name.lower());
  return Known && Known->AsDirective ? Known : nullptr;
}

void StatementLoop::directive(const Meaning &Known, StringRef Name,
                              Cursor &At) {
  if (Known.IsConditional)
    return conditional(Known, Name, At);

  Code.addDirective(Input.place(Name), Known.MayEmitCode, [&] {
    if (Known.AsDirective(Name, At))
      Input.expectEnd(At);
  });
}

void StatementLoop::unknownDirective(StringRef Name) {
  NearestName Nearest(Name);
  Work.spend(Budget::Object * Symbols.meanings().size());
  for (const auto &Entry : Symbols.meanings())
    if (Entry.second.AsDirective || Entry.second.AsMacro)
      Nearest.consider(Entry.first());
  Input.error(Name, "unknown directive " + quote(Name) + Nearest.suggestion());
}

} // namespace dotasm::assembler
