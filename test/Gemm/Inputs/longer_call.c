/* Uses dotasm_gemm_call_ex, through the shared library. */

#include <dotasm/Gemm/dotasm_gemm.h>

#include <stdio.h>

static dotasm_gemm_context *Context;

static void show(const char *What, dotasm_gemm_status Status) {
  printf("%s: %d %s\n", What, Status, Status ? dotasm_gemm_last_error() : "ok");
}

static void *upload(const void *From, size_t Bytes) {
  void *To = NULL;
  dotasm_gemm_allocate(Context, Bytes, &To);
  dotasm_gemm_upload(Context, To, From, Bytes);
  return To;
}

int main(void) {
  show("open", dotasm_gemm_open_emulator("gfx1201", NULL, &Context));
  if (!Context)
    return 1;
  float Values[] = {1, 2, 3, 4, 0, 0};
  float *On = upload(Values, sizeof Values);
  void *Pointers[] = {On + 2, On, On + 5, On + 4};
  void **Arrays = (void **)upload((void *)Pointers, sizeof Pointers);

  struct {
    dotasm_gemm_call_ex Call;
    int64_t Later; /* As a later version might add. */
  } Longer = {{.size = sizeof(dotasm_gemm_call_ex),
               .base = {.type = DOTASM_GEMM_F32,
                        .m = 1,
                        .n = 1,
                        .k = 2,
                        .batch = 2,
                        .alpha = 1,
                        .b = On,
                        .lda = 2,
                        .ldb = 1,
                        .ldc = 1},
               .a_pointers = (const void **)Arrays,
               .c_pointers = Arrays + 2},
              0};
  dotasm_gemm_call_ex *Call = &Longer.Call;
  const char *Kernel = "";
  size_t Bytes = 1;
  dotasm_gemm_select_ex(Context, Call, &Kernel, NULL);
  dotasm_gemm_workspace_bytes_ex(Context, Call, &Bytes);
  show("gemm", dotasm_gemm_ex(Context, Call));
  dotasm_gemm_download(Context, Values, On, sizeof Values);
  printf("%s with %zu bytes: %g %g\n", Kernel, Bytes, Values[4], Values[5]);

  Call->size = 0;
  show("no size", dotasm_gemm_ex(Context, Call));
  Call->size = sizeof Longer;
  show("longer", dotasm_gemm_ex(Context, Call));
  Longer.Later = 1;
  show("later field", dotasm_gemm_ex(Context, Call));
  Longer.Later = 0;
  Call->out_type = 3;
  show("out_type", dotasm_gemm_ex(Context, Call));
  Call->out_type = DOTASM_GEMM_OUT_DEFAULT;
  Call->alpha_imag = 1;
  show("alpha", dotasm_gemm_ex(Context, Call));

  dotasm_gemm_release(Context, (void *)Arrays);
  dotasm_gemm_release(Context, On);
  dotasm_gemm_close(Context);
  return 0;
}
