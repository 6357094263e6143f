// The steps of runTool.

#ifndef DOTASM_TOOLS_COMMON_INTERNAL_H
#define DOTASM_TOOLS_COMMON_INTERNAL_H

#include "CommandLine.h"

namespace dotasm::cli {

using Words = std::vector<std::string>;

/// Replaces each `@FILE` with the words in that file, and lists the files.
Complaint expandResponseFiles(Words &Arguments, Words &Files);

/// Calls the handlers of the options that Arguments use.
Complaint parse(const Options &Opts, const Words &Arguments);

/// What a tool takes besides a subcommand, each with its help.
inline constexpr std::pair<std::string_view, std::string_view> ToolOptions[] = {
    {"COMMAND --help", "Show a command's options"},
    {"--version", "Show the version"},
    {"--completion SHELL", "Print completions for bash, zsh or fish"},
    {"--man-page", "Print the man page, in roff"}};
inline constexpr std::string_view ExitStatuses =
    "0 success, 1 faults in the input, 2 wrong usage.";

/// "-o, --output FILE"
std::string synopsis(const Option &Opt);
std::string helpOf(const Option &Opt);
/// "dotasm dis FILE [OPTIONS]"
std::string usage(const Tool &Program, const Subcommand &Sub,
                  const Options &Opts);
std::string manPage(const Tool &Program);
std::string toolHelp(const Tool &Program);
std::string subcommandHelp(const Tool &Program, const Subcommand &Sub,
                           const Options &Opts);

/// Empty for a shell that we do not know.
std::string completionScript(const Tool &Program, std::string_view Shell);

std::string join(const Words &Parts, std::string_view Separator);
/// "; did you mean 'NAME'?" if one of Known is a typo away from Typed.
std::string suggest(std::string_view Typed, const Words &Known);

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_COMMON_INTERNAL_H
