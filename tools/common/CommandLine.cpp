#include "CommandLine.h"

#include "dotasm/IO/Files.h"

#include <charconv>
#include <cstdio>

namespace dotasm::cli {

template <class T> static bool parseInteger(std::string_view Text, T &Value) {
  bool Hex = Text.starts_with("0x") || Text.starts_with("0X");
  const char *End = Text.data() + Text.size();
  auto [Stop, Error] =
      std::from_chars(Text.data() + (Hex ? 2 : 0), End, Value, Hex ? 16 : 10);
  return Error == std::errc() && Stop == End;
}

Complaint parseUnsigned(const std::string &Text, uint64_t Max,
                        uint64_t &Value) {
  if (parseInteger(Text, Value) && Value <= Max)
    return {};
  return "expected an integer from 0 to " + std::to_string(Max);
}

Complaint parseSigned(const std::string &Text, int64_t Min, int64_t Max,
                      int64_t &Value) {
  if (parseInteger(Text, Value) && Value >= Min && Value <= Max)
    return {};
  return "expected an integer from " + std::to_string(Min) + " to " +
         std::to_string(Max);
}

Complaint store(const std::string &Text, std::string &Value) {
  Value = Text;
  return {};
}

Complaint store(const std::string &Text, double &Value) {
  const char *End = Text.data() + Text.size();
  auto [Stop, Error] = std::from_chars(Text.data(), End, Value);
  return Error == std::errc() && Stop == End ? "" : "expected a number";
}

static std::vector<std::string> splitNames(std::string_view Names) {
  std::vector<std::string> Result;
  for (size_t Comma; (Comma = Names.find(',')) != Names.npos;
       Names.remove_prefix(Comma + 1))
    Result.emplace_back(Names.substr(0, Comma));
  Result.emplace_back(Names);
  return Result;
}

Option &Options::flag(std::string_view Names, std::string_view Help,
                      bool &Value) {
  return flag(Names, Help, [&Value] { Value = true; });
}

Option &Options::flag(std::string_view Names, std::string_view Help,
                      std::function<void()> Action) {
  auto Handle = [Action = std::move(Action)](const std::string &) {
    Action();
    return Complaint();
  };
  return All.emplace_back(Option{Option::Kind::Flag, splitNames(Names), "",
                                 std::string(Help), std::move(Handle)});
}

Option &Options::value(std::string_view Names, std::string_view ValueName,
                       std::string_view Help, Handler Handle) {
  return All.emplace_back(Option{Option::Kind::Value, splitNames(Names),
                                 std::string(ValueName), std::string(Help),
                                 std::move(Handle)});
}

Option &Options::prefix(std::string Prefix, std::string_view ValueName,
                        std::string_view Help, Handler Handle) {
  return All.emplace_back(Option{Option::Kind::Prefix,
                                 {std::move(Prefix)},
                                 std::string(ValueName),
                                 std::string(Help),
                                 std::move(Handle)});
}

Option &Options::positional(std::string Name, std::string_view Help,
                            Handler Handle) {
  return All.emplace_back(Option{Option::Kind::Positional,
                                 {std::move(Name)},
                                 "",
                                 std::string(Help),
                                 std::move(Handle)});
}

int Command::fail(std::string_view Message) const {
  std::string Line = Name.substr(0, Name.find(' ')) + ": error: ";
  std::fputs(Line.append(Message).append("\n").c_str(), stderr);
  return InputFault;
}

int Command::wrongUsage(std::string_view Message) const {
  fail(Message);
  std::fprintf(stderr, "Run '%s --help' for the options.\n", Name.c_str());
  return WrongUsage;
}

Complaint Command::describeOverwrite(const std::string &,
                                     const std::string &Input) const {
  return "an output would replace the input '" + Input + "'";
}

Complaint Command::checkOutputs(const std::vector<std::string> &Outputs,
                                const std::vector<std::string> &Inputs) const {
  for (auto Path = Outputs.begin(); Path != Outputs.end(); ++Path) {
    if (Path->empty())
      continue;
    for (const std::vector<std::string> *Read : {&Inputs, &ResponseFiles})
      for (const std::string &Input : *Read)
        if (io::overwrites(*Path, Input))
          return describeOverwrite(*Path, Input);
    for (auto Other = Outputs.begin(); Other != Path; ++Other)
      if (!Other->empty() && io::collide(*Path, *Other))
        return "two outputs would be written to '" +
               (*Path == "-" ? *Other : *Path) + "'";
  }
  return {};
}

} // namespace dotasm::cli
