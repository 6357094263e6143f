// The four SGPRs that describe a buffer to the buffer instructions.

#ifndef DOTASM_LIB_EMU_BUFFERRESOURCE_H
#define DOTASM_LIB_EMU_BUFFERRESOURCE_H

#include "Semantics/Numbers.h"
#include "dotasm/ISA/Target.h"

#include <array>

namespace dotasm::emu {

struct BufferResource {
  enum RangeChecks : uint8_t { IndexAndOffset, IndexOnly, OnlyIfEmpty, Raw };

  /// Three bits for each component: 0 and 1 are themselves, and 4 to 7 are the
  /// first to the fourth in memory.
  static constexpr unsigned IdentitySelects = 07654;

  BufferResource(const uint32_t *Words, isa::Family Generation)
      : Base(Words[0] | uint64_t(Words[1] & 0xffff) << 32), Records(Words[2]),
        Stride(Words[1] >> 16 & 0x3fff), IndexStride(8 << (Words[3] >> 21 & 3)),
        Selects(Words[3] & 0xfff), AddsLane(Words[3] >> 23 & 1),
        Checks(RangeChecks(Words[3] >> 28 & 3)) {
    using enum isa::Feature;
    unsigned Swizzle =
        Words[1] >> (has(Generation, WideBufferSwizzle) ? 30 : 31);
    SwizzleBytes = Swizzle ? 2 << Swizzle : 0;
    Format =
        Words[3] >> 12 & lowBits(has(Generation, WideBufferFormat) ? 7 : 6);
    IsBuffer = !(Words[3] >> 30) || !has(Generation, BufferTypeMustBeZero);
    ChecksStartOnly = has(Generation, RangeChecksStartOnly);
    if (unsigned Scale = Words[3] >> 18 & 3;
        Scale && has(Generation, BufferStrideScale))
      Stride *= Scale == 3 ? 32 : 4 * Scale;
    if (has(Generation, WideBufferResource))
      readWideFields(Words);
  }

  /// Such a resource has no format, and is taken as a raw one.
  void readWideFields(const uint32_t *Words) {
    Base = Words[0] | uint64_t(Words[1] & lowBits(25)) << 32;
    Records = Words[1] >> 25 | uint64_t(Words[2]) << 7 |
              uint64_t(Words[3] & lowBits(6)) << 39;
    Stride = SwizzleBytes = 0;
    Format = 1;
    AddsLane = false;
    Checks = Raw;
  }

  /// The one that a wave gets on GFX10 to reach its scratch.
  static std::array<uint32_t, 4> forScratch(uint64_t Base, bool Wave64) {
    constexpr unsigned Uint32 = 20;
    return {uint32_t(Base), uint32_t(Base >> 32) | 1U << 31, UINT32_MAX,
            IdentitySelects | Uint32 << 12 | (2U + Wave64) << 21 | 1 << 23 |
                OnlyIfEmpty << 28};
  }

  /// Format 0 switches a resource off. With ADD_TID, only typed instructions
  /// heed that.
  bool isBound(bool IsTyped) const { return Format || (AddsLane && !IsTyped); }

  /// The scalar offset counts in a raw buffer only.
  bool isInRange(uint64_t Index, uint64_t Offset, uint32_t ScalarOffset,
                 unsigned Bytes) const {
    if (Checks == OnlyIfEmpty)
      return Records;
    if (Checks == IndexOnly)
      return Index < Records;
    if (Checks == IndexAndOffset && ChecksStartOnly)
      return Index < Records && (!Stride || Offset < Stride);
    if (Checks == IndexAndOffset || (SwizzleBytes && Stride))
      return Index < Records && Offset + Bytes <= Stride;
    return Offset + ScalarOffset + Bytes <= Records;
  }

  /// A swizzled buffer interleaves the elements of IndexStride records.
  uint64_t address(uint64_t Index, uint64_t Offset,
                   uint32_t ScalarOffset) const {
    uint64_t Start = Base + ScalarOffset;
    if (!SwizzleBytes)
      return Start + Index * Stride + Offset;
    uint64_t Within = Offset % SwizzleBytes;
    return Start +
           (Index / IndexStride * Stride + Offset - Within) * IndexStride +
           Index % IndexStride * SwizzleBytes + Within;
  }

  uint64_t Base, Records;
  uint32_t Stride, IndexStride, SwizzleBytes;
  uint16_t Selects;
  uint8_t Format;
  bool AddsLane, IsBuffer, ChecksStartOnly;
  RangeChecks Checks;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_BUFFERRESOURCE_H
