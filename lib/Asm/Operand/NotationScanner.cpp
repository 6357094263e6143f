#include "Operand/NotationScanner.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

using isa::Notation;
using isa::SymbolGroup;
namespace fields = isa::fields;

Outcome NotationScanner::scanNotation(Notation Written, int64_t &Value) {
  if (Written == Notation::Decimal || Written == Notation::Hexadecimal ||
      Written == Notation::SmallDecimal || Written == Notation::BranchTarget)
    return Outcome::Absent;
  StringRef Name = peekName();
  bool IsCall = !Name.empty() && charAfter(Name) == '(';
  auto Enter = [&](StringRef Function) {
    if (!IsCall || !Name.equals_insensitive(Function))
      return false;
    C.Ptr = Name.end();
    return C.consume('(');
  };
  switch (Written) {
  case Notation::CounterList:
  case Notation::DependencyList:
  case Notation::DelayList:
    return IsCall ? outcome(scanSubfields(Written, Value)) : Outcome::Absent;
  case Notation::HardwareRegister:
    return Enter("hwreg") || *C.Ptr == '{'
               ? outcome(scanHardwareRegister(Value))
               : Outcome::Absent;
  case Notation::MessageCall:
    return Enter("sendmsg") ? outcome(scanMessage(Value) && expect(')'))
                            : Outcome::Absent;
  case Notation::Attribute:
    return outcome(scanAttribute(Value));
  case Notation::VertexParameter:
    return Name.empty()
               ? Outcome::Absent
               : outcome(scanSymbol(SymbolGroup::VertexParameters, Value));
  case Notation::ExportTarget:
    return outcome(scanSymbol(SymbolGroup::ExportTargets, Value));
  case Notation::VersionList:
    return outcome(scanVersion(Value));
  case Notation::SwizzlePattern:
    return Enter("swizzle") ? outcome(scanSwizzle(Value) && expect(')'))
                            : Outcome::Absent;
  default:
    return Outcome::Absent;
  }
}

void NotationScanner::noteGiven(StringRef Name,
                                SmallVectorImpl<StringRef> &Given) {
  if (any_of(Given,
             [&](StringRef Old) { return Old.equals_insensitive(Name); }))
    Context.warning(Name, "nonstandard",
                    "'" + Name + "' is given twice; only the last one holds");
  else
    Given.push_back(Name);
}

/// Counters that are not named wait for nothing, and delays are none.
bool NotationScanner::scanSubfields(Notation Written, int64_t &Value) {
  uint32_t Packed = 0;
  if (Written != Notation::DelayList)
    for (const isa::Subfield &Part : isa::subfields())
      if (Part.belongsTo(Written, *Target.Cpu))
        Part.Bits.set(&Packed, Part.Bits.max());
  SmallVector<StringRef, 8> Given;
  bool More = true;
  while (More) {
    // llvm-mc too lets the last of s_waitcnt's counts hold.
    if (Written != Notation::CounterList)
      noteGiven(peekName(), Given);
    if (!scanSubfield(Written, Packed))
      return false;
    More = Written == Notation::DelayList
               ? C.consume('|')
               : C.consume('&') || C.consume(',') || !C.atEnd();
  }
  Value = Packed;
  return true;
}

bool NotationScanner::scanSubfield(Notation Written, uint32_t &Packed) {
  StringRef Name = peekName(), Bare = Name;
  bool Saturates =
      Written == Notation::CounterList && Bare.consume_back_insensitive("_sat");
  const isa::Subfield *Part =
      find_if(isa::subfields(), [&](const isa::Subfield &P) {
        return P.belongsTo(Written, *Target.Cpu) &&
               P.Name.equals_insensitive(Bare);
      });
  if (Part == isa::subfields().end()) {
    SmallVector<StringRef> Names;
    for (const isa::Subfield &P : isa::subfields())
      if (P.belongsTo(Written, *Target.Cpu))
        Names.push_back(P.Name);
    return failHere("expected one of " + join(Names, ", "));
  }

  C.Ptr = Name.end();
  int64_t Value = 0, Max = Part->Bits.max();
  if (!expect('(') || !(Part->Symbols != SymbolGroup::NoSymbols
                            ? scanSymbol(Part->Symbols, Value)
                            : scanInteger(Value, 0, Saturates ? INT64_MAX : Max,
                                          Part->Name, Open::IfComputed)))
    return false;
  Part->Bits.set(&Packed, std::min(Value, Max));
  return expect(')');
}

/// `hwreg(ID[, OFFSET, SIZE])` after its parenthesis, or `{id: ID, ...}`.
bool NotationScanner::scanHardwareRegister(int64_t &Value) {
  int64_t Parts[3] = {-1, 0, 32};
  if (!scanHardwareRegisterFields(Parts))
    return false;
  uint32_t Packed = Parts[0];
  fields::HardwareRegisterOffset.set(&Packed, Parts[1]);
  fields::HardwareRegisterSizeLess1.set(&Packed, Parts[2] - 1);
  Value = Packed;
  return true;
}

bool NotationScanner::scanHardwareRegisterFields(int64_t (&Parts)[3]) {
  auto Scan = [&](size_t Index) {
    if (Index == 0)
      return scanSymbolOrInteger(SymbolGroup::HardwareRegisters, Parts[0],
                                 fields::HardwareRegisterId.max(),
                                 "the register");
    return Index == 1 ? scanInteger(Parts[1], 0, 31, "the bit offset")
                      : scanInteger(Parts[2], 1, 32, "the width");
  };
  if (!C.consume('{'))
    return Scan(0) &&
           (!C.consume(',') || (Scan(1) && expect(',') && Scan(2))) &&
           expect(')');

  static constexpr StringLiteral Keys[] = {"id", "offset", "size"};
  SmallVector<StringRef, 3> Given;
  do {
    StringRef Key = peekName();
    size_t Index = find(Keys, Key) - std::begin(Keys);
    if (Index == std::size(Keys))
      return failHere("expected id, offset or size");
    noteGiven(Key, Given);
    C.Ptr = Key.end();
    if (!expect(':') || !Scan(Index))
      return false;
  } while (C.consume(','));
  return (Parts[0] >= 0 || failHere("the register needs an id")) && expect('}');
}

bool NotationScanner::scanMessage(int64_t &Value) {
  const isa::Processor &Cpu = *Target.Cpu;
  bool HasParts = Target.has(isa::Feature::PartedMessages);
  bool IsNamed = peekName().starts_with_insensitive("MSG_");
  const char *Start = C.Ptr;
  int64_t Operation = 0, Stream = 0;
  if (!scanSymbolOrInteger(SymbolGroup::Messages, Value,
                           HasParts ? fields::MessageId.max() : 0xff,
                           "the message"))
    return false;
  SymbolGroup Operations = isa::operationsOf(Value, Cpu);
  bool HasOperation = C.consume(','), HasStream = false;
  if (HasOperation) {
    int64_t Max = HasParts ? fields::MessageOperation.max() : 0;
    if (!(Operations == SymbolGroup::NoSymbols
              ? scanInteger(Operation, 0, Max, "the operation")
              : scanSymbolOrInteger(Operations, Operation, Max,
                                    "the operation")))
      return false;
    HasStream = C.consume(',');
    if (HasStream &&
        !scanInteger(Stream, 0, HasParts ? fields::MessageStream.max() : 0,
                     "the stream"))
      return false;
  }
  if (IsNamed && !isa::isNamedMessage(Value, Operation, Stream, Cpu))
    return fail(since(Start),
                "this message does not take this operation and stream");
  bool TakesOperation = Operations != SymbolGroup::NoSymbols;
  bool TakesStream = Operations == SymbolGroup::GeometryOperations && Operation;
  if (IsNamed &&
      (HasOperation != TakesOperation || (HasStream && !TakesStream)))
    Context.warning(since(Start), "nonstandard",
                    !TakesOperation ? "this message takes no operation; drop it"
                    : HasOperation
                        ? "this operation takes no stream; drop it"
                        : "this message needs an operation; 0 is taken");
  uint32_t Packed = 0;
  fields::MessageOperation.set(&Packed, Operation);
  fields::MessageStream.set(&Packed, Stream);
  Value |= Packed;
  return true;
}

bool NotationScanner::scanAttribute(int64_t &Value) {
  StringRef Name = peekName();
  auto [Number, Letter] = Name.split('.');
  size_t Channel =
      Letter.size() == 1 ? fields::Channels.find(Letter) : StringRef::npos;
  uint8_t Index = 0;
  if (!Number.consume_front("attr") || Number.getAsInteger(10, Index) ||
      Channel == StringRef::npos)
    return failHere("expected an attribute such as attr0.x");
  C.Ptr = Name.end();
  Value = Index * 4 + Channel;
  return true;
}

/// Names and a number, joined by `|`.
bool NotationScanner::scanVersion(int64_t &Value) {
  Value = 0;
  do {
    StringRef Name = peekName();
    ExprValue Part;
    if (Name.starts_with_insensitive("UC_VERSION_")) {
      if (!scanSymbol(Name.ends_with_insensitive("_BIT")
                          ? SymbolGroup::VersionBits
                          : SymbolGroup::Versions,
                      Part.Constant))
        return false;
    } else if (StringRef Digits = Token::at(C.Ptr).Text;
               charAfter(Digits) == '|' &&
               !Digits.getAsInteger(0, Part.Constant)) {
      C.Ptr = Digits.end();
    } else if (!scanInteger(Part.Constant)) {
      return false;
    }
    Value |= Part.Constant;
  } while (C.consume('|'));
  return true;
}

/// `"01pi0"`: for each bit of the lane number, clear, set, preserve or invert.
bool NotationScanner::scanSwizzleMask(uint32_t &Packed) {
  C.peek();
  StringRef Text = Token::at(C.Ptr).Text;
  StringRef Mask = Text.size() == 7 && Text[0] == '"' ? Text.substr(1, 5) : "";
  if (Mask.empty() || Mask.find_first_not_of("01pi") != StringRef::npos)
    return failHere(
        "expected five of 0, 1, p and i in quotes, such as \"01pi0\"");
  C.Ptr = Text.end();
  uint32_t And = 0, Or = 0, Xor = 0;
  for (char Letter : Mask) {
    And = And << 1 | (Letter == 'p' || Letter == 'i');
    Or = Or << 1 | (Letter == '1');
    Xor = Xor << 1 | (Letter == 'i');
  }
  Packed = And;
  fields::SwizzleOr.set(&Packed, Or);
  fields::SwizzleXor.set(&Packed, Xor);
  return true;
}

bool NotationScanner::scanSwizzle(int64_t &Value) {
  StringRef Mode = peekName();
  C.Ptr = Mode.end();
  uint32_t Packed = 0;
  int64_t Group = 0;
  auto Argument = [&](isa::Field Bits, int64_t Max, StringRef What) {
    int64_t Number = 0;
    if (!expect(',') || !scanInteger(Number, 0, Max, What))
      return false;
    Bits.set(&Packed, Number);
    return true;
  };
  auto GroupSize = [&](int64_t Min, int64_t Max) {
    const char *Start = C.Ptr;
    return expect(',') && scanInteger(Group, Min, Max, "the group size") &&
           (isPowerOf2_64(Group) ||
            fail(since(Start), "the group size must be a power of two"));
  };
  auto Is = [&](StringRef Name) { return Mode.equals_insensitive(Name); };

  bool Ok = true;
  if (Is("QUAD_PERM")) {
    Packed = fields::QuadSwizzle;
    for (uint8_t Bit = 0; Ok && Bit < 8; Bit += 2)
      Ok = Argument({Bit, 2}, 3, "the lane");
  } else if (Is("BITMASK_PERM")) {
    Ok = expect(',') && scanSwizzleMask(Packed);
  } else if (Is("BROADCAST")) {
    Ok = GroupSize(2, 32) && Argument(fields::SwizzleOr, Group - 1, "the lane");
    fields::SwizzleAnd.set(&Packed, 32 - uint32_t(Group));
  } else if (Is("SWAP") || Is("REVERSE")) {
    Ok = Is("SWAP") ? GroupSize(1, 16) : GroupSize(2, 32);
    fields::SwizzleAnd.set(&Packed, 31);
    fields::SwizzleXor.set(&Packed, uint32_t(Group) - Is("REVERSE"));
  } else if (Is("FFT")) {
    Packed = fields::FftSwizzle;
    Ok = Argument(fields::FftPattern, 31, "the pattern");
  } else if (Is("ROTATE")) {
    Packed = fields::RotateSwizzle;
    Ok = Argument(fields::RotateLeft, 1, "the direction") &&
         Argument(fields::RotateCount, 31, "the count");
  } else {
    return fail(Mode,
                "expected one of QUAD_PERM, BITMASK_PERM, BROADCAST, SWAP, "
                "REVERSE, FFT, ROTATE");
  }
  Value = Packed;
  return Ok;
}

} // namespace dotasm::assembler
