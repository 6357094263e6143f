#include "dotasm/Gemm/CostModel.h"

#include "Runtime/Plan.h"
#include "Select/Estimator.h"

namespace dotasm::gemm {

CostModel::CostModel(const Processor &Cpu, const Profiler &)
    : Cpu(&Cpu), Chooser({&Cpu}) {}

CostModel CostModel::withRates(const Processor &Cpu,
                               const TuningTable &Overlay) {
  CostModel Model(Cpu);
  Model.Chooser = Selector({&Cpu}, Overlay);
  return Model;
}

Result<double> CostModel::cycles(const Problem &P, const Kernel &Code,
                                 int64_t Split, int64_t Slices) {
  Result<Selection> Chosen =
      Chooser.select(P, {.Code = &Code, .Split = Split, .Slices = Slices});
  if (!Chosen.ok())
    return Chosen.status();
  Product Call(P);
  if (Result<Plan> Launches = Plan::make(Call, *Chosen, 0); !Launches.ok())
    return Launches.status();
  return double(Chooser.Costs->cycles(Call, Call.recipe(*Chosen->Code),
                                      Chosen->Slices, Chosen->Split));
}

} // namespace dotasm::gemm
