#include "Core/SelectAction.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

/// A modifier or source that only graphics and texture code has a use for.
static StringRef graphicsFeature(const Instruction &I) {
  if (I.modifier(Modifier::Gds))
    return "gds";
  if (I.modifier(Modifier::Tfe))
    return "tfe";
  for (const OperandInfo &Info : I.form().operands()) {
    RegRange Regs = I.operand(Info).Regs;
    if (Regs.First == reg::LdsDirect)
      return "src_lds_direct";
    if (Regs.First == reg::PopsExitingWaveId)
      return "src_pops_exiting_wave_id";
  }
  return "";
}

static ActionPtr plainAction(const Instruction &I, const RowKernels *Host) {
  const Form &F = I.form();
  if (F.Semantics == Operation::Unmodelled)
    return nullptr;
  if (F.Access != MemoryAccess::NoAccess)
    return F.Kind == Format::Ds     ? ldsAction(I)
           : F.Kind == Format::Smem ? scalarMemoryAction(I)
                                    : vectorMemoryAction(I);
  if (F.is(Trait::IndexesRegisters))
    return indexedAction(I);
  for (auto *Find : {controlAction, laneAction, ldsCounterAction})
    if (ActionPtr Found = Find(I))
      return Found;
  if (F.Semantics == Operation::MatrixAccumulate ||
      F.Semantics == Operation::SparseMatrixAccumulate)
    return matrixAction(I, Host);
  return aluAction(I, Host);
}

ActionPtr selectAction(const Instruction &I, const RowKernels *Host) {
  ActionPtr Found = plainAction(I, Host);
  if (!Found)
    return nullptr;
  if (StringRef Feature = graphicsFeature(I); !Feature.empty())
    return refuseFeature(I, Feature);
  return Found;
}

bool isEmulated(const Form &F) {
  Instruction Example;
  Example.Description = &F;
  Example.NumWords = F.NumWords;
  std::copy_n(F.Base, F.NumWords, Example.Words);
  return plainAction(Example, nullptr) != nullptr;
}

} // namespace dotasm::emu
