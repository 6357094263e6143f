// bench-plain-gemm A B C N K: the loop that the emulator is measured beside.
// A and B have rows of K bytes, and C = A * transpose(B) has N columns.

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

static std::vector<uint8_t> readAll(const char *Path) {
  std::vector<uint8_t> Bytes(std::filesystem::file_size(Path));
  std::ifstream(Path, std::ios::binary)
      .read(reinterpret_cast<char *>(Bytes.data()), Bytes.size());
  return Bytes;
}

int main(int Argc, char **Argv) {
  if (Argc != 6)
    return 2;
  std::vector<uint8_t> A = readAll(Argv[1]), B = readAll(Argv[2]);
  size_t N = std::strtoul(Argv[4], nullptr, 10),
         K = std::strtoul(Argv[5], nullptr, 10), M = A.size() / K;
  std::vector<uint32_t> C(M * N);
  for (size_t Row = 0; Row < M; ++Row)
    for (size_t Column = 0; Column < N; ++Column) {
      uint32_t Sum = 0;
      for (size_t I = 0; I < K; ++I)
        Sum += A[Row * K + I] * B[Column * K + I];
      C[Row * N + Column] = Sum;
    }
  std::ofstream Out(Argv[3], std::ios::binary);
  return !Out.write(reinterpret_cast<char *>(C.data()), 4 * C.size());
}
