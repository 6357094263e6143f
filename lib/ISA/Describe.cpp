// What an operand may be, in words, for errors and for `dotasm isa`.

#include "dotasm/ISA/Matcher.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::isa {

static std::string describeScalars(const OperandInfo &Info, unsigned Count) {
  if (Info.Coded == Coding::ImpliedVcc)
    return Count == 1 ? "vcc_lo" : "vcc";
  std::string Text = Count == 1 ? "an SGPR" : utostr(Count) + " SGPRs";
  if (Info.ValueType.Kind == ElementKind::LaneMask)
    Text += Count == 1 ? " or vcc_lo (wave32)" : " or vcc (wave64)";
  return Text;
}

std::string describeOperand(const OperandInfo &Info, bool Wave64) {
  if (Info.Written == Notation::BranchTarget)
    return "a label or a count of words";
  if (Info.Written == Notation::ExportTarget)
    return "a target such as mrt0 or pos0";
  if (Info.Coded == Coding::PlainNumber) {
    auto [Min, Max] = numberRange(Info);
    return "an integer from " + itostr(Min) + " to " + itostr(Max);
  }
  if (Info.Size == Sizing::ByDimension)
    return Info.Coded == Coding::VgprNumber
               ? "as many VGPRs as the address needs"
               : "a list of as many VGPRs as the address needs";
  if (Info.Size == Sizing::ByChannels)
    return "as many VGPRs as dmask, d16 and tfe ask for";
  if (Info.Size == Sizing::ByMatrixFormat)
    return "16, 12 or 8 VGPRs, for elements of 8, 6 or 4 bits";
  unsigned Count = Info.Registers[Wave64];
  SmallVector<std::string, 4> Kinds;
  if (Info.Accepts.has(Accept::AVgpr))
    Kinds.push_back(Info.Size == Sizing::ByScalarBase ||
                            Info.Size == Sizing::ByIndexing
                        ? "1 or 2 VGPRs"
                    : Count == 1 ? "a VGPR"
                                 : utostr(Count) + " VGPRs");
  if (Info.Accepts.has(Accept::AnSgpr))
    Kinds.push_back(describeScalars(Info, Count));
  else if (Info.Accepts.has(Accept::TheM0))
    Kinds.push_back("m0");
  if (Info.Accepts.has(Accept::ALiteral))
    Kinds.push_back("a constant");
  else if (Info.Accepts.has(Accept::AnInline))
    Kinds.push_back("an inline constant");
  if (Info.Written == Notation::RegisterOrOffset)
    Kinds.push_back("an offset");
  if (Info.Accepts.has(Accept::TheWordOff) && Info.Size != Sizing::ByScalarBase)
    Kinds.push_back("'off'");
  std::string Last = Kinds.pop_back_val();
  return Kinds.empty() ? Last : join(Kinds, ", ") + " or " + Last;
}

} // namespace dotasm::isa
