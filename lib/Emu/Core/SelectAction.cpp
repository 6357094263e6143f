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

/// gfx1250's `clamp` chooses another format for some 8-bit floats.
static bool usesScaleFormat(const Instruction &I) {
  return I.modifier(Modifier::Clamp) &&
         any_of(I.form().operands(), [](const OperandInfo &Info) {
           return Info.ValueType.Kind == ElementKind::Fp8 ||
                  Info.ValueType.Kind == ElementKind::Bf8;
         });
}

static ActionPtr plainAction(const Instruction &I, const RowKernels *Host) {
  const Form &F = I.form();
  if (F.Semantics == Operation::Unmodelled ||
      F.Space == MemorySpace::ImageSpace ||
      F.Semantics == Operation::CopyAsync ||
      F.Semantics == Operation::CopyTensor ||
      F.Semantics == Operation::MixedMatrixAccumulate ||
      F.Runs == Unit::Graphics)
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
  if (usesScaleFormat(I))
    return refuseFeature(I, "clamp");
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
