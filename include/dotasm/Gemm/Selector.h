// Chooses the path and the kernel for a problem on one device.

#ifndef DOTASM_GEMM_SELECTOR_H
#define DOTASM_GEMM_SELECTOR_H

#include "dotasm/Gemm/Device.h"
#include "dotasm/Gemm/Tuning.h"

namespace dotasm::gemm {

enum class Path : uint8_t { Direct, Packed };
std::string_view name(Path P);

/// What one call decides for itself. The tables decide the rest.
struct Choice {
  std::optional<Path> Route = std::nullopt;
  const Kernel *Code = nullptr; ///< A direct or tiled kernel.
  std::optional<int64_t> Split = std::nullopt, Threshold = std::nullopt;
};

/// Its rows belong to the Selector.
struct Selection {
  const Kernel *Code = nullptr; ///< The kernel that multiplies.
  int64_t Split = 0;            ///< 0 if n stays whole.
  /// The rows that decided, where any did.
  const TuningRow *KernelRow = nullptr, *ThresholdRow = nullptr;
  /// Given where it decided the path.
  std::optional<int64_t> Threshold = std::nullopt;

  Path route() const {
    return Code->Kind == KernelKind::Direct ? Path::Direct : Path::Packed;
  }
};

/// Immutable, so threads may share it.
class Selector {
public:
  /// Any row of the overlay that applies comes before all built-in rows.
  explicit Selector(const DeviceInfo &Info, const TuningTable &Overlay = {});

  /// Allocates nothing unless it fails.
  Result<Selection> select(const Problem &P, const Choice &Forced = {}) const;
  /// Which rows won and why. Chosen is what select(P, Forced) gave.
  std::string explain(const Problem &P, const Choice &Forced,
                      const Selection &Chosen) const;

  /// The rows that decide on this device when a call forces nothing.
  TuningTable rowsInForce() const;

private:
  struct Candidate {
    unsigned Row;
    unsigned Rank; ///< Rows of one rank form a table; the lowest is used.
    float LogM, LogN, LogK;
  };
  /// For one type and transposition, by rank.
  struct Candidates {
    std::vector<Candidate> Sizes, Thresholds;
  };

  static size_t slotOf(Type T, Trans Ops);
  std::optional<unsigned> levelOf(const TuningRow &Row) const;
  void add(const TuningTable &Table, unsigned Layer);
  Status check(const Problem &P, const Choice &Forced) const;
  const TuningRow *nearest(const Problem &P, bool OnlyTiled) const;
  std::string describe(const TuningRow &Row) const;

  const Processor *Cpu;
  std::string DeviceName;
  TuningTable Rows;
  std::vector<Candidates> Slots;
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_SELECTOR_H
