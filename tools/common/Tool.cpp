#include "Internal.h"

#include "dotasm/IO/Files.h"

#include <csignal>
#include <new>
#include <stdexcept>

#include <unistd.h>

namespace dotasm::cli {
namespace {

bool isHelp(std::string_view Word) {
  return Word == "-h" || Word == "--help" || Word == "-help";
}

/// The tool itself: what happens before a subcommand is known.
class Dispatcher : public Command {
public:
  Dispatcher(const Tool &Program, Words Arguments)
      : Program(Program), Arguments(std::move(Arguments)) {
    setName(std::string(Program.Name));
  }

  void define(Options &) override {}

  int run() override {
    if (Complaint Why = expandResponseFiles(Arguments, FilesRead); !Why.empty())
      return wrongUsage(Why);
    if (Arguments.empty()) {
      std::fputs(toolHelp(Program).c_str(), stderr);
      return WrongUsage;
    }

    std::string First = Arguments.front();
    if (First == "help" && Arguments.size() == 2 && find(Arguments[1]))
      return runSubcommand(*find(Arguments[1]), {"--help"});
    if (isHelp(First) || First == "help")
      return print(toolHelp(Program));
    if (First == "--version" || First == "-version")
      return print(std::string(Program.Name) + " " DOTASM_VERSION "\n");
    if (First == "--completion")
      return printCompletion();
    if (First == "--man-page")
      return print(manPage(Program));
    if (const Subcommand *Sub = find(First))
      return runSubcommand(*Sub, {Arguments.begin() + 1, Arguments.end()});
    if (const Subcommand *Sub = find(Program.DefaultSubcommand);
        Sub && !looksLikeCommand(First))
      return runSubcommand(*Sub, Arguments);
    return unknownCommand(First);
  }

private:
  static bool looksLikeCommand(const std::string &Word) {
    return !Word.starts_with('-') && Word.find_first_of("./") == Word.npos &&
           access(Word.c_str(), F_OK) != 0;
  }

  const Subcommand *find(std::string_view Name) const {
    for (const Subcommand &Sub : Program.Subcommands)
      if (Sub.Name == Name)
        return &Sub;
    return nullptr;
  }

  int print(std::string_view Text) const {
    io::Failure Failed = io::writeFile("-", Text);
    return Failed ? fail(*Failed) : Success;
  }

  int printCompletion() const {
    std::string Script =
        completionScript(Program, Arguments.size() == 2 ? Arguments[1] : "");
    return Script.empty() ? wrongUsage("--completion takes bash, zsh or fish")
                          : print(Script);
  }

  int unknownCommand(const std::string &Word) const {
    Words Names;
    for (const Subcommand &Sub : Program.Subcommands)
      Names.emplace_back(Sub.Name);
    std::string Hint = suggest(Word, Names);
    if (Hint.empty())
      Hint = "; the commands are " + join(Names, ", ");
    return wrongUsage("unknown command '" + Word + "'" + Hint);
  }

  int runSubcommand(const Subcommand &Sub, const Words &Rest) const {
    std::unique_ptr<Command> Cmd = Sub.Create();
    Cmd->setName(std::string(Program.Name) + " " + std::string(Sub.Name));
    Cmd->setResponseFiles(FilesRead);
    Options Opts;
    Cmd->define(Opts);
    for (const std::string &Word : Rest) {
      if (Word == "--")
        break;
      if (isHelp(Word))
        return print(subcommandHelp(Program, Sub, Opts));
    }
    if (Complaint Why = parse(Opts, Rest); !Why.empty())
      return Cmd->wrongUsage(Why);
    return Cmd->run();
  }

  const Tool &Program;
  Words Arguments, FilesRead;
};

} // namespace

int runTool(const Tool &Program, int Argc, char **Argv) {
  // A write past `ulimit -f` then fails like any other, and is cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  Dispatcher Top(Program, Words(Argv + 1, Argv + Argc));
  try {
    return Top.run();
  } catch (const std::bad_alloc &) {
    return Top.fail("out of memory");
  } catch (const std::runtime_error &Failure) {
    return Top.fail(Failure.what());
  }
}

} // namespace dotasm::cli
