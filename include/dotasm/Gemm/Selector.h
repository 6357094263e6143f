// Chooses the path and the kernel for a problem on one device.

#ifndef DOTASM_GEMM_SELECTOR_H
#define DOTASM_GEMM_SELECTOR_H

#include "dotasm/Gemm/Device.h"
#include "dotasm/Gemm/Tuning.h"

namespace dotasm::gemm {

class Estimator;
class Product;

/// On the direct path a kernel takes A and B as they are. On the packed path
/// those that do not suit it are copied first.
enum class Path : uint8_t { Direct, Packed };
std::string_view name(Path P);

/// What one call decides for itself. The tables decide the rest.
struct Choice {
  std::optional<Path> Route = std::nullopt;
  const Kernel *Code = nullptr; ///< One that multiplies.
  std::optional<int64_t> Split = std::nullopt, Threshold = std::nullopt;
  /// Into how many slices to cut k, at most.
  std::optional<int64_t> Slices = std::nullopt;
};

/// Its rows belong to the Selector.
struct Selection {
  const Kernel *Code = nullptr; ///< The kernel that multiplies.
  int64_t Split = 0;            ///< 0 if n stays whole.
  /// The rows that decided, where any did.
  const TuningRow *KernelRow = nullptr, *ThresholdRow = nullptr;
  /// Given where it decided the path.
  std::optional<int64_t> Threshold = std::nullopt;
  int64_t Slices = 1; ///< Of k, which workgroups of their own multiply.
  /// Whether a better or a forced choice had to yield for want of workspace.
  bool LacksWorkspace = false;

  Path route() const {
    return Code->Kind == KernelKind::Direct || Code->Kind == KernelKind::Tiny
               ? Path::Direct
               : Path::Packed;
  }
};

/// Immutable, so threads may share it.
class Selector {
public:
  /// Any row of the overlay that applies comes before all built-in rows.
  explicit Selector(const DeviceInfo &Info, const TuningTable &Overlay = {});

  /// For tight, aligned operands and any workspace; Context::select knows the
  /// real ones. Allocates nothing unless it fails.
  Result<Selection> select(const Problem &P, const Choice &Forced = {}) const;
  /// Which rows won and why. Chosen is what select(P, Forced) gave.
  std::string explain(const Problem &P, const Choice &Forced,
                      const Selection &Chosen) const;

  /// The rows that decide on this device when a call forces nothing.
  TuningTable rowsInForce() const;

private:
  friend class Context;
  friend class CostModel;

  struct Candidate {
    unsigned Row;
    unsigned Rank; ///< Rows of one rank form a table; the lowest is used.
    float LogM, LogN, LogK, LogBatch;
  };
  /// For one type and transposition, by rank.
  struct Candidates {
    std::vector<Candidate> Sizes, Thresholds;
  };

  static size_t slotOf(Type T, Trans Ops);
  std::optional<unsigned> levelOf(const TuningRow &Row) const;
  unsigned rankOf(const TuningRow &Row, unsigned Layer) const;
  void add(const TuningTable &Table, unsigned Layer);
  Status check(const Problem &P, const Choice &Forced) const;
  Result<Selection> select(const Product &Call, const Choice &Forced,
                           uint64_t Room) const;
  const TuningRow *nearest(const Problem &P, bool OnlyTiled) const;
  const TuningRow *thresholdFor(const Problem &P) const;
  bool adopt(const Product &Call, const Kernel &Code, const Choice &Forced,
             uint64_t Room, Selection &Chosen) const;
  void race(const Product &Call, const Choice &Forced, uint64_t Room,
            Selection &Chosen) const;
  std::string describe(const TuningRow &Row) const;

  const Processor *Cpu;
  std::string DeviceName;
  TuningTable Rows;
  size_t Overlaid; ///< So many of the rows are the overlay's.
  std::vector<Candidates> Slots;
  std::shared_ptr<const Estimator> Costs;
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_SELECTOR_H
