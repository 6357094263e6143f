#include "Reporter.h"

using namespace llvm;

namespace dotasm::assembler {

static std::string shorten(StringRef Text, size_t MaxLength) {
  std::string Short = Text.take_front(MaxLength).str();
  for (char &C : Short)
    if (uint8_t(C) < ' ' || C == '\x7f')
      C = C == '\t' ? ' ' : '?';
  return Text.size() > MaxLength ? Short + "..." : Short;
}

std::string quote(StringRef Text) { return "'" + shorten(Text, 200) + "'"; }

std::string doesNotFit(int64_t Value, unsigned Bits) {
  return ("the value " + Twine(Value) + " does not fit in " + Twine(Bits) +
          " bits; the range is " + Twine(minIntN(Bits)) + " to " +
          Twine(maxUIntN(Bits)))
      .str();
}

static std::string identity(const Diagnostic &D) {
  std::string Key = D.Message;
  auto Add = [&](const Location &Where) {
    Key += (Where.File + ":" + Twine(Where.Line) + ":" + Twine(Where.Column))
               .str();
  };
  Add(D.Where);
  for (const Note &Call : D.Notes)
    Add(Call.Where);
  return Key;
}

void Reporter::report(Severity Level, Place Where, StringRef Class,
                      const Twine &Message) {
  LastWasShown = false;
  if (Stopped || (Level != Severity::Error && !Opts.Warnings.isEnabled(Class)))
    return;

  uint64_t WorkBefore = Sources.work();
  SourceMap::Origin From = Sources.resolve(Where);
  Diagnostic D{Level, std::move(From.Where), shorten(Message.str(), 2000),
               Class.str(), std::move(From.Calls)};
  Work.spend(Budget::Object * (D.Notes.size() + 1) +
             Budget::KeptByte * (Sources.work() - WorkBefore));
  if (!Opts.Warnings.admit(D, D.Notes) || !Seen.insert(identity(D)).second)
    return;

  if (D.Level == Severity::Error && ++NumErrors > Opts.ErrorLimit &&
      Opts.ErrorLimit) {
    Diagnostics.push_back({Severity::Error,
                           {D.Where.File},
                           "too many errors, stopping now; -ferror-limit=0 "
                           "shows them all"});
    Stopped = true;
    return;
  }
  if (std::optional<std::string> Line = Sources.expandedLine(Where))
    D.Notes.push_back({{D.Where.File, D.Where.Line, D.Where.Column},
                       "the line expands to " + quote(*Line)});
  Work.spend(Budget::Diagnostic);
  Diagnostics.push_back(std::move(D));
  LastWasShown = true;
}

bool Reporter::error(Place Where, const Twine &Message) {
  report(Severity::Error, Where, "", Message);
  return false;
}

void Reporter::warning(Place Where, StringRef Class, const Twine &Message) {
  report(Severity::Warning, Where, Class, Message);
}

void Reporter::note(Place Where, const Twine &Message) {
  if (LastWasShown)
    Diagnostics.back().Notes.push_back(
        {Sources.resolve(Where).Where, Message.str()});
}

bool Reporter::fatal(Place Where, const Twine &Message) {
  error(Where, Message);
  Stopped = true;
  return false;
}

bool Reporter::outOfBudget(Place Where) {
  return fatal(Where, "the source expands beyond the limit of " +
                          Twine(Opts.Limit.Expansion) +
                          " bytes; look for a runaway macro, repeat or "
                          "definition, or raise --max-expansion");
}

bool Reporter::outputTooLarge(Place Where) {
  return fatal(Where, "the output grows beyond the limit of " +
                          Twine(Opts.Limit.OutputSize) +
                          " bytes; check the size, or raise --max-output-size");
}

} // namespace dotasm::assembler
