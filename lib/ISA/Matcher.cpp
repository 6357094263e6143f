// Chooses among the forms of a mnemonic, and says why none fits.

#include "FormMatcher.h"
#include "dotasm/ISA/Waits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::isa {

static bool hasSuffix(const Form &F, const Statement &S) {
  bool Long = F.Kind == Format::Vop3 || F.Kind == Format::Vop3p ||
              F.Kind == Format::Vinterp;
  bool Dpp = F.Extended == Extension::Dpp16 || F.Extended == Extension::Dpp8;
  switch (S.Wanted) {
  case Suffix::None:
    return true;
  case Suffix::E32:
    return F.Extended == Extension::NoExtension &&
           (!Long || F.suffix().empty());
  case Suffix::E64:
    return Long && !Dpp;
  case Suffix::Sdwa:
    return F.Extended == Extension::Sdwa;
  case Suffix::Dpp:
    // The shortest DPP form that the instruction has.
    return Dpp && F.Kind == S.Name->forms(F.Generation)[0].Kind;
  case Suffix::E64Dpp:
    return Long && Dpp;
  }
  return false;
}

static bool hasModifiers(const Form &F, const Statement &S) {
  return !(S.Modifiers.Bits & ~F.HasModifiers.Bits) &&
         !(F.NeedsModifiers.Bits & ~S.Modifiers.Bits);
}

static Modifier firstOf(uint64_t Bits) { return Modifier(countr_zero(Bits)); }

/// For a statement whose suffix and modifiers no form has.
[[gnu::cold]] static Problem explainModifiers(const Statement &S,
                                              const Target &T) {
  std::string Name = S.Name->name().str(), On = " on " + T.Cpu->Name.str();
  uint64_t Given = S.Modifiers.Bits, Any = 0;
  const Form *Nearest = nullptr;
  auto Missing = [&](const Form *F) { return Given & ~F->HasModifiers.Bits; };
  for (const Form &F : S.Name->forms(T.family())) {
    if (!hasSuffix(F, S) || !T.Cpu->isIn(F.Processors))
      continue;
    Any |= F.HasModifiers.Bits;
    if (!Nearest || popcount(Missing(&F)) < popcount(Missing(Nearest)))
      Nearest = &F;
  }
  if (!Nearest)
    return {Name + " has no form with this suffix" + On + "; 'dotasm isa " +
            Name + "' lists its forms"};

  Problem P;
  if (!Missing(Nearest)) {
    Modifier Needed = firstOf(Nearest->NeedsModifiers.Bits & ~Given);
    P.Message = Needed == Modifier::DppControl
                    ? "DPP needs a pattern such as quad_perm:[0,1,2,3] or "
                      "row_shr:1"
                    : Name + " needs " + quoted(Needed);
  } else if (Given & ~Any) {
    P.Modifier = firstOf(Given & ~Any);
    P.Message = (S.Wanted == Suffix::None ? Name : "this form of " + Name) +
                " takes no " + quoted(*P.Modifier) + On;
    bool IsOldPolicy = is_contained(
        {Modifier::Glc, Modifier::Slc, Modifier::Dlc}, *P.Modifier);
    if (IsOldPolicy && ModifierSet{Any}.has(Modifier::Scope))
      P.Message += "; GFX12 has th: and scope: instead";
  } else {
    P.Modifier = firstOf(Missing(Nearest));
    P.Message = "no form of " + Name + On + " takes " + quoted(*P.Modifier) +
                " together with the other modifiers";
  }
  return P;
}

static void appendLiteral(Instruction &I, const SharedLiteral &Literal) {
  if (Literal.Used)
    I.Words[I.NumWords++] = Literal.Deferred ? 0 : Literal.Value;
  if (Literal.IsWide)
    I.Words[I.NumWords++] = Literal.Deferred ? 0 : Literal.Value >> 32;
}

/// A count may fit its field and still be more than the counter ever holds.
[[gnu::noinline]] static void checkWaitCount(const Instruction &I,
                                             const Target &T,
                                             std::vector<Problem> &Problems) {
  auto Check = [&](Counter C, unsigned Count) {
    unsigned Limit = counterLimit(C, T.family());
    if (Count > Limit)
      Problems.push_back({counterName(C, T.family()).str() + " counts to " +
                              utostr(Limit) + ", so a wait for " +
                              utostr(Count) + " is not the wait that was meant",
                          "wait-count", false, I.form().NumWritten - 1});
  };
  uint16_t Number = I.Words[0];
  if (std::optional<Counter> C = soleCounter(I.operation())) {
    Check(*C, Number);
  } else if (std::optional<Counter> High = counterBesideLds(I.operation())) {
    Check(*High, Number >> 8);
    Check(Counter::Lds, Number & 0xff);
  }
}

/// The lane instructions had a one-word form once, and keep its suffix.
static void checkShortSuffix(const Form &F, std::vector<Problem> &Problems) {
  if ((F.Kind == Format::Vop3 || F.Kind == Format::Vop3p) &&
      F.Semantics != Operation::ReadLane && F.Semantics != Operation::WriteLane)
    Problems.push_back({F.name().str() + " has no one-word form, so this takes "
                                         "two words; drop the '_e32'",
                        "nonstandard"});
}

[[gnu::cold]] static void checkOverlap(const Instruction &I,
                                       std::vector<Problem> &Problems) {
  RegRange Result = I.operand(Role::Dst).Regs;
  for (auto [Index, Info] : enumerate(I.form().operands()))
    if (Info.Plays != Role::Src2 && Info.IsRead &&
        I.registers(Info).overlaps(Result))
      Problems.push_back({I.form().name().str() +
                              " writes its result while it still reads "
                              "this source, so they must not overlap",
                          "lost-result", false, Index});
}

namespace {

/// One try at one form, or at a pair of them.
struct Attempt {
  unsigned Progress = 0;
  bool HasDoubts = false;

  [[gnu::always_inline]] bool run(const Statement &S, const Form &F,
                                  const Target &T, Instruction &I,
                                  std::vector<Problem> *Problems) {
    SharedLiteral Literal;
    FormMatcher Matcher(S, F, T, Literal, Problems);
    bool Matched = Matcher.match(I);
    Progress = Matcher.progress();
    HasDoubts = Matcher.hasDoubts();
    if (!Matched)
      return false;
    appendLiteral(I, Literal);
    ++Progress;
    constexpr auto Validated = ModifierSet::of(
        {Modifier::IndexKey, Modifier::ScaleOffset, Modifier::DppControl});
    if ((Matcher.hasOnlyVgprs() && !S.Modifiers.overlaps(Validated)) ||
        validate(I, T))
      return true;
    if (Problems) {
      Problem &Why = Problems->emplace_back();
      validate(I, T, &Why);
      if (S.NumOperands != F.NumWritten)
        Why.Operand.reset();
    }
    return false;
  }
};

} // namespace

static bool matchSingle(const Statement &S, const Target &T, Instruction &I,
                        std::vector<Problem> &Problems) {
  if (S.Name->forms(T.family())[0].isDualHalf()) {
    Problems.push_back({S.Name->name().str() +
                        " is half of a dual instruction; join two with '::'"});
    return false;
  }
  const Form *Farthest = nullptr;
  unsigned MostProgress = 0;
  for (const Form &F : S.Name->forms(T.family())) {
    if (!hasModifiers(F, S) || !T.Cpu->isIn(F.Processors) ||
        (S.Wanted != Suffix::None && !hasSuffix(F, S)))
      continue;
    Attempt Try;
    if (Try.run(S, F, T, I, nullptr)) {
      if (Try.HasDoubts)
        Try.run(S, F, T, I, &Problems);
      if (S.Wanted == Suffix::E32)
        checkShortSuffix(F, Problems);
      if (waitsForCounters(I))
        checkWaitCount(I, T, Problems);
      else if (F.is(Trait::KeepsSourcesApart))
        checkOverlap(I, Problems);
      return true;
    }
    // Among equals, the long form's complaint is the one without a way round.
    // A form for another count of operands has nothing to say.
    if (!Farthest || Try.Progress > MostProgress ||
        (Try.Progress == MostProgress && F.Extended != Extension::Sdwa &&
         (Try.Progress || !F.isVectorMemory()))) {
      Farthest = &F;
      MostProgress = Try.Progress;
    }
  }
  if (Farthest)
    Attempt().run(S, *Farthest, T, I, &Problems);
  else
    Problems.push_back(explainModifiers(S, T));
  return false;
}

/// The statement's form for that half, in so many words.
static const Form *findHalf(const Statement &S, Format Half, unsigned Words,
                            const Target &T) {
  for (const Form &F : S.Name->forms(T.family()))
    if (F.Kind == Half && F.NumWords == Words)
      return &F;
  return nullptr;
}

static constexpr unsigned ShortDual = 2, LongDual = 3;

[[gnu::cold]] static std::optional<Problem>
explainHalf(const Statement &S, Format Half, const Target &T) {
  std::string Name = S.Name->name().str();
  bool IsSecond = Half == Format::VopdY;
  const Form *F = findHalf(S, Half, LongDual, T);
  if (!F)
    F = findHalf(S, Half, ShortDual, T);
  if (F && hasModifiers(*F, S) && S.Wanted == Suffix::None)
    return std::nullopt;
  return Problem{
      F ? F->NumModifiers ? Name + " takes only bitop3"
                          : "a dual instruction takes no modifiers or suffixes"
      : S.Name->forms(T.family())[0].isDualHalf()
          ? Name + " can only be the " + (IsSecond ? "first" : "second") +
                " half; swap the halves"
          : Name + " cannot be half of a dual instruction; those start with "
                   "v_dual_",
      {},
      IsSecond};
}

/// Returns how far it came, which is DualMatched if the whole way.
static constexpr unsigned DualMatched = 3;
static unsigned matchHalves(const Statement &First, const Form &FormX,
                            const Statement &Second, const Form &FormY,
                            const Target &T, Instruction &I,
                            std::vector<Problem> &Problems) {
  SharedLiteral Literal;
  Instruction Y;
  if (!FormMatcher(First, FormX, T, Literal, &Problems).match(I))
    return 0;
  if (!FormMatcher(Second, FormY, T, Literal, &Problems).match(Y))
    return 1;
  // The second destination's low bit is not stored, so validate() cannot see
  // it.
  if (FormX.NumWords == ShortDual &&
      (First.Operands[0].Regs.First ^ Second.Operands[0].Regs.First) % 2 == 0) {
    Problems.push_back(
        {"one destination of a dual instruction must be even and "
         "the other odd",
         {},
         true,
         0});
    return 2;
  }
  I.Partner = Y.Description;
  for (unsigned Index = 0; Index < LongDual; ++Index)
    I.Words[Index] |= Y.Words[Index];
  appendLiteral(I, Literal);
  return validate(I, T) || validate(I, T, &Problems.emplace_back())
             ? DualMatched
             : 2;
}

[[gnu::noinline]] static bool matchDual(const Statement &First,
                                        const Statement &Second,
                                        const Target &T, Instruction &I,
                                        std::vector<Problem> &Problems) {
  std::optional<Problem> Why;
  unsigned Farthest = 0;
  for (unsigned Words : {ShortDual, LongDual}) {
    const Form *X = findHalf(First, Format::VopdX, Words, T),
               *Y = findHalf(Second, Format::VopdY, Words, T);
    if (!X || !Y || !hasModifiers(*X, First) || !hasModifiers(*Y, Second) ||
        First.Wanted != Suffix::None || Second.Wanted != Suffix::None)
      continue;
    size_t Before = Problems.size();
    unsigned Progress = matchHalves(First, *X, Second, *Y, T, I, Problems);
    if (Progress == DualMatched)
      return true;
    if (Progress >= Farthest)
      Why = std::move(Problems.back());
    Farthest = std::max(Farthest, Progress);
    Problems.resize(Before);
  }
  if (!Why)
    Why = explainHalf(First, Format::VopdX, T);
  if (!Why)
    Why = explainHalf(Second, Format::VopdY, T);
  Problems.push_back(Why.value_or(
      Problem{"one of these halves needs three words, and the "
              "other has its constant there; pair them otherwise"}));
  return false;
}

std::optional<Instruction> match(const Statement &First,
                                 const Statement *Second, const Target &T,
                                 std::vector<Problem> &Problems) {
  for (const Statement *S : {&First, Second})
    if (S && !firstForm(*S->Name, T)) {
      Problems = {{explainAbsence(*S->Name, *T.Cpu), {}, S != &First}};
      return std::nullopt;
    }
  return matchPresent(First, Second, T, Problems);
}

std::optional<Instruction> matchPresent(const Statement &First,
                                        const Statement *Second,
                                        const Target &T,
                                        std::vector<Problem> &Problems) {
  std::optional<Instruction> I(std::in_place);
  if (!(Second ? matchDual(First, *Second, T, *I, Problems)
               : matchSingle(First, T, *I, Problems))) {
    // The error comes last, and makes any warnings moot.
    Problems.erase(Problems.begin(), Problems.end() - 1);
    I.reset();
  }
  return I;
}

} // namespace dotasm::isa
