#include "Heap.h"

#include "llvm/Support/Alignment.h"

#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace dotasm::cli {

void prepareHeap() {
#ifdef __GLIBC__
  constexpr size_t HugePage = 2 << 20, Reserved = 128 << 20,
                   LargestBlock = 16 << 20, UsualPad = 128 << 10;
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

  // Two blocks that are never touched take the heap up to a huge page's start.
  // The first makes it grow, and the second must not write into that page
  // before the advice is given.
  mallopt(M_TOP_PAD, Reserved);
  static void *volatile Skipped[2];
  Skipped[0] = std::malloc(Rest);
  mallopt(M_TOP_PAD, UsualPad);
  if (!Skipped[0])
    return;
  char *Next = static_cast<char *>(Skipped[0]) + Rest;
  size_t Gap = llvm::offsetToAlignedAddr(Next, llvm::Align(HugePage));
  madvise(Next + Gap, Reserved - HugePage, MADV_HUGEPAGE);
  Skipped[1] = std::malloc(Gap);
#endif
}

} // namespace dotasm::cli
