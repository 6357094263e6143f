// The 64 bytes that tell the hardware how to start a kernel, and the
// `.amdhsa_*` directives that set them.

#ifndef DOTASM_CODEOBJECT_KERNELDESCRIPTOR_H
#define DOTASM_CODEOBJECT_KERNELDESCRIPTOR_H

#include "dotasm/ISA/Target.h"

#include <array>

namespace dotasm::codeobject {

/// A field for each directive, in the order that they are printed.
enum class Field : uint8_t {
  GroupSegmentFixedSize,
  PrivateSegmentFixedSize,
  KernargSize,
  UserSgprCount,
  UserSgprPrivateSegmentBuffer,
  UserSgprDispatchPtr,
  UserSgprQueuePtr,
  UserSgprKernargSegmentPtr,
  UserSgprDispatchId,
  UserSgprFlatScratchInit,
  UserSgprPrivateSegmentSize,
  WavefrontSize32,
  UsesDynamicStack,
  PrivateSegmentWavefrontOffset, ///< GFX10's name for the next one's bit.
  EnablePrivateSegment,
  WorkgroupIdX,
  WorkgroupIdY,
  WorkgroupIdZ,
  WorkgroupInfo,
  WorkItemId, ///< 0 for x, 1 for x and y, 2 for all three.
  NextFreeVgpr,
  NextFreeSgpr,
  ReserveVcc,
  ReserveFlatScratch,
  ReserveXnackMask,
  FloatRoundMode32,
  FloatRoundMode16And64,
  FloatDenormMode32,
  FloatDenormMode16And64,
  Dx10Clamp,
  IeeeMode,
  Fp16Overflow,
  WorkgroupProcessorMode,
  MemoryOrdered,
  ForwardProgress,
  SharedVgprCount,
  InstPrefSize,
  RoundRobinScheduling,
  ExceptionInvalidOp,
  ExceptionDenormSource,
  ExceptionDivZero,
  ExceptionOverflow,
  ExceptionUnderflow,
  ExceptionInexact,
  ExceptionIntDivZero,
  /// Older compilers stored the SGPR count, in blocks of 8, where GFX9 needs
  /// it. Later hardware ignores it, and llvm-mc has no such directive.
  LegacySgprBlocks,
  /// How many words of the arguments follow the other user SGPRs, and from
  /// which word on.
  KernargPreloadLength,
  KernargPreloadOffset,
  NamedBarrierCount, ///< In groups of four.
};
inline constexpr unsigned NumFields = unsigned(Field::NamedBarrierCount) + 1;

struct FieldInfo {
  Field Id;
  llvm::StringLiteral Directive; ///< ".amdhsa_kernarg_size"
  uint16_t FirstBit;             ///< Among the descriptor's 512.
  /// On each family; 0 where the directive is taken but leaves no trace.
  uint8_t Widths[isa::NumFamilies];
  uint8_t Families; ///< A bit for each isa::Family that has the directive.
  uint8_t Default;

  bool existsOn(isa::Family F) const { return Families >> unsigned(F) & 1; }
  unsigned width(isa::Family F) const { return Widths[unsigned(F)]; }
  /// The largest value that the directive takes.
  uint32_t maximum(isa::Family F) const;
  /// Whether a `.amdhsa_kernel` block must have the directive.
  bool isRequired() const {
    return Id == Field::NextFreeVgpr || Id == Field::NextFreeSgpr;
  }
};

llvm::ArrayRef<FieldInfo> descriptorFields();
const FieldInfo &fieldInfo(Field F);
const FieldInfo *findField(llvm::StringRef Directive);

class KernelDescriptor {
public:
  static constexpr unsigned Size = 64, Alignment = 64, CodeAlignment = 256;
  /// Where the 64-bit distance from the descriptor to the code is kept.
  static constexpr unsigned EntryOffsetPosition = 16;

  KernelDescriptor() = default;
  /// Bytes must hold Size bytes.
  KernelDescriptor(isa::Family Family, llvm::ArrayRef<uint8_t> Bytes);
  /// What an empty block gives, in the target's wave size and CU mode.
  static KernelDescriptor defaults(const isa::Target &Target);

  /// Values are those of the directives, and 0 for one that the family lacks.
  /// NextFreeVgpr is stored in blocks whose size depends on the wave size: set
  /// WavefrontSize32 first, and expect to get it back rounded up.
  uint32_t get(Field F) const;
  /// Value must not exceed the field's maximum().
  void set(Field F, uint32_t Value);

  bool isWave64() const { return !get(Field::WavefrontSize32); }
  /// The SGPRs that the enabled `.amdhsa_user_sgpr_*` values take. This is the
  /// default of UserSgprCount and its lowest legal value.
  unsigned enabledUserSgprs() const;
  int64_t entryOffset() const;
  void setEntryOffset(int64_t Offset);
  /// Whether directives can say all of it: no reserved bit is set and every
  /// value is legal.
  bool isExpressible() const;

  isa::Family family() const { return Family; }
  llvm::ArrayRef<uint8_t> bytes() const { return Bytes; }
  bool operator==(const KernelDescriptor &) const = default;

private:
  isa::Family Family = isa::Family::GFX10;
  std::array<uint8_t, Size> Bytes = {};
};

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_KERNELDESCRIPTOR_H
