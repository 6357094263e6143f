// A call on matrices in host memory, and the reference that judges its result.
// The tests, `dotasm-gemm run` and the tuner all verify with this.

#ifndef DOTASM_GEMM_TRIAL_H
#define DOTASM_GEMM_TRIAL_H

#include "dotasm/Gemm/Gemm.h"

#include <complex>

namespace dotasm::gemm {

struct HostMatrix {
  Storage Shape;
  /// Where the matrix starts in Bytes, and so how it is aligned on the device.
  size_t Offset = 0;
  std::vector<uint8_t> Bytes;
  /// The call is given an array of pointers into it, in place of the stride.
  bool ByPointers = false;
};

/// How far a seeded matrix is from tight and aligned, in elements, or in
/// blocks for a quantised B.
struct Placement {
  int64_t Offset = 0, ExtraLd = 0, ExtraStride = 0;
  bool Shared = false; ///< A stride of 0.
  bool ByPointers = false;
};

struct Trial {
  Problem Size;
  double Alpha = 1, Beta = 0;
  HostMatrix A, B, C;
  double AlphaImag = 0, BetaImag = 0;
  std::vector<uint8_t> Bias = {}; ///< If Size has one.

  /// With shapes but no bytes yet. Fails if they would not fit in memory.
  static Result<Trial> sized(const Problem &P, std::complex<double> Alpha,
                             std::complex<double> Beta,
                             const std::array<Placement, 3> &Places = {});
  /// Integers take their whole range, and floats are of either sign from 1/16
  /// to 1. Gaps, and C if Beta is 0, have all bits set, which is a NaN.
  static Result<Trial> seeded(const Problem &P, uint64_t Seed,
                              std::complex<double> Alpha = 1,
                              std::complex<double> Beta = 0,
                              const std::array<Placement, 3> &Places = {});

  /// Compares After, which stands for C.Bytes after the call, with a product
  /// on the host, and returns how many elements it compared: all, or an even
  /// sample where that would take more than MaxProducts. Gaps must be
  /// unchanged, and integers exact. docs/gemm.md has the bounds for floats.
  Result<int64_t> verify(std::span<const uint8_t> After,
                         int64_t MaxProducts = INT64_MAX) const;
};

/// A trial's matrices on a device. The trial must outlive it.
class StagedTrial {
public:
  static Result<StagedTrial> upload(const Context &Ctx, const Trial &Source);

  /// Restores C, makes the call, waits, and returns what verify() takes.
  Result<std::vector<uint8_t>> run(const Choice &Forced = {});
  /// Queues the call of the last run() again.
  Status repeat() const;
  /// What the last run() chose, if it succeeded.
  Selection chosen() const { return *Ctx.select(Source->Size, Args, Opts); }

private:
  StagedTrial(Context Ctx, const Trial &Source)
      : Ctx(std::move(Ctx)), Source(&Source) {}

  Context Ctx;
  const Trial *Source;
  Buffer A, B, C, Bias, Pointers, Workspace;
  Operands Args;
  Options Opts;
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_TRIAL_H
