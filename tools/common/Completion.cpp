// Shell completion, written from the options that the subcommands define.

#include "Internal.h"

namespace dotasm::cli {
namespace {

using Kind = Option::Kind;

Words valuesOf(const Option &Opt) {
  return Opt.Completions ? Opt.Completions() : Opt.Choices;
}

/// The words that start with a dash and stand for Opt.
Words spellingsOf(const Option &Opt) {
  if (Opt.Form == Kind::Positional)
    return {};
  if (Opt.Form != Kind::Prefix)
    return Opt.Names;
  Words Result = valuesOf(Opt);
  for (std::string &Value : Result)
    Value.insert(0, Opt.Names.front());
  return Result;
}

template <class Visitor> void forEachOption(const Subcommand &Sub, Visitor Do) {
  Options Opts;
  std::unique_ptr<Command> Cmd = Sub.Create();
  Cmd->define(Opts);
  for (const Option &Opt : Opts.all())
    if (!Opt.IsHidden)
      Do(Opt);
}

Words subcommandNames(const Tool &Program) {
  Words Names;
  for (const Subcommand &Sub : Program.Subcommands)
    Names.emplace_back(Sub.Name);
  return Names;
}

/// A `case` over $command that sets $words to the candidates for $current,
/// which follows $previous. Bash and zsh share it.
std::string candidateCases(const Tool &Program) {
  std::string Cases, Default;
  for (const Subcommand &Sub : Program.Subcommands) {
    std::string Values, Flags = "--help", Operands;
    forEachOption(Sub, [&](const Option &Opt) {
      for (const std::string &Spelling : spellingsOf(Opt))
        Flags += " " + Spelling;
      if (Opt.Form == Kind::Positional)
        Operands += join(valuesOf(Opt), " ");
      if (Opt.Form == Kind::Value)
        Values += "      " + join(Opt.Names, ":*|") + ":*) candidates='" +
                  join(valuesOf(Opt), " ") + "' ;;\n";
    });
    std::string Body =
        join({")\n    case $previous:$current in\n", Values,
              "      *:-*) candidates='", Flags, "' ;;\n",
              "      *) candidates='", Operands, "' ;;\n", "    esac ;;\n"},
             "");
    if (Sub.Name == Program.DefaultSubcommand)
      Default = "  *" + Body;
    else
      Cases += "  " + std::string(Sub.Name) + Body;
  }
  return "  case $subcommand in\n  '') candidates='" +
         join(subcommandNames(Program), " ") + " --help --version' ;;\n" +
         Cases + Default + "  esac\n";
}

std::string bash(const Tool &Program) {
  std::string Name(Program.Name);
  return "_" + Name + R"(() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}
  local subcommand= candidates=
  ((COMP_CWORD > 1)) && subcommand=${COMP_WORDS[1]}
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
)" + candidateCases(Program) +
         R"(  COMPREPLY=($(compgen -W "$candidates" -- "$current"))
}
complete -o default -F _)" +
         Name + " " + Name + "\n";
}

std::string zsh(const Tool &Program) {
  std::string Name(Program.Name);
  return "#compdef " + Name + R"(
  local current=$words[CURRENT] previous=$words[CURRENT-1]
  local subcommand= candidates=
  ((CURRENT > 2)) && subcommand=$words[2]
  if [[ $current == -*=* ]]; then
    previous=${current%%=*} current=${current#*=}
    compset -P 1 '*='
  fi
)" + candidateCases(Program) +
         "  compadd -- ${=candidates} || _files\n";
}

std::string fishQuote(std::string_view Text) {
  std::string Result = "'";
  for (char C : Text)
    Result.append(C == '\'' || C == '\\' ? "\\" : "").push_back(C);
  return Result + "'";
}

std::string fish(const Tool &Program) {
  std::string Script, Complete = "complete -c " + std::string(Program.Name);
  for (const Subcommand &Sub : Program.Subcommands) {
    std::string Name(Sub.Name);
    Script += join({Complete, " -n __fish_use_subcommand -a ", Name, " -d ",
                    fishQuote(Sub.Summary), "\n"},
                   "");
    forEachOption(Sub, [&](const Option &Opt) {
      std::string Line;
      for (const std::string &Spelling : spellingsOf(Opt))
        Line += Spelling.starts_with("--") ? " -l " + Spelling.substr(2)
                                           : " -o " + Spelling.substr(1);
      if (Opt.Form == Kind::Value)
        Line += " -r";
      if (Words Values = valuesOf(Opt);
          Opt.Form != Kind::Prefix && !Values.empty())
        Line += " -f -a " + fishQuote(join(Values, " "));
      if (!Line.empty())
        Script += join({Complete, " -n '__fish_seen_subcommand_from ", Name,
                        "'", Line, " -d ", fishQuote(Opt.Help), "\n"},
                       "");
    });
  }
  return Script;
}

} // namespace

std::string completionScript(const Tool &Program, std::string_view Shell) {
  if (Shell == "bash")
    return bash(Program);
  if (Shell == "zsh")
    return zsh(Program);
  return Shell == "fish" ? fish(Program) : "";
}

} // namespace dotasm::cli
