// CLI11 knows neither `-mcpu=X` nor `-Wno-x`, which builds written for llvm-mc
// and clang use, so each option is respelt before CLI11 sees it.

#include "Internal.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace dotasm::cli {
namespace {

using Kind = Option::Kind;

std::string_view withoutDashes(std::string_view Name) {
  Name.remove_prefix(Name.starts_with("--") ? 2 : 1);
  return Name;
}

/// A word that names an option.
struct Use {
  const Option *Opt = nullptr;
  std::optional<std::string> Value;
};

Use findByName(const Options &Opts, std::string_view Word) {
  size_t Equals = Word.find('=');
  std::string_view Typed = withoutDashes(Word.substr(0, Equals));
  for (const Option &Opt : Opts.all()) {
    if (Opt.Form != Kind::Flag && Opt.Form != Kind::Value)
      continue;
    for (const std::string &Name : Opt.Names) {
      if (withoutDashes(Name) != Typed)
        continue;
      if (Equals == Word.npos)
        return {&Opt};
      return {&Opt, std::string(Word.substr(Equals + 1))};
    }
  }
  return {};
}

/// Whether Word is the one-letter Name joined to a value. Where a long name
/// starts with the same letter, `-mcp=X` is taken for a typo and `-m64` is not.
bool isJoinedValue(const Options &Opts, const std::string &Name,
                   std::string_view Word) {
  if (Name.size() != 2 || !Word.starts_with(Name))
    return false;
  if (!std::isalpha(static_cast<unsigned char>(Word[2])))
    return true;
  for (const Option &Other : Opts.all())
    for (const std::string &Long : Other.Names)
      if (Long.size() > 2 && Long.starts_with(Name))
        return false;
  return true;
}

Use findByPrefix(const Options &Opts, std::string_view Word) {
  Use Best;
  size_t BestLength = 0;
  for (const Option &Opt : Opts.all())
    for (const std::string &Name : Opt.Names) {
      bool Joins = Opt.Form == Kind::Prefix ||
                   (Opt.Form == Kind::Value && isJoinedValue(Opts, Name, Word));
      if (Joins && Name.size() > BestLength && Word.starts_with(Name)) {
        BestLength = Name.size();
        Best = {&Opt, std::string(Word.substr(BestLength))};
      }
    }
  return Best;
}

Complaint unknownOption(const Options &Opts, const std::string &Word) {
  Words Known;
  for (const Option &Opt : Opts.all())
    if (Opt.Form != Kind::Positional)
      Known.insert(Known.end(), Opt.Names.begin(), Opt.Names.end());
  std::string Name = Word.substr(0, Word.find('='));
  return "unknown option '" + Name + "'" + suggest(Name, Known);
}

/// What CLI11 calls an option: a positional's name, or "--" and a name that
/// holds nothing that CLI11 refuses.
std::string internalName(const Option &Opt) {
  std::string Name = Opt.Names.front();
  for (char &C : Name)
    if (!std::isalnum(static_cast<unsigned char>(C)))
      C = '_';
  return Opt.Form == Kind::Positional ? Name : "--" + Name;
}

/// CLI11 gives `++`, `[a,b]` and others a meaning, so a positional word is
/// passed with this before it.
constexpr char PositionalMark = ':';

Complaint respell(const Options &Opts, const Words &Arguments, Words &Result,
                  std::set<const Option *> &Named) {
  bool OptionsEnded = false;
  for (auto Word = Arguments.begin(); Word != Arguments.end(); ++Word) {
    if (OptionsEnded || Word->size() < 2 || Word->front() != '-') {
      Result.push_back(PositionalMark + *Word);
      continue;
    }
    if (*Word == "--") {
      OptionsEnded = true;
      continue;
    }
    Use Found = findByName(Opts, *Word);
    if (!Found.Opt)
      Found = findByPrefix(Opts, *Word);
    if (!Found.Opt)
      return unknownOption(Opts, *Word);
    if (Found.Opt->Form == Kind::Flag && Found.Value)
      return "'" + Found.Opt->Names.front() + "' takes no value";
    if (Found.Opt->Form == Kind::Value && !Found.Value) {
      if (Word + 1 == Arguments.end())
        return "'" + *Word + "' needs a value";
      Found.Value = *++Word;
    }
    Named.insert(Found.Opt);
    Result.push_back(internalName(*Found.Opt));
    if (Found.Value)
      Result.push_back(*Found.Value);
  }
  return {};
}

CLI::Option *declare(CLI::App &App, const Option &Opt) {
  if (Opt.Form == Kind::Flag)
    return App.add_flag(internalName(Opt));
  CLI::Option *Declared = App.add_option(internalName(Opt));
  if (Opt.TakesMany)
    Declared->expected(1, -1)->allow_extra_args();
  if (Opt.Form != Kind::Positional)
    Declared->take_all();
  return Declared;
}

Complaint handle(const Option &Opt, const std::string &Value) {
  bool IsChoice = Opt.Choices.empty() ||
                  std::count(Opt.Choices.begin(), Opt.Choices.end(), Value);
  Complaint Why = IsChoice ? Opt.Handle(Value)
                           : "expected one of " + join(Opt.Choices, ", ");
  if (Why.empty())
    return {};
  const std::string &Name = Opt.Names.front();
  if (Opt.Form == Kind::Prefix)
    return "'" + Name + Value + "': " + Why;
  return Name + " '" + Value + "': " + Why;
}

} // namespace

Complaint parse(const Options &Opts, const Words &Arguments) {
  Words Respelt;
  std::set<const Option *> Named;
  if (Complaint Why = respell(Opts, Arguments, Respelt, Named); !Why.empty())
    return Why;

  // Declaring an option costs CLI11 a comparison with every other, so it hears
  // only of those that this command line can need.
  struct Declared {
    const Option *Opt;
    size_t Handled = 0;
  };
  std::map<const CLI::Option *, Declared> Known;
  CLI::App App;
  App.set_help_flag();
  App.allow_extras();
  for (const Option &Opt : Opts.all())
    if (Opt.Form == Kind::Positional || Named.contains(&Opt))
      Known[declare(App, Opt)] = {&Opt};

  try {
    App.parse(Words(Respelt.rbegin(), Respelt.rend()));
  } catch (const CLI::ParseError &Error) {
    return Error.what();
  }
  if (Words Extra = App.remaining(); !Extra.empty())
    return "unexpected argument '" + Extra.front().substr(1) + "'";

  std::set<const Option *> Used;
  for (const CLI::Option *Parsed : App.parse_order()) {
    Declared &Entry = Known.at(Parsed);
    Used.insert(Entry.Opt);
    std::string Value =
        Parsed->results()
            .at(Entry.Handled++)
            .substr(Entry.Opt->Form == Kind::Positional ? 1 : 0);
    if (Complaint Why = handle(*Entry.Opt, Value); !Why.empty())
      return Why;
  }
  for (const Option &Opt : Opts.all())
    if (Opt.IsRequired && !Used.count(&Opt))
      return Opt.Names.front() + " is required";
  return {};
}

} // namespace dotasm::cli
