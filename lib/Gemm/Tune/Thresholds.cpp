// Where a complex type leaves its direct kernel.

#include "dotasm/Gemm/Tuner.h"

namespace dotasm::gemm {

std::span<const std::array<int64_t, 3>> thresholdSizes() {
  // A threshold speaks for every shape of a volume, so some of these are flat.
  static constexpr std::array<int64_t, 3> Sizes[] = {
      {16, 16, 16},    {24, 24, 24},    {32, 32, 32},    {48, 48, 48},
      {64, 64, 64},    {96, 96, 96},    {128, 128, 128}, {192, 192, 192},
      {1, 128, 128},   {1, 256, 256},   {1, 256, 2048},  {1, 2048, 256},
      {1, 4096, 1024}, {1, 4096, 4096}, {128, 128, 4},   {256, 256, 4},
      {256, 256, 32}};
  return Sizes;
}

Result<TuningTable> estimateThresholds(std::span<const Processor *const> Cpus,
                                       std::span<const Type> Types,
                                       const TuningTable &Rates) {
  std::vector<Survey> Surveys;
  for (const Processor *Cpu : Cpus) {
    CostModel Model = CostModel::withRates(*Cpu, Rates);
    Survey &Own = Surveys.emplace_back(Survey{{Cpu}});
    for (Type T : Types)
      for (Trans Ops : AllTrans)
        for (const auto &[M, N, K] : thresholdSizes()) {
          if (!isComplex(T) || !checkSupport(T, *Cpu).ok())
            continue;
          Own.Contests.push_back(Contest::of({T, M, N, K, Ops}, Own.Device));
          if (Status Bad = estimate(Model, Own.Contests.back()); !Bad.ok())
            return Bad;
        }
  }
  TuningTable Rows = deriveTuning(Surveys);
  std::erase_if(Rows, [](const TuningRow &Row) { return !Row.isThreshold(); });
  return Rows;
}

} // namespace dotasm::gemm
