// The symbolic ways to write a number, for `dotasm isa`.

#include "dotasm/ISA/Reference.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace dotasm::isa {

/// The name that is printed for each value.
static std::string namesIn(SymbolGroup Group, const Processor &Cpu,
                           function_ref<bool(unsigned)> Wanted = nullptr) {
  SmallVector<StringRef> Names;
  for (const Symbol &S : symbols(Group))
    if (Cpu.isIn(S.Processors) && symbolName(Group, S.Value, Cpu) == S.Name &&
        (!Wanted || Wanted(S.Value)))
      Names.push_back(S.Name);
  return join(Names, ", ");
}

static std::vector<std::string> describeSubfields(Notation Written,
                                                  const Processor &Cpu) {
  SmallVector<std::string> Parts;
  for (const Subfield &S : subfields())
    if (S.belongsTo(Written, Cpu))
      Parts.push_back(S.Symbols == SymbolGroup::NoSymbols
                          ? formatv("{0}(0..{1})", S.Name, S.Bits.max()).str()
                          : S.Name.str() + (S.Symbols == SymbolGroup::DelaySkips
                                                ? "(SKIP)"
                                                : "(WHAT)"));
  if (Written != Notation::DelayList)
    return {join(Parts, " "),
            "Any may be left out, and is then not waited for."};
  return {join(Parts, " | "), "WHAT: " + namesIn(SymbolGroup::DelayKinds, Cpu),
          "SKIP, from the first instruction to the second: " +
              namesIn(SymbolGroup::DelaySkips, Cpu)};
}

static std::vector<std::string> describeMessages(const Form &F,
                                                 const Processor &Cpu) {
  // The messages that return a value have this bit.
  constexpr unsigned Returning = 0x80;
  bool Returns = F.operand(Role::Dst);
  std::string Names =
      "MESSAGE: " + namesIn(SymbolGroup::Messages, Cpu, [&](unsigned Id) {
        return bool(Id & Returning) == Returns;
      });
  if (!Cpu.has(Feature::PartedMessages))
    return {"sendmsg(MESSAGE)", Names};
  return {"sendmsg(MESSAGE[, OPERATION[, STREAM]])", Names,
          "OPERATION: " + namesIn(SymbolGroup::GeometryOperations, Cpu) + ", " +
              namesIn(SymbolGroup::SystemOperations, Cpu)};
}

std::vector<std::string> notationSyntax(Notation Written, const Form &F,
                                        const Processor &Cpu) {
  switch (Written) {
  case Notation::CounterList:
  case Notation::DependencyList:
  case Notation::DelayList:
    return describeSubfields(Written, Cpu);
  case Notation::HardwareRegister:
    return {"hwreg(REGISTER[, FIRST_BIT, BITS])",
            "REGISTER: " + namesIn(SymbolGroup::HardwareRegisters, Cpu)};
  case Notation::MessageCall:
    return describeMessages(F, Cpu);
  case Notation::VersionList:
    return {"VERSION[|BIT...]",
            "VERSION: " + namesIn(SymbolGroup::Versions, Cpu),
            "BIT: " + namesIn(SymbolGroup::VersionBits, Cpu)};
  case Notation::SwizzlePattern:
    return {
        "swizzle(QUAD_PERM,a,b,c,d): each four lanes read these of theirs",
        "swizzle(SWAP,N): neighbouring groups of N lanes change places",
        "swizzle(REVERSE,N): each group of N lanes is reversed",
        "swizzle(BROADCAST,N,LANE): each group of N lanes reads one of them",
        "swizzle(ROTATE,DIRECTION,N): each 32 lanes rotate by N",
        "swizzle(FFT,0..31): the exchanges of a Fourier transform",
        ("swizzle(BITMASK_PERM,\"01pi0\"): for each bit of the lane's number, "
         "from the top, read with 0, 1, it preserved or it inverted")};
  case Notation::Attribute:
    return {"attrN.x, .y, .z or .w"};
  case Notation::VertexParameter:
    return {namesIn(SymbolGroup::VertexParameters, Cpu)};
  case Notation::ExportTarget:
    return {namesIn(SymbolGroup::ExportTargets, Cpu)};
  default:
    return {};
  }
}

} // namespace dotasm::isa
