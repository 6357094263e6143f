#include "Frontend.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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
      Data(Input, Work, Symbols, Expressions, Locs, Object),
      Generic(Input, Report, Work, Symbols, Expressions, Locs, Object) {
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
    if (!Input.expectEnd(Args))
      return false;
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

/// Cursor::identifier() at the start of a statement. Mnemonics vary in length,
/// so a loop over their characters ends on a branch that is mostly
/// mispredicted.
static StringRef takeFirstName(Cursor &At, [[maybe_unused]] const char *End) {
#ifdef __SSE2__
  using Block [[gnu::vector_size(16)]] = uint8_t;
  if (Block Text; isNameStart(*At.Ptr) && End - At.Ptr >= int(sizeof Text)) {
    std::memcpy(&Text, At.Ptr, sizeof Text);
    auto IsPlain =
        (Text - 'a' < 26) | (Text - '0' < 10) | (Text == '_') | (Text == '.');
    const char *Start = At.Ptr;
    At.Ptr = skipNameChars(
        Start + std::countr_one(unsigned(_mm_movemask_epi8(__m128i(IsPlain)))));
    return {Start, size_t(At.Ptr - Start)};
  }
#endif
  return At.identifier();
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

/// Returns false after a label, whose line may go on.
[[gnu::always_inline]] inline bool Frontend::namedStatement(StringRef Name,
                                                            Cursor &At) {
  char Next = At.peek();
  if (Next == ':' || (Next == '=' && At.Ptr[1] != '='))
    return definition(Name, At);

  bool IsDirective = Name.front() == '.';
  const Meaning *Known =
      IsDirective || Expander.mayBeMacro(Name) ? Symbols.find(Name) : nullptr;
  if (Known && Known->AsMacro && !Known->IsConditional && Expander.areEnabled())
    Expander.call(*Known->AsMacro, Name, At);
  else if (!IsDirective)
    instruction(Name, At);
  else if (const Meaning *Found =
               Known && Known->AsDirective ? Known : findDirective(Name))
    directive(*Found, Name, At);
  else
    unknownDirective(Name);
  return true;
}

[[gnu::always_inline]] inline void Frontend::statement(Cursor &At) {
  StringRef Name = takeFirstName(At, Input.top().End);
  if (Name.empty() ? unusualStatement(At) : namedStatement(Name, At))
    At.nextLine();
}

void Frontend::readDownTo(size_t Depth) {
  for (uint16_t Count = 1; Input.depth() > Depth && !Report.hasStopped();
       ++Count) {
    Cursor &At = Input.top().At;
    const char *Start = At.Ptr;
    At.peek();
    Work.spend(Budget::Statement + 4 * (At.Ptr - Start));
    if (Work.isSpent())
      Report.outOfBudget(Input.place(At.token()));
    else if (*At.Ptr == '\0')
      endOfText();
    else if (Conditions.isSkipping())
      skipStatements(At);
    else
      statement(At);
    if (Count == 0)
      Sources->releasePages();
  }
}

/// `Name:` or `Name =`. Returns what namedStatement() does.
bool Frontend::definition(StringRef Name, Cursor &At) {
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
bool Frontend::unusualStatement(Cursor &At) {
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

/// Goes on to the end of the text, or to a branch that is taken.
void Frontend::skipStatements(Cursor &At) {
  for (char First; Conditions.isSkipping() && (First = At.peek());) {
    Work.spend(Budget::Operator);
    if (First == '#') {
      At.skipLineComment();
      continue;
    }
    const char *Start = At.Ptr;
    // Every conditional starts with `.i` or `.e`.
    if (First == '.' &&
        ((At.Ptr[1] | 0x20) == 'i' || (At.Ptr[1] | 0x20) == 'e')) {
      Work.spend(Budget::Statement);
      StringRef Name = At.identifier();
      if (const Meaning *Known = findDirective(Name);
          Known && Known->IsConditional)
        conditional(*Known, Name, At);
      if (Work.isSpent())
        return At.nextLine();
    }
    At.nextLine();
    Work.spend(Budget::scanning(At.Ptr - Start) / 4);
  }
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

void Frontend::conditional(const Meaning &Known, StringRef Name, Cursor &At) {
  if (Known.AsDirective(Name, At))
    Input.expectEnd(At);
  // Those that a repeat leaves open pile up.
  constexpr size_t UsualDepth = 1000;
  Work.spend(Conditions.depth() > UsualDepth
                 ? Budget::Object
                 : Budget::scanning(At.Ptr - Name.data()));
}

void Frontend::directive(const Meaning &Known, StringRef Name, Cursor &At) {
  if (Known.IsConditional)
    return conditional(Known, Name, At);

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
  Work.spend(Budget::Object * Symbols.meanings().size());
  for (const auto &Entry : Symbols.meanings())
    if (Entry.second.AsDirective || Entry.second.AsMacro)
      Nearest.consider(Entry.first());
  Input.error(Name, "unknown directive " + quote(Name) + Nearest.suggestion());
}

[[gnu::always_inline]] inline bool
Frontend::scanOrRecall(StringRef Name, Cursor &At,
                       ScannedInstruction &Scanned) {
  const isa::Target &Now = Target.current();
  At.Ptr = Name.data();
  if (const RepeatedLines::Entry *Known = Repeats.find(
          {At.Ptr, size_t(Input.top().End - At.Ptr)}, Now.Wave64)) {
    At.Ptr += Known->StatementLength;
    Scanned = Known->Scanned;
    return true;
  }

  Mnemonic = Name;
  LastUnknown = nullptr;
  WasConsulted = false;
  bool IsValid = scanInstruction(Name, At.Ptr, Now, *this, Scanned);
  Mnemonic = {};
  if (!IsValid)
    At.Ptr = Name.data();
  else if (!WasConsulted)
    Repeats.remember(Scanned, At.Ptr, Now.Wave64);
  return IsValid;
}

void Frontend::instruction(StringRef Name, Cursor &At) {
  if (!Target.current().Cpu && !Target.require(Input.place(Name)))
    return;
  ScannedInstruction Scanned;
  if (!scanOrRecall(Name, At, Scanned))
    return;

  Work.spend(Budget::Instruction + Budget::scanning(At.Ptr - Name.data()));
  Target.countRegisters(Scanned);
  if (Map)
    Map->addCode(Object.getCurrentFragment(), Object.getCurFragSize(),
                 Input.place(Name));
  if (Opts.Output == OutputKind::Listing) {
    Work.spend(2 * Budget::Object);
    Lines.add(Scanned, Target.current());
  }
  if (Opts.DebugLines) {
    Work.spend(Budget::Object);
    DebugLines.add(Object, Input.innermostFile(), Input.offsetInFile());
  }
  Object.addInstruction(Scanned, Target.current());
}

} // namespace dotasm::assembler
