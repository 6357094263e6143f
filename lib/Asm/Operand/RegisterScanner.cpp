#include "Operand/RegisterScanner.h"

#include "Operand/OperandKeywords.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

using isa::WrittenOperand;

Outcome RegisterScanner::scanRegister(WrittenOperand &W) {
  if (C.peek() == '[')
    return outcome(scanRegisterList(W));
  Outcome O = scanNumberedRegister(W);
  return O == Outcome::Absent ? scanNamedRegister(W) : O;
}

/// Whether P is at a `.l` or `.h` that ends a name.
static bool isHalfSuffix(const char *P) {
  return P[0] == '.' && ((P[1] | 0x20) == 'l' || (P[1] | 0x20) == 'h') &&
         !isNameChar(P[2]);
}

/// `v7`, `s[4:7]`, `ttmp[base + 1]`.
Outcome RegisterScanner::scanNumberedRegister(WrittenOperand &W) {
  const char *Start = C.Ptr, *P = Start + 1;
  isa::RegRange File;
  switch (*Start | 0x20) {
  case 'v':
    File = {isa::reg::Vgpr0, uint16_t(Target.limits().Vgprs)};
    break;
  case 's':
    File = {isa::reg::Sgpr0, isa::reg::NumSgprs};
    break;
  case 't':
    if ((P[0] | 0x20) != 't' || (P[1] | 0x20) != 'm' || (P[2] | 0x20) != 'p')
      return Outcome::Absent;
    File = {isa::reg::Ttmp0, isa::reg::NumTtmps};
    P += 3;
    break;
  default:
    return Outcome::Absent;
  }

  const char *Digits = P;
  int64_t Low = 0, High = 0;
  for (; isDigit(*P); ++P)
    Low = std::min<int64_t>(Low * 10 + (*P - '0'), INT32_MAX);
  High = Low;
  if (P == Digits ? *P != '[' && Cursor(P).peek() != '['
                  : isNameChar(*P) && !isHalfSuffix(P))
    return Outcome::Absent;
  if (isUpper(*Start) && P != Digits && isShadowed(peekName(), {}))
    return Outcome::Absent;
  constexpr int MostDigits = 3;
  if (const char *Number = Digits; P - Digits <= MostDigits)
    Context.scanHole(Hole::RegisterNumber, Number, Low);
  C.Ptr = P;
  if (P == Digits && !scanIndices(Low, High))
    return Outcome::Failed;
  if (Low < 0 || High >= File.Count)
    return outcome(fail(since(Start),
                        "there is no register " +
                            StringRef(Start, Digits - Start) +
                            Twine(Low < 0 ? Low : High) + "; they run from " +
                            isa::registerName({File.First, 1}) + " to " +
                            isa::registerName({isa::Reg(File.end() - 1), 1})));
  W.Regs = {isa::Reg(File.First + Low), uint16_t(High - Low + 1)};
  return outcome(scanSlices(Start, W));
}

/// `vcc`, or a kernel block's name.
Outcome RegisterScanner::scanNamedRegister(WrittenOperand &W) {
  StringRef Name = peekName();
  if (Name.empty())
    return Outcome::Absent;
  const Keyword *K = findKeyword(Name);
  if (K && K->Kind == Keyword::Register && !isShadowed(Name, K->Name)) {
    W.Regs = K->Regs;
  } else if (K && K->Kind == Keyword::Off && Name == K->Name) {
    return Outcome::Absent;
  } else {
    W.Regs = Context.namedRegisters(Name);
    if (!W.Regs.Count && Name.size() > 2 && isHalfSuffix(Name.end() - 2)) {
      Name = Name.drop_back(2);
      W.Regs = Context.namedRegisters(Name);
    }
    if (!W.Regs.Count)
      return Outcome::Absent;
    Result.Names.Registers |= 1 << Operand;
  }
  C.Ptr = Name.end();
  return outcome(scanSlices(Name.begin(), W));
}

bool RegisterScanner::scanIndices(int64_t &Low, int64_t &High) {
  C.consume('[');
  const char *Start = C.Ptr;
  auto ScanIndex = [&](int64_t &Index) {
    C.peek();
    return Context.scanHole(Hole::Index, C.Ptr, Index) || scanInteger(Index);
  };
  if (!ScanIndex(Low))
    return false;
  High = Low;
  if (C.consume(':') && !ScanIndex(High))
    return false;
  if (Low > High)
    return fail(since(Start),
                "the range " + Twine(Low) + ":" + Twine(High) +
                    " runs backwards; put the lower number first");
  return expect(']');
}

void RegisterScanner::countRegisters(isa::RegRange Regs) {
  if (isa::isVgpr(Regs.First))
    Result.VgprsUsed =
        std::max<unsigned>(Result.VgprsUsed, Regs.end() - isa::reg::Vgpr0);
  else if (isa::isSgpr(Regs.First))
    Result.SgprsUsed = std::max<unsigned>(Result.SgprsUsed, Regs.end());
}

/// Any number of `[i]` and `[i:j]`, each counted within what came before, and
/// then a half.
bool RegisterScanner::scanSlices(const char *Start, WrittenOperand &W) {
  while (*C.Ptr == '[') {
    StringRef Whole = since(Start);
    int64_t Low = 0, High = 0;
    if (!scanIndices(Low, High))
      return false;
    if (Low < 0 || High >= W.Regs.Count)
      return fail(
          since(Start),
          "index " + Twine(Low < 0 ? Low : High) + " is outside '" + Whole +
              "', which has " + Twine(W.Regs.Count) +
              (W.Regs.Count == 1 ? " register" : " registers, counted from 0"));
    W.Regs = {isa::Reg(W.Regs.First + Low), uint16_t(High - Low + 1)};
  }
  if (isHalfSuffix(C.Ptr)) {
    W.Half =
        (C.Ptr[1] | 0x20) == 'l' ? isa::Part::LowHalf : isa::Part::HighHalf;
    C.Ptr += 2;
    if (!isa::isVgpr(W.Regs.First))
      return fail(since(Start), "only a VGPR has '.l' and '.h' halves");
  }
  countRegisters(W.Regs);
  return true;
}

bool RegisterScanner::scanAddressList(isa::Statement &S, WrittenOperand &W) {
  C.consume('[');
  unsigned Count = 0;
  do {
    C.peek();
    const char *Start = C.Ptr;
    Outcome O = *Start == '[' ? Outcome::Absent : scanRegister(W);
    if (O != Outcome::Found)
      return O == Outcome::Absent && failHere("expected a VGPR");
    if (W.Half != isa::Part::Whole)
      return fail(since(Start), "an address is made of whole VGPRs");
    if (Count == isa::Statement::MaxListed)
      return fail(since(Start), "no address has so many registers");
    S.Listed[Count++] = {W.Regs.First, W.Regs.Count};
  } while (C.consume(','));
  if (Count > 1)
    W = {.Kind = WrittenOperand::List, .Value = Count};
  return expect(']');
}

/// `[s0, s1]`.
bool RegisterScanner::scanRegisterList(WrittenOperand &W) {
  C.consume('[');
  W.Regs = {};
  do {
    C.peek();
    const char *Start = C.Ptr;
    WrittenOperand Next;
    Outcome O = *Start == '[' ? Outcome::Absent : scanRegister(Next);
    if (O != Outcome::Found)
      return O == Outcome::Absent && failHere("expected a register");
    if (!W.Regs.Count)
      W = {W.Kind, Next.Half, W.Neg, W.Abs, W.Sext, false, false, Next.Regs};
    else if (Next.Regs.First == W.Regs.end() && Next.Regs.Count == 1)
      ++W.Regs.Count;
    else
      return fail(since(Start), "the registers of a list must be consecutive");
  } while (W.Regs.Count && C.consume(','));
  return expect(']');
}

} // namespace dotasm::assembler
