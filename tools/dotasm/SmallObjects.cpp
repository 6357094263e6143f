#include "SmallObjects.h"

#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <new>
#include <utility>

// A sanitizer has its own.
#if LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD
void dotasm::cli::reserveSmallObjects() {}
#else
static constexpr size_t RowBytes = 48 << 10, LargestInRow = 256,
                        UsualAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

static char *Row;
static constinit thread_local size_t LeftInRow;

void dotasm::cli::reserveSmallObjects() {
  Row = static_cast<char *>(std::malloc(RowBytes));
  LeftInRow = Row ? RowBytes : 0;
}

// The C++ library's other forms call these.

void *operator new(size_t Size) {
  if (Size && Size <= LargestInRow && Size <= LeftInRow)
    return Row + RowBytes -
           std::exchange(LeftInRow,
                         llvm::alignDown(LeftInRow - Size, UsualAlignment));
  if (void *Block = std::malloc(Size))
    return Block;
  throw std::bad_alloc();
}

void *operator new(size_t Size, std::align_val_t Alignment) {
  if (size_t(Alignment) <= UsualAlignment)
    return operator new(Size);
  if (void *Block; !posix_memalign(&Block, size_t(Alignment), Size))
    return Block;
  throw std::bad_alloc();
}

void operator delete(void *Block) noexcept {
  if (uintptr_t(Block) - uintptr_t(Row) >= RowBytes)
    std::free(Block);
}

void operator delete(void *Block, size_t) noexcept { operator delete(Block); }

void operator delete(void *Block, std::align_val_t) noexcept {
  operator delete(Block);
}

void operator delete(void *Block, size_t, std::align_val_t) noexcept {
  operator delete(Block);
}
#endif
