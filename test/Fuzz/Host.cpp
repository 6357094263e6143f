// Host libraries, programs, objects and archives, and the fat binaries in them.

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"
#include "dotasm/Driver/Check.h"
#include "dotasm/Driver/LoadedKernel.h"

#include "llvm/ADT/StringExtras.h"

using namespace dotasm;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  driver::Input In(llvm::toStringRef({Data, Size}), "input");
  if (In.isSource())
    return 0;
  driver::check(In, {.WantsReport = true});
  consumeError(disasm::disassemble(In.bytes()).takeError());

  std::vector<codeobject::Selection> Kernels;
  auto Collect = [&](const codeobject::BundlePlace &Place,
                     llvm::ArrayRef<codeobject::CodeObject> Objects) {
    for (const codeobject::CodeObject &Object : Objects)
      for (const codeobject::Kernel &K : Object.Kernels)
        Kernels.push_back({nullptr, std::string(K.Name), Place.Index});
    return llvm::Error::success();
  };
  if (errorToBool(codeobject::forEachBundle(In.bytes(), {}, Collect)))
    return 0;
  for (const codeobject::Selection &One :
       llvm::ArrayRef(Kernels).take_back(2)) {
    auto Listed = disasm::listKernels(
        In.bytes(), {.Kernel = One.Kernel, .Bundle = One.Bundle});
    std::string Why = toString(Listed.takeError());
    fuzz::require(Why.empty(), "a kernel that is there can be chosen", Why);
    consumeError(
        driver::LoadedKernel::load({In, {}}, One.Kernel, {}, One.Bundle)
            .takeError());
  }
  return 0;
}
