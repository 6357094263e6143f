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
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * Reserved);

  // Two blocks that are never touched take the heap up to a huge page's start.
  // The first makes it grow, and the second must not write into that page
  // before the advice is given.
  mallopt(M_TOP_PAD, Reserved);
  size_t Rest = mallinfo2().keepcost;
  static char *volatile Skipped = static_cast<char *>(std::malloc(Rest));
  mallopt(M_TOP_PAD, UsualPad);
  if (!Skipped)
    return;
  char *Next = Skipped + Rest;
  size_t Gap = llvm::offsetToAlignedAddr(Next, llvm::Align(HugePage));
  madvise(Next + Gap, Reserved - HugePage, MADV_HUGEPAGE);
  Skipped = static_cast<char *>(std::malloc(Gap));
#endif
}

} // namespace dotasm::cli
