// clang-format off
// What every floating-point type has, on x, y and z. PUT_T takes the type.

#define PUT_ARITHMETIC(T, PUT_T)                                               \
  PUT_T(x + y); PUT_T(x - y); PUT_T(x * y); PUT_T(x / y); PUT_T((T)1 / x);     \
  PUT_T(EACH(sqrt, x)); PUT_T(-EACH(abs, x) * y); PUT_T(x * (T)2 + (T)0.5);    \
  PUT_T((T)0.3 - x); PUT_T(EACH(copysign, x, y)); PUT_T(x < y ? -z : x)

#define PUT_ROUNDING(PUT_T)                                                    \
  PUT_T(EACH(floor, x)); PUT_T(EACH(ceil, x)); PUT_T(EACH(trunc, x));          \
  PUT_T(EACH(rint, x)); PUT_T(EACH(round, x))

// Adding 0 hides the sign of a zero, which C leaves open here.
#define PUT_ORDER(T, PUT_T)                                                    \
  PUT_T(EACH(minnum, x, y) + (T)0);                                            \
  PUT_T(EACH(maxnum, EACH(maxnum, x, y), z) + (T)0);                           \
  PUT_T(EACH(minnum, EACH(maxnum, x * y, (T)0), (T)1) + (T)0);                 \
  PUT_T(EACH(minnum, EACH(maxnum, x + y, (T)-2), (T)4) + (T)0);                \
  PUT_T(EACH(minimum, x, y)); PUT_T(EACH(maximum, EACH(minimum, x, y), z));    \
  PUT((x < y) | (x <= y) << 1 | (x == y) << 2 | (x != z) << 3 |                \
      !(x > z) << 4 | __builtin_isunordered(x, y) << 5 |                       \
      __builtin_islessgreater(y, z) << 6);                                     \
  PUT(__builtin_isinf(x) | __builtin_isnormal(x) << 1 |                        \
      __builtin_isfinite(y) << 2 | __builtin_isfpclass(z, 0x92) << 3)

#define PUT_WHOLE(TYPE, LOW, HIGH) PUT(x > LOW && x < HIGH ? (TYPE)x : 0)
