// What the build generates from the assembled kernels; see embed/Main.cpp.

#ifndef DOTASM_LIB_GEMM_EMBEDDED_H
#define DOTASM_LIB_GEMM_EMBEDDED_H

#include "dotasm/Gemm/Kernels.h"

#include <algorithm>

namespace dotasm::gemm::embedded {

/// The code objects, one after another, make a stream in which
/// KernelBuild::FirstBlock is an offset. Kernels and processors have most of
/// their code in common, so the stream is stored as pieces that repeat earlier
/// parts of it. Unlike a general compressor's, they let one object be read
/// without those before it, and the library needs nothing to unpack them.
struct Piece {
  uint32_t Start; ///< In the stream. It ends where the next one starts.
  uint32_t From
      : 31; ///< In Literals if it is new, and otherwise in the stream.
  uint32_t IsNew : 1;
};
/// The last only marks the end.
extern const std::span<const Piece> Pieces;
extern const char Literals[];

/// Fills Out with the stream from At on.
inline void readStream(std::span<const Piece> All, const char *New, size_t At,
                       std::span<uint8_t> Out) {
  auto Next = std::ranges::upper_bound(All, At, {}, &Piece::Start);
  for (; !Out.empty(); ++Next) {
    const Piece &Own = Next[-1];
    size_t From = Own.From + At - Own.Start;
    size_t Count = std::min(Out.size(), Next->Start - At);
    if (Own.IsNew)
      std::copy_n(New + From, Count, Out.data());
    else
      readStream(All, New, From, Out.first(Count));
    Out = Out.subspan(Count);
    At += Count;
  }
}

extern const std::span<const Processor> Processors;
/// By kernel, then by processor. Bytes is 0 where there is no build.
extern const KernelBuild Builds[];

} // namespace dotasm::gemm::embedded

#endif // DOTASM_LIB_GEMM_EMBEDDED_H
