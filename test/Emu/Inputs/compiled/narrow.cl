// Bytes and shorts, alone and packed, and the dot products.
#define ALSO_UNIFORM
#include "harness.h"

typedef VECTOR(short, 2) short2;
typedef VECTOR(ushort, 2) ushort2;
typedef VECTOR(uchar, 4) uchar4;
typedef VECTOR(char, 4) char4;

INLINE uint dot(uint x, uint y, uint sum, int width, bool signed_x, bool signed_y, bool clamp) {
  bool is_signed = signed_x || signed_y;
  long total = is_signed ? (long)(int)sum : (long)sum;
  for (int up = 0; up < 32; up += width)
    total += (signed_x ? (long)((int)(x << up) >> (32 - width)) : (long)(x << up >> (32 - width))) *
             (signed_y ? (long)((int)(y << up) >> (32 - width)) : (long)(y << up >> (32 - width)));
  long low = is_signed ? -0x80000000l : 0l, high = low + 0xffffffffl;
  return clamp ? EACH(min, EACH(max, total, low), high) : total;
}

#if defined(__GFX10__)
#define SIGNED_DOT(N, X, Y, SUM, CLAMP) __builtin_amdgcn_sdot##N(X, Y, SUM, CLAMP)
#else
#define SIGNED_DOT(N, X, Y, SUM, CLAMP) __builtin_amdgcn_sudot##N(true, X, true, Y, SUM, CLAMP)
#endif
#define PUT_DOTS(N, CLAMP) \
  PUT(ON_GPU(__builtin_amdgcn_udot##N(x, y, z, CLAMP), dot(x, y, z, 32 / N, 0, 0, CLAMP))); \
  PUT(ON_GPU((uint)SIGNED_DOT(N, x, y, z, CLAMP), dot(x, y, z, 32 / N, 1, 1, CLAMP)))

TEST {
  uint x = a.i, y = b.i, z = c.i;
  ushort u = x, v = y >> 16, w = z;
  short s = u, t = v;
  PUT((ushort)(u + v)); PUT((short)(s - t)); PUT((ushort)((uint)u * v + w)); PUT(s * t + (long)w);
  PUT((ushort)(u << (v & 15))); PUT((short)(s >> (v & 15))); PUT((ushort)(u >> (w & 15)));
  PUT(u / (v | 1)); PUT(s % (t | 1)); PUT((uchar)u / (uchar)(v | 1)); PUT((char)s / (char)(t & ~1 | 2));
  PUT(EACH(add_sat, s, t)); PUT(EACH(sub_sat, u, v)); PUT(EACH(add_sat, (char)s, (char)t));
  PUT(EACH(min, EACH(min, s, t), (short)w)); PUT(EACH(max, u, v));
  PUT(EACH(min, EACH(max, s, (short)-5), (short)300)); PUT((ushort)EACH(abs, s));
  PUT((s < t) | (u >= v) << 1 | ((char)x > (char)(y >> 8)) << 2 | (u == 0xffff) << 3);
  PUT(s > 0 ? u : w); PUT((ushort)(u ^ ~v | w & 0x3c00)); PUT(__builtin_bswap16(u));
  PUT((x >> 8 & 255) * (y >> 24) + (char)(z >> 16)); PUT(x & 0xff00ff00 | y >> 8 & 0xff00ff);

  short2 p = AS(short2, x), q = AS(short2, y);
  ushort2 m = AS(ushort2, x), n = AS(ushort2, y), k = AS(ushort2, z);
  PUT(AS(uint, m + n.yx)); PUT(AS(uint, m.xx - n)); PUT(AS(uint, m * n + k.yy));
  PUT(AS(uint, m << n)); PUT(AS(uint, p >> q)); PUT(AS(uint, m >> (ushort2)3));
  PUT(AS(uint, m + (ushort2)(1, 0))); PUT(AS(uint, m * (ushort2)0xfff0)); PUT(AS(uint, m - (ushort2)(0, 9)));
  PUT(AS(uint, m + (ushort2)0x3c00)); PUT(AS(uint, m * (ushort2)(0, 0x3f80)));
  PUT(AS(uint, EACH(min, p, q))); PUT(AS(uint, EACH(max, m, n.yx))); PUT(AS(uint, EACH(abs, p)));
  PUT(AS(uint, EACH(add_sat, p, q))); PUT(AS(uint, EACH(sub_sat, m, n))); PUT(AS(uint, p < q));
  PUT(AS(uint, (ushort2)(m.y, n.x))); PUT(AS(uint, (ushort2)(m.y, n.y)));

  uchar4 d = AS(uchar4, x), e = AS(uchar4, y);
  PUT(AS(uint, d + e.wzyx)); PUT(AS(uint, d * e)); PUT(AS(uint, (uchar4)(d.z, e.x, 0, e.w)));
  PUT(AS(uint, EACH(max, AS(char4, x), AS(char4, y)))); PUT(AS(uint, EACH(add_sat, d, e)));
  PUT(d.x * e.x + d.y * e.y + d.z * e.z + d.w * e.w + z);

  global const char *bytes = (global const char *)in + x % 1000;
  global const short *shorts = (global const short *)in + y % 1000;
  PUT(bytes[1]); PUT((uchar)bytes[6]); PUT(shorts[3]); PUT(AS(uint, (short2)(shorts[9], bytes[20])));
  ((global char *)out)[8 * slot + 1] = x >> 16;
  ((global short *)out)[4 * slot++ + 2] = y >> 16;

  PUT_DOTS(4, false); PUT_DOTS(4, true); PUT_DOTS(8, false); PUT_DOTS(8, true);
#if defined(__GFX10__)
  PUT(__builtin_amdgcn_udot2(m, n, z, true)); PUT((uint)__builtin_amdgcn_sdot2(p, q, z, false));
#else
  PUT(dot(x, y, z, 16, 0, 0, true)); PUT(dot(x, y, z, 16, 1, 1, false));
#endif
#if defined(__GFX11__) || defined(__GFX12__)
  PUT((uint)__builtin_amdgcn_sudot4(true, x, false, y, z, true));
  PUT((uint)__builtin_amdgcn_sudot8(false, x, true, y, z, false));
#else
  PUT(dot(x, y, z, 8, 1, 0, true)); PUT(dot(x, y, z, 4, 0, 1, false));
#endif
}
