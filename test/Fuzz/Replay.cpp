// Stands in for libFuzzer's main: gives each file named to the target.

#include "Fuzz.h"

#include "dotasm/IO/Files.h"

#include <vector>

using namespace dotasm;

int main(int Argc, char **Argv) {
  fuzz::require(Argc > 1, "there are files to replay");
  for (const char *Path : std::span(Argv + 1, Argc - 1)) {
    std::fprintf(stderr, "Running: %s\n", Path);
    std::string Text;
    io::Failure Failed = io::readFile(Path, Text, 1 << 24);
    fuzz::require(!Failed, "the file can be read", Failed.value_or(""));
    std::vector<uint8_t> Bytes(Text.begin(), Text.end());
    LLVMFuzzerTestOneInput(Bytes.data(), Bytes.size());
  }
}
