// Kernels of loads, uses, barriers and branches in any order. With all that
// `--auto` inserts, the checker must find no missing wait and no hazard.

#include "Choices.h"
#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Driver/Check.h"

using namespace dotasm;

// clang-format off
static const char *const Vgprs[] = {"v1", "v2", "v3", "v4", "v0"};
static const char *const Sgprs[] = {"s8", "s9", "s10", "s11"};
static const char *const Pairs[] = {"s[8:9]", "s[10:11]", "s[0:1]"};
static const char *const Labels[] = {"1f", "1b", "2f", "2b"};
static const char *const Statements[] = {
    "1:", "2:", "s_branch %l", "s_cbranch_scc1 %l", "s_cbranch_execz %l", "s_cbranch_vccnz %l",
    "s_load_b32 %s, %p, 0", "s_load_b64 %p, %p, 0", "global_load_b32 %v, %v, %p",
    "global_load_b64 v[2:3], %v, %p", "global_store_b32 %v, %v, %p", "flat_load_b32 %v, v[2:3]",
    "flat_store_b32 v[2:3], %v", "ds_load_b32 %v, %v", "ds_store_b32 %v, %v",
    "ds_bpermute_b32 %v, %v, %v", "barrier", "wait vmem=1", "wait lds=0", "wait smem=0",
    "v_add_f32 %v, %v, %v", "v_mov_b32 %v, %s", "v_rcp_f32 %v, %v", "v_readfirstlane_b32 %s, %v",
    "v_writelane_b32 %v, %s, 0", "v_cmp_lt_u32 MASK, %v, %v", "v_cmpx_lt_u32 %v, %v",
    "v_cndmask_b32 %v, %v, %v, MASK", "v_permlane16_b32 %v, %v, %s, 0",
    "v_mov_b32 %v, %v row_shr:1", "s_add_u32 %s, %s, %s", "s_cmp_eq_u32 %s, 0",
    "s_mov_b32 exec_lo, %s", "s_mov_b32 vcc_lo, %s", "s_nop 0", "s_endpgm"};
// clang-format on

static const fuzz::Choices::Rule Rules[] = {
    {'v', Vgprs}, {'s', Sgprs}, {'p', Pairs}, {'l', Labels}, {'i', Statements}};

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr size_t MaxBytes = 400;
  fuzz::Choices Input({Data, std::min(Size, MaxBytes)}, Rules);
  assembler::Options Opts = fuzz::quickAssembly();
  Opts.Target = fuzz::targetOf(Input.next());
  Opts.Auto.apply("all");
  Opts.WantSourceMap = true;
  std::string Source = ".include \"dotasm.inc\"\n.kernel k\n.arg data, ptr\n"
                       ".lds tile, 256\n1:\n2:\n";
  while (!Input.empty())
    Source += Input.expand("%i\n");
  Source += "1:\n2:\ns_endpgm\n.end_kernel\n";
  for (size_t At; (At = Source.find("MASK")) != std::string::npos;)
    Source.replace(At, 4, Opts.Target->Wave64 ? "vcc" : "vcc_lo");
  fuzz::show(Source);

  driver::Assembled Built = driver::assemble({Source, "input.s"}, Opts);
  std::string Where = Opts.Target->id() + "\n" + Source;
  fuzz::require(Built.succeeded(), "it assembles",
                Where + fuzz::printed(Built.Diagnostics));
  for (const Diagnostic &Found : Built.Findings)
    fuzz::require(Found.Class != "wait" && Found.Class != "hazard",
                  "nothing is left to insert", Where + fuzz::printed(Found));
  return 0;
}
