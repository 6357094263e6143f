#include "Semantics/Source.h"

using namespace dotasm::isa;

namespace dotasm::emu {

static uint64_t apertureValue(Reg R) {
  bool IsShared = R == reg::SharedBase || R == reg::SharedLimit;
  bool IsLimit = R == reg::SharedLimit || R == reg::PrivateLimit;
  return uint64_t(IsShared ? SharedAperture : PrivateAperture) << 32 |
         (IsLimit ? UINT32_MAX : 0);
}

Source Source::of(const Operand &From) {
  Source Result;
  Reg R = From.Regs.First;
  if (!From.isRegister()) {
    Result.Value = From.Value;
  } else if (isVgpr(R)) {
    Result = {Vector, From.Regs.Count > 1, uint16_t(rowOf(From.Regs))};
  } else if (R == reg::Vccz || R == reg::Execz) {
    Result = {MaskIsZero, false, R == reg::Vccz ? reg::VccLo : reg::ExecLo};
  } else if (R >= reg::SharedBase && R <= reg::PrivateLimit) {
    Result.Value = apertureValue(R);
  } else if (R == reg::FlatScratchBaseLo || R == reg::FlatScratchBaseHi) {
    Result.Value = FlatScratchBase >> 32 * (R - reg::FlatScratchBaseLo);
  } else if (R != reg::Null) {
    Result = scalar(R, From.Regs.Count > 1 && R != reg::Scc);
  }
  if (From.Half == Part::HighHalf)
    Result.selectField(16, 16);
  return Result;
}

} // namespace dotasm::emu
