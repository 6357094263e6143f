// Prints the operands that pack several values into one number. Each falls back
// on the plain number where its names would lose a bit.

#include "Print/Text.h"
#include "dotasm/ISA/Syntax.h"

using namespace llvm;

namespace dotasm::isa {

/// Counters are left out where they wait for nothing, and delays where they are
/// zero.
static bool appendSubfields(std::string &Out, uint32_t Value, Notation Written,
                            const Processor &Cpu) {
  bool IsDelay = Written == Notation::DelayList, AnySet = false;
  uint32_t Rest = Value;
  auto IsSet = [&](const Subfield &S) {
    return S.Bits.get(&Value) != (IsDelay ? 0 : S.Bits.max());
  };
  for (const Subfield &S : subfields()) {
    if (!S.belongsTo(Written, Cpu))
      continue;
    S.Bits.set(&Rest, 0);
    AnySet |= IsSet(S);
    if (IsDelay && symbolName(S.Symbols, S.Bits.get(&Value), Cpu).empty())
      return false;
  }
  if (Rest || (IsDelay && !AnySet))
    return false;

  StringRef Separator;
  for (const Subfield &S : subfields()) {
    if (!S.belongsTo(Written, Cpu) || (AnySet && !IsSet(S)))
      continue;
    Out += std::exchange(Separator, IsDelay ? " | " : " ");
    Out += S.Name;
    Out += '(';
    if (IsDelay)
      Out += symbolName(S.Symbols, S.Bits.get(&Value), Cpu);
    else
      appendNumber(Out, S.Bits.get(&Value));
    Out += ')';
  }
  return true;
}

static void appendArguments(std::string &Out, ArrayRef<uint32_t> Values) {
  for (uint32_t Value : Values) {
    Out += ", ";
    appendNumber(Out, Value);
  }
}

static void appendHardwareRegister(std::string &Out, uint32_t Value,
                                   const Processor &Cpu) {
  uint32_t Id = fields::HardwareRegisterId.get(&Value);
  uint32_t Offset = fields::HardwareRegisterOffset.get(&Value);
  uint32_t Size = fields::HardwareRegisterSizeLess1.get(&Value) + 1;
  StringRef Name = symbolName(SymbolGroup::HardwareRegisters, Id, Cpu);
  Out += "hwreg(" + (Name.empty() ? std::to_string(Id) : Name.str());
  if (Offset || Size != 32)
    appendArguments(Out, {Offset, Size});
  Out += ')';
}

static bool appendMessage(std::string &Out, uint32_t Value,
                          const Processor &Cpu) {
  uint32_t Id = Value & 0xff, Operation = 0, Stream = 0;
  uint32_t Again = Id;
  if (Cpu.has(Feature::PartedMessages)) {
    Again = Id = fields::MessageId.get(&Value);
    Operation = fields::MessageOperation.get(&Value);
    Stream = fields::MessageStream.get(&Value);
    fields::MessageOperation.set(&Again, Operation);
    fields::MessageStream.set(&Again, Stream);
  }
  if (Again != Value)
    return false;
  Out += "sendmsg(";
  if (isNamedMessage(Id, Operation, Stream, Cpu)) {
    Out += symbolName(SymbolGroup::Messages, Id, Cpu);
    SymbolGroup Operations = operationsOf(Id, Cpu);
    if (Operations != SymbolGroup::NoSymbols)
      Out += ", " + symbolName(Operations, Operation, Cpu).str();
    if (Operations == SymbolGroup::GeometryOperations && Operation)
      appendArguments(Out, Stream);
  } else {
    appendNumber(Out, Id);
    appendArguments(Out, {Operation, Stream});
  }
  Out += ')';
  return true;
}

static bool appendVersion(std::string &Out, uint32_t Value,
                          const Processor &Cpu) {
  std::string Bits;
  for (const Symbol &Bit : symbols(SymbolGroup::VersionBits))
    if (Value & Bit.Value) {
      Bits += "|" + Bit.Name.str();
      Value -= Bit.Value;
    }
  if (Value > 0xff)
    return false;
  StringRef Name = symbolName(SymbolGroup::Versions, Value, Cpu);
  Out += (Name.empty() ? std::to_string(Value) : Name.str()) + Bits;
  return true;
}

static bool appendBitmaskSwizzle(std::string &Out, uint32_t Value) {
  uint32_t And = fields::SwizzleAnd.get(&Value);
  uint32_t Or = fields::SwizzleOr.get(&Value);
  uint32_t Xor = fields::SwizzleXor.get(&Value);
  uint32_t Group = 32 - And;
  if (And == 31 && !Or && has_single_bit(Xor)) {
    Out += "swizzle(SWAP," + std::to_string(Xor);
  } else if (And == 31 && !Or && Xor && has_single_bit(Xor + 1)) {
    Out += "swizzle(REVERSE," + std::to_string(Xor + 1);
  } else if (Group > 1 && has_single_bit(Group) && Or < Group && !Xor) {
    Out +=
        "swizzle(BROADCAST," + std::to_string(Group) + "," + std::to_string(Or);
  } else if (Or & And || Xor & ~And) {
    return false;
  } else {
    Out += "swizzle(BITMASK_PERM,\"";
    for (uint32_t Bit = 16; Bit; Bit >>= 1)
      Out += And & Bit ? (Xor & Bit ? 'i' : 'p') : (Or & Bit ? '1' : '0');
    Out += '"';
  }
  Out += ')';
  return true;
}

static bool appendSwizzle(std::string &Out, uint32_t Value) {
  if (Value < fields::QuadSwizzle)
    return appendBitmaskSwizzle(Out, Value);
  if (Value - fields::QuadSwizzle <= 0xff) {
    Out += "swizzle(QUAD_PERM";
    for (unsigned Lane = 0; Lane < 4; ++Lane)
      Out += "," + std::to_string(Value >> Lane * 2 & 3);
  } else if (Value - fields::FftSwizzle <= fields::FftPattern.max()) {
    Out += "swizzle(FFT," + std::to_string(fields::FftPattern.get(&Value));
  } else {
    uint32_t Rest = Value;
    fields::RotateLeft.set(&Rest, 0);
    fields::RotateCount.set(&Rest, 0);
    if (Rest != fields::RotateSwizzle)
      return false;
    Out += "swizzle(ROTATE," + std::to_string(fields::RotateLeft.get(&Value)) +
           "," + std::to_string(fields::RotateCount.get(&Value));
  }
  Out += ')';
  return true;
}

void appendInNotation(std::string &Out, int64_t Value, Notation Written,
                      const Processor &Cpu) {
  bool Hex = false;
  switch (Written) {
  case Notation::Decimal:
  case Notation::BranchTarget:
    break;
  case Notation::Hexadecimal:
  case Notation::RegisterOrOffset:
    Hex = true;
    break;
  case Notation::SmallDecimal:
    Hex = Value > 64;
    break;
  case Notation::TableOfBits:
    Hex = Value > 10;
    break;
  case Notation::CounterList:
  case Notation::DependencyList:
  case Notation::DelayList:
    if (appendSubfields(Out, Value, Written, Cpu))
      return;
    Hex = Value || Written != Notation::DelayList;
    break;
  case Notation::HardwareRegister:
    return appendHardwareRegister(Out, Value, Cpu);
  case Notation::MessageCall:
    if (appendMessage(Out, Value, Cpu))
      return;
    break;
  case Notation::VersionList:
    if (appendVersion(Out, Value, Cpu))
      return;
    Hex = true;
    break;
  case Notation::Attribute:
    Out +=
        "attr" + std::to_string(Value / 4) + "." + fields::Channels[Value % 4];
    return;
  case Notation::VertexParameter:
  case Notation::ExportTarget:
    if (StringRef Name = symbolName(Written == Notation::ExportTarget
                                        ? SymbolGroup::ExportTargets
                                        : SymbolGroup::VertexParameters,
                                    Value, Cpu);
        !Name.empty()) {
      Out += Name;
      return;
    }
    break;
  case Notation::SwizzlePattern:
    if (appendSwizzle(Out, Value))
      return;
    break;
  }
  Hex ? appendHex(Out, Value) : appendNumber(Out, Value);
}

} // namespace dotasm::isa
