// Single precision.
#define ALSO_UNIFORM
#include "harness.h"
#include "real.h"

TEST {
  float x = a.f, y = b.f, z = c.f;
  PUT_ARITHMETIC(float, PUT_FLOAT);
  PUT_ROUNDING(PUT_FLOAT);
  PUT_ORDER(float, PUT_FLOAT);
  PUT_FLOAT(EACH(fma, x, y, z)); PUT_FLOAT(EACH(fma, x, 1.7f, -z)); PUT_FLOAT(EACH(fma, x, y, 9.0f));
  float p = AS(float, (uint)a.i), q = AS(float, (uint)b.i);
  PUT_FLOAT(p / q); PUT_FLOAT(y / z); PUT_FLOAT(z / x); PUT_FLOAT(p / x); PUT_FLOAT(EACH(sqrt, p));
  PUT_FLOAT(__builtin_ldexpf(x, (int)b.i % 300));
  int exponent;
  PUT_FLOAT(__builtin_frexpf(x, &exponent)); PUT(__builtin_isfinite(x) ? exponent : 0);

  PUT_WHOLE(int, -0x1p31f, 0x1p31f); PUT_WHOLE(uint, -1, 0x1p32f); PUT_WHOLE(uchar, -1, 256);
  PUT_WHOLE(long, -0x1p63f, 0x1p63f); PUT_WHOLE(ulong, -1, 0x1p64f);
  PUT_FLOAT((int)a.i); PUT_FLOAT((uint)a.i); PUT_FLOAT((long)a.i); PUT_FLOAT(a.i);
  PUT_FLOAT((uchar)(a.i >> 8)); PUT_FLOAT((uchar)(a.i >> 24)); PUT_FLOAT((short)b.i);
}
