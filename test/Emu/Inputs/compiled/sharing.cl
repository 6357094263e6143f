// LDS, barriers, atomics and operations across lanes.
#include "harness.h"

typedef VECTOR(ulong, 2) ulong2;
typedef VECTOR(uint, 4) uint4;

#define ATOMIC(F, ...) __scoped_atomic_##F(__VA_ARGS__, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define LANE (LOCAL_ID % WAVE)

// What lane `from` of this wave has.
INLINE uint exchange(local ulong *shared, uint x, uint from) {
  sync();
  shared[LOCAL_ID] = x;
  sync();
  return shared[LOCAL_ID - LANE + from];
}
INLINE ulong vote(local ulong *shared, bool yes) {
  ulong mask = 0;
  for (uint lane = 0; lane < WAVE; ++lane)
    mask |= (ulong)exchange(shared, yes, lane) << lane;
  return mask;
}
#define PUT_MOVED(GPU, FROM) PUT(ON_GPU((uint)(GPU), exchange(shared, x, FROM)))

// The order of these does not show in what they leave.
#define UPDATE(SPACE, CELLS) do {                                                     \
    SPACE ulong *wide = CELLS + 12 * (x & 1);                                         \
    SPACE uint *word = (SPACE uint *)(wide + 4);                                      \
    ATOMIC(fetch_add, wide, a.i); ATOMIC(fetch_max, (SPACE long *)wide + 1, (long)a.i); \
    ATOMIC(fetch_xor, wide + 2, a.i); ATOMIC(fetch_add, (SPACE double *)wide + 3, (double)(x & 255)); \
    ATOMIC(fetch_sub, word, x); ATOMIC(fetch_min, (SPACE int *)word + 1, (int)x);     \
    ATOMIC(fetch_max, word + 2, x >> 1); ATOMIC(fetch_or, word + 3, 1u << x % 29);    \
    ATOMIC(fetch_add, (SPACE float *)word + 4, (float)(x & 255));                     \
    ATOMIC(fetch_max, (SPACE float *)word + 5, (float)(x >> 8));                      \
    ATOMIC(fetch_add, (SPACE uchar *)(word + 6) + (y & 3), (uchar)x);                 \
    ATOMIC(fetch_add, (SPACE uint *)(CELLS + 11), x);                                 \
    uint ticket = ATOMIC(fetch_add, (SPACE uint *)(CELLS + 11) + 1, 1);               \
    ATOMIC(fetch_add, (SPACE uint *)(CELLS + 23), ticket * ticket);                   \
    uint seen = ATOMIC(load_n, word + 7);                                             \
    while (!ATOMIC(compare_exchange_n, word + 7, &seen, (seen + 1) * (x | 1) - 1, false, __ATOMIC_RELAXED)) \
      ;                                                                               \
  } while (0)

NOINLINE void updateAnywhere(ulong *cells, Value a, uint x, uint y) { UPDATE(generic, cells); }

TEST {
  uint t = LOCAL_ID, x = a.i, y = b.i;
  local float *partial = (local float *)shared;
  partial[t] = (float)(x >> 8) * 0.37f;
  for (uint stride = 128; stride; stride /= 2) {
    sync();
    if (t < stride && t + stride < BLOCK)
      partial[t] += partial[t + stride];
  }
  sync();
  PUT_FLOAT(partial[0]);

  sync();
  ((local ulong2 *)shared)[t] = (ulong2)(a.i, b.i);
  ((local char *)(shared + 2 * BLOCK))[t] = x >> 16;
  ((local short *)(shared + 3 * BLOCK))[t] = x;
  sync();
  uint other = y % BLOCK;
  uint4 four = ((local uint4 *)shared)[other];
  PUT(four.x + four.y * 3 ^ four.z - four.w); PUT(shared[other] + shared[other + 64]);
  PUT(((local char *)(shared + 2 * BLOCK))[other]); PUT(((local ushort *)(shared + 3 * BLOCK))[other]);
  PUT(((local uint *)shared)[t] - ((local uint *)shared)[t + 7]);

  PUT_MOVED(__builtin_amdgcn_readfirstlane(x), 0);
  PUT_MOVED(__builtin_amdgcn_readlane(x, GROUP_ID * 9), GROUP_ID * 9);
  PUT_MOVED(__builtin_amdgcn_ds_bpermute(4 * (LANE & 32 | y & 31), x), LANE & 32 | y & 31);
  PUT_MOVED(__builtin_amdgcn_ds_permute(4 * (LANE & 32 | LANE + 3 & 31), x), LANE & 32 | LANE - 3 & 31);
  PUT_MOVED(__builtin_amdgcn_ds_swizzle(x, 0x1f | 5 << 10), LANE ^ 5);
  PUT_MOVED(__builtin_amdgcn_mov_dpp(x, 0x1b, 15, 15, false), LANE ^ 3);
  PUT_MOVED(__builtin_amdgcn_mov_dpp(x, 0x123, 15, 15, false), LANE & ~15 | LANE - 3 & 15);
  PUT_MOVED(__builtin_amdgcn_update_dpp(x, x, 0x112, 15, 15, false), LANE % 16 < 2 ? LANE : LANE - 2);
  PUT_MOVED(__builtin_amdgcn_mov_dpp8(x, 001234567), LANE ^ 7);
  PUT_MOVED(__builtin_amdgcn_permlanex16(0, x, 0x76543210, 0xfedcba98, false, false), LANE ^ 16);
  PUT(ON_GPU(__builtin_amdgcn_ballot_w64(x > y), vote(shared, x > y)));
  PUT(ON_GPU(__builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)), LANE));

  // The first item's last 48 slots are the cells of the workgroup.
  global ulong *cells = out - t * SLOTS + 48;
  sync();
  shared[t] = 0;
  sync();
  UPDATE(local, shared);
  UPDATE(global, cells);
  updateAnywhere(y & 1 ? (ulong *)(cells + 24) : (ulong *)(shared + 24), a, x, y);
  sync();
  PUT(shared[t % 48]);
  PUT(ATOMIC(exchange_n, shared + BLOCK + t, a.i));
}
