// Programs of directives over a few symbols and sections, which reach LLVM's
// layout and its writer. LLVM's fatal errors are left fatal here, so that each
// is found and gets a message of our own.

#include "Choices.h"
#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"

using namespace dotasm;

// clang-format off
static const char *const Symbols[] = {"a", "b", "c", ".La", ".Lb", "a.kd", R"("a\\b")"};
static const char *const Numbers[] = {"1", "0", "2", "4", "8", "-1", "255", "4096", "0x100000000"};
static const char *const Expressions[] = {
    "%n", "%n", "%s", "%s", ".", "1b", "1f", "%s-%s", "%s+%n", ".-%s", "(%e)+(%e)", "(%e)-(%e)",
    "(%e)*(%e)", "(%e)/(%e)", "-(%e)", "(%e)>>%n", "max(%e,%e)", "%s@rel32@lo", "%s@abs32@hi",
    "%s@gotpcrel"};
static const char *const Sections[] = {
    ".text", ".data", ".bss", ".rodata", R"(.m,"aMS",@progbits,1)", R"(.n,"a",@note)",
    R"(.g,"axG",@progbits,%s,comdat)", R"(.o,"ao",@progbits,%s)", R"(.tbss,"awT",@nobits)",
    ".debug_line", ".eh_frame", ".init_array"};
static const char *const Statements[] = {
    "%s:", "%s:", "1:", "%s = %e", ".set %s, %e", ".equiv %s, %e", ".weakref %s, %s",
    ".size %s, %e", ".type %s, @function", ".type %s, @object", ".type %s, @tls_object",
    ".globl %s", ".weak %s", ".local %s", ".hidden %s", ".protected %s",
    ".symver %s, %s@V1", ".symver %s, %s@@V1", ".symver %s, %s@@@V2, remove",
    ".addrsig", ".addrsig_sym %s", ".cg_profile %s, %s, %n", ".pseudoprobe 1 %n 0 0 %s",
    ".comm %s, %n, %n", ".lcomm %s, %n", ".amdgpu_lds %s, %n",
    ".section %S", ".pushsection %S", ".popsection", ".previous", ".subsection %n",
    ".byte %e", ".long %e", ".quad %e", ".uleb128 %e", ".sleb128 %e", R"(.asciz "x")",
    ".fill %e, %n, %n", ".space %e", ".org %e", ".p2align %n", ".balignl 16, %n, %n",
    ".reloc %e, R_AMDGPU_ABS32, %e", ".reloc %e, BFD_RELOC_NONE",
    ".cfi_startproc\n%d\n.cfi_endproc", ".cfi_startproc", ".cfi_endproc", ".cfi_label %s",
    ".cfi_def_cfa_offset %n", ".cfi_personality %n, %s", ".cfi_lsda %n, %s",
    ".cfi_sections .debug_frame", ".cfi_sections .sframe",
    R"(.file %n "f.s")", ".loc %n %n", ".loc_label %s",
    "s_nop 0", "s_branch %e", "s_mov_b32 s0, %e", ".auto all", ".rept 2\n%d\n.endr",
    ".ifdef %s\n%d\n.endif", ".kernel %s\n%d\ns_endpgm\n.end_kernel",
    ".amdhsa_kernel %s\n.amdhsa_next_free_vgpr %e\n.amdhsa_next_free_sgpr 1\n.end_amdhsa_kernel"};
// clang-format on

static const fuzz::Choices::Rule Rules[] = {{'s', Symbols},
                                            {'n', Numbers},
                                            {'e', Expressions},
                                            {'S', Sections},
                                            {'d', Statements}};

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr size_t MaxBytes = 200;
  fuzz::Choices Input({Data, std::min(Size, MaxBytes)}, Rules);
  assembler::Options Opts = fuzz::quickAssembly();
  Opts.Target = fuzz::targetOf(Input.next());
  uint8_t Mode = Input.next();
  Opts.Output = assembler::OutputKind(Mode % 2);
  Opts.DebugLines = Mode & 2;
  std::string Source;
  while (!Input.empty())
    Source += Input.expand("%d\n");
  fuzz::show(Source);

  assembler::Result Built = assembler::assemble(Source, "input.s", Opts);
  if (Built.succeeded())
    consumeError(disasm::disassemble(Built.Bytes).takeError());
  else
    fuzz::require(Built.Bytes.empty(), "an error leaves no output", Source);
  return 0;
}
