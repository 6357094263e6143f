#include "ProgressLine.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace dotasm::cli {

static constexpr StringLiteral EraseLine = "\r\33[K";

ProgressLine::~ProgressLine() {
  if (Shown != Start)
    errs() << EraseLine;
}

void ProgressLine::update(uint64_t Done, uint64_t Total) {
  using namespace std::chrono_literals;
  Clock::time_point Now = Clock::now();
  if (Now - Shown < 500ms)
    return;
  Shown = Now;
  errs() << (EraseLine + Twine(Done) + " of " + Twine(Total) + " workgroups (" +
             Twine(Done * 100 / Total) + "%), " + Twine((Now - Start) / 1s) +
             " s")
                .str();
}

} // namespace dotasm::cli
