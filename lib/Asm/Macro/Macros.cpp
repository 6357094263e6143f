#include "Macro/Macros.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

/// Names are matched one by one.
static constexpr size_t MaxParameters = 1000;

Macros::Macros(SourceTree &Sources, InputStack &Input, Reporter &Report,
               Budget &Work, SymbolTable &Symbols,
               ExpressionParser &Expressions, Conditionals &Conditions)
    : Sources(Sources), Input(Input), Report(Report), Work(Work),
      Symbols(Symbols), Expressions(Expressions), Conditions(Conditions),
      Arguments(Input, Expressions) {
  auto Add = [&](StringRef Name, bool (Macros::*Handle)(StringRef, Cursor &)) {
    Symbols[Name].AsDirective = std::bind_front(Handle, this);
  };
  Add(".macro", &Macros::define);
  Add(".purgem", &Macros::purge);
  Add(".exitm", &Macros::leave);
  Add(".endm", &Macros::leave);
  Add(".endmacro", &Macros::leave);
  Add(".rept", &Macros::repeatCount);
  Add(".rep", &Macros::repeatCount);
  for (auto [Name, Scan] : {std::pair(".irp", &Macros::repeatValues),
                            std::pair(".irpc", &Macros::repeatCharacters)})
    Symbols[Name].AsDirective = [this, Scan = Scan](StringRef Directive,
                                                    Cursor &Args) {
      const KnownRepeat *Known = findRepeat(Directive);
      return Known ? startRepeat(Directive, Args, *Known,
                                 Known->Repeat->Values.size())
                   : (this->*Scan)(Directive, Args);
    };
  Symbols[".endr"].AsDirective = [&Input](StringRef Directive, Cursor &) {
    return Input.error(Directive, "'.endr' without '.rept', '.irp' or '.irpc'");
  };

  auto AddSwitch = [&](StringRef Name, bool &Flag, bool Value) {
    Symbols[Name].AsDirective = [&Flag, Value](StringRef, Cursor &) {
      Flag = Value;
      return true;
    };
  };
  AddSwitch(".altmacro", Arguments.AltMacro, true);
  AddSwitch(".noaltmacro", Arguments.AltMacro, false);
  AddSwitch(".macros_on", Enabled, true);
  AddSwitch(".macros_off", Enabled, false);
}

/// Leaves Args after the word that closes the block.
std::optional<StringRef> Macros::scanBody(StringRef Directive, Cursor &Args,
                                          Block Kind) {
  static constexpr StringLiteral MacroWords[] = {".endm", ".endmacro",
                                                 ".macro"},
                                 RepeatWords[] = {".endr", ".rept", ".rep",
                                                  ".irp", ".irpc"};
  ArrayRef<StringLiteral> Words = RepeatWords;
  if (Kind == Block::Macro)
    Words = MacroWords;

  Args.nextLine();
  const char *Begin = Args.Ptr;
  for (unsigned Depth = 1; *Args.Ptr;) {
    Work.spend(Budget::Operator);
    char First = Args.peek();
    if (First == '#') {
      Args.skipLineComment();
      continue;
    }
    StringRef Word = First == '.' ? Args.identifier() : "";
    const StringLiteral *Found = find_if(
        Words, [&](StringRef Known) { return Word.equals_insensitive(Known); });
    if (Found != Words.end())
      Depth += Found->starts_with(".end") ? -1 : 1;
    if (!Depth)
      return StringRef(Begin, Word.data() - Begin);
    Args.nextLine();
  }
  Input.error(Directive, quote(Directive) + " has no " + quote(Words[0]));
  return std::nullopt;
}

bool Macros::scanParameters(Cursor &Args, Macro &New,
                            SmallVectorImpl<StringRef> &Names) {
  for (Args.consume(','); !Args.atEnd(); Args.consume(',')) {
    StringRef Name = Args.name();
    if (Name.empty())
      return Input.expected(Args, "a parameter's name");
    if (is_contained(Names, Name))
      return Input.error(Name, "two parameters are named " + quote(Name));
    if (!Names.empty() && New.Parameters.back().IsVariadic)
      return Input.error(Name, "no parameter can follow a ':vararg' one");
    if (Names.size() == MaxParameters)
      return Input.error(Name, "a macro takes at most " + Twine(MaxParameters) +
                                   " parameters");
    Names.push_back(Name);
    Work.spend(Budget::ExpressionNode + Budget::Hole * Names.size());

    MacroParameter &Parameter = New.Parameters.emplace_back();
    if (Args.consume(':')) {
      StringRef Kind = Args.token();
      Parameter.IsRequired = Kind.equals_insensitive("req");
      Parameter.IsVariadic = Kind.equals_insensitive("vararg");
      if (!Parameter.IsRequired && !Parameter.IsVariadic)
        return Input.expected(Args, "'req' or 'vararg'");
      Args.Ptr = Kind.end();
    }
    if (Args.consume('=')) {
      if (!Arguments.scanDefault(Args, Parameter.IsVariadic))
        return false;
      Parameter.Default = Sources.keep(Arguments.values()[0]);
    }
  }
  return true;
}

bool Macros::define(StringRef Directive, Cursor &Args) {
  Macro New;
  SmallVector<StringRef> Names;
  StringRef Name = Args.name();
  bool IsValid = Name.empty() ? Input.expected(Args, "the macro's name")
                              : scanParameters(Args, New, Names);
  std::optional<StringRef> Body = scanBody(Directive, Args, Block::Macro);
  if (!IsValid || !Body)
    return false;

  Meaning &Known = Symbols[Name];
  bool IsBuiltin = Input.inBuiltin();
  if (!IsBuiltin && Known.AsMacro != Known.AsBuiltinMacro) {
    Input.error(Name, "macro " + quote(Name) +
                          " is already defined; '.purgem' frees a name");
    Report.note(Known.AsMacro->NamedAt, "first defined here");
    return false;
  }
  Work.spend(3 * Budget::Object +
             Budget::KeptByte * (Args.Ptr - Directive.data()));
  New.NamedAt = Input.place(Name);
  New.Definition = {.Is = Pattern::Macro,
                    .IsBuiltin = IsBuiltin,
                    .Body = Input.place(*Body),
                    .Name = Sources.keep(Name),
                    .Text = Sources.keep(*Body),
                    .Parameters = Sources.keep(Names)};
  Macro *Kept = &Defined.emplace_back(std::move(New));
  if (!IsBuiltin || !Known.AsMacro)
    Known.AsMacro = Kept;
  if (IsBuiltin)
    Known.AsBuiltinMacro = Kept;
  Filter.set(digest(Name));
  return true;
}

bool Macros::purge(StringRef, Cursor &Args) {
  StringRef Name = Args.name();
  if (Name.empty())
    return Input.expected(Args, "the macro's name");
  Meaning *Known = Symbols.find(Name);
  if (!Known || !Known->AsMacro)
    return Input.error(Name, "there is no macro " + quote(Name));
  if (Known->AsMacro == Known->AsBuiltinMacro)
    Known->AsBuiltinMacro = nullptr;
  Known->AsMacro = Known->AsBuiltinMacro;
  return true;
}

/// Also cuts the callee's body, if this is its first call.
bool Macros::scanCall(Macro &Callee, StringRef Name, Cursor &Args) {
  const Pattern &Definition = Callee.Definition;
  if (!Arguments.scanCall(Args, Name, Definition.Parameters,
                          Callee.Parameters)) {
    if (!Definition.IsBuiltin)
      Report.note(Callee.NamedAt, "the macro is defined here");
    else if (!Definition.Parameters.empty())
      Report.note(Input.place(Name),
                  "its parameters are " + join(Definition.Parameters, ", "));
    return false;
  }
  bool IsAlt = isAltMacro(Definition.IsBuiltin);
  Macro::Form &Form = Callee.Forms[IsAlt];
  if (!Form.Of) {
    Pattern Of = Definition;
    Of.Rules = {IsAlt, /*HasSerial=*/true};
    Form.Of = &Sources.keep(Of);
    Form.Body.compile(Of.Text, Of.Parameters, Of.Rules);
    Work.spend(Form.Body.numHoles() *
               (Budget::Evaluation + Budget::Hole * Of.Parameters.size()));
  }
  Work.spend(Budget::Operator * Definition.Parameters.size() +
             Budget::scanning(Args.Ptr - Name.data()));
  return true;
}

bool Macros::call(const Meaning &Known, StringRef Name, Cursor &Args,
                  KnownCall *Before) {
  Macro &Callee = Known.AsBuiltinMacro && Input.inBuiltin()
                      ? *Known.AsBuiltinMacro
                      : *Known.AsMacro;
  if (!usesMemos())
    Before = nullptr;
  Substitutions With;
  if (Before && Before->Made && Before->Callee == &Callee) {
    Args.Ptr = Before->End;
  } else {
    if (!scanCall(Callee, Name, Args))
      return false;
    With.Arguments = Arguments.values();
    if (Before)
      *Before = {&Callee, Args.Ptr};
  }
  With.Serial = CallsSoFar++;
  With.Count = Callee.Calls++;
  Macro::Form &Form = Callee.Forms[isAltMacro(Callee.Definition.IsBuiltin)];
  if (!Input.pushMacro(*Form.Of, Form.Body, With, Input.place(Name),
                       Before ? &Before->Made : nullptr))
    return false;
  Input.top().OpenConditionals = Conditions.depth();
  return true;
}

bool Macros::leave(StringRef Directive, Cursor &Args) {
  size_t Level = Input.innermostExpansion();
  if (!Level)
    return Input.error(Directive, quote(Directive) + " outside a macro");
  if (!Input.expectEnd(Args))
    return false;
  while (Input.depth() > Level)
    Input.pop();
  if (Directive.equals_insensitive(".exitm"))
    Conditions.unwind(Input.top().OpenConditionals);
  Input.pop();
  return true;
}

const Macros::KnownRepeat *Macros::findRepeat(StringRef Directive) {
  return usesMemos() ? Repeats.find(Directive.begin()) : nullptr;
}

bool Macros::startRepeat(StringRef Directive, Cursor &Args,
                         const KnownRepeat &Known, uint64_t Passes) {
  Args.Ptr = Known.End;
  if (!Passes)
    return true;
  if (!Input.pushRepeat(Known.Repeat, Passes, CallsSoFar,
                        Input.place(Directive)))
    return false;
  Input.top().OpenConditionals = Conditions.depth();
  return true;
}

/// The body is passed over even after an error in the first line.
bool Macros::runRepeat(StringRef Directive, Cursor &Args, uint64_t Passes,
                       bool IsValid, StringRef Parameter,
                       ArrayRef<StringRef> Values) {
  IsValid = IsValid && Input.expectEnd(Args);
  std::optional<StringRef> Body = scanBody(Directive, Args, Block::Repeat);
  if (!IsValid || !Body || !Input.expectEnd(Args))
    return false;
  if (!Passes || Body->ltrim().empty())
    return true;

  KnownRepeat New = {std::make_shared<Repetition>(), Args.Ptr};
  Repetition &Repeat = *New.Repeat;
  Repeat.Body = *Body;
  Repeat.Parameter = Parameter;
  Repeat.Rules = {isAltMacro(Input.inBuiltin()), !Parameter.empty()};
  Work.spend((Repeat.Rules.AltMacro ? Budget::Hole : 1) * Body->size());
  if (!Work.canAfford(Budget::Statement * Values.size()))
    return Report.outOfBudget(Input.place(Directive));
  Repeat.Values.assign(Values.begin(), Values.end());
  Repeat.Form.compile(*Body, {&Parameter, !Parameter.empty()}, Repeat.Rules);
  Work.spend(Budget::Operator * Repeat.Form.numHoles());
  if (usesMemos()) {
    Repeat.Known.resize(std::max<size_t>(Values.size(), 1));
    Repeats[Directive.data()] = New;
  }
  return startRepeat(Directive, Args, New, Passes);
}

bool Macros::repeatCount(StringRef Directive, Cursor &Args) {
  const char *Start = Args.Ptr;
  int64_t Count = 0;
  bool IsValid =
      Expressions.scanConstant(Args, Count) &&
      (Count >= 0 || Input.error(Args.since(Start).ltrim(),
                                 "the count is negative: " + Twine(Count)));
  if (const KnownRepeat *Known = findRepeat(Directive); Known && IsValid)
    return startRepeat(Directive, Args, *Known, Count);
  return runRepeat(Directive, Args, Count, IsValid);
}

bool Macros::scanRepeatParameter(Cursor &Args, StringRef &Parameter) {
  Parameter = Args.name();
  if (Parameter.empty())
    return Input.expected(Args, "a parameter's name");
  return Args.consume(',') || Input.expected(Args, "','");
}

bool Macros::repeatValues(StringRef Directive, Cursor &Args) {
  StringRef Parameter;
  bool IsValid =
      scanRepeatParameter(Args, Parameter) && Arguments.scanList(Args);
  return runRepeat(Directive, Args, Arguments.values().size(), IsValid,
                   Parameter, Arguments.values());
}

bool Macros::repeatCharacters(StringRef Directive, Cursor &Args) {
  StringRef Parameter;
  bool IsValid = scanRepeatParameter(Args, Parameter) &&
                 (!Args.atEnd() || Input.expected(Args, "a word or a string"));
  StringRef Word = Args.token();
  Args.Ptr = Word.end();
  if (Word.consume_front("\""))
    Word.consume_back("\"");
  Work.keepForExpansion(Word.size() * sizeof(std::string));
  if (Work.isSpent())
    return Report.outOfBudget(Input.place(Directive));
  SmallVector<StringRef> Characters;
  for (const char &C : Word)
    Characters.emplace_back(&C, 1);
  return runRepeat(Directive, Args, Characters.size(), IsValid, Parameter,
                   Characters);
}

} // namespace dotasm::assembler
