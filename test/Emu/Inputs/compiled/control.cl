// Loops and switches that diverge, calls, recursion, tables and private arrays.
#define ALSO_UNIFORM
#include "harness.h"

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};

typedef struct {
  ulong sum;
  uchar bytes[11];
} Digest;

NOINLINE uint gcd(uint x, uint y) { return y ? gcd(y, x % y) : x; }
NOINLINE uint tree(uint depth, uint seed) {
  return depth ? tree(depth - 1, seed * 3) * 5 ^ tree(depth / 2, seed + 1) : seed;
}
// Through a generic pointer, to private memory or to global.
NOINLINE Digest digest(const uint *words, uint count) {
  Digest result = {0};
  for (uint i = 0; i < count; ++i) {
    result.sum = result.sum * 31 + words[i];
    result.bytes[words[i] % 11] += i;
  }
  return result;
}

TEST {
  uint x = a.i, y = b.i, steps = 0;
  for (uint n = x & 1023; n > 1 && steps < 60; ++steps)
    n = n & 1 ? 3 * n + 1 : n / 2;
  PUT(steps);

  ulong state = c.i;
  for (ulong program = a.i; program; program >>= 4) {
    switch (program & 15) {
    case 0: state += 17; break;
    case 1: state *= primes[state & 15];
    case 2: state ^= state >> 7; break;
    case 3: if (state & 1) continue;
    case 7: state = ~state; break;
    case 9: for (uint i = 0; i < (state & 3); ++i) state += y; break;
    case 12: if (state % 5 == 0) goto done;
    default: state -= program;
    }
    state = state << 1 | state >> 63;
  }
done:
  PUT(state);
  // clang gives recursion no stack unless the kernel allocates some itself.
  volatile private uint *depth = __builtin_alloca(4 + 4 * (GROUP_ID & 1));
  *depth = x % 5;
  PUT(gcd(x, y)); PUT(tree(*depth, y));

  uint items[20];
  for (uint i = 0; i < 20; ++i) {
    uint at = i, item = (x + i) * (y | 1) >> 7;
    for (; at && items[at - 1] > item; --at)
      items[at] = items[at - 1];
    items[at] = item;
  }
  PUT(items[y % 20]);
  Digest d = digest(x & 1 ? (const uint *)items : (const uint *)in, y % 21);
  PUT(d.sum); PUT(d.bytes[x % 11]);

  // Small enough to stay in registers, which are then indexed.
  VECTOR(uint, 16) few;
#pragma unroll
  for (uint i = 0; i < 16; ++i)
    few[i] = x * (i + 1);
  few[y & 15] = 7;
  PUT(few[c.i & 15]);
}
