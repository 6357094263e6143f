// Says what a form does, from its text in td/Meanings.td and its record.

#include "dotasm/ISA/Reference.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace dotasm::isa {

namespace {
/// Arrays, since pointers would have to be relocated at start-up.
struct MeaningText {
  char Text[200], Words[48];
};
} // namespace

#include "Meanings.inc"

static bool changesExec(const Form &F) {
  return F.is(Trait::SavesExec) || F.is(Trait::CopiesExec);
}

/// Empty if the form has no such source.
static std::string sourceName(const Form &F, Role Which) {
  if (F.Access == MemoryAccess::Updates) {
    if (Which == Role::Src0)
      return "memory";
    Which = Which == Role::Src1 ? Role::Data0 : Role::Data1;
    if (Which == Role::Data0 && !F.operand(Which))
      return "the data";
  }
  if (Which == Role::Src1 && changesExec(F))
    return "EXEC";
  const OperandInfo *Info = F.operand(Which);
  if (!Info)
    return {};
  if (Info->Hidden)
    return Info->ValueType.Kind == ElementKind::LaneMask ? "VCC" : "dst";
  return operandName(*Info).str();
}

static std::string destinationName(const Form &F) {
  if (F.Access == MemoryAccess::Updates)
    return "memory";
  const OperandInfo *Info = F.operand(Role::Dst);
  if (changesExec(F) || F.ImpliedWrites.has(Implied::EXEC))
    return "EXEC";
  return Info ? "dst" : "SCC";
}

static std::string condition(const Form &F) {
  // A predicate's number has a bit for each outcome that makes it true.
  static constexpr StringLiteral Relations[] = {
      "", "<", "==", "<=", ">", "!=", ">=", ""};
  unsigned Outcomes = unsigned(F.Condition) & 7;
  bool OrUnordered = unsigned(F.Condition) & 8;
  bool IsFloat = F.operand(Role::Src0)->ValueType.isFloat();
  std::string A = sourceName(F, Role::Src0), B = sourceName(F, Role::Src1);
  if (!Outcomes)
    return OrUnordered ? "whether " + A + " or " + B + " is a NaN" : "false";
  if (Outcomes == 7)
    return OrUnordered || !IsFloat
               ? "true"
               : "whether neither " + A + " nor " + B + " is a NaN";
  return formatv("whether {0} {1} {2}{3}", A, Relations[Outcomes], B,
                 OrUnordered && IsFloat ? ", or either is a NaN" : "");
}

static std::string placeholder(const Form &F, char Letter) {
  switch (Letter) {
  case 'd':
    return destinationName(F);
  case 'a':
    return sourceName(F, Role::Src0);
  case 'b':
    return sourceName(F, Role::Src1);
  case 'c':
    // Scalar instructions take their carry from SCC.
    return sourceName(F, Role::Src2).empty() ? "SCC"
                                             : sourceName(F, Role::Src2);
  case 's':
  case 't':
    return typeName(
        F.operand(Letter == 's' ? Role::Src0 : Role::Dst)->ValueType);
  case 'l':
  case 'h':
    return F.Parameter >> (Letter == 'h') & 1 ? "high" : "low";
  case 'z':
    return F.Parameter ? "not zero" : "zero";
  case 'r':
    return condition(F);
  default:
    return utostr(F.Parameter);
  }
}

static std::string expand(const Form &F, StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    if (Text.consume_front("{")) {
      Role Needed = Text.consume_front("b") ? Role::Src1 : Role::Src2;
      auto [Optional, Rest] = Text.split('}');
      if (!sourceName(F, Needed).empty())
        Result += expand(F, Optional);
      Text = Rest;
      continue;
    }
    Result += Text.consume_front("$") ? placeholder(F, Text.front())
                                      : std::string(1, Text.front());
    Text = Text.drop_front();
  }
  return Result;
}

/// "LDS at vaddr + offset".
static std::string placeInMemory(const Form &F) {
  if (F.Space == MemorySpace::ImageSpace)
    return "the texel at vaddr of the image that sbase describes";
  SmallVector<StringRef> Terms;
  for (Role Part : {Role::ScalarBase, Role::VectorAddress, Role::ScalarOffset})
    if (const OperandInfo *Info = F.operand(Part);
        Info &&
        !(Part == Role::ScalarBase && F.Space == MemorySpace::BufferSpace))
      Terms.push_back(operandName(*Info));
  if (F.Space == MemorySpace::LdsSpace && Terms.empty())
    Terms.push_back("M0");
  if (F.HasModifiers.has(Modifier::Offset))
    Terms.push_back("offset");
  if (F.is(Trait::AddsLaneOffset))
    Terms.push_back("4 * the lane's number");
  std::string Address = join(Terms, " + ");
  if (F.is(Trait::TwoAddresses))
    Address =
        formatv("each of {0} + {1} * offset0 and {0} + {1} * offset1", Address,
                F.InMemory.bits() / 8 * (F.is(Trait::Stride64) ? 64 : 1));
  return (F.Space == MemorySpace::LdsSpace ? "LDS"
          : F.Space == MemorySpace::BufferSpace
              ? "the buffer that sbase describes"
          : F.Space == MemorySpace::ScratchSpace ? "the lane's scratch"
          : F.Space == MemorySpace::FlatSpace ? "global memory, LDS or scratch"
                                              : "global memory") +
         (" at " + Address);
}

static std::string describeTransfer(const Form &F) {
  bool Loads = F.Access == MemoryAccess::Loads;
  const OperandInfo *Data = F.operand(Loads ? Role::Dst : Role::Data0);
  std::string What = F.is(Trait::Formatted) && Data
                         ? "elements in the buffer's format, as " +
                               typeName(Data->ValueType) + ","
                         : typeName(F.InMemory);
  std::string Half = !Data                          ? ""
                     : Data->Uses == Part::HighHalf ? "the high half of "
                     : Data->Uses == Part::LowHalf  ? "the low half of "
                                                    : "";
  if (!Loads)
    return formatv("Stores {0} from {1}data0{2} to {3}.", What, Half,
                   F.operand(Role::Data1) ? " and data1" : "",
                   placeInMemory(F));
  std::string Text = formatv("Loads {0} from {1} into {2}{3}", What,
                             placeInMemory(F), Half, Data ? "dst" : "LDS");
  if (!F.is(Trait::Formatted) && F.InMemory.bits() < (Half.empty() ? 32 : 16))
    Text += F.InMemory.Kind == ElementKind::Signed ? ", sign-extended"
                                                   : ", zero-extended";
  return Text + (F.is(Trait::CrossesLanes)
                     ? ". Each eight lanes then transpose their 8 x 8 elements."
                     : ".");
}

/// ", in f32", where the text does not give the types itself.
static std::string describeTypes(const Form &F, StringRef Text) {
  const OperandInfo *Result = F.operand(Role::Dst),
                    *Source = F.operand(Role::Src0);
  if (F.Access == MemoryAccess::Updates)
    return ", in " + typeName(F.InMemory);
  if (!Source || Text.contains("$s"))
    return {};
  // The count of a shift says nothing of what is shifted.
  if (F.is(Trait::ReversesSources) && F.operand(Role::Src1))
    Source = F.operand(Role::Src1);
  Type From = Source->ValueType;
  if (Result && Result->ValueType != From &&
      Result->ValueType.Kind != ElementKind::LaneMask)
    return ", from " + typeName(From) + " to " + typeName(Result->ValueType);
  if (From.Count > 1)
    return ", on each of " + typeName(From);
  return ", in " + typeName(From);
}

static std::string describeSideResults(const Form &F) {
  std::string Text;
  if (changesExec(F))
    Text += F.is(Trait::SavesExec) ? " dst gets the old EXEC."
                                   : " dst gets the same.";
  if (F.operand(Role::CarryOut))
    Text += F.Semantics == Operation::DivideScale
                ? " carry says where it was scaled."
                : " carry gets each lane's carry or borrow.";
  if (!F.ImpliedWrites.has(Implied::SCC) || !F.operand(Role::Dst))
    return Text;
  if (is_contained({Operation::Min, Operation::Max}, F.Semantics))
    return Text + " SCC says whether src0 was chosen.";
  if (!is_contained({Operation::Add, Operation::Subtract, Operation::AddCarry,
                     Operation::SubtractBorrow, Operation::ScaledAdd},
                    F.Semantics))
    return Text + " SCC says whether the result is not zero.";
  return Text + (F.operand(Role::Dst)->ValueType.Kind == ElementKind::Signed
                     ? " SCC says whether it overflowed."
                     : " SCC gets the carry or borrow.");
}

std::string meaning(const Form &F) {
  if (F.Semantics == Operation::Move && F.Access != MemoryAccess::NoAccess)
    return describeTransfer(F);
  StringRef Text = MeaningTable[MeaningOfRecord[F.Record]].Text;
  if (Text.ends_with("."))
    return expand(F, Text);
  std::string Formula = destinationName(F) + " = " + expand(F, Text) +
                        describeTypes(F, Text) + ".";
  if (F.Access != MemoryAccess::Updates)
    return Formula + describeSideResults(F);
  return "Atomically, on " + placeInMemory(F) + ": " + Formula +
         (F.operand(Role::Dst) ? " dst can get the old value." : "");
}

std::string searchWords(const Form &F) {
  std::string Words = MeaningTable[MeaningOfRecord[F.Record]].Words;
  if (F.Semantics == Operation::Move && F.Access != MemoryAccess::NoAccess)
    Words = F.Access == MemoryAccess::Loads ? "read" : "write";
  else
    Words += " " + convertToSnakeFromCamelCase(nameOf(F.Semantics));
  Words += F.Space == MemorySpace::LdsSpace ? " shared local" : "";
  Words += F.is(Trait::Transcendental) ? " transcendental" : "";
  Words += F.isVectorAlu() ? " vector" : F.isScalarAlu() ? " scalar" : "";
  for (const OperandInfo &Info : F.operands()) {
    Type T = Info.ValueType;
    if (T.isFloat())
      Words += T.Width == 64   ? " float double"
               : T.Width == 16 ? " float half"
                               : " float";
    if (T.Count > 1 && F.isVectorAlu())
      Words += " packed";
  }
  return Words;
}

} // namespace dotasm::isa
