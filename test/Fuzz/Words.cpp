// A byte that chooses the target, then instruction words. They must survive
// `dis` and `asm`, and are then checked and run as the body of a kernel.

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"

#include "llvm/ADT/StringExtras.h"

using namespace dotasm;

// The registers hold something of use to memory instructions: s[4:7] is a
// buffer resource, s[4:5] and v[2:3] are addresses, and v1 is an offset.
static constexpr char Frame[] = R"(.include "dotasm.inc"
.kernel k
.arg buffer, ptr
.lds tile, 1024
.vreg last, at=VGPRS-1
  s_load_b64 s[4:5], kernarg, buffer
  s_mov_b32 s6, 4096
  s_mov_b32 s7, 0x31016fac
  v_lshlrev_b32 v1, 3, v0
  wait smem=0
  v_mov_b32 v2, s4
  v_mov_b32 v3, s5
  .ascii "BODY"
  .rept 64
    s_endpgm
  .endr
.end_kernel)";
static constexpr size_t MaxBodyBytes = 256;

/// Assembling the frame would take most of the time, so it is done once.
static std::vector<uint8_t> kernelWith(uint8_t Choice,
                                       llvm::ArrayRef<uint8_t> Body) {
  static std::vector<uint8_t> Frames[256];
  if (Frames[Choice].empty()) {
    assembler::Options Opts = fuzz::quickAssembly();
    Opts.Target = fuzz::targetOf(Choice);
    Opts.Symbols = {{"VGPRS", Choice < 128 ? 256 : 16}};
    assembler::Result Built = assembler::assemble(Frame, "frame.s", Opts);
    fuzz::require(Built.succeeded(), "the frame assembles",
                  fuzz::printed(Built.Diagnostics));
    Frames[Choice] = Built.Bytes;
  }
  std::vector<uint8_t> File = Frames[Choice];
  copy(Body.take_front(MaxBodyBytes),
       &File[llvm::toStringRef(File).find("BODY")]);
  return File;
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (!Size)
    return 0;
  llvm::ArrayRef<uint8_t> Words(Data + 1, Size - 1);
  assembler::Options Opts = fuzz::quickAssembly();
  Opts.Target = fuzz::targetOf(Data[0]);
  Opts.Output = assembler::OutputKind::Code;
  std::string Text = disasm::disassembleRaw(Words, *Opts.Target);
  assembler::Result Code = assembler::assemble(Text, "words.s", Opts);
  fuzz::require(Code.succeeded() && Words.equals(Code.Bytes),
                "the disassembly gives the same words",
                Opts.Target->id() + "\n" + Text +
                    fuzz::printed(Code.Diagnostics));
  fuzz::checkAndRun(kernelWith(Data[0], Words));
  return 0;
}
