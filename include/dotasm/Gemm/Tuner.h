// Makes tuning tables: runs contests between kernels, then derives rows.

#ifndef DOTASM_GEMM_TUNER_H
#define DOTASM_GEMM_TUNER_H

#include "dotasm/Gemm/CostModel.h"
#include "dotasm/Gemm/Gemm.h"

namespace dotasm::gemm {

struct Entrant {
  const Kernel *Code = nullptr;
  int64_t Split = 0;
  double Cost = 0; ///< In any unit that is the same throughout a contest.
  int64_t Slices = 1;
};

/// The candidates for one row-major problem.
struct Contest {
  Problem Size;
  std::vector<Entrant> Entrants;

  /// With every kernel of the type that suits the shape, and splits if the
  /// problem is very wide. Timing it drops those that the device lacks.
  static Contest of(const Problem &Size);
  /// With only the device's, and also with k cut where that may pay there.
  static Contest of(const Problem &Size, const DeviceInfo &Info);
};

/// Fills in the costs with wall times in seconds. Fails if any entrant's result
/// is wrong.
Status measure(const Context &Ctx, Contest &Race);
/// Fills in the costs with modelled cycles.
Status estimate(CostModel &Model, Contest &Race);

/// The contests of one device.
struct Survey {
  DeviceInfo Device;
  Evidence Source = Evidence::Modelled;
  std::vector<Contest> Contests;
};

/// The m, n and k that `dotasm-gemm tune` times unless it is given others.
std::span<const std::array<int64_t, 3>> standardSizes();
/// Those that it adds for a complex type, to find its threshold.
std::span<const std::array<int64_t, 3>> thresholdSizes();

/// Rows for each device; for each family of which there are several devices;
/// and for "default" if there are several families. A group's row is the choice
/// with the least sum, over its devices, of cost / that device's lowest cost.
/// Modelled rows are left out where their family's are within 5% of them.
/// A real type has a threshold only if direct and tiled kernels alone took
/// part, since it would keep all others from the small sizes.
TuningTable deriveTuning(std::span<const Survey> Surveys);

/// The thresholds of the complex ones among Types, as deriveTuning() gives them
/// for those processors, by the estimates that follow from Rates.
Result<TuningTable> estimateThresholds(std::span<const Processor *const> Cpus,
                                       std::span<const Type> Types,
                                       const TuningTable &Rates);

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_TUNER_H
