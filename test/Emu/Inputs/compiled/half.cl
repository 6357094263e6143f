// Half precision: alone, packed, and mixed with single precision.
#define ALSO_UNIFORM
#include "harness.h"
#include "real.h"

// The host has no such instruction, and double is wide enough to stand in.
#define FMA(X, Y, Z) ON_GPU(EACH(fma, X, Y, Z), (half)((double)(X) * (double)(Y) + (double)(Z)))
#define PUT_BOTH(X) do { half2 pair = (X); PUT_HALF(pair.x); PUT_HALF(pair.y); } while (0)

TEST {
  half x = a.h.x, y = b.h.y, z = c.h.x;
  PUT_ARITHMETIC(half, PUT_HALF);
  PUT_ROUNDING(PUT_HALF);
  PUT_ORDER(half, PUT_HALF);
  PUT_HALF(FMA(x, y, z)); PUT_HALF(FMA(x, 1.7h, -z)); PUT_HALF(y / z);
  PUT_HALF(ON_GPU(__builtin_ldexpf16(x, (int)b.i % 50), __builtin_ldexp((double)x, (int)b.i % 50)));

  PUT_WHOLE(short, -32768.0h, 32768.0h); PUT_WHOLE(ushort, -1.0h, 65504.0h);
  PUT_WHOLE(int, -65504.0h, 65504.0h);
  PUT_HALF((short)a.i); PUT_HALF((ushort)a.i); PUT_HALF((char)b.i); PUT_HALF((int)a.i >> 12);
  PUT_HALF(a.f); PUT_FLOAT(x); PUT_FLOAT(-y);

  half2 p = a.h, q = b.h, r = c.h;
  PUT_BOTH(p + q); PUT_BOTH(p.yx - q); PUT_BOTH(p.xx * -q.yx); PUT_BOTH(p * (half2)2.0h);
  PUT_BOTH(p + (half2)(1.0h, 0.0h)); PUT_BOTH(p * (half2)(0.3h, -4.0h)); PUT_BOTH(p + (half2)(0.0h, 0.5h));
  PUT_BOTH(ON_GPU(EACH(fma, p, q, -r), (half2)(FMA(p.x, q.x, -r.x), FMA(p.y, q.y, -r.y))));
  PUT_BOTH(EACH(maxnum, p, q) + (half2)0.0h); PUT_BOTH(EACH(minimum, p, q));
  PUT_BOTH((half2)((half)a.f, (half)b.f)); PUT_BOTH(p / q);

  PUT_FLOAT(EACH(fma, (float)x, (float)y, c.f)); PUT_FLOAT(EACH(fma, a.f, -(float)y, (float)z));
  PUT_FLOAT(EACH(fma, (float)x, 2.0f, (float)y)); PUT_FLOAT(EACH(fma, (float)y, b.f, 0.5f));
  PUT_BOTH((half2)((half)EACH(fma, (float)p.x, (float)q.x, c.f),
                   (half)EACH(fma, (float)p.y, (float)q.y, c.f)));

#ifndef __gfx1250__
  // Every model of the adder is exact on small numbers that are not negative.
  half2 m = (half2)((half)(a.i & 15), (half)(a.i >> 4 & 15));
  half2 n = (half2)((half)(b.i & 15), (half)(b.i >> 4 & 15));
  float sum = c.i & 255;
  PUT_FLOAT(ON_GPU(__builtin_amdgcn_fdot2(m, n, sum, false),
                   (float)(m.x * n.x) + (float)(m.y * n.y) + sum));
#else
  PUT_FLOAT((float)((a.i & 15) * (b.i & 15) + (a.i >> 4 & 15) * (b.i >> 4 & 15) + (c.i & 255)));
#endif
}
