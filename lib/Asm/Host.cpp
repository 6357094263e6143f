// What the front end does for the instruction scanner and the kernel
// directives.

#include "Frontend.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/MC/MCSymbol.h"

using namespace llvm;

namespace dotasm::assembler {

bool Frontend::scanExpression(const char *&Cur, bool PrimaryOnly,
                              ExprValue &Value) {
  WasConsulted = true;
  Cursor At(Cur);
  bool IsValid = Expressions.scan(At, Value, PrimaryOnly);
  if (IsValid && Value.Deferred) {
    LastUnknown = Value.Deferred;
    LastUnknownText = At.since(Cur);
  }
  Cur = At.Ptr;
  return IsValid;
}

const int64_t *Frontend::knownValue(StringRef Name) {
  WasConsulted = true;
  const Meaning *Known = Symbols.find(Name);
  return Known && Known->value() ? &*Known->value() : nullptr;
}

isa::RegRange Frontend::namedRegisters(StringRef Name) {
  WasConsulted = true;
  const Meaning *Known = HasNamedRegisters ? Symbols.find(Name) : nullptr;
  return Known ? Known->Registers : isa::RegRange();
}

/// Unlike `.ifdef`, this counts a common symbol and an alias of an undefined
/// one, since their names are taken.
bool Frontend::isSymbol(StringRef Name) {
  WasConsulted = true;
  if (Symbols.isDefined(Name))
    return true;
  const MCSymbol *Symbol = context().lookupSymbol(Name);
  return Symbol && (Symbol->isVariable() || Symbol->isCommon());
}

/// The scanner knows neither macros nor symbols, so it cannot suggest them.
void Frontend::error(StringRef Where, const Twine &Message) {
  std::string Text = Message.str();
  if (!Mnemonic.empty() && Where.data() == Mnemonic.data() &&
      !isMnemonic(Mnemonic)) {
    NearestName Nearest(Mnemonic);
    Work.spend(Budget::Evaluation * Symbols.meanings().size() +
               16 * Budget::Diagnostic);
    for (const auto &Entry : Symbols.meanings())
      if (Entry.second.AsMacro)
        Nearest.consider(Entry.first());
    if (!Nearest.best().empty())
      Text = "unknown instruction or macro " + quote(Mnemonic) +
             Nearest.suggestion();
  } else if (!Mnemonic.empty() && LastUnknown &&
             Where.begin() < LastUnknownText.end() &&
             LastUnknownText.begin() < Where.end()) {
    if (const MCExpr *Use = SymbolTable::findUndefined(*LastUnknown))
      Text += ": " + Symbols.describeUndefined(*Use);
  }
  Input.error(Where, Text);
}

void Frontend::warning(StringRef Where, StringRef Class, const Twine &Message) {
  WasConsulted = true;
  Report.warning(Input.place(Where), Class, Message);
}

void Frontend::error(Place Where, const Twine &Message) {
  Report.error(Where, Message);
}

void Frontend::warning(Place Where, StringRef Class, const Twine &Message) {
  Report.warning(Where, Class, Message);
}

void Frontend::note(Place Where, const Twine &Message) {
  Report.note(Where, Message);
}

Place Frontend::place(StringRef Where) { return Input.place(Where); }

void Frontend::addDirective(StringRef Name, Handler Handle) {
  Symbols[Name].AsDirective = std::move(Handle);
}

void Frontend::addBuiltinInclude(StringRef Name, StringRef Text) {
  Files.addBuiltin(Name, Text);
}

bool Frontend::scanConstant(Cursor &Args, int64_t &Value) {
  return Expressions.scanConstant(Args, Value);
}

bool Frontend::scanString(Cursor &Args, std::string &Value) {
  return Input.scanString(Args, Value);
}

bool Frontend::expectEnd(Cursor &Args) { return Input.expectEnd(Args); }

bool Frontend::nextStatement(Cursor &Args) {
  do {
    if (*Args.Ptr == '#')
      Args.skipLineComment();
    else
      Args.nextLine();
  } while (Args.peek() == '#' || (*Args.Ptr && Args.atEnd()));
  return *Args.Ptr != '\0';
}

std::optional<RawBlock> Frontend::scanRawBlock(Cursor &Args, StringRef End) {
  const char *Begin = Args.Ptr;
  std::string Text;
  // What lies between two statements is spaces, comments and line breaks.
  auto BlankUpTo = [&](const char *Stop) {
    for (char C : StringRef(Begin, Stop - Begin).substr(Text.size()))
      Text += C == '\n' || C == '\t' ? C : ' ';
  };
  for (bool More = !Args.atEnd() || nextStatement(Args); More;
       More = nextStatement(Args)) {
    BlankUpTo(Args.Ptr);
    if (StringRef Word = Args.token(); Word.equals_insensitive(End)) {
      Args.Ptr = Word.end();
      Work.spend(Budget::Evaluation * Text.size());
      Place Where = Input.place(StringRef(Begin, Text.size()));
      return RawBlock{std::move(Text), Where};
    }
    Text += Args.rest();
  }
  return std::nullopt;
}

void Frontend::assembleText(StringRef Text, Place At) {
  size_t Depth = Input.depth();
  Input.pushInserted(Text, At);
  readDownTo(Depth);
}

const isa::Target *Frontend::target(StringRef Where) {
  return Target.require(Input.place(Where)) ? &Target.current() : nullptr;
}

void Frontend::emitAlignment(unsigned Bytes) { Object.align(Align(Bytes)); }

void Frontend::defineConstant(StringRef Name, int64_t Value) {
  Work.spend(Budget::Object);
  Symbols[Name].LocalConstant = Value;
}

void Frontend::defineRegisters(StringRef Name, isa::RegRange Range) {
  Work.spend(Budget::Object);
  Symbols[Name].Registers = Range;
  HasNamedRegisters = true;
  if (Map)
    Map->beginName(Name, Range);
}

void Frontend::undefine(StringRef Name) {
  Meaning &Known = Symbols[Name];
  Known.LocalConstant.reset();
  Known.Registers = {};
  if (Map)
    Map->endName(Name);
}

void Frontend::recordDescriptor(StringRef Kernel, StringRef Directive,
                                Place Where) {
  Work.spend(4 * Budget::Object);
  if (Map)
    Map->addDescriptor(Kernel, Directive, Where);
}

void Frontend::recordDescriptorValue(StringRef Kernel, StringRef Directive,
                                     uint64_t Value) {
  if (Map)
    Map->addDescriptorValue(Kernel, Directive, Value);
}

void Frontend::recordMetadata(StringRef Kernel, StringRef Key, Place Where) {
  Work.spend(4 * Budget::Object);
  if (Map)
    Map->addMetadata(Kernel, Key, Where);
}

void Frontend::recordMetadataBlock(RawBlock Block) {
  if (Map)
    Map->addMetadataBlock(std::move(Block));
}

} // namespace dotasm::assembler
