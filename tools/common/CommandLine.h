// The command lines of our tools. Subcommands describe their options here and
// only Parser.cpp includes CLI11, which is slow to compile.

#ifndef DOTASM_TOOLS_COMMON_COMMANDLINE_H
#define DOTASM_TOOLS_COMMON_COMMANDLINE_H

#include <concepts>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dotasm::cli {

enum ExitStatus { Success = 0, InputFault = 1, WrongUsage = 2 };

/// Why a value is refused, such as "expected NAME=VALUE"; empty if it is not.
using Complaint = std::string;
/// Called for each use of an option, in the order of the command line.
using Handler = std::function<Complaint(const std::string &Value)>;

Complaint parseUnsigned(const std::string &Text, uint64_t Max, uint64_t &Value);
Complaint parseSigned(const std::string &Text, int64_t Min, int64_t Max,
                      int64_t &Value);

// How a value is stored in a variable: the last one wins, and a vector collects
// them all. Integers are decimal or 0x hexadecimal and must fit their type.
Complaint store(const std::string &Text, std::string &Value);
Complaint store(const std::string &Text, double &Value);
template <std::integral T> Complaint store(const std::string &Text, T &Value) {
  using Limits = std::numeric_limits<T>;
  std::conditional_t<Limits::is_signed, int64_t, uint64_t> Wide = 0;
  Complaint Result;
  if constexpr (Limits::is_signed)
    Result = parseSigned(Text, Limits::min(), Limits::max(), Wide);
  else
    Result = parseUnsigned(Text, Limits::max(), Wide);
  Value = T(Wide);
  return Result;
}
template <class T>
Complaint store(const std::string &Text, std::optional<T> &Value) {
  return store(Text, Value.emplace());
}
template <class T>
Complaint store(const std::string &Text, std::vector<T> &Values) {
  return store(Text, Values.emplace_back());
}

template <class T>
concept Storable = requires(T &Value) { store(std::string(), Value); };

struct Option {
  enum class Kind { Flag, Value, Prefix, Positional };

  Kind Form;
  std::vector<std::string> Names;
  std::string ValueName, Help;
  Handler Handle;
  bool IsRequired = false, IsHidden = false, TakesMany = false;
  std::vector<std::string> Choices;
  std::function<std::vector<std::string>()> Completions;

  Option &required() { return set(IsRequired, true); }
  /// Accepted, but left out of --help and completion.
  Option &hidden() { return set(IsHidden, true); }
  /// For the last positional: it takes all the remaining words.
  Option &many() { return set(TakesMany, true); }
  /// The only values accepted.
  Option &choices(std::vector<std::string> Values) {
    return set(Choices, std::move(Values));
  }
  /// Values that the shell offers. Without any it offers files.
  Option &completions(std::function<std::vector<std::string>()> List) {
    return set(Completions, std::move(List));
  }

private:
  template <class T> Option &set(T &Member, T Value) {
    Member = std::move(Value);
    return *this;
  }
};

/// The options of one subcommand. Names are listed with commas, "-o,--output".
/// A long name is shown as given and accepted with one dash or two, its value
/// after `=` or as the next word. A one-letter name also takes `-Idir`.
class Options {
public:
  Option &flag(std::string_view Names, std::string_view Help, bool &Value);
  Option &flag(std::string_view Names, std::string_view Help,
               std::function<void()> Action);

  Option &value(std::string_view Names, std::string_view ValueName,
                std::string_view Help, Handler Handle);
  template <Storable T>
  Option &value(std::string_view Names, std::string_view ValueName,
                std::string_view Help, T &Value) {
    return value(Names, ValueName, Help, into(Value));
  }

  /// One of a fixed set of words, each standing for a value.
  template <class T>
  Option &choice(std::string_view Names, std::string_view Help, T &Value,
                 const std::vector<std::pair<std::string, T>> &Meanings) {
    std::vector<std::string> Words;
    Words.reserve(Meanings.size());
    for (const auto &Meaning : Meanings)
      Words.push_back(Meaning.first);
    auto Select = [&Value, Meanings](const std::string &Word) {
      for (const auto &Meaning : Meanings)
        if (Meaning.first == Word)
          Value = Meaning.second;
      return Complaint();
    };
    return value(Names, "", Help, Select).choices(std::move(Words));
  }

  /// Any word that starts with Prefix, such as "-W" or "-Wa,"; Handle gets the
  /// rest. A whole name wins over a prefix, and a long prefix over a short one.
  Option &prefix(std::string Prefix, std::string_view ValueName,
                 std::string_view Help, Handler Handle);

  /// A word that is no option. Like any other, it may be required().
  Option &positional(std::string Name, std::string_view Help, Handler Handle);
  template <Storable T>
  Option &positional(std::string Name, std::string_view Help, T &Value) {
    return positional(std::move(Name), Help, into(Value));
  }

  /// A whole command line, shown at the end of --help.
  void example(std::string Line) { Examples.push_back(std::move(Line)); }

  const std::deque<Option> &all() const { return All; }
  const std::vector<std::string> &examples() const { return Examples; }

private:
  template <class T> static Handler into(T &Value) {
    return [&Value](const std::string &Text) { return store(Text, Value); };
  }

  std::deque<Option> All;
  std::vector<std::string> Examples;
};

class Command {
public:
  virtual ~Command() = default;
  /// Binds options to members and gives at least one example.
  virtual void define(Options &Opts) = 0;
  /// Returns an ExitStatus.
  virtual int run() = 0;

  /// "dotasm asm"
  void setName(std::string FullName) { Name = std::move(FullName); }
  /// Print "TOOL: error: Message" and return the status to exit with.
  int fail(std::string_view Message) const;
  int wrongUsage(std::string_view Message) const;

  void setResponseFiles(std::vector<std::string> Paths) {
    ResponseFiles = std::move(Paths);
  }
  /// Refuses outputs that would replace an input, a response file or each
  /// other. Empty names are passed over.
  Complaint checkOutputs(const std::vector<std::string> &Outputs,
                         const std::vector<std::string> &Inputs) const;

private:
  virtual Complaint describeOverwrite(const std::string &Output,
                                      const std::string &Input) const;

  std::string Name;
  std::vector<std::string> ResponseFiles;
};

/// Only the subcommand that runs is ever created.
struct Subcommand {
  std::string_view Name, Summary;
  std::unique_ptr<Command> (*Create)();
};

struct Tool {
  std::string_view Name, Summary;
  std::span<const Subcommand> Subcommands;
  /// What runs when the first word names no subcommand, if anything.
  std::string_view DefaultSubcommand;
};

/// All of main(): @response files, --help, --version, --completion SHELL, then
/// the subcommand.
int runTool(const Tool &Program, int Argc, char **Argv);

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_COMMON_COMMANDLINE_H
