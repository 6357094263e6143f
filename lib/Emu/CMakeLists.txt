file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_library(Emu
  SOURCES ${sources}
  LINK dotasm::CodeObject dotasm::ISA dotasm::Support Threads::Threads
  LLVM Support)
# A product and a sum must round separately unless the instruction fuses them.
target_compile_options(dotasmEmu PRIVATE -ffp-contract=off)
