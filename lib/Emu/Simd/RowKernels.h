// Formulas and moves on 32 lanes at once. The files in Kernels/ are compiled
// once for any host, and again for each set of its extensions that pays. So
// they share no inline function with the others: the linker might keep their
// copy.

#ifndef DOTASM_LIB_EMU_ROWKERNELS_H
#define DOTASM_LIB_EMU_ROWKERNELS_H

#include "dotasm/ISA/Enums.h"

#include <cstdint>

namespace dotasm::emu {

/// A row is 32 words. The upper halves of 64-bit values
/// are in the next row. Out may be one of In.
struct RowPlan {
  uint16_t In[3], Out; ///< In words from the first row.
  union {
    uint32_t Condition; ///< An isa::Predicate.
    uint32_t Addend;    ///< For AddConstant.
  };
};

struct RowOutcome {
  uint32_t Flags;
  /// Lanes that met a rare case, such as a NaN, and were not written.
  uint32_t Declined;
  const RowPlan *Last; ///< The plan that these two are of.
};

/// Runs the plans before End, of which there is at least one. It stops after
/// one that declines any of Lanes.
using RowKernel = RowOutcome (*)(const RowPlan *Plan, const RowPlan *End,
                                 uint32_t *Rows, uint32_t Lanes, uint32_t Flags,
                                 bool Flushes);

/// What turns a register into a source, in the order of the fields.
struct RowEdit {
  bool NarrowsSingle; ///< From f32 to f16.
  uint8_t Shift, Width;
  bool ExtendsSign;
  bool JoinsHalves; ///< The upper 16 bits come from HighShift on.
  uint8_t HighShift;
  uint8_t TypeWidth;
  bool TypeIsSigned;
  bool WidensHalf; ///< From f16 to f32.
  /// These apply before TypeWidth.
  uint32_t Cleared, Flipped;
};

struct RowRange {
  uint32_t Lowest, Highest;
};

/// Every word of a row gets Value, or the scalar register of that number.
struct RowFill {
  uint32_t Value;
  uint16_t Row;
  bool IsScalar;
};

/// Each lane loads some dwords from Offset past its word of the row From.
struct RowLoad {
  uint32_t To, From; ///< In words from the first row.
  uint32_t Offset;
};

/// Where a run of loads reads, and where it notes the places.
struct LoadSpace {
  const uint8_t *Base;
  uint32_t LastOffset;
  /// Each load leaves its row of offsets here, and then their RowRange.
  uint8_t *Notes;
  uint32_t BytesPerNote;
};

/// Each finder gives null for an operation that it does not have.
struct RowKernels {
  /// For sources that have been extended to 32 bits. A missing one is zero.
  RowKernel (*Integer)(isa::Operation Op, bool IsSigned, bool SetsFlag);
  /// To the second source. Compilers compute so many addresses this way that a
  /// row for each constant would tell.
  RowKernel (*AddConstant)();
  RowKernel (*WideInteger)(isa::Operation Op, bool IsSigned);
  RowKernel (*Single)(isa::Operation Op);
  RowKernel (*Double)(isa::Operation Op);
  /// For sources of f16: a sum in f32 that a second rounding does not spoil.
  RowKernel (*HalfFma)();
  RowKernel (*ToSingle)(bool IsSigned);
  RowKernel (*FromSingle)(bool IsSigned);
  RowKernel (*IntegerDot)(unsigned Width, bool SignedA, bool SignedB,
                          bool Clamps);
  /// One step of the DotAdder into f32, over one word of each source or two.
  RowKernel (*FloatDot)(bool IsBrain, bool OnesComplement, unsigned Words);

  /// To = From + Offset.
  RowRange (*Offset)(const uint32_t *From, uint32_t Offset, uint32_t *To);
  void (*Edit)(const uint32_t *From, const RowEdit &Edit, uint32_t *To);
  /// With Low in the first 16 words and High in the others.
  void (*Fill)(uint32_t Low, uint32_t High, uint32_t *To);
  void (*FillEach)(const RowFill *Fills, unsigned Count, uint32_t *Rows,
                   const uint32_t *Scalars);
  /// To = To & Kept | From << Shift, in Lanes.
  void (*Merge)(const uint32_t *From, unsigned Shift, uint32_t Kept,
                uint32_t Lanes, uint32_t *To);

  /// How far past its lowest offset a load may read, if it is told their range.
  static constexpr unsigned Window = 256;
  static constexpr RowRange UnknownRange = {0, UINT32_MAX};
  /// In every lane, one to four dwords from Base plus its offset into as many
  /// rows.
  void (*Load[4])(uint32_t *To, const uint8_t *Base, const uint32_t *Offsets,
                  RowRange Range);
  /// The same for each of Count plans. Returns how many are done: it stops at
  /// one that goes beyond the space.
  unsigned (*LoadEach[4])(const RowLoad *Plans, unsigned Count, uint32_t *Rows,
                          const LoadSpace &In);
};

// Only the first is there for every host.
namespace baseline {
extern const RowKernels Kernels;
} // namespace baseline
namespace avx2 {
extern const RowKernels Kernels;
} // namespace avx2
namespace avx512 {
extern const RowKernels Kernels;
} // namespace avx512

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_ROWKERNELS_H
