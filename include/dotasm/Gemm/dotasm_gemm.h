/* The C interface of the GEMM library; docs/gemm.md describes the call. Every
 * function but dotasm_gemm_close and dotasm_gemm_hold_workspace is safe to call
 * from many threads at once. */

#ifndef DOTASM_GEMM_DOTASM_GEMM_H
#define DOTASM_GEMM_DOTASM_GEMM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

typedef enum dotasm_gemm_status {
  DOTASM_GEMM_OK,
  DOTASM_GEMM_INVALID_ARGUMENT,
  DOTASM_GEMM_UNSUPPORTED,
  DOTASM_GEMM_BAD_TUNING,
  DOTASM_GEMM_NO_DEVICE,
  DOTASM_GEMM_OUT_OF_MEMORY,
  DOTASM_GEMM_DEVICE_FAILURE
} dotasm_gemm_status;

/* The type of A and B. */
enum {
  DOTASM_GEMM_F16,
  DOTASM_GEMM_BF16,
  DOTASM_GEMM_F32,
  DOTASM_GEMM_F64,
  DOTASM_GEMM_U8,
  DOTASM_GEMM_I8,
  DOTASM_GEMM_U4,
  DOTASM_GEMM_I4,
  DOTASM_GEMM_U16,
  DOTASM_GEMM_I16,
  DOTASM_GEMM_C32,
  DOTASM_GEMM_C64,
  DOTASM_GEMM_FP8,
  DOTASM_GEMM_BF8,
  DOTASM_GEMM_U8I8,
  DOTASM_GEMM_Q4_0,
  DOTASM_GEMM_Q8_0,
  DOTASM_GEMM_Q4_K,
  DOTASM_GEMM_Q6_K
};
/* The type of C. By default it is that of the sums. */
enum { DOTASM_GEMM_OUT_DEFAULT, DOTASM_GEMM_OUT_F16, DOTASM_GEMM_OUT_BF16 };
enum {
  DOTASM_GEMM_NO_ACTIVATION,
  DOTASM_GEMM_RELU,
  DOTASM_GEMM_GELU,
  DOTASM_GEMM_SILU
};
enum { DOTASM_GEMM_NN, DOTASM_GEMM_NT, DOTASM_GEMM_TN, DOTASM_GEMM_TT };
enum { DOTASM_GEMM_ROW_MAJOR, DOTASM_GEMM_COLUMN_MAJOR };
enum { DOTASM_GEMM_ANY_PATH, DOTASM_GEMM_DIRECT, DOTASM_GEMM_PACKED };

/* C = alpha * op(A) * op(B) + beta * C. As in BLAS, nothing has a default
 * unless it says so: set alpha, the leading dimensions and batch. */
typedef struct dotasm_gemm_call {
  int type, trans, layout;
  int64_t m, n, k, batch;
  double alpha, beta;

  /* Device memory. Distances count elements. */
  const void *a, *b;
  void *c;
  int64_t lda, ldb, ldc;
  int64_t stride_a, stride_b, stride_c;

  /* The rest may be zero. */
  void *stream;
  void *workspace;
  size_t workspace_bytes;
  int path;
  const char *kernel;
} dotasm_gemm_call;

/* C = activation(alpha * op(A) * op(B) + beta * C + bias). Later versions may
 * add fields at the end, whose zero changes nothing. */
typedef struct dotasm_gemm_call_ex {
  size_t size; /* sizeof(dotasm_gemm_call_ex) */
  dotasm_gemm_call base;

  /* The rest may be zero. */
  int out_type, activation;
  int conjugate_a, conjugate_b;
  int has_bias;
  /* The bytes that every entry of a_pointers and b_pointers is a multiple of.
   * With 0, no more than one element is assumed. */
  int pointer_alignment;
  /* Device memory: an element of the sums' type for each column of C. */
  const void *bias;
  double alpha_imag, beta_imag;
  /* In place of a matrix and its stride: an array in device memory, with a
   * pointer to each matrix of the batch. */
  const void *const *a_pointers, *const *b_pointers;
  void *const *c_pointers;
} dotasm_gemm_call_ex;

typedef struct dotasm_gemm_context dotasm_gemm_context;

/* The message of this thread's last failure. It lasts until the next one. */
const char *dotasm_gemm_last_error(void);

/* tuning_file names an overlay. If it is null, DOTASM_GEMM_TUNING may. */
dotasm_gemm_status dotasm_gemm_open_hip(int index, const char *tuning_file,
                                        dotasm_gemm_context **context);
/* Of the static libraries, this one is in dotasm::GemmEmu. The shared library
 * loads libdotasm-gemm-emu.so for it, from its own folder. */
dotasm_gemm_status dotasm_gemm_open_emulator(const char *processor,
                                             const char *tuning_file,
                                             dotasm_gemm_context **context);
void dotasm_gemm_close(dotasm_gemm_context *context);

dotasm_gemm_status dotasm_gemm(const dotasm_gemm_context *context,
                               const dotasm_gemm_call *call);
dotasm_gemm_status
dotasm_gemm_workspace_bytes(const dotasm_gemm_context *context,
                            const dotasm_gemm_call *call, size_t *bytes);

/* Gives the context a workspace for those calls in the stream that bring none,
 * in place of the one that it held. It opens with one for the null stream. */
dotasm_gemm_status dotasm_gemm_hold_workspace(dotasm_gemm_context *context,
                                              size_t bytes, void *stream);

/* The kernel that would multiply, and why. Either pointer may be null. The
 * reason lasts until this thread's next call of this function. */
dotasm_gemm_status dotasm_gemm_select(const dotasm_gemm_context *context,
                                      const dotasm_gemm_call *call,
                                      const char **kernel, const char **reason);

/* The same three for the longer call. */
dotasm_gemm_status dotasm_gemm_ex(const dotasm_gemm_context *context,
                                  const dotasm_gemm_call_ex *call);
dotasm_gemm_status
dotasm_gemm_workspace_bytes_ex(const dotasm_gemm_context *context,
                               const dotasm_gemm_call_ex *call, size_t *bytes);
dotasm_gemm_status dotasm_gemm_select_ex(const dotasm_gemm_context *context,
                                         const dotasm_gemm_call_ex *call,
                                         const char **kernel,
                                         const char **reason);

/* The rows in force, as a tuning file that lasts as long as the context. */
const char *dotasm_gemm_tuning(const dotasm_gemm_context *context);

/* For programs without HIP's headers. Memory from hipMalloc works as well. */
dotasm_gemm_status dotasm_gemm_allocate(const dotasm_gemm_context *context,
                                        size_t bytes, void **memory);
void dotasm_gemm_release(const dotasm_gemm_context *context, void *memory);
dotasm_gemm_status dotasm_gemm_upload(const dotasm_gemm_context *context,
                                      void *to, const void *from, size_t bytes);
dotasm_gemm_status dotasm_gemm_download(const dotasm_gemm_context *context,
                                        void *to, const void *from,
                                        size_t bytes);
dotasm_gemm_status dotasm_gemm_synchronize(const dotasm_gemm_context *context,
                                           void *stream);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif /* DOTASM_GEMM_DOTASM_GEMM_H */
