// What the fuzz targets share; docs/testing.md says how to run them.

#ifndef DOTASM_TEST_FUZZ_FUZZ_H
#define DOTASM_TEST_FUZZ_FUZZ_H

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

namespace dotasm::fuzz {

/// Makes a finding of a property that does not hold.
inline void require(bool Holds, const char *Property,
                    std::string_view Detail = {}) {
  if (Holds)
    return;
  std::fprintf(stderr, "violated: %s\n%.*s\n", Property, int(Detail.size()),
               Detail.empty() ? "" : Detail.data());
  std::abort();
}

/// Prints the program that an input stands for, if DOTASM_FUZZ_SHOW is set.
inline void show(std::string_view Source) {
  if (std::getenv("DOTASM_FUZZ_SHOW"))
    std::fwrite(Source.data(), 1, Source.size(), stderr);
}

} // namespace dotasm::fuzz

#endif // DOTASM_TEST_FUZZ_FUZZ_H
