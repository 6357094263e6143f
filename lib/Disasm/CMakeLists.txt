file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_library(Disasm SOURCES ${sources} LINK dotasm::CodeObject dotasm::ISA)
