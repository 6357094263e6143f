// A byte that chooses the target, then instruction words. They must survive
// `dis` and `asm`, and are then checked and run as the body of a kernel.

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"

using namespace dotasm;

// The registers hold something of use to memory instructions: s[4:7] is a
// buffer resource, s[4:5] and v[2:3] are addresses, and v1 is an offset.
static constexpr char Prologue[] = R"(.include "dotasm.inc"
.kernel k
.arg buffer, ptr
.lds tile, 1024
  s_load_b64 s[4:5], kernarg, buffer
  s_mov_b32 s6, 4096
  s_mov_b32 s7, 0x31016fac
  v_lshlrev_b32 v1, 3, v0
  wait smem=0
  v_mov_b32 v2, s4
  v_mov_b32 v3, s5
)";
static constexpr char Epilogue[] = "s_endpgm\n.end_kernel\n";

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (!Size)
    return 0;
  llvm::ArrayRef<uint8_t> Words(Data + 1, Size - 1);
  assembler::Options Opts = fuzz::quickAssembly();
  Opts.Target = fuzz::targetOf(Data[0]);
  std::string Text = disasm::disassembleRaw(Words, *Opts.Target);

  Opts.Output = assembler::OutputKind::Code;
  assembler::Result Code = assembler::assemble(Text, "words.s", Opts);
  fuzz::require(Code.succeeded() && Words.equals(Code.Bytes),
                "the disassembly gives the same words",
                Opts.Target->id() + "\n" + Text +
                    fuzz::printed(Code.Diagnostics));

  Opts.Output = assembler::OutputKind::CodeObject;
  Opts.WantSourceMap = true;
  assembler::Result Kernel =
      assembler::assemble(Prologue + Text + Epilogue, "kernel.s", Opts);
  fuzz::require(Kernel.succeeded() || Words.size() % 4,
                "the words make a kernel", fuzz::printed(Kernel.Diagnostics));
  if (Kernel.succeeded())
    fuzz::checkAndRun(Kernel.Bytes, Kernel.Map);
  return 0;
}
