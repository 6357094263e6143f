// Double precision.
#include "harness.h"
#include "real.h"

TEST {
  double x = a.d, y = b.d, z = c.d;
  PUT_ARITHMETIC(double, PUT_DOUBLE);
  PUT_ROUNDING(PUT_DOUBLE);
  PUT_ORDER(double, PUT_DOUBLE);
  PUT_DOUBLE(EACH(fma, x, y, z)); PUT_DOUBLE(EACH(fma, -x, 10.0, 1.0)); PUT_DOUBLE(x + 0x1p-1000);
  double p = AS(double, a.i), q = AS(double, b.i);
  PUT_DOUBLE(p / q); PUT_DOUBLE(y / z); PUT_DOUBLE(z / x); PUT_DOUBLE(p / x); PUT_DOUBLE(EACH(sqrt, p));
  PUT_DOUBLE(__builtin_ldexp(x, (int)b.i % 2200));
  int exponent;
  PUT_DOUBLE(__builtin_frexp(x, &exponent)); PUT(__builtin_isfinite(x) ? exponent : 0);

  PUT_WHOLE(int, -0x1p31, 0x1p31); PUT_WHOLE(uint, -1, 0x1p32);
  PUT_WHOLE(long, -0x1p63, 0x1p63); PUT_WHOLE(ulong, -1, 0x1p64);
  PUT_DOUBLE((int)a.i); PUT_DOUBLE((uint)a.i); PUT_DOUBLE((long)a.i); PUT_DOUBLE(a.i);
  PUT_DOUBLE(a.f); PUT_FLOAT(x); PUT_HALF(x); PUT_DOUBLE(a.h.y);
}
