// A tool's man page, written from the options that its subcommands define.

#include "Internal.h"

#include <algorithm>
#include <cctype>

namespace dotasm::cli {

/// Text that roff prints as it is, wherever on a line it stands.
static std::string escape(std::string_view Text) {
  std::string Result = Text.starts_with('.') ? "\\&" : "";
  for (char C : Text)
    Result += C == '\\'   ? "\\e"
              : C == '-'  ? "\\-"
              : C == '\'' ? "\\(aq"
              : C == '`'  ? "\\(ga"
                          : std::string(1, C);
  return Result;
}

static std::string entry(std::string_view Term, std::string_view Text) {
  return ".TP\n\\fB" + escape(Term) + "\\fR\n" + escape(Text) + "\n";
}

static std::string section(const Tool &Program, const Subcommand &Sub) {
  Options Opts;
  std::unique_ptr<Command> Cmd = Sub.Create();
  Cmd->define(Opts);
  std::string Text = ".SS " + escape(usage(Program, Sub, Opts)) + "\n" +
                     escape(Sub.Summary) + ".\n";
  if (Sub.Name == Program.DefaultSubcommand)
    Text += "This is the command if none is named.\n";
  for (const Option &Opt : Opts.all())
    if (!Opt.IsHidden)
      Text += entry(synopsis(Opt), helpOf(Opt));
  Text += ".PP\nExamples:\n.RS\n";
  for (const std::string &Example : Opts.examples())
    Text += ".PP\n" + escape(Example) + "\n";
  return Text + ".RE\n";
}

std::string manPage(const Tool &Program) {
  std::string Name = escape(Program.Name), Title(Program.Name);
  std::ranges::transform(Title, Title.begin(),
                         [](unsigned char C) { return std::toupper(C); });
  // Flags must stay whole, so lines are neither hyphenated nor stretched.
  std::string Page = ".TH " + escape(Title) +
                     " 1 \"\" \"dotasm " DOTASM_VERSION "\"\n.nh\n.ad l\n"
                     ".SH NAME\n" +
                     Name + " \\- " + escape(Program.Summary) +
                     "\n.SH SYNOPSIS\n.B " + Name +
                     "\nCOMMAND [OPTIONS]\n.SH OPTIONS\n" +
                     entry("@FILE", "Read more arguments from FILE");
  for (const auto &[Term, Text] : ToolOptions)
    Page += entry(Term, Text);
  Page += ".SH COMMANDS\n";
  for (const Subcommand &Sub : Program.Subcommands)
    Page += section(Program, Sub);
  return Page + ".SH EXIT STATUS\n" + escape(ExitStatuses) +
         "\n.SH SEE ALSO\nThe manual starts at share/doc/dotasm/README.md "
         "under the prefix of this installation.\n";
}

} // namespace dotasm::cli
