// Puts missing waits into words.

#include "Checks.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

static void report(const SubjectCode &P, const Violation &V, Class C,
                   Reporter &Out) {
  const Step &Earlier = P.Steps[V.Cause];
  Site Where = P.site(P.Steps[V.At.Index], V.Operand);
  auto Say = [&](const Twine &Message, StringRef Was, StringRef Before,
                 std::string Cause = {}) {
    Out.inCode(
        C, Where, Message,
        {{P.site(Earlier), (Was + " here; " + Out.advise(Where, V.Remedy) +
                            " before the " + Before + " would cover it")
                               .str()}},
        std::move(Cause));
  };
  switch (V.Kind) {
  case Violation::LdsWriteAtBarrier:
    return Say("a write to LDS may still be in flight at this barrier, which "
               "does not wait for it",
               "written", "barrier");
  case Violation::LdsReadAtBarrier:
    return Say("an access to LDS may still be in flight at this barrier, after "
               "which other waves may use its bytes",
               "accessed", "barrier");
  case Violation::LdsBeingLoaded:
    return Say("LDS is accessed while a load into it may still be in flight",
               "loaded", "access");
  case Violation::SourceInUse:
    return Say(Out.name(Where, V.Regs) + " is overwritten while " +
                   (Earlier.Runs == Unit::Graphics
                        ? "an export may still be reading it"
                        : "a memory instruction that reads it may still be "
                          "replayed"),
               "read", "write");
  default:
    bool IsRead = V.Operand->IsRead;
    return Say(
        Out.name(Where, V.Regs) + (IsRead ? " is read" : " is overwritten") +
            " while its load may still be in flight" +
            (V.IsUnconfirmed ? ", though into its other half" : ""),
        "loaded", IsRead ? "read" : "write", hex(P.Steps.addressOf(Earlier)));
  }
}

/// An instruction has a violation for each call and each set of conditions that
/// leads to it. One is shown, and its wait must do for all.
static void uniteRemedies(const Code &Steps, std::vector<Violation> &Found) {
  DenseMap<std::pair<uint32_t, unsigned>, Cure> United;
  for (const Violation &V : Found)
    United[{Steps[V.At.Index].Offset, V.Kind}] |= V.Remedy;
  for (Violation &V : Found)
    V.Remedy = United[{Steps[V.At.Index].Offset, V.Kind}];
}

void checkWaits(const SubjectCode &P, Reporter &Out) {
  // The doubtful ones have a search of their own, as their cures might hide
  // the others.
  for (bool IsCautious : {false, true}) {
    if (IsCautious
            ? !Out.wants(Class::Unconfirmed) && !Out.wants(Class::BarrierRead)
            : !Out.wants(Class::Wait))
      continue;
    std::vector<Violation> Found;
    SearchOptions Opts;
    if (IsCautious)
      Opts.IsCautiousAt = [](uint64_t) { return true; };
    for (Finder Find : WaitFinders) {
      std::vector<Violation> More;
      searchFeasiblePaths(P, Find, Opts, More);
      std::ranges::move(More, std::back_inserter(Found));
    }
    uniteRemedies(P.Steps, Found);
    for (const Violation &V : Found) {
      Class C = V.Kind == Violation::LdsReadAtBarrier ? Class::BarrierRead
                : V.IsUnconfirmed                     ? Class::Unconfirmed
                                                      : Class::Wait;
      if (IsCautious == (C != Class::Wait) && Out.wants(C))
        report(P, V, C, Out);
    }
  }
}

} // namespace dotasm::check
