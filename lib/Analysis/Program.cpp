#include "Analysis/Program.h"

#include "Analysis/Inliner.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

Program::Program(const Layout &Around, const Entry &Root, Effort &Work)
    : Around(Around), IsKernel(Root.IsKernel),
      Steps(Root.Home, Root.Target, Work) {
  Steps.reserve(Root.LikelyBytes);
  Inliner Calls(Around, Steps, Noted);
  Own = Calls.exploreFunction(Root.Address - Root.Home.Address);
  OwnSteps = Steps.size();
  if (all_of(Own.blocks(),
             [](const Block &B) { return B.Leaves == Exit::Plain; }))
    return;
  Inlined = Calls.run(Own, IsKernel);
  Callees = Calls.callees();
}

Program::Program(const Program &Original, ArrayRef<Code::Insertion> Insertions)
    : Around(Original.Around), IsKernel(Original.IsKernel),
      Steps(Original.Steps.with(Insertions)),
      Own(Original.Own.with(Insertions)),
      Inlined(Original.Inlined.with(Insertions)),
      OwnSteps(Original.OwnSteps + count_if(Insertions,
                                            [&](const Code::Insertion &New) {
                                              return New.Index <
                                                     Original.OwnSteps;
                                            })),
      Callees(Original.Callees) {}

std::vector<bool> Program::blockStarts() const {
  std::vector<bool> Starts(Steps.size());
  for (const Block &B : graph().blocks())
    Starts[B.First] = true;
  return Starts;
}

} // namespace dotasm::analysis
