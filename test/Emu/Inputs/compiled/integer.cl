// Division, products, shifts, bit operations and saturation in 32 and 64 bits.
#define ALSO_UNIFORM
#include "harness.h"

TEST {
  uint x = a.i, y = b.i, z = c.i;
  int sx = x, sy = y, sz = z;
  ulong p = a.i, q = b.i;
  long sp = p, sq = q;

  uint divisor = y ? y : 3;
  int signed_divisor = sy == 0 || sy == -1 ? -7 : sy;
  PUT(x / divisor); PUT(x % divisor); PUT(sx / signed_divisor); PUT(sx % signed_divisor);
  PUT(x / 7); PUT(sx % -1000); PUT((x & 0xfffff) / (y & 0xfff | 1)); PUT((sx >> 10) / (sy >> 20 & ~1 | 2));
  PUT(p / (q ? q : 3)); PUT(sp % (sq == 0 || sq == -1 ? -7 : sq)); PUT(p / 1000000007); PUT(sp / 10);

  PUT(x * y + z); PUT((ulong)x * y + c.i); PUT((ulong)((long)sx * sy) + c.i); PUT(p * q);
  PUT((ulong)x * y >> 32); PUT((long)sx * sy >> 32);
  PUT((x & 0xffffff) * (y & 0xffffff) + z); PUT((long)(sx >> 8) * (sy >> 8));
  PUT(p + q); PUT(p - q); PUT(x + y + z); PUT(17 - x); PUT((x << 3) + y); PUT(x + y << 5);
  PUT((x ^ y) + z); PUT(p + 0x80000000); PUT(p - 0x12345678);

  PUT(x << y); PUT(x >> y); PUT(sx >> y); PUT(p << y); PUT(p >> y); PUT(sp >> y);
  PUT(x >> 7 & 0x3ff); PUT((int)(x << 9) >> 20); PUT(x >> y & (1u << z) - 1); PUT(p >> 29 & 0xffff);
  PUT((x & y) | (~x & z)); PUT(x & y | z); PUT(x ^ y ^ z); PUT(~(x ^ y)); PUT(x << 4 | y);
  PUT(p & ~q); PUT(p | ~q); PUT(~(p & q)); PUT(((1u << x) - 1) << y); PUT(x | 1u << y);
  PUT(__builtin_rotateleft32(x, y)); PUT(__builtin_rotateright64(p, y));
  // In halves, since at -O0 clang 22 miscompiles __builtin_bswap64 for GFX11.
  PUT((ulong)__builtin_bswap32(x) << 32 | __builtin_bswap32(p >> 32));
  PUT(__builtin_bitreverse32(x)); PUT(__builtin_bitreverse64(p));
  PUT(__builtin_popcount(x) + y); PUT(__builtin_popcountl(p)); PUT(__builtin_parity(x));
  PUT(__builtin_clzg(x, 32)); PUT(__builtin_ctzg(x, 32)); PUT(__builtin_clzg(p, 64));
  PUT(__builtin_ctzg(p, 64)); PUT(__builtin_clrsb(sx)); PUT(__builtin_ffs(sx));

  PUT(EACH(add_sat, x, y)); PUT(EACH(add_sat, sx, sy)); PUT(EACH(sub_sat, x, y));
  PUT(EACH(sub_sat, sx, sy)); PUT(EACH(add_sat, p, q)); PUT(EACH(sub_sat, sp, sq));
  PUT(EACH(min, EACH(min, sx, sy), sz)); PUT(EACH(max, EACH(min, x, y), z));
  PUT(EACH(min, EACH(max, sx, -100), 1000)); PUT(EACH(max, sp, sq)); PUT(EACH(min, p, q));
  PUT((uint)EACH(abs, sx)); PUT((x > y ? x - y : y - x) + z);

  uint word; int signed_word; ulong wide;
  PUT(__builtin_add_overflow(x, y, &word) + word);
  PUT(__builtin_sub_overflow(sx, sy, &signed_word)); PUT(__builtin_mul_overflow(sx, sy, &signed_word));
  PUT(__builtin_mul_overflow(p, q, &wide)); PUT(__builtin_sub_overflow(p, q, &wide));
  PUT((x < y) | (sx <= sy) << 1 | (p > q) << 2 | (sp >= sq) << 3 | (p == q) << 4 | (x != z) << 5);
  PUT(x & 1u << y ? p : q); PUT(sx > -300 ? x : 0x1234);
}
