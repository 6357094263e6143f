#include "Frontend.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

Frontend::Frontend(const Options &Opts)
    : Opts(Opts), Sources(std::make_shared<SourceTree>()),
      Work(Opts.Limit.Expansion), Report(*Sources, Opts, Work),
      Input(*Sources, Report, Work, Opts.Limit), MC(Locs.manager()),
      Object(MC.context(), Locs, Report, Work, Opts),
      Symbols(Input, Report, Work, Opts.Limit, Object),
      Expressions(Input, Report, Work, Opts.Limit, Symbols, Locs, Object),
      Target(Input, Report, Opts, Symbols, Expressions),
      Conditions(Input, Report, Symbols, Expressions),
      Expander(*Sources, Input, Report, Work, Symbols, Expressions, Conditions),
      Files(*Sources, Input, Work, Opts, Symbols, Expressions, Object),
      Data(Input, Symbols, Expressions, Locs, Object),
      Generic(Input, Report, Work, Symbols, Expressions, Locs, Object,
              Target.current()) {
  if (Opts.WantSourceMap)
    Map = std::make_shared<CodeMap>(Sources);
  addOwnDirectives();
  Kernels = createKernelDirectives(*this);
}

void Frontend::addOwnDirectives() {
  addDirective(".end", [this](StringRef, Cursor &Args) {
    if (!Input.expectEnd(Args))
      return false;
    Conditions.unwind(0);
    while (Input.depth())
      Input.pop();
    return true;
  });
  addDirective(".abort", [this](StringRef Directive, Cursor &Args) {
    return Report.fatal(Input.place(Directive),
                        ("stopped by .abort " + Args.rest()).str());
  });
  addDirective(".print", [this](StringRef, Cursor &Args) {
    StringRef Text = Args.token();
    if (Text.size() < 2 || Text.front() != '"' || Text.back() != '"')
      return Input.expected(Args, "a string in double quotes");
    Args.Ptr = Text.end();
    Work.spend(2 * Budget::KeptByte * Text.size());
    Printed.append(Text.begin() + 1, Text.end() - 1).push_back('\n');
    return true;
  });
}

Result Frontend::run(StringRef Name, std::unique_ptr<MemoryBuffer> Source) {
  SourceFile &Main = Sources->addFile(Name.str(), std::move(Source));
  Work.credit(Budget::CreditPerSourceByte * Main.text().size());
  for (const auto &[Symbol, Value] : Opts.Symbols)
    Symbols.assign(Symbol, {Value});
  Input.pushFile(Main, Place());
  readDownTo(0);

  Result Out;
  finish(Out);
  Out.Diagnostics = Report.take();
  Out.Dependencies = Files.takeDependencies();
  Out.Printed = std::move(Printed);
  if (Target.current().Cpu)
    Out.Target = Target.current();
  return Out;
}

void Frontend::readDownTo(size_t Depth) {
  for (uint16_t Count = 1; Input.depth() > Depth && !Report.hasStopped();
       ++Count) {
    Cursor &At = Input.top().At;
    Work.spend(Budget::Statement);
    if (Work.isSpent())
      Report.outOfBudget(Input.place(At.token()));
    else if (At.peek() == '\0')
      endOfText();
    else if (Conditions.isSkipping())
      skippedStatement(At);
    else
      statement(At);
    if (Count == 0)
      Sources->releasePages();
  }
}

void Frontend::endOfText() {
  // LLVM lets a macro leave a conditional open, but not while it is skipping.
  InputStack::Frame &Ended = Input.top();
  if (Input.depth() == 1)
    Conditions.reportUnclosed(0);
  else if (Conditions.isSkipping() && Ended.Of->Is == Pattern::Macro)
    Conditions.reportUnclosed(Ended.OpenConditionals);
  Input.advance();
}

void Frontend::statement(Cursor &At) {
  StringRef Name = At.identifier();
  if (Name.empty() ? unusualStatement(At) : namedStatement(Name, At))
    At.nextLine();
}

/// Returns false after a label, whose line may go on.
bool Frontend::namedStatement(StringRef Name, Cursor &At) {
  char Next = At.peek();
  if (Next == ':') {
    ++At.Ptr;
    if (Name == ".")
      Input.error(Name, "'.' is the present address, and cannot be a label");
    else
      Symbols.defineLabel(Name);
    return false;
  }
  if (Next == '=' && At.Ptr[1] != '=') {
    ++At.Ptr;
    Data.assign(Name, At);
    return true;
  }

  bool IsDirective = Name.front() == '.';
  const Meaning *Known =
      IsDirective || Expander.mayBeMacro(Name) ? Symbols.find(Name) : nullptr;
  if (Known && Known->AsMacro && !Known->IsConditional && Expander.areEnabled())
    Expander.call(*Known->AsMacro, Name, At);
  else if (!IsDirective)
    instruction(Name, At);
  else if ((Known && Known->AsDirective) || (Known = findDirective(Name)))
    directive(*Known, Name, At);
  else
    unknownDirective(Name);
  return true;
}

/// The same for a statement that does not start with an identifier.
bool Frontend::unusualStatement(Cursor &At) {
  if (At.atEnd())
    return true;
  if (*At.Ptr == '#') {
    lineMarker(At);
    return false;
  }
  if (StringRef Name = At.name(); !Name.empty()) {
    if (Name.data()[-1] != '"' || At.peek() == ':' || At.peek() == '=')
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

void Frontend::skippedStatement(Cursor &At) {
  if (*At.Ptr == '#')
    return At.skipLineComment();
  if (*At.Ptr == '.') {
    StringRef Name = At.identifier();
    if (const Meaning *Known = findDirective(Name);
        Known && Known->IsConditional && Known->AsDirective(Name, At))
      Input.expectEnd(At);
  }
  At.nextLine();
}

/// A `#` starts a comment, or the C preprocessor's `# 12 "file"`.
void Frontend::lineMarker(Cursor &At) {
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

const Meaning *Frontend::findDirective(StringRef Name) {
  const Meaning *Known = Symbols.find(Name);
  if ((!Known || !Known->AsDirective) && any_of(Name, isUpper))
    Known = Symbols.find(Name.lower());
  return Known && Known->AsDirective ? Known : nullptr;
}

void Frontend::directive(const Meaning &Known, StringRef Name, Cursor &At) {
  Place Where = Input.place(Name);
  Object.setStatement(Where);
  const MCFragment *Fragment = Object.getCurrentFragment();
  size_t Offset = Fragment->getFixedSize();
  uint32_t Mapped = Map ? Map->size() : 0;

  if (Known.AsDirective(Name, At))
    Input.expectEnd(At);

  // Instructions may be written as data.
  const MCFragment *Last = Object.getCurrentFragment();
  if (Map && Map->size() == Mapped && Fragment->getParent()->isText() &&
      Last->getParent() == Fragment->getParent() &&
      (Last != Fragment || Last->getFixedSize() != Offset))
    Map->addCode(Fragment, Offset, Where);
}

void Frontend::unknownDirective(StringRef Name) {
  NearestName Nearest(Name);
  Work.spend(Budget::Evaluation * Symbols.meanings().size());
  for (const auto &Entry : Symbols.meanings())
    if (Entry.second.AsDirective || Entry.second.AsMacro)
      Nearest.consider(Entry.first());
  Input.error(Name, "unknown directive " + quote(Name) + Nearest.suggestion());
}

void Frontend::instruction(StringRef Name, Cursor &At) {
  if (!Target.current().Cpu && !Target.require(Input.place(Name)))
    return;
  ScannedInstruction Scanned;
  Mnemonic = Name;
  LastUnknown = nullptr;
  At.Ptr = Name.data();
  bool IsValid =
      scanInstruction(Name, At.Ptr, Target.current(), *this, Scanned);
  Mnemonic = {};
  if (!IsValid) {
    At.Ptr = Name.data();
    return;
  }

  Work.spend(Budget::Instruction);
  Target.countRegisters(Scanned);
  if (Map)
    Map->addCode(Object.getCurrentFragment(), Object.getCurFragSize(),
                 Input.place(Name));
  if (Opts.Output == OutputKind::Listing) {
    Work.spend(2 * Budget::Object);
    Lines.add(Scanned, Target.current());
  }
  Object.addInstruction(Scanned, Target.current());
}

} // namespace dotasm::assembler
