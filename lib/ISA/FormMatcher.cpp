#include "FormMatcher.h"

#include "Constants.h"
#include "ImageOperands.h"
#include "OperandCodes.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <cmath>

using namespace llvm;

namespace dotasm::isa {

std::string quoted(Modifier M) {
  if (M == Modifier::OutputScale)
    return "'mul' or 'div'";
  if (M == Modifier::DppControl)
    return "DPP pattern";
  return "'" + syntaxOf(M).Spelling.str() + "'";
}

static std::string rangeError(const std::string &What, int64_t Value,
                              int64_t Min, int64_t Max) {
  return What + " " + itostr(Value) + " is out of range; it must be from " +
         itostr(Min) + " to " + itostr(Max);
}

static std::string listText(uint32_t Bits, unsigned Length) {
  std::string Text;
  for (unsigned Index = 0; Index < Length; ++Index)
    Text += (Index ? "," : "[") + utostr(Bits >> Index & 1);
  return Text + "]";
}

static std::string registersText(unsigned Count) {
  return utostr(Count) + (Count == 1 ? " register" : " registers");
}

static void setBit(uint32_t *Words, uint8_t Bit) {
  Words[Bit / 32] |= 1U << Bit % 32;
}

void FormMatcher::report(std::string Message, StringRef Class) {
  Problems->push_back({std::move(Message), Class, F.Kind == Format::VopdY,
                       AtOperand, AtModifier});
}

bool FormMatcher::match(Instruction &Result) {
  I = &Result;
  // Member by member: copying a temporary would stall on its narrow stores.
  Result.Description = &F;
  Result.Partner = nullptr;
  std::copy_n(F.Base, MaxWords, Result.Words);
  Result.NumWords = F.NumWords;
  Result.Wave64 = T.Wave64;
  return (S.Modifiers.empty() || placeModifiers()) && placeOperands();
}

//===-- Modifiers ---------------------------------------------------------===//

bool FormMatcher::placeModifiers() {
  for (const ModifierInfo &Info : F.modifiers())
    if (S.Modifiers.has(Info.Sets) && !placeModifier(Info))
      return false;
  AtModifier.reset();
  return true;
}

bool FormMatcher::placeModifier(const ModifierInfo &Info) {
  AtModifier = Info.Sets;
  int64_t Value = S.Values[unsigned(Info.Sets)];
  if (S.ListLengths[unsigned(Info.Sets)])
    return placeList(Info, Value);
  if (Value < Info.Min || Value > Info.Max)
    return fail([&] {
      return rangeError(syntaxOf(Info.Sets).Spelling.str(), Value, Info.Min,
                        Info.Max);
    });
  Info.Bits.set(I->Words, Info.IsRotated ? std::rotl(uint8_t(Value), 2)
                                         : Value + Info.Bias);
  return true;
}

/// Elements that are not written are 0, even in op_sel_hi.
bool FormMatcher::placeList(const ModifierInfo &Info, int64_t Value) {
  unsigned Length = S.ListLengths[unsigned(Info.Sets)];
  unsigned Width = Info.Bits.width();
  uint32_t Written = maskTrailingOnes<uint32_t>(Length), All = Info.Bits.max();
  auto Name = [&] { return syntaxOf(Info.Sets).Spelling.str(); };
  auto Default = [&] { return Name() + ":" + listText(Info.Default, Width); };

  if (Value & All & ~Info.Max)
    return fail([&] {
      return F.name().str() + " can set only these elements: " + Name() + ":" +
             listText(Info.Max, Width);
    });
  if (Value & ~All && Info.Sets != Modifier::OpSelHi)
    warn("ignored-modifier", [&] {
      return Name() + " has " + utostr(Width) +
             " elements on this instruction; the rest are ignored";
    });

  bool IsDefault = !((Value ^ Info.Default) & Written & All);
  if (F.is(Trait::UnselectedSources) &&
      (Info.Sets == Modifier::OpSel || Info.Sets == Modifier::OpSelHi)) {
    if (F.Generation != Family::GFX10)
      return IsDefault || fail([&] {
               return "from GFX11 on " + F.name().str() + " takes only " +
                      Default() + "; drop the modifier";
             });
    if (!IsDefault)
      warn("op-sel", [&] {
        return Name() + " moves 16-bit halves, not elements, so " +
               F.name().str() + " multiplies other pairs than with " +
               Default();
      });
  } else if (F.is(Trait::AliasOnly) && Info.Default &&
             (~Value & Info.Default)) {
    warn("ignored-modifier", [&] {
      return "this makes a source of " + F.name().str() +
             " unsigned; signed products need " + Default();
    });
  }
  Info.Bits.set(I->Words, Value);
  return true;
}

//===-- Operands ----------------------------------------------------------===//

/// Whether W is the commonest of operands, which needs no more checks than
/// these.
static bool isPlainVgpr(const OperandInfo &Info, const WrittenOperand &W) {
  return W.Regs.Count == Info.PlainVgprs && isVgpr(W.Regs.First) &&
         W.Regs.end() <= reg::CodeEnd && W.Kind == WrittenOperand::Register &&
         W.Half == Part::Whole && !W.Neg && !W.Abs && !W.Sext;
}

bool FormMatcher::placeOperand(const OperandInfo &Info,
                               const WrittenOperand &W) {
  AtOperand = &W - S.Operands;
  Progress = *AtOperand + 1;
  OnlyVgprs = false;
  HasSizedOperand |= Info.hasVariableSize();
  if (isList(Info) || W.Kind == WrittenOperand::List)
    return placeAddressList(Info, W);
  if (Info.Coded == Coding::RepeatedVgpr)
    return placeRepetition(Info, W);
  if (W.Kind == WrittenOperand::Register)
    return placeRegister(Info, W);
  if (Info.Coded == Coding::PlainNumber)
    return placeNumber(Info, W);
  return Info.Written == Notation::RegisterOrOffset
             ? placeScalarOffset(Info, &W)
             : placeConstant(Info, W);
}

inline bool FormMatcher::placeOperands() {
  bool OmitsOptional = S.NumOperands != F.NumWritten;
  if (OmitsOptional && S.NumOperands != F.NumWritten - F.NumOptional) {
    if (S.NumOperands > F.NumWritten)
      AtOperand = F.NumWritten;
    return fail([&] {
      return F.name().str() + " takes " + utostr(F.NumWritten) +
             (F.NumWritten == 1 ? " operand" : " operands") + ", not " +
             utostr(S.NumOperands) + "; 'dotasm isa " + F.name().str() +
             "' shows its syntax";
    });
  }

  const WrittenOperand *Next = S.Operands;
  uint32_t *Words = I->Words;
  for (const OperandInfo &Info : F.operands()) {
    if (Info.Hidden)
      continue;
    if (OmitsOptional && Info.Optional) {
      HasSizedOperand |= Info.hasVariableSize();
      if (Info.Written == Notation::RegisterOrOffset)
        placeScalarOffset(Info, nullptr);
      continue;
    }
    const WrittenOperand &W = *Next++;
    if (isPlainVgpr(Info, W)) {
      unsigned Value = Info.Coded == Coding::SourceCode
                           ? W.Regs.First
                           : W.Regs.First - reg::Vgpr0;
      Words[Info.Bits.Low / 32] |= Value << Info.Bits.Low % 32;
    } else if (!placeOperand(Info, W)) {
      return false;
    }
  }
  Progress = Statement::MaxOperands + 1;
  return !HasSizedOperand || checkSizes(OmitsOptional);
}

const OperandInfo &describeWritten(const Form &F, const Statement &S,
                                   unsigned Index) {
  return *find_if(F.operands(), [&](const OperandInfo &Info) {
    return !Info.Hidden && (!Info.Optional || S.NumOperands == F.NumWritten) &&
           !Index--;
  });
}

bool FormMatcher::wrongKind(const OperandInfo &Info) {
  return fail([&] { return "expected " + describeOperand(Info, T.Wave64); });
}

void FormMatcher::placeCode(const OperandInfo &Info, unsigned Code) {
  unsigned Value = swapForFamily(Code, F.Generation);
  switch (Info.Coded) {
  case Coding::SgprPair:
    Value /= 2;
    break;
  case Coding::OtherParity:
    Value = Code / 2;
    break;
  case Coding::SgprQuad:
    Value /= 4;
    break;
  case Coding::SdwaSource:
    Value ^= reg::Vgpr0;
    break;
  case Coding::SdwaMask:
    Value = Code == reg::VccLo ? 0 : Value | 0x80;
    break;
  default:
    break;
  }
  Info.Bits.set(I->Words, Value);
}

/// `off` for a scalar base is encoded as null, and may be written so unless it
/// decides the width of the address.
static bool takesNullForOff(const Form &F, const OperandInfo &Info) {
  return Info.Plays == Role::ScalarBase &&
         Info.Accepts.has(Accept::TheWordOff) &&
         none_of(F.operands(), [](const OperandInfo &Other) {
           return Other.Size == Sizing::ByScalarBase;
         });
}

bool FormMatcher::placeRegister(const OperandInfo &Info,
                                const WrittenOperand &W) {
  unsigned Code = W.Regs.First, Count = Info.Registers[T.Wave64];
  if (Code >= reg::CodeEnd) {
    if (!F.has(Feature::VgprBanks) || Info.BankShift == 8)
      return Info.Accepts.has(Accept::AVgpr)
                 ? fail([] { return "this operand must be in v0 to v255"; })
                 : wrongKind(Info);
    Code = reg::Vgpr0 + Code % reg::NumVgprs;
  }
  if (Code == reg::Null && takesNullForOff(F, Info)) {
    placeCode(Info, Code);
    return placeSigns(Info, W);
  }
  if (!(KindOfCode[Code] & Info.Accepts.Bits) ||
      (Info.Coded == Coding::ImpliedVcc && Code != reg::VccLo) ||
      (Code == NoScratchAddress && Info.Accepts.has(Accept::TheWordOff)))
    return wrongKind(Info);
  if (Info.hasVariableSize())
    Count = W.Regs.Count;
  else if (W.Regs.Count != Count && W.Regs.Count)
    return fail([&] {
      return "expected " + describeOperand(Info, T.Wave64) + ", but " +
             registerName(W.Regs) + " is " + registersText(W.Regs.Count);
    });
  if (Count > 1 && !isRegisterRange(Code, Count, F))
    return fail([&] {
      if (Code >= reg::Null)
        return "expected " + describeOperand(Info, T.Wave64);
      return registerName(W.Regs) + " is not aligned: " + utostr(Count) +
             " scalar registers must start at a multiple of " +
             (Count == 2 ? "2" : "4");
    });
  placeCode(Info, Code);
  if (Info.IsWritten && isKind(Code, Accept::AStatus))
    warn("lost-result", [&] {
      return registerName(W.Regs) +
             " cannot be written; to drop a result, write null";
    });
  else if (isKind(Code, Accept::AStatus) && !checkStatusSource(W))
    return false;
  if ((W.Half != Part::Whole || Info.Uses == Part::ChosenHalf) &&
      !placeHalf(Info, W))
    return false;
  return !(W.Neg || W.Abs || W.Sext) || placeSigns(Info, W);
}

bool FormMatcher::checkStatusSource(const WrittenOperand &W) {
  Reg Code = W.Regs.First;
  auto Lacks = [&] {
    return T.Cpu->Name.str() + " has no " + registerName(W.Regs);
  };
  if (Code == reg::FlatScratchBaseLo || Code == reg::FlatScratchBaseHi)
    return T.has(Feature::ScratchInFlatMemory) || fail(Lacks);
  if ((Code == reg::Vccz || Code == reg::Execz ||
       Code == reg::PopsExitingWaveId) &&
      !T.has(Feature::OldStatusSources))
    warn("nonstandard",
         [&] { return Lacks() + ", so this reads an undefined value"; });
  return true;
}

bool FormMatcher::placeAddressList(const OperandInfo &Info,
                                   const WrittenOperand &W) {
  bool IsList = W.Kind == WrittenOperand::List;
  if (!isList(Info) || W.Neg || W.Abs || W.Sext || W.Half != Part::Whole ||
      (!IsList && W.Kind != WrittenOperand::Register))
    return wrongKind(Info);
  SmallVector<RegRange, Statement::MaxListed> Given;
  for (int64_t Index = 0; IsList && Index < W.Value; ++Index)
    Given.push_back({S.Listed[Index].First, S.Listed[Index].Count});
  if (!IsList)
    Given.push_back(W.Regs);

  auto Wanted = addressList(*I, Info);
  if (!equal(Given, Wanted, [](RegRange A, RegRange B) {
        return A.Count == B.Count && isVgpr(A.First) && A.end() <= reg::CodeEnd;
      }))
    return fail([&] {
      std::string Text = explainSize(Info);
      if (Wanted.size() < 2)
        return Text;
      Text += ", which as a list are VGPRs in runs of ";
      for (RegRange Regs : Wanted)
        Text += utostr(Regs.Count) + ", ";
      return Text.substr(0, Text.size() - 2);
    });
  for (auto [Index, Regs] : enumerate(Given))
    listField(F, Info, Index).set(I->Words, Regs.First);
  return true;
}

/// The second of a compressed export's pair is only the first again.
bool FormMatcher::placeRepetition(const OperandInfo &Info,
                                  const WrittenOperand &W) {
  const OperandInfo &Before = (&Info)[-1];
  uint32_t Value = Before.Bits.get(I->Words);
  if (!(W.Kind == WrittenOperand::Register ? placeRegister(Info, W)
                                           : placeConstant(Info, W)))
    return false;
  if (W.Kind == WrittenOperand::Register && W.Regs.First != Value)
    warn("ignored-modifier", [] {
      return "with 'compr' this operand is ignored, as the one before holds "
             "both halves; write that one twice";
    });
  Info.Bits.set(I->Words, Value);
  return true;
}

bool FormMatcher::placeHalf(const OperandInfo &Info, const WrittenOperand &W) {
  bool Named = W.Half != Part::Whole;
  if (Named && (Info.HighBit == NoBit || !F.has(Feature::HalfRegisterNames)))
    return fail([&] {
      return !F.has(Feature::HalfRegisterNames)
                 ? "GFX10 has no '.l' and '.h'; pick a half with op_sel or SDWA"
                 : "this operand is a whole register; drop the '.l' or '.h'";
    });
  if (!isVgpr(W.Regs.First))
    return true;
  if (NamesHalves.value_or(Named) != Named)
    return fail([] {
      return "write '.l' or '.h' on all the 16-bit VGPRs of an instruction, "
             "or on none";
    });
  NamesHalves = Named;

  if (hasHalfInNumber(Info) && testBit(I->Words, Info.HighBit))
    return fail([] {
      return "a 16-bit operand of the one-word encoding must be in v0 to v127";
    });
  if (W.Half == Part::LowHalf && testBit(I->Words, Info.HighBit))
    return fail(
        [] { return "'.l' contradicts op_sel, which picks the high half"; });
  if (W.Half != Part::HighHalf)
    return true;
  if (S.Modifiers.has(Modifier::OpSel) && S.Values[unsigned(Modifier::OpSel)] &&
      !testBit(I->Words, Info.HighBit))
    warn("nonstandard", [] {
      return "'.h' contradicts op_sel, which picks the low half; '.h' holds, "
             "so drop op_sel";
    });
  setBit(I->Words, Info.HighBit);
  return true;
}

bool FormMatcher::placeSigns(const OperandInfo &Info, const WrittenOperand &W) {
  auto Place = [&](bool Wanted, uint8_t Bit, const char *Text,
                   const char *Instead) {
    if (Wanted && Bit != NoBit)
      setBit(I->Words, Bit);
    return !Wanted || Bit != NoBit || fail([&] {
      return "this operand cannot take " + std::string(Text) +
             (F.HasModifiers.has(Modifier::NegLo) ? Instead : "");
    });
  };
  return Place(W.Neg, Info.NegBit, "a minus sign", "; use neg_lo and neg_hi") &&
         Place(W.Abs, Info.AbsBit, "an absolute value", "") &&
         Place(W.Sext, Info.SextBit, "sext()", "");
}

static std::string explainFault(EncodedConstant::Faults Fault,
                                const WrittenOperand &W,
                                const OperandInfo &Info) {
  unsigned Width = integerWidth(Info.Constants);
  double AsReal = std::abs(std::bit_cast<double>(W.Value));
  if (Fault == EncodedConstant::TooWide && AsReal > 1e-40 && AsReal < 1e40)
    return "this is too wide for the operand: an operator on bits takes a real "
           "number as the 64 bits of a double, and gives an integer";
  if (Fault == EncodedConstant::TooWide)
    return rangeError("the " + utostr(Width) + "-bit constant", W.Value,
                      minIntN(Width), maxUIntN(Width));
  if (Fault == EncodedConstant::OutOfRange)
    return "this number is too large or too small for the operand's "
           "floating-point type";
  return "this operand is an integer, and a literal would not hold this "
         "floating-point number; write its bits";
}

/// `lit(0)` is how LLVM's disassembler spells a mixed-precision source that
/// names a literal where DPP leaves room for none, and llvm-mc takes it back.
static bool isAbsentLiteral(const OperandInfo &Info, const WrittenOperand &W) {
  return W.ForceLiteral && !W.Value && !Info.Accepts.has(Accept::ALiteral) &&
         Info.ValueType.Kind == ElementKind::MixedFloat;
}

bool FormMatcher::placeConstant(const OperandInfo &Info,
                                const WrittenOperand &W) {
  if (W.Kind == WrittenOperand::Off) {
    if (!Info.Accepts.has(Accept::TheWordOff))
      return wrongKind(Info);
    if (Info.Coded == Coding::SourceCode)
      placeCode(Info, reg::Null);
    return true;
  }
  if (!Info.Accepts.has(Accept::AnInline) &&
      !Info.Accepts.has(Accept::ALiteral)) {
    // Where a buffer's offset takes no constant, null adds the same as 0.
    if (Info.Plays != Role::ScalarOffset ||
        F.Space != MemorySpace::BufferSpace ||
        W.Kind != WrittenOperand::Integer || W.Value || W.ForceLiteral ||
        W.Neg || W.Abs || W.Sext)
      return wrongKind(Info);
    placeCode(Info, reg::Null);
    return true;
  }

  if (W.Kind == WrittenOperand::Deferred) {
    bool IsWide = wideningIn(F, Info) != Widening::IfAsked;
    if (!IsWide && (constantWidth(Info.Constants) != 32 ||
                    integerWidth(Info.Constants) != 32 ||
                    !Info.Accepts.has(Accept::ALiteral)))
      return fail([] {
        return "this operand's value must be known here; define its symbols "
               "before this line";
      });
    return placeLiteral(Info, W.Value, true, IsWide) && placeSigns(Info, W);
  }

  if (isAbsentLiteral(Info, W)) {
    warn("inexact-literal", [] {
      return "a DPP instruction has no room for a literal, so the value of "
             "this operand is undefined; write 0";
    });
    placeCode(Info, code::Literal);
    return placeSigns(Info, W);
  }

  // The one-word encodings have no sign bits, but a constant needs none.
  bool Folds = F.isVectorAlu() && F.NumWords == 1 && Info.Plays == Role::Src0 &&
               (W.Sext ? !Info.ValueType.isFloat()
                       : (Info.ValueType.isFloat() ||
                          F.Semantics == Operation::SelectByMask) &&
                             (W.Kind == WrittenOperand::Real ||
                              Info.Constants != ConstantKind::ConstF64));
  EncodedConstant C = encodeConstant(W, Info, Folds, wideningIn(F, Info));
  if (C.Fault)
    return fail([&] { return explainFault(C.Fault, W, Info); });
  if (C.Code != code::Literal)
    placeCode(Info, C.Code);
  else if (!placeLiteral(Info, C.Literal, false, C.IsWide))
    return false;
  if (C.IsWide && F.NumWords > 1)
    warn("nonstandard", [] {
      return "only a one-word encoding has room for a 64-bit literal; move "
             "this one to registers";
    });
  if (C.Doubt)
    warn("inexact-literal", [&] {
      return C.Doubt == EncodedConstant::LowHalfLost
                 ? "a literal holds only the high 32 bits of a double; the low "
                   "bits of this one become zero"
                 : "a literal has 32 bits and this operand is not signed, so "
                   "its high 32 bits become zero";
    });
  return Folds || placeSigns(Info, W);
}

bool FormMatcher::placeLiteral(const OperandInfo &Info, int64_t Value,
                               bool Deferred, bool IsWide) {
  if (!Info.Accepts.has(Accept::ALiteral))
    return fail([] {
      return "this operand cannot be a literal; use a register, or an inline "
             "constant (-16 to 64, or 0.5, 1.0, 2.0 or 4.0 of either sign)";
    });
  if (Literal.Used && (Literal.Value != Value || Literal.Deferred != Deferred))
    return fail([] {
      return "an instruction holds only one literal; move this one to a "
             "register";
    });
  Literal = {true, Deferred, Literal.IsWide || IsWide, Value};
  placeCode(Info, IsWide ? code::WideLiteral : code::Literal);
  return true;
}

std::pair<int64_t, int64_t> numberRange(const OperandInfo &Info) {
  unsigned Width = Info.Bits.width();
  if (Info.ValueType.Kind == ElementKind::Unsigned)
    return {0, maxUIntN(Width)};
  // 0xffff is the usual way to write a 16-bit -1.
  return {minIntN(Width), Width == 16 ? maxUIntN(Width) : maxIntN(Width)};
}

bool FormMatcher::placeNumber(const OperandInfo &Info,
                              const WrittenOperand &W) {
  if (W.Kind == WrittenOperand::Deferred)
    return Info.Written == Notation::BranchTarget || fail([] {
             return "this number must be known here; define its symbols before "
                    "this line";
           });
  if (W.Kind != WrittenOperand::Integer || W.Neg || W.Abs || W.Sext)
    return wrongKind(Info);
  auto [Min, Max] = numberRange(Info);
  if (W.Value < Min || W.Value > Max)
    return fail([&, Min = Min, Max = Max] {
      return rangeError("the value", W.Value, Min, Max);
    });
  Info.Bits.set(I->Words, W.Value);
  return true;
}

/// A number, or nothing, stands for `null offset:N`.
bool FormMatcher::placeScalarOffset(const OperandInfo &Info,
                                    const WrittenOperand *W) {
  placeCode(Info, reg::Null);
  if (!W)
    return true;
  if (W->Kind != WrittenOperand::Integer)
    return placeNumber(Info, *W);
  if (S.Modifiers.has(Modifier::Offset))
    return fail([] { return "the offset is given twice; add the two"; });
  const ModifierInfo &Offset = *F.modifier(Modifier::Offset);
  if (W->Value < Offset.Min || W->Value > Offset.Max)
    return fail(
        [&] { return rangeError("offset", W->Value, Offset.Min, Offset.Max); });
  Offset.Bits.set(I->Words, W->Value);
  return true;
}

//===-- Operands whose size depends on the rest ---------------------------===//

std::string FormMatcher::explainSize(const OperandInfo &Info) const {
  unsigned Count = I->registerCount(Info);
  switch (Info.Size) {
  case Sizing::ByScalarBase:
    return Count == 2 ? "with 'off' for a base, the address must be 2 VGPRs"
                      : "with a scalar base, the offset must be 1 VGPR";
  case Sizing::UnlessBase:
    return F.Generation == Family::GFX10
               ? "on GFX10 the address must be 1 VGPR or 1 SGPR, and the other "
                 "'off'"
               : "the address must be 1 VGPR or 'off'";
  case Sizing::ByIndexing:
    return Count ? "the address must be " + registersText(Count) +
                       ": one each for idxen and offen"
                 : "without idxen or offen, the address must be 'off'";
  case Sizing::IfReturning: {
    std::string Bit = F.HasModifiers.has(Modifier::TemporalHint)
                          ? "th:TH_ATOMIC_RETURN"
                          : "glc";
    return Count ? "with " + Bit +
                       " the atomic returns a value, so its first "
                       "operand must be a destination of " +
                       registersText(Count)
                 : "an atomic with a destination needs " + Bit;
  }
  case Sizing::ByMatrixFormat:
    return "in this format the matrix must be " + registersText(Count);
  case Sizing::ByDimension:
    return std::string(F.HasModifiers.has(Modifier::Dimension)
                           ? "with this dim and a16, the"
                           : "the") +
           " address must be " + registersText(addressSize(*I));
  case Sizing::ByChannels:
    return "with this dmask, d16 and tfe, the data must be " +
           registersText(Count);
  default:
    return Count ? "the destination must be " + registersText(Count)
                 : "a load with 'lds' has no destination register";
  }
}

/// Whether the scalar base, which comes last, is written as `null`.
bool FormMatcher::hasNullBase() const {
  const WrittenOperand &Base = S.Operands[S.NumOperands - 1];
  return Base.Kind == WrittenOperand::Register && Base.Regs.First == reg::Null;
}

bool FormMatcher::checkSizes(bool OmitsOptional) {
  uint8_t Next = 0;
  for (const OperandInfo &Info : F.operands()) {
    if (Info.Hidden)
      continue;
    unsigned Count = 0;
    AtOperand.reset();
    if (!OmitsOptional || !Info.Optional) {
      AtOperand = Next;
      Count = S.Operands[Next++].Regs.Count;
    }
    if (!Info.hasVariableSize() || isList(Info))
      continue;
    // Without a bit that enables it, the address is used unless there is a
    // base.
    if (Info.Size == Sizing::UnlessBase && Info.Coded != Coding::EnabledVgpr &&
        hasNullBase()) {
      if (Count)
        return fail([&] { return explainSize(Info); });
      warn("nonstandard", [] {
        return "with null for its base, this takes its address from v0; "
               "write 'v0, off' for that";
      });
      continue;
    }
    unsigned Wanted = I->registerCount(Info);
    // Addresses of five to seven VGPRs were once rounded up to eight.
    if (Count == Wanted || (Info.Size == Sizing::ByDimension && Count == 8 &&
                            Wanted >= 5 && Wanted < 8))
      continue;
    if (Info.Size != Sizing::UnlessBase || Count ||
        !T.has(Feature::Gfx103Onward))
      return fail([&] { return explainSize(Info); });
    F.operand(Role::ScalarBase)->Bits.set(I->Words, NoScratchAddress);
  }
  return true;
}

} // namespace dotasm::isa
