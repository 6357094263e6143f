#include "Heap.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Alignment.h"

#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dotasm::cli {

void prepareHeap([[maybe_unused]] llvm::ArrayRef<char *> Arguments) {
#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
  constexpr size_t HugePage = 2 << 20, Reserved = 128 << 20,
                   LargestBlock = 16 << 20, UsualPad = 128 << 10,
                   LongFile = 48 << 10, PlainStart = 384 << 10,
                   AlwaysUsed = 168 << 10;
  // What is reserved would count against such a limit.
  for (auto Resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit Limit;
        getrlimit(Resource, &Limit) || Limit.rlim_cur != RLIM_INFINITY)
      return;
  size_t Rest = mallinfo2().keepcost;
  // Another allocator has taken glibc's place, as under a sanitizer.
  if (!Rest)
    return;
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * Reserved);

  bool HasLongFile = llvm::any_of(Arguments, [](const char *Word) {
    struct stat Status;
    return *Word != '-' && !stat(Word, &Status) &&
           size_t(Status.st_size) >= LongFile;
  });
  size_t Plain = HasLongFile ? 0 : PlainStart;

  // Two blocks that are never touched take the heap up to where it is to start.
  // The first makes it grow, and the second must not write there before the
  // advice is given.
  mallopt(M_TOP_PAD, Reserved);
  static void *volatile Skipped[2];
  Skipped[0] = std::malloc(Rest);
  mallopt(M_TOP_PAD, UsualPad);
  if (!Skipped[0])
    return;
  char *Next = static_cast<char *>(Skipped[0]) + Rest;
  size_t Gap = llvm::offsetToAlignedAddr(Next + Plain, llvm::Align(HugePage));
  madvise(Next + Gap + Plain, Reserved - 2 * HugePage, MADV_HUGEPAGE);
  if (Plain)
    madvise(Next + Gap, AlwaysUsed, MADV_POPULATE_WRITE);
  Skipped[1] = std::malloc(Gap);
#endif
}

} // namespace dotasm::cli
