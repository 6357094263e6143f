#include <dotasm/Asm/Assembler.h>

#include <cstdio>

int main() {
  dotasm::assembler::Options Opts;
  Opts.Target = llvm::cantFail(dotasm::isa::Target::parse("gfx1100"));
  Opts.Output = dotasm::assembler::OutputKind::Code;
  for (uint8_t Byte : assemble("s_endpgm", "k.s", Opts).Bytes)
    std::printf("%02x", Byte);
}
