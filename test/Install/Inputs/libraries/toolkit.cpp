#include <dotasm/Asm/Assembler.h>
#include <dotasm/Check/Checker.h>
#include <dotasm/Disasm/Disassembler.h>
#include <dotasm/Emu/Emulator.h>
#include <dotasm/GemmEmu/EmulatedDevice.h>

#include <iostream>

using namespace dotasm;
using llvm::cantFail;

static constexpr char Source[] = R"(.kernel k
.arg n, u32
  s_load_b32 s20, kernarg, n
  v_add_nc_u32 v1, s20, v0
  s_endpgm
.end_kernel)";

int main() {
  assembler::Options Opts;
  Opts.Target = cantFail(isa::Target::parse("gfx1100"));
  std::vector<uint8_t> File = assemble(Source, "k.s", Opts).Bytes;
  auto Object = cantFail(codeobject::CodeObject::read(File));
  auto Program = cantFail(emu::Program::load(Object, Object.Kernels.at(0)));
  std::cout << cantFail(disasm::disassemble(File))
            << "finding: " << check::checkObject(Object, {}).at(0).Message
            << "\nexecuted: "
            << cantFail(Program.launch({}, {.Check = false})).WaveInstructions
            << "\ndevice: "
            << (*gemm::openEmulator("gfx1201"))->info().Cpu->Name << "\n";
}
