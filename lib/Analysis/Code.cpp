#include "Analysis/Code.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Effects.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

/// Stands for the instructions whose length is all that the tables know.
static constexpr Form UnknownForm = {.Runs = Unit::Unknown,
                                     .Class = InstructionClass::Other,
                                     .Semantics = Operation::Unmodelled,
                                     .Flows = Flow::FallsThrough};

/// So little code does not repay the learning of patterns.
static constexpr size_t FewSteps = 16;

void Code::reserve(size_t Bytes) {
  size_t Most = std::min<size_t>(Bytes / 4, Work.largestProgram());
  Steps.reserve(Most);
  Accesses.reserve(3 * Most);
}

std::optional<Instruction> Code::decode(uint32_t Offset) const {
  ArrayRef<uint8_t> Bytes = Home.Bytes.drop_front(Offset);
  if (const Form *Known =
          Home.FormAt ? Home.FormAt(Home.Address + Offset) : nullptr;
      Known && !Known->isDualHalf())
    if (std::optional<Instruction> I = readAs(*Known, nullptr, Target, Bytes))
      return I;
  std::optional<Instruction> I = isa::decode(Target, Bytes);
  if (I || !Target.Wave64)
    return I;
  // Code that was assembled for wave32 deserves a better finding than "no
  // instruction".
  isa::Target Wave32 = Target;
  Wave32.Wave64 = false;
  return isa::decode(Wave32, Bytes);
}

bool Code::appendUnknown(uint32_t Offset) {
  UndecodedWords Words = skipUndecoded(Target, Home.Bytes.drop_front(Offset));
  if (Words.Kind.empty() || Words.Size < 4)
    return false;
  Steps.push_back({.Form = &UnknownForm,
                   .Offset = Offset,
                   .FirstAccess = uint32_t(Accesses.size()),
                   .Runs = Unit::Unknown,
                   .NumWords = uint8_t(Words.Size / 4)});
  return true;
}

FormWords Code::wordsAt(uint32_t Offset) const {
  const uint8_t *Bytes = Home.Bytes.data() + Offset;
  using support::endian::read32le;
  return {read32le(Bytes), read32le(Bytes + 4), read32le(Bytes + 8)};
}

[[gnu::always_inline]] inline bool
Code::appendLike(const Pattern &Like, const FormWords &Words, uint32_t Offset) {
  Step &S = Steps.emplace_back(Like.Model);
  S.Offset = Offset;
  S.FirstAccess = Accesses.size();
  if (Like.Model.IsPlainVector) {
    const AccessPattern *Four = Like.Accesses.data();
    Accesses.append(S.Vgprs.size(), {});
    Access *Added = Accesses.end() - S.Vgprs.size();
#pragma GCC unroll 4
    for (size_t Index = 0; Index < S.Vgprs.size(); ++Index) {
      Reg Register = Four[Index].firstIn(Words);
      (Added[Index] = Four[Index].Model).Regs.First = Register;
      S.Vgprs[Index] = Register - reg::Vgpr0;
    }
    Accesses.truncate(S.FirstAccess + S.NumAccesses);
    return true;
  }
  for (const AccessPattern &A : Like.Accesses) {
    Reg Register = A.firstIn(Words);
    if (Register > A.LastFirst) {
      truncate(size() - 1);
      return false;
    }
    Accesses.push_back(A.Model);
    Accesses.back().Regs.First = Register;
  }
  return true;
}

/// Only decoding can tell whether the last words are a whole instruction.
static constexpr uint32_t LongestInstruction = 4 * MaxWords;

bool Code::appendByPattern(uint32_t Offset) {
  if (Home.Bytes.size() - Offset < LongestInstruction)
    return false;
  FormWords Words = wordsAt(Offset);
  const Pattern *Like = Seen.find(Words);
  return Like && appendLike(*Like, Words, Offset);
}

uint32_t Code::decodeStraight(uint32_t Offset, uint32_t End, uint32_t Most) {
  if (NextBanks || !BanksByOffset.empty())
    return Offset;
  for (; Most && uint64_t(Offset) + LongestInstruction <= End; --Most) {
    FormWords Words = wordsAt(Offset);
    const Pattern *Like = Seen.find(Words);
    if (!Like || !Like->IsStraight || !appendLike(*Like, Words, Offset))
      break;
    Offset += 4 * Like->Model.NumWords;
  }
  return Offset;
}

void Code::appendAccesses(const Instruction &I, Step &S,
                          SmallVectorImpl<const OperandInfo *> &Operands) {
  unsigned Results = 0;
  for (const RegisterUse &Use : Effects(I)) {
    const OperandInfo *Info = Use.Info;
    if (!Info && Use.Regs.First == reg::ExecLo && S.Runs != Unit::ScalarAlu) {
      S.UsesExecMask = Use.IsRead;
      if (!Use.IsWritten)
        continue;
    }
    // Each half of a dual instruction begins with its result.
    Results += Info && Info->Plays == Role::Dst;
    Operands.push_back(Info);
    S.HasScalars |= Use.Regs.First <= reg::ExecHi;
    Accesses.push_back({
        .Regs = Use.Regs,
        .Plays = Info ? Info->Plays : Role::Immediate,
        .Position = Use.Position,
        .Half = Use.Half,
        .IsRead = Use.IsRead,
        .IsWritten = Use.IsWritten,
        .IsImplied = !Info,
        .IsLaneMask = Info ? Info->ValueType.Kind == ElementKind::LaneMask
                           : Use.Regs.First == reg::VccLo,
        .OfSecondHalf = Info && Results == 2,
    });
  }
  S.NumAccesses = Accesses.size() - S.FirstAccess;
}

uint32_t Code::internWait(const Instruction &I) {
  auto [Found, IsNew] = WaitByWord.try_emplace(I.Words[0], Waits.size());
  if (IsNew && waitsForCounters(I))
    Waits.push_back({.Counts = isa::waitCounts(I)});
  else if (IsNew)
    Waits.push_back({.Alu = isa::aluWait(I)});
  return Found->second;
}

bool Code::decodeAt(uint32_t Offset) {
  if (NextBanks || banksAt(Offset))
    BanksByOffset[Offset] = NextBanks;
  return (!NextBanks && appendByPattern(Offset)) || appendDecoded(Offset);
}

bool Code::appendDecoded(uint32_t Offset) {
  std::optional<Instruction> I = decode(Offset);
  if (I) {
    I->Banks = NextBanks;
    append(*I, Offset, /*IsInserted=*/false);
  }
  return I || appendUnknown(Offset);
}

static void markIfPlainVector(Step &S, std::span<const Access> Accesses) {
  if (S.Runs != Unit::VectorAlu || S.IsDual || !S.Events.empty() ||
      S.isMatrixProduct() || S.Form->is(Trait::CopiesValues) ||
      S.Form->is(Trait::IndexesRegisters) || Accesses.empty() ||
      Accesses.size() > S.Vgprs.size() || any_of(Accesses, [](const Access &A) {
        return !A.isVgpr() || A.Regs.Count != 1 || A.Regs.end() > reg::CodeEnd;
      }))
    return;
  FourVgprs Numbers;
  for (auto [Index, Number] : enumerate(Numbers))
    Number = Accesses[Index % Accesses.size()].Regs.First - reg::Vgpr0;
  S.Vgprs = Numbers;
  S.IsPlainVector = true;
}

void Code::append(const Instruction &I, uint32_t Offset, bool IsInserted) {
  Step S = {.Form = I.Description,
            .Offset = Offset,
            .FirstAccess = uint32_t(Accesses.size()),
            .Runs = I.form().Runs,
            .NumWords = I.NumWords,
            .IsDual = I.isDual(),
            .IsInserted = IsInserted};
  if (!I.form().Events.empty())
    S.Events = I.events();
  if (S.waitsForCounters() || S.waitsForAlu())
    S.WaitIndex = internWait(I);
  SmallVector<const OperandInfo *, 12> Operands;
  appendAccesses(I, S, Operands);
  markIfPlainVector(S, accesses(S));
  Steps.push_back(S);
  if (Steps.size() > FewSteps && I.Wave64 == Target.Wave64 && !IsInserted &&
      !I.Banks)
    Seen.learn(I, S, accesses(S), Operands);
  Operations[unsigned(S.operation())] = true;
  Traits.Bits |= S.Form->Traits.Bits;
  Spaces.add(S.Form->Space);
  OwnCounters.Bits |= S.Form->OwnCounters.Bits;
}

void Code::truncate(uint32_t Index) {
  if (Index < size())
    Accesses.truncate(Steps[Index].FirstAccess);
  Steps.resize(Index);
}

Code Code::with(ArrayRef<Insertion> Insertions) const {
  Work.spend(uint64_t(Effort::Decoding) * size());
  Code Edited(Home, Target, Work);
  Edited.Steps.reserve(size() + Insertions.size());
  Edited.Accesses.reserve(Accesses.size() + 3 * Insertions.size());
  Edited.Accesses.append(Accesses);
  Edited.Waits = Waits;
  Edited.WaitByWord = WaitByWord;
  Edited.Operations = Operations;
  Edited.Traits = Traits;
  Edited.Spaces = Spaces;
  Edited.OwnCounters = OwnCounters;
  Edited.BanksByOffset = BanksByOffset;
  auto Copied = Steps.begin();
  for (const Insertion &New : Insertions) {
    auto Place = Steps.begin() + New.Index + New.IsAfter;
    Edited.Steps.insert(Edited.Steps.end(), std::exchange(Copied, Place),
                        Place);
    Edited.append(New.Added, Edited.Inserted.size(), /*IsInserted=*/true);
    Edited.Inserted.push_back(New.Added);
  }
  Edited.Steps.insert(Edited.Steps.end(), Copied, Steps.end());
  return Edited;
}

unsigned Code::countUsed(RegRange File) const {
  unsigned End = File.First;
  for (const Access &A : Accesses)
    End =
        std::max(End, A.Regs.end() <= File.end() ? unsigned(A.Regs.end()) : 0);
  return End - File.First;
}

const Access *Code::find(const Step &S, Role Plays) const {
  for (const Access &A : accesses(S))
    if (A.Plays == Plays && !A.IsImplied && !A.OfSecondHalf)
      return &A;
  return nullptr;
}

bool Code::reads(const Step &S, RegRange Regs) const {
  return (S.UsesExecMask && Regs.overlaps({reg::ExecLo, 2})) ||
         any_of(accesses(S), [&](const Access &A) {
           return A.IsRead && A.Regs.overlaps(Regs);
         });
}

bool Code::writes(const Step &S, RegRange Regs) const {
  return any_of(accesses(S), [&](const Access &A) {
    return A.IsWritten && A.Regs.overlaps(Regs);
  });
}

unsigned Code::clauseLength(const Step &S) const {
  return S.operation() == Operation::StartClause ? instruction(S).clauseLength()
                                                 : 0;
}

Instruction Code::instruction(const Step &S) const {
  if (S.IsInserted)
    return Inserted[S.Offset];
  if (S.IsDual) {
    Instruction Both = *decode(S.Offset);
    Both.Banks = banksAt(S.Offset);
    return Both;
  }
  Instruction I = {.Description = S.Form,
                   .NumWords = std::min<uint8_t>(S.NumWords, MaxWords),
                   .Wave64 = Target.Wave64,
                   .Banks = banksAt(S.Offset)};
  // The length is unpredictable, so this has no branch on it.
#pragma GCC unroll 8
  for (unsigned Word = 0; Word < MaxWords; ++Word) {
    bool Exists = Word < I.NumWords;
    I.Words[Word] =
        support::endian::read32le(&Home.Bytes[S.Offset + 4 * Word * Exists]) *
        Exists;
  }
  return I;
}

} // namespace dotasm::analysis
