// Double precision, with 64-bit literals, division and square root.
#include "opencl.h"

kernel void daxpy(global double *y, global const double *x, double a) {
  uint i = GLOBAL_X;
  y[i] = a * x[i] + y[i] * 1.5 - 0.1;
}

kernel void norm(global const double2 *in, global double2 *out) {
  uint i = GLOBAL_X;
  double2 v = in[i];
  out[i] = v / __builtin_sqrt(v.x * v.x + v.y * v.y);
}

kernel void convert(global const double *in, global long *whole, global float *single,
                    global double *out) {
  uint i = GLOBAL_X;
  double x = in[i];
  out[i] = __builtin_floor(x) + (double)whole[i] + single[i] + (int)i;
  whole[i] = (long)x + (uint)__builtin_fabs(x);
  single[i] = (float)__builtin_fmax(x, -1024.0);
}

kernel void compensated_sum(global const double *in, global double *out, uint n) {
  double sum = 0, lost = 0;
  for (uint i = LOCAL_X; i < n; i += 64) {
    double term = in[i] - lost, next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  out[LOCAL_X] = sum < 0 ? -sum : sum;
}
