#include "Packer.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace dotasm::gemm::embedded {

/// A shorter match would not pay for the two pieces that it can make.
static constexpr uint32_t LeastMatch = 2 * sizeof(Piece) + 4;
/// The inside of a longer one can be found where it came from.
static constexpr uint32_t LongestRemembered = 256;

uint64_t Packer::keyAt(uint32_t At) const {
  // DenseMap keeps the two largest keys for itself.
  return xxh3_64bits(StringRef(Stream).substr(At, LeastMatch)) >> 1;
}

void Packer::remember(uint32_t At) {
  Seen.try_emplace(keyAt(At), std::array{At, At}).first->second[1] = At;
}

Packer::Match Packer::longestMatch(uint32_t At) const {
  Match Best;
  auto Try = [&](uint32_t From) {
    // A match ends before the piece starts, so that reading it ends too.
    StringRef Earlier = StringRef(Stream).slice(From, At);
    StringRef Wanted = StringRef(Stream).substr(At);
    uint32_t Bytes =
        std::ranges::mismatch(Earlier, Wanted).in1 - Earlier.begin();
    if (Bytes > Best.Bytes)
      Best = {From, Bytes};
  };
  if (auto Found = Seen.find(keyAt(At)); Found != Seen.end())
    for (uint32_t From : Found->second)
      Try(From);
  Try(At - LastDistance);
  // These reach the kernel's other processors, and this one's kernels before.
  constexpr size_t Neighbours = 64;
  for (uint32_t Start : ArrayRef(Starts).take_back(Neighbours))
    Try(At - Starts.back() + Start);
  return Best;
}

uint32_t Packer::add(StringRef Object) {
  uint32_t At = Starts.emplace_back(Stream.size());
  Stream += Object;
  Made.pop_back();
  while (At < Stream.size()) {
    Match Found = longestMatch(At);
    if (Found.Bytes >= LeastMatch) {
      Made.push_back({At, Found.From, false});
      LastDistance = At - Found.From;
    } else {
      if (Made.empty() || !Made.back().IsNew)
        Made.push_back({At, uint32_t(New.size()), true});
      New += Stream[At];
      Found.Bytes = 1;
    }
    for (uint32_t I = 0; I < std::min(Found.Bytes, LongestRemembered); ++I)
      remember(At + I);
    At += Found.Bytes;
  }
  Made.push_back({At, 0, true});
  return Starts.back();
}

bool Packer::isFaithful() const {
  std::vector<uint8_t> Read(Stream.size());
  readStream(Made, New.data(), 0, Read);
  return toStringRef(Read) == Stream;
}

} // namespace dotasm::gemm::embedded
