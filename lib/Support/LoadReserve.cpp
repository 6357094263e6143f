// LLVM's static constructors allocate, and abort if they cannot, while no
// constructor has a way to make dlopen fail. So a library brings address space
// of its own, without which dlopen does fail, and gives it up for them if the
// heap is exhausted. Only callers of wasLoadedWhole() link this file.

#include "dotasm/Support/Failures.h"

#include "llvm/Support/MathExtras.h"

#include <cstdlib>

#include <sys/mman.h>

namespace dotasm {

static constexpr size_t ReserveBytes = 1 << 20, LargestPage = 64 << 10;
static char Reserve[ReserveBytes + LargestPage];
static bool WasStarved = false;

[[gnu::constructor(101)]] static void feedOtherConstructors() {
  // This is more than they need, and more than the C++ library has just asked
  // for to throw from when the heap is full.
  constexpr size_t Enough = 96 << 10;
  void *volatile Room = std::malloc(Enough);
  WasStarved = !Room;
  std::free(Room);
  auto Start = reinterpret_cast<uintptr_t>(Reserve);
  if (WasStarved)
    munmap(Reserve + (llvm::alignTo(Start, LargestPage) - Start), ReserveBytes);
}

bool wasLoadedWhole() { return !WasStarved; }

} // namespace dotasm
