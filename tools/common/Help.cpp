#include "Internal.h"

#include <algorithm>
#include <numeric>

namespace dotasm::cli {

std::string join(const Words &Parts, std::string_view Separator) {
  std::string Result;
  for (const std::string &Part : Parts)
    Result.append(&Part == Parts.data() ? "" : Separator).append(Part);
  return Result;
}

static size_t editDistance(std::string_view A, std::string_view B) {
  std::vector<size_t> Row(B.size() + 1);
  std::iota(Row.begin(), Row.end(), 0);
  for (char C : A) {
    size_t Diagonal = Row[0]++;
    for (size_t J = 1; J <= B.size(); ++J)
      Diagonal = std::exchange(Row[J], std::min({Row[J] + 1, Row[J - 1] + 1,
                                                 Diagonal + (C != B[J - 1])}));
  }
  return Row.back();
}

std::string suggest(std::string_view Typed, const Words &Known) {
  size_t Limit = Typed.size() < 3 ? 1 : Typed.size() < 5 ? 2 : 3;
  std::string Result;
  for (const std::string &Name : Known)
    if (size_t Distance = editDistance(Typed, Name); Distance < Limit) {
      Limit = Distance;
      Result = "; did you mean '" + Name + "'?";
    }
  return Result;
}

/// Line, and then Text wrapped in a column of its own.
static std::string wrap(std::string Line, std::string_view Text,
                        size_t Column) {
  constexpr size_t Width = 80;
  std::string Result;
  auto EndLine = [&] {
    Result += Line.substr(0, Line.find_last_not_of(' ') + 1) + "\n";
    Line.clear();
  };
  if (Line.size() > Column)
    EndLine();
  while (!Text.empty()) {
    std::string_view Word = Text.substr(0, Text.find(' '));
    Text.remove_prefix(std::min(Text.size(), Word.size() + 1));
    if (Line.size() > Column && Line.size() + Word.size() > Width)
      EndLine();
    Line.resize(std::max(Line.size(), Column), ' ');
    Line.append(Word).append(" ");
  }
  if (!Line.empty())
    EndLine();
  return Result;
}

/// One entry of a list.
static std::string row(const std::string &Term, std::string_view Text,
                       size_t Column = 28) {
  return wrap("  " + Term + "  ", Text, Column);
}

/// Too many choices to stand beside an option's name go into its help.
static bool hasManyChoices(const Option &Opt) {
  return Opt.ValueName.empty() && join(Opt.Choices, "|").size() > 48;
}

std::string helpOf(const Option &Opt) {
  return hasManyChoices(Opt) ? Opt.Help + "; one of " + join(Opt.Choices, ", ")
                             : Opt.Help;
}

std::string synopsis(const Option &Opt) {
  std::string Names = join(Opt.Names, ", ");
  std::string Value = hasManyChoices(Opt)     ? "NAME"
                      : Opt.ValueName.empty() ? join(Opt.Choices, "|")
                                              : Opt.ValueName;
  switch (Opt.Form) {
  case Option::Kind::Flag:
    return Names;
  case Option::Kind::Value:
    return Names + " " + Value;
  case Option::Kind::Prefix:
    return Names + Value;
  case Option::Kind::Positional:
    return Opt.TakesMany ? Names + "..." : Names;
  }
  return Names;
}

std::string usage(const Tool &Program, const Subcommand &Sub,
                  const Options &Opts) {
  std::string Usage = std::string(Program.Name) + " " + std::string(Sub.Name);
  for (const Option &Opt : Opts.all()) {
    if (Opt.IsHidden)
      continue;
    if (Opt.IsRequired)
      Usage += " " + synopsis(Opt);
    else if (Opt.Form == Option::Kind::Positional)
      Usage += " [" + synopsis(Opt) + "]";
  }
  return Usage + " [OPTIONS]";
}

std::string subcommandHelp(const Tool &Program, const Subcommand &Sub,
                           const Options &Opts) {
  std::string List;
  for (const Option &Opt : Opts.all())
    if (!Opt.IsHidden)
      List += row(synopsis(Opt), helpOf(Opt));
  return std::string(Sub.Summary) + "\n\n" +
         wrap("Usage: ", usage(Program, Sub, Opts), 7) + "\n" + List +
         row("@FILE", "Read more arguments from FILE") +
         row("-h, --help", "Show this help") + "\nExamples:\n  " +
         join(Opts.examples(), "\n  ") + "\n";
}

std::string toolHelp(const Tool &Program) {
  constexpr size_t Column = 22;
  std::string Name(Program.Name), List, Examples;
  for (const Subcommand &Sub : Program.Subcommands) {
    std::string Summary(Sub.Summary);
    if (Sub.Name == Program.DefaultSubcommand)
      Summary += " (the default)";
    List += row(std::string(Sub.Name), Summary, Column);
    Options Opts;
    std::unique_ptr<Command> Cmd = Sub.Create();
    Cmd->define(Opts);
    if (!Opts.examples().empty())
      Examples += "  " + Opts.examples().front() + "\n";
  }
  List += "\n";
  for (const auto &[Term, Text] : ToolOptions)
    List += row(std::string(Term), Text, Column);
  return std::string(Program.Summary) + "\n\nUsage: " + Name +
         " COMMAND [OPTIONS]\n\n" + List +
         "\nExit status: " + std::string(ExitStatuses) + "\n\nExamples:\n" +
         Examples;
}

} // namespace dotasm::cli
