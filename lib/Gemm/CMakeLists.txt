dotasm_add_program(dotasm-gemm-targets SOURCES embed/Targets.cpp LINK dotasm::ISA dotasm::IO)

set(objects ${CMAKE_CURRENT_BINARY_DIR}/kernels)
file(MAKE_DIRECTORY ${objects})
include(Manifest.cmake)

dotasm_add_program(dotasm-gemm-embed SOURCES embed/Main.cpp embed/Packer.cpp
  LINK dotasm::Check dotasm::IO dotasm::Timing)
add_custom_command(OUTPUT Embedded.cpp
  COMMAND dotasm-gemm-embed Embedded.cpp ${objects}
  DEPENDS dotasm-gemm-embed ${bundles}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS Runtime/*.cpp Select/*.cpp Tune/*.cpp Hip/*.cpp)
dotasm_add_library(Gemm
  SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp
  LINK dotasm::IO Threads::Threads ${CMAKE_DL_LIBS})
dotasm_embed_text(dotasmGemm tuning/built-in.csv BuiltInTuning.inc)

add_subdirectory(Shared)
