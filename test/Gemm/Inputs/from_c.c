/* Uses every function of the C interface. Argument: a tuning file. */

#include "dotasm/Gemm/dotasm_gemm.h"

#include <stdio.h>

static void show(const char *What, dotasm_gemm_status Status) {
  printf("%s: %d %s\n", What, Status, Status ? dotasm_gemm_last_error() : "ok");
}

int main(int Argc, char **Argv) {
  dotasm_gemm_context *Context = NULL;
  show("processor", dotasm_gemm_open_emulator("gfx900", NULL, &Context));
  show("tuning", dotasm_gemm_open_emulator("gfx1031", "missing.csv", &Context));
  show("hip", dotasm_gemm_open_hip(0, Argv[Argc - 1], &Context));
  if (!Context)
    show("open",
         dotasm_gemm_open_emulator("gfx1031", Argv[Argc - 1], &Context));
  printf("%.170s\n", dotasm_gemm_tuning(Context));

  /* Column-major, with a row of padding in A. */
  const int8_t A[] = {1, -4, 99, 2, 5, 99, 3, 6}, B[] = {1, 0, -1, 2, 2, 2};
  int32_t C[] = {100, 200, 300, 400};
  void *OnA = NULL, *OnB = NULL, *OnC = NULL;
  dotasm_gemm_allocate(Context, sizeof A, &OnA);
  dotasm_gemm_allocate(Context, sizeof B, &OnB);
  dotasm_gemm_allocate(Context, sizeof C, &OnC);
  dotasm_gemm_upload(Context, OnA, A, sizeof A);
  dotasm_gemm_upload(Context, OnB, B, sizeof B);
  dotasm_gemm_upload(Context, OnC, C, sizeof C);

  dotasm_gemm_call Call = {.type = DOTASM_GEMM_I8,
                           .layout = DOTASM_GEMM_COLUMN_MAJOR,
                           .m = 2,
                           .n = 2,
                           .k = 3,
                           .batch = 1,
                           .alpha = 2,
                           .beta = 1,
                           .a = OnA,
                           .b = OnB,
                           .c = OnC,
                           .lda = 3,
                           .ldb = 3,
                           .ldc = 2};
  Call.stream = &Call; /* Neither the emulator nor the stand-in follows it. */
  Call.path = DOTASM_GEMM_PACKED;
  show("hold", dotasm_gemm_hold_workspace(Context, 4096, Call.stream));
  const char *Kernel = NULL, *Reason = NULL;
  dotasm_gemm_select(Context, &Call, &Kernel, &Reason);
  printf("%s: %s\n", Kernel, Reason);
  dotasm_gemm_workspace_bytes(Context, &Call, &Call.workspace_bytes);
  printf("workspace: %zu\n", Call.workspace_bytes);
  dotasm_gemm_allocate(Context, Call.workspace_bytes, &Call.workspace);
  show("gemm", dotasm_gemm(Context, &Call));

  dotasm_gemm_call Bad = Call;
  Bad.ldc = 0;
  show("ldc", dotasm_gemm(Context, &Bad));
  Bad = Call;
  Bad.type = 256;
  show("type", dotasm_gemm(Context, &Bad));
  Bad.type = DOTASM_GEMM_FP8;
  show("fp8", dotasm_gemm(Context, &Bad));
  Bad = Call;
  Bad.kernel = "fastest";
  show("kernel", dotasm_gemm(Context, &Bad));
  show("context", dotasm_gemm(NULL, &Call));
  show("call", dotasm_gemm(Context, NULL));

  dotasm_gemm_synchronize(Context, Call.stream);
  dotasm_gemm_download(Context, C, OnC, sizeof C);
  printf("c: %d %d %d %d\n", C[0], C[1], C[2], C[3]);
  dotasm_gemm_release(Context, Call.workspace);
  dotasm_gemm_release(Context, OnA);
  dotasm_gemm_release(Context, OnB);
  dotasm_gemm_release(Context, OnC);
  dotasm_gemm_close(Context);
  return 0;
}
