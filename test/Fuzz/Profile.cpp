// A byte that chooses the target, one for the launch, and the words of a kernel
// to profile. An input that starts with a brace is a baseline instead.

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Driver/Profile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace dotasm;

static void profile(uint8_t Target, uint8_t Shape, llvm::ArrayRef<uint8_t> Body,
                    const driver::Baseline *Old) {
  std::vector<uint8_t> File = fuzz::kernelWith(Target, Body), Buffer(4096);
  driver::Binary Code({llvm::toStringRef(File), "input"}, {});
  auto Loaded = expectedToOptional(driver::LoadedKernel::load(Code, ""));
  if (!Loaded)
    return;
  auto Bound = cantFail(driver::BoundArguments::bind(
      Loaded->kernel(), {driver::Argument::buffer(Buffer, "the buffer")}));
  emu::Launch Request = {.Grid = {1u << 2 * (Shape % 8), 1, 1},
                         .Block = {1 + 23u * (Shape / 8 % 4), 1, 1},
                         .Check = Shape < 128,
                         .MaxSteps = 200};
  auto New = expectedToOptional(
      driver::profile(*Loaded, Bound, Request, {.WantsTimeline = true}));
  fuzz::require(llvm::count(Buffer, 0) == ssize_t(Buffer.size()),
                "the buffers are left as they were");
  if (!New)
    return;

  formatText(*New, Old);
  formatHtml(*New, Old);
  std::string Json = formatJson(*New, Old), Timeline = formatTimeline(*New);
  std::string Why = toString(driver::Baseline::parse(Json, "it").takeError());
  fuzz::require(Why.empty(), "the JSON serves as a baseline", Json + Why);
  fuzz::require(!errorToBool(llvm::json::parse(Timeline).takeError()),
                "the timeline is JSON", Timeline);
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (Size < 2)
    return 0;
  if (Data[0] != '{')
    profile(Data[0], Data[1], {Data + 2, Size - 2}, nullptr);
  else if (auto Old = expectedToOptional(
               driver::Baseline::parse(llvm::toStringRef({Data, Size}), "old")))
    profile(0, 0, {}, &*Old);
  return 0;
}
