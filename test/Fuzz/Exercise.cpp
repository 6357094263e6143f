#include "Exercise.h"

#include "Fuzz.h"

#include "dotasm/Check/Checker.h"
#include "dotasm/Check/Report.h"
#include "dotasm/Emu/Emulator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace dotasm::codeobject;

namespace dotasm::fuzz {

assembler::Options quickAssembly() {
  assembler::Options Opts;
  Opts.ReadFiles = false;
  Opts.Limit.Expansion = 4 << 20;
  Opts.Limit.OutputSize = 1 << 16;
  return Opts;
}

isa::Target targetOf(uint8_t Byte) {
  ArrayRef<isa::Processor> All = isa::processors();
  isa::Target Target =
      cantFail(isa::Target::parse(All[Byte / 2 % All.size()].Name));
  Target.Wave64 = Byte % 2 && !Target.has(isa::Feature::OnlyWave32);
  return Target;
}

std::string printed(ArrayRef<Diagnostic> Diagnostics) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const Diagnostic &D : Diagnostics)
    print(OS, D);
  return Text;
}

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
std::vector<uint8_t> kernelWith(uint8_t Choice, ArrayRef<uint8_t> Body) {
  static std::vector<uint8_t> Frames[256];
  if (Frames[Choice].empty()) {
    assembler::Options Opts = quickAssembly();
    Opts.Target = targetOf(Choice);
    Opts.Symbols = {{"VGPRS", Choice < 128 ? 256 : 16}};
    assembler::Result Built = assembler::assemble(Frame, "frame.s", Opts);
    require(Built.succeeded(), "the frame assembles",
            printed(Built.Diagnostics));
    Frames[Choice] = Built.Bytes;
  }
  std::vector<uint8_t> File = Frames[Choice];
  constexpr uint8_t Nop[] = {0, 0, 0x80, 0xbf};
  copy(Body.empty() ? Nop : Body.take_front(MaxBodyBytes),
       &File[toStringRef(File).find("BODY")]);
  return File;
}

static void run(const CodeObject &Object, const Kernel &K,
                const std::shared_ptr<const SourceMap> &Map) {
  std::optional<emu::Program> Program =
      expectedToOptional(emu::Program::load(Object, K, {"input", Map}));
  if (!Program)
    return;
  // Every argument points to the one buffer.
  std::vector<uint8_t> Buffer(4096), Arguments(64);
  emu::Memory Global;
  uint64_t Address = Global.map(Buffer, "the buffer");
  for (size_t At = 0; At < Arguments.size(); At += 8)
    support::endian::write64le(&Arguments[At], Address);
  if (K.Meta)
    Arguments.resize(std::min(Arguments.size(), K.Meta->KernargSegmentSize));

  raw_null_ostream Trace;
  emu::Launch Request = {.Block = {70, 1, 1},
                         .Arguments = Arguments,
                         .MaxSteps = 200,
                         .Threads = 1,
                         .CountBankConflicts = true,
                         .Trace = &Trace};
  if (K.Meta && K.Meta->RequiredWorkgroupSize)
    copy(*K.Meta->RequiredWorkgroupSize, Request.Block.begin());
  if (Error Fault = Program->launch(Global, Request).takeError()) {
    toString(std::move(Fault));
    // Without the checks, it may get further.
    Request.Check = false;
    Request.Trace = nullptr;
    consumeError(Program->launch(Global, Request).takeError());
  }
}

void checkAndRun(ArrayRef<uint8_t> File,
                 const std::shared_ptr<const SourceMap> &Map) {
  auto Objects = expectedToOptional(readCodeObjects(File, {.Link = true}));
  if (!Objects)
    return;
  check::Options Everything = {"input", Map.get()};
  Everything.Warnings.setAllEnabled(true);
  for (const CodeObject &Object : *Objects) {
    for (const Diagnostic &Finding : check::checkObject(Object, Everything))
      printed(Finding);
    check::reportKernels(Object, Map.get());
    for (const Kernel &K : ArrayRef(Object.Kernels).take_front(2))
      run(Object, K, Map);
  }
}

} // namespace dotasm::fuzz
