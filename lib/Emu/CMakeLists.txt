file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
dotasm_add_library(Emu
  SOURCES ${sources}
  LINK dotasm::CodeObject dotasm::ISA dotasm::Npy dotasm::Support Threads::Threads
  LLVM TargetParser Support)
# A product and a sum must round separately unless the instruction fuses them.
target_compile_options(dotasmEmu PRIVATE -ffp-contract=off)
dotasm_align_jumps(dotasmEmu)
# Each of these has small helpers of the same names.
file(GLOB rules Semantics/*Rules.cpp)
set_source_files_properties(${rules} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The row kernels, in namespace HOST, for hosts with the extensions of the flags.
function(add_row_kernels host)
  file(GLOB kernels CONFIGURE_DEPENDS Simd/Kernels/*.cpp)
  add_library(dotasm-rows-${host} OBJECT ${kernels})
  add_dependencies(dotasm-rows-${host} dotasmISA)
  target_include_directories(dotasm-rows-${host} PRIVATE
    . ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
  target_compile_definitions(dotasm-rows-${host} PRIVATE DOTASM_HOST=${host})
  target_compile_options(dotasm-rows-${host} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-trapping-math ${ARGN})
  dotasm_set_options(dotasm-rows-${host})
  dotasm_align_jumps(dotasm-rows-${host})
  target_sources(dotasmEmu PRIVATE $<TARGET_OBJECTS:dotasm-rows-${host}>)
endfunction()

add_row_kernels(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_row_kernels(avx2 -mavx2 -mfma -mf16c)
  add_row_kernels(avx512 -mavx2 -mfma -mf16c -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()
