// Instructions that apply a formula: once, or in each active lane.

#include "Core/SelectAction.h"
#include "Semantics/CommonFormulas.h"
#include "Simd/Simd.h"

using namespace dotasm::isa;

namespace dotasm::emu {

namespace {
/// Two scalar words as a common formula takes them.
template <typename Number> struct ScalarWords {
  Number A, B;
  bool Scc;
  static constexpr Number C = 0;

  Number count(Number Value) const { return Value & 31; }
  Number choose(Number Set, Number Clear) const { return Scc ? Set : Clear; }
  Number carry() const { return Scc; }
};

/// A constant or a register, extended by its type.
struct ScalarWord {
  ScalarWord(const Source &From, Type T)
      : Constant(From.Kind == Source::Constant ? From.Value : 0),
        Kept(From.Kind == Source::Scalar ? UINT32_MAX : 0),
        Sign(isSigned(T) ? 1U << 31 : 0), Index(Kept ? From.Index : 0) {}

  int64_t read(const Wave &W) const {
    return int64_t(((W.Scalars[Index] & Kept) | Constant) ^ Sign) - Sign;
  }

  uint32_t Constant, Kept, Sign;
  uint16_t Index;
};
} // namespace

template <typename Number, typename Function>
static ActionPtr wordAction(const Computation &C, Function Compute) {
  return makeAction(
      [A = ScalarWord(C.Sources[0], C.Computes.Sources[0]),
       B = ScalarWord(C.Sources[1], C.Computes.Sources[1]), Result = C.Result,
       SetsScc = C.FlagOut.Kind != Destination::Nowhere, Compute](Wave &W) {
        const ScalarWords<Number> X = {Number(A.read(W)), Number(B.read(W)),
                                       bool(W.scc())};
        LaneResult Outcome = Compute(X);
        if (Result.Kind == Destination::Scalar)
          W.Scalars[Result.Index] = Outcome.Value;
        if (SetsScc)
          W.scc() = Outcome.Flag;
      },
      Action::Arithmetic);
}

/// A shortcut for the logic on the lane masks of wave64.
static ActionPtr maskAction(const Computation &C) {
  const Formula &F = C.Computes;
  bool SetsScc = C.FlagOut.Kind != Destination::Nowhere;
  if (!llvm::is_contained({Operation::Move, Operation::And, Operation::Or,
                           Operation::Xor, Operation::AndNot1},
                          F.Op))
    return nullptr;
  for (unsigned I = 0; I < F.NumSources; ++I)
    if (F.Sources[I].bits() != 64 || C.Sources[I].isModified())
      return nullptr;
  return bitsFormula<ActionPtr>(F.Op, [&](auto Value) {
    return makeAction(
        [A = C.Sources[0], B = C.Sources[1], To = C.Result.Index, SetsScc,
         Value](Wave &W) {
          const ScalarWords<uint64_t> X = {A.fetch(W), B.fetch(W), false};
          uint64_t Mask = Value(X);
          Destination::scalar(To, true).write(W, Mask);
          if (SetsScc)
            W.scc() = Mask != 0;
        },
        Action::Arithmetic);
  });
}

/// Shortcuts for what every loop does with its counters, addresses and masks.
static ActionPtr commonScalarAction(const Computation &C) {
  const Formula &F = C.Computes;
  if (F.NumSources > 2 || F.Clamp)
    return nullptr;
  if (C.Result.IsWide)
    return maskAction(C);
  for (unsigned I = 0; I < F.NumSources; ++I)
    if (F.Sources[I].bits() != 32 || isFloating(F.Sources[I]) ||
        C.Sources[I].isModified() || C.Sources[I].Kind > Source::Scalar)
      return nullptr;
  if (F.Op == Operation::Compare)
    return wordAction<int64_t>(C, [Wanted = unsigned(F.Condition)](auto &X) {
      return LaneResult{0, bool(Wanted & (X.A == X.B ? 2 : X.A < X.B ? 1 : 4))};
    });

  auto Bits = [](auto Value) {
    return [=](auto &X) {
      uint32_t Word = Value(X);
      return LaneResult{Word, Word != 0};
    };
  };
  if (auto Found = bitsFormula<ActionPtr>(F.Op, [&](auto Value) {
        return wordAction<uint64_t>(C, Bits(Value));
      }))
    return Found;
  if (auto Found = signedFormula<ActionPtr>(F.Op, [&](auto Value) {
        return wordAction<int64_t>(C, Bits(Value));
      }))
    return Found;
  return sumFormula<ActionPtr>(F.Op, [&](auto Value) {
    return wordAction<uint64_t>(C, [=, IsSigned = isSigned(F.Result)](auto &X) {
      uint64_t Sum = Value(X);
      return LaneResult{Sum, Sum != uint64_t(extend(Sum, 32, IsSigned))};
    });
  });
}

static ActionPtr scalarAction(const Computation &C, bool UseShortcuts) {
  if (ActionPtr Fast = UseShortcuts ? commonScalarAction(C) : nullptr)
    return Fast;
  return makeAction(
      [C](Wave &W) {
        LaneResult Outcome = C.evaluate(W, 0, W.scc());
        C.Result.write(W, Outcome.Value);
        C.FlagOut.write(W, Outcome.Flag);
      },
      Action::Arithmetic);
}

static ActionPtr execAction(const Computation &C, bool SavesOld) {
  auto Exec = Destination::scalar(reg::ExecLo, C.Sources[1].IsWide);
  return makeAction(
      [C, Exec, SavesOld](Wave &W) {
        LaneResult Outcome = C.evaluate(W, 0, false);
        C.Result.write(W, SavesOld ? C.Sources[1].read(W) : Outcome.Value);
        Exec.write(W, Outcome.Value);
        W.scc() = Outcome.Flag;
      },
      Action::Arithmetic);
}

static ActionPtr vectorAction(const Computation &C, const RowKernels *Host) {
  if (ActionPtr Fast = Host ? simdAction(C, *Host) : nullptr)
    return Fast;
  return makeAction(
      [C](Wave &W) {
        C.FlagOut.write(W,
                        C.applyInLanes(W, W.activeLanes(), C.FlagIn.read(W)));
      },
      Action::Arithmetic);
}

namespace {
/// Both halves read before either writes. They write different registers, so
/// it is enough to give the second a copy of what the first overwrites.
class DualAction final : public Action {
public:
  DualAction(const Computation &X, Computation Y, const RowKernels *Host) {
    Nature = Arithmetic;
    bool Copies = false;
    unsigned Rows = 1 + X.Result.IsWide;
    for (Source &S : Y.Sources)
      if (S.Kind == Source::Vector &&
          unsigned(S.Index - X.Result.Index) < Rows) {
        S.Index += SpareRow - X.Result.Index;
        Copies = true;
      }
    if (Copies)
      Parts.push_back(makeAction([Rows, Overwritten = X.Result.Index](Wave &W) {
        std::copy_n(&W.Banks[0][Overwritten], Rows, &W.Banks[0][SpareRow]);
      }));
    Parts.push_back(vectorAction(X, Host));
    Parts.push_back(vectorAction(Y, Host));
  }

  void run(Wave &W) const override {
    for (const ActionPtr &Part : Parts)
      Part->run(W);
  }
  void appendTo(MicroCodeBuilder &Code) const override {
    for (const ActionPtr &Part : Parts)
      Part->appendTo(Code);
  }

private:
  std::vector<ActionPtr> Parts;
};
} // namespace

/// Four masked sums of differences with 32 bits each, too wide for a formula.
static ActionPtr wideQuadSumAction(const Instruction &I) {
  Formula Sum = Formula::of(I.form());
  Sum.Op = Operation::MaskedSumOfDifferences;
  Sum.Parameter = 0;
  Sum.Clamp = I.modifier(Modifier::Clamp);
  Sum.Sources[0] = Sum.Sources[1] = {ElementKind::Unsigned, 8, 4};
  Sum.Sources[2] = Sum.Result = {ElementKind::Unsigned, 32, 1};
  Sum.resolve();
  return makeAction([Sum, A = Source::of(I, Role::Src0),
                     B = Source::of(I, Role::Src1),
                     From = rowOf(I.operand(Role::Src2).Regs),
                     To = rowOf(I.operand(Role::Dst).Regs)](Wave &W) {
    for (unsigned Lane : LanesOf(W.exec()))
      for (unsigned Part = 0; Part < 4; ++Part)
        W.vgpr(To + Part, Lane) =
            Sum({{A.read(W, Lane) >> 8 * Part, B.read(W, Lane),
                  W.vgpr(From + Part, Lane)}})
                .Value;
  });
}

ActionPtr aluAction(const Instruction &I, const RowKernels *Host) {
  const Form &F = I.form();
  if (F.Kind == Format::Vop3p && F.operand(Role::Dst)->Registers[0] == 2)
    return std::make_unique<DualAction>(Computation::ofPackedSingle(I, false),
                                        Computation::ofPackedSingle(I, true),
                                        Host);
  std::optional<Computation> C = Computation::of(I);
  if (!C)
    return F.Semantics == Operation::QuadSumOfDifferences ? wideQuadSumAction(I)
                                                          : nullptr;
  if (F.is(Trait::SavesExec) || F.is(Trait::CopiesExec))
    return execAction(*C, F.is(Trait::SavesExec));
  if (F.isScalarAlu() || C->Result.Kind == Destination::Scalar)
    return scalarAction(*C, Host);

  if (I.isDual()) {
    if (I.Wave64)
      return failingAction(Fault::BadCode,
                           "a dual instruction cannot run in wave64");
    std::optional<Computation> Second = Computation::of(I.second());
    return Second ? std::make_unique<DualAction>(*C, *Second, Host) : nullptr;
  }
  ActionPtr Plain = vectorAction(*C, Host);
  if (F.Extended == Extension::Dpp16 || F.Extended == Extension::Dpp8)
    return withDpp(I, std::move(Plain));
  return Plain;
}

} // namespace dotasm::emu
