// clang-format off
// One source for the GPU and the host. A test defines TEST, which gets three
// values a, b and c and gives its results to PUT.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ITEMS 768
#define BLOCK 192
#define SLOTS 96

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline))
#define VECTOR(T, N) T __attribute__((ext_vector_type(N)))
#define AS(T, X) __builtin_astype(X, T)
#define EACH(F, ...) __builtin_elementwise_##F(__VA_ARGS__)

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef VECTOR(half, 2) half2;

typedef struct {
  ulong i;
  double d;
  float f;
  half2 h;
} Value;

#ifdef __AMDGCN__
#define LOCAL_ID __builtin_amdgcn_workitem_id_x()
#define GROUP_ID __builtin_amdgcn_workgroup_id_x()
#define ON_GPU(GPU, HOST) (GPU)
INLINE void sync(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#define NOTE_LINE
#else
uint hostLocalId(void), hostGroupId(void), hostWaveSize(void);
void hostBarrier(void), hostNoteLine(uint slot, uint line);
#define LOCAL_ID hostLocalId()
#define GROUP_ID hostGroupId()
#define WAVE hostWaveSize()
#define ON_GPU(GPU, HOST) (HOST)
#define sync hostBarrier
#define NOTE_LINE hostNoteLine(slot, __LINE__),
#endif

#define PUT(X) (NOTE_LINE out[slot] = (X), ++slot)
// C does not say which NaN an operation gives.
#define PUT_REAL(T, BITS, X)                                                   \
  do {                                                                         \
    T real = (X);                                                              \
    PUT(real != real ? 0xbad : AS(BITS, real));                                \
  } while (0)
#define PUT_HALF(X) PUT_REAL(half, ushort, X)
#define PUT_FLOAT(X) PUT_REAL(float, uint, X)
#define PUT_DOUBLE(X) PUT_REAL(double, ulong, X)

#define TEST                                                                   \
  INLINE void test(Value a, Value b, Value c, global const Value *in,          \
                   global ulong *out, uint slot, local ulong *shared)
TEST;

kernel void per_lane(global const Value *in, global ulong *out) {
  local ulong shared[4 * BLOCK];
  uint i = GROUP_ID * ON_GPU(__builtin_amdgcn_workgroup_size_x(), BLOCK) + LOCAL_ID;
  test(in[3 * i], in[3 * i + 1], in[3 * i + 2], in, out + i * SLOTS, 0, shared);
}

#ifdef ALSO_UNIFORM
// With the same values in every lane, the compiler uses the scalar unit.
kernel void uniform(global const Value *restrict in, global ulong *restrict out) {
  uint i = GROUP_ID;
  test(in[3 * i], in[3 * i + 1], in[3 * i + 2], in, out + i * SLOTS, 0, 0);
}
#endif
