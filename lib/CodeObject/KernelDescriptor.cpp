#include "dotasm/CodeObject/KernelDescriptor.h"

#include "dotasm/ISA/Register.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace dotasm::codeobject {

// The first bit of each of the descriptor's registers.
static constexpr unsigned Rsrc3 = 44 * 8, Rsrc1 = 48 * 8, Rsrc2 = 52 * 8,
                          Properties = 56 * 8;
static constexpr uint8_t Gfx10 = 1, Gfx11 = 2, Gfx12 = 4, Gfx1250 = 8, All = 15,
                         SinceGfx12 = Gfx12 | Gfx1250;

static constexpr FieldInfo row(Field Id, StringLiteral Directive,
                               uint16_t FirstBit, uint8_t Width,
                               uint8_t Families = All, uint8_t Default = 0) {
  return {Id,       Directive, FirstBit, {Width, Width, Width, Width},
          Families, Default};
}

using enum Field;
// clang-format off
static constexpr FieldInfo Fields[] = {
  //  field                          directive                                               first bit     width  families, default
  row(GroupSegmentFixedSize,         ".amdhsa_group_segment_fixed_size",                     0,               32),
  row(PrivateSegmentFixedSize,       ".amdhsa_private_segment_fixed_size",                   32,              32),
  row(KernargSize,                   ".amdhsa_kernarg_size",                                 64,              32),
     {UserSgprCount,                 ".amdhsa_user_sgpr_count",                              Rsrc2 + 1, {5, 5, 5, 6}, All, 0},
  row(UserSgprPrivateSegmentBuffer,  ".amdhsa_user_sgpr_private_segment_buffer",             Properties + 0,  1, Gfx10),
  row(UserSgprDispatchPtr,           ".amdhsa_user_sgpr_dispatch_ptr",                       Properties + 1,  1),
  row(UserSgprQueuePtr,              ".amdhsa_user_sgpr_queue_ptr",                          Properties + 2,  1),
  row(UserSgprKernargSegmentPtr,     ".amdhsa_user_sgpr_kernarg_segment_ptr",                Properties + 3,  1),
  row(UserSgprDispatchId,            ".amdhsa_user_sgpr_dispatch_id",                        Properties + 4,  1),
  row(UserSgprFlatScratchInit,       ".amdhsa_user_sgpr_flat_scratch_init",                  Properties + 5,  1, Gfx10),
  row(UserSgprPrivateSegmentSize,    ".amdhsa_user_sgpr_private_segment_size",               Properties + 6,  1),
  row(WavefrontSize32,               ".amdhsa_wavefront_size32",                             Properties + 10, 1, All, 1),
  row(UsesDynamicStack,              ".amdhsa_uses_dynamic_stack",                           Properties + 11, 1),
  row(PrivateSegmentWavefrontOffset, ".amdhsa_system_sgpr_private_segment_wavefront_offset", Rsrc2 + 0,       1, Gfx10),
  row(EnablePrivateSegment,          ".amdhsa_enable_private_segment",                       Rsrc2 + 0,       1, Gfx11 | SinceGfx12),
  row(WorkgroupIdX,                  ".amdhsa_system_sgpr_workgroup_id_x",                   Rsrc2 + 7,       1, All, 1),
  row(WorkgroupIdY,                  ".amdhsa_system_sgpr_workgroup_id_y",                   Rsrc2 + 8,       1),
  row(WorkgroupIdZ,                  ".amdhsa_system_sgpr_workgroup_id_z",                   Rsrc2 + 9,       1),
  row(WorkgroupInfo,                 ".amdhsa_system_sgpr_workgroup_info",                   Rsrc2 + 10,      1),
  row(WorkItemId,                    ".amdhsa_system_vgpr_workitem_id",                      Rsrc2 + 11,      2),
  row(NextFreeVgpr,                  ".amdhsa_next_free_vgpr",                               Rsrc1 + 0,       6),
  row(NextFreeSgpr,                  ".amdhsa_next_free_sgpr",                               0,               0),
  row(ReserveVcc,                    ".amdhsa_reserve_vcc",                                  0,               0, All, 1),
  row(ReserveFlatScratch,            ".amdhsa_reserve_flat_scratch",                         0,               0, Gfx10, 1),
  row(ReserveXnackMask,              ".amdhsa_reserve_xnack_mask",                           0,               0),
  row(FloatRoundMode32,              ".amdhsa_float_round_mode_32",                          Rsrc1 + 12,      2),
  row(FloatRoundMode16And64,         ".amdhsa_float_round_mode_16_64",                       Rsrc1 + 14,      2),
  row(FloatDenormMode32,             ".amdhsa_float_denorm_mode_32",                         Rsrc1 + 16,      2),
  row(FloatDenormMode16And64,        ".amdhsa_float_denorm_mode_16_64",                      Rsrc1 + 18,      2, All, 3),
  row(Dx10Clamp,                     ".amdhsa_dx10_clamp",                                   Rsrc1 + 21,      1, Gfx10 | Gfx11, 1),
  row(IeeeMode,                      ".amdhsa_ieee_mode",                                    Rsrc1 + 23,      1, Gfx10 | Gfx11, 1),
  row(Fp16Overflow,                  ".amdhsa_fp16_overflow",                                Rsrc1 + 26,      1),
  row(WorkgroupProcessorMode,        ".amdhsa_workgroup_processor_mode",                     Rsrc1 + 29,      1, All & ~Gfx1250, 1),
  row(MemoryOrdered,                 ".amdhsa_memory_ordered",                               Rsrc1 + 30,      1, All, 1),
  row(ForwardProgress,               ".amdhsa_forward_progress",                             Rsrc1 + 31,      1, All, 1),
  row(SharedVgprCount,               ".amdhsa_shared_vgpr_count",                            Rsrc3 + 0,       4, Gfx10 | Gfx11),
     {InstPrefSize,                  ".amdhsa_inst_pref_size",                               Rsrc3 + 4, {0, 6, 8, 8}, Gfx11 | SinceGfx12, 0},
  row(RoundRobinScheduling,          ".amdhsa_round_robin_scheduling",                       Rsrc1 + 21,      1, SinceGfx12),
  row(ExceptionInvalidOp,            ".amdhsa_exception_fp_ieee_invalid_op",                 Rsrc2 + 24,      1),
  row(ExceptionDenormSource,         ".amdhsa_exception_fp_denorm_src",                      Rsrc2 + 25,      1),
  row(ExceptionDivZero,              ".amdhsa_exception_fp_ieee_div_zero",                   Rsrc2 + 26,      1),
  row(ExceptionOverflow,             ".amdhsa_exception_fp_ieee_overflow",                   Rsrc2 + 27,      1),
  row(ExceptionUnderflow,            ".amdhsa_exception_fp_ieee_underflow",                  Rsrc2 + 28,      1),
  row(ExceptionInexact,              ".amdhsa_exception_fp_ieee_inexact",                    Rsrc2 + 29,      1),
  row(ExceptionIntDivZero,           ".amdhsa_exception_int_div_zero",                       Rsrc2 + 30,      1),
  row(LegacySgprBlocks,              ".amdhsa_legacy_sgpr_blocks",                           Rsrc1 + 6,       4),
  row(KernargPreloadLength,          ".amdhsa_user_sgpr_kernarg_preload_length",             Properties + 16, 7, Gfx1250),
  row(KernargPreloadOffset,          ".amdhsa_user_sgpr_kernarg_preload_offset",             Properties + 23, 9, Gfx1250),
  row(NamedBarrierCount,             ".amdhsa_named_barrier_count",                          Rsrc3 + 14,      3, Gfx1250),
};
// clang-format on

static constexpr bool isInFieldOrder() {
  for (unsigned I = 0; I < NumFields; ++I)
    if (Fields[I].Id != Field(I))
      return false;
  return std::size(Fields) == NumFields;
}
static_assert(isInFieldOrder());

ArrayRef<FieldInfo> descriptorFields() { return Fields; }

const FieldInfo &fieldInfo(Field F) { return Fields[unsigned(F)]; }

const FieldInfo *findField(StringRef Directive) {
  for (const FieldInfo &Info : Fields)
    if (Info.Directive == Directive)
      return &Info;
  return nullptr;
}

uint32_t FieldInfo::maximum(isa::Family F) const {
  if (Id == NextFreeVgpr)
    return isa::limitsOf(F).Vgprs;
  constexpr uint32_t MostUserSgprs = 32;
  if (Id == KernargPreloadLength)
    return MostUserSgprs;
  // Every wave gets all the SGPRs, so the count is not stored, and existing
  // kernels give values above 106.
  if (Id == NextFreeSgpr)
    return UINT32_MAX;
  return maskTrailingOnes<uint32_t>(std::max(width(F), 1U));
}

KernelDescriptor::KernelDescriptor(isa::Family Family, ArrayRef<uint8_t> From)
    : Family(Family) {
  copy(From.take_front(Size), Bytes.begin());
}

KernelDescriptor KernelDescriptor::defaults(const isa::Target &Target) {
  KernelDescriptor Result(Target.family(), {});
  for (const FieldInfo &Info : Fields)
    if (Info.Default)
      Result.set(Info.Id, Info.Default);
  Result.set(WavefrontSize32, !Target.Wave64);
  Result.set(WorkgroupProcessorMode, !Target.CuMode);
  return Result;
}

static unsigned vgprsPerBlock(isa::Family F, bool Wave64) {
  return (isa::has(F, isa::Feature::VgprBanks) ? 16 : 8) >> Wave64;
}

uint32_t KernelDescriptor::get(Field F) const {
  const FieldInfo &Info = fieldInfo(F);
  if (!Info.existsOn(Family))
    return 0;
  uint32_t Word = read32le(&Bytes[Info.FirstBit / 32 * 4]);
  uint32_t Value = Word >> Info.FirstBit % 32 &
                   maskTrailingOnes<uint32_t>(Info.width(Family));
  return F == NextFreeVgpr ? (Value + 1) * vgprsPerBlock(Family, isWave64())
                           : Value;
}

void KernelDescriptor::set(Field F, uint32_t Value) {
  const FieldInfo &Info = fieldInfo(F);
  if (!Info.existsOn(Family))
    return;
  if (F == NextFreeVgpr)
    Value = (std::max(Value, 1U) - 1) / vgprsPerBlock(Family, isWave64());
  uint8_t *Word = &Bytes[Info.FirstBit / 32 * 4];
  unsigned Shift = Info.FirstBit % 32;
  uint32_t Mask = maskTrailingOnes<uint32_t>(Info.width(Family)) << Shift;
  write32le(Word, (read32le(Word) & ~Mask) | (Value << Shift & Mask));
}

int64_t KernelDescriptor::entryOffset() const {
  return read64le(&Bytes[EntryOffsetPosition]);
}

void KernelDescriptor::setEntryOffset(int64_t Offset) {
  write64le(&Bytes[EntryOffsetPosition], Offset);
}

bool KernelDescriptor::isExpressible() const {
  KernelDescriptor Rebuilt(Family, {});
  Rebuilt.setEntryOffset(entryOffset());
  for (const FieldInfo &Info : Fields) {
    if (get(Info.Id) > Info.maximum(Family))
      return false;
    Rebuilt.set(Info.Id, get(Info.Id));
  }
  // Shared VGPRs exist in wave64 only, and come out of the wave's 256.
  if (unsigned Shared = get(SharedVgprCount))
    if (!isWave64() || Shared * 8 + get(NextFreeVgpr) > isa::reg::NumVgprs)
      return false;
  if (isWave64() && isa::has(Family, isa::Feature::OnlyWave32))
    return false;
  return Rebuilt == *this && get(UserSgprCount) >= enabledUserSgprs();
}

} // namespace dotasm::codeobject
