# A stand-in for HIP's library that runs kernels on the emulator, in folders for
# LD_LIBRARY_PATH: as ROCm 5 in hip5/, and as ROCm 6 in hip6/.
find_path(HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS /opt/rocm/include REQUIRED)

function(add_hip_stand_in version source)
  set(target HipStandIn${version})
  add_library(${target} SHARED ${source})
  dotasm_set_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${HIP_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE __HIP_PLATFORM_AMD__)
  # The library calls HIP without its headers, so with int for its enums. The
  # real HIP carries no type signatures for UBSan to compare with either.
  target_compile_options(${target} PRIVATE -O0 $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME amdhip64 SOVERSION ${version} CXX_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/hip${version})
endfunction()

add_hip_stand_in(5 Inputs/HipStandIn.cpp)
target_link_libraries(HipStandIn5 PRIVATE dotasm::Emu)
target_link_options(HipStandIn5 PRIVATE -Wl,--gc-sections,--exclude-libs,ALL)
add_hip_stand_in(6 Inputs/HipStandIn6.cpp)
target_link_libraries(HipStandIn6 PRIVATE HipStandIn5)

dotasm_add_program(gemm-from-c SOURCES Inputs/from_c.c LINK dotasm::GemmEmu)
