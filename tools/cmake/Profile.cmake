# DOTASM_UNITY compiles each large target as one file, which is quicker and lets
# calls between its sources be inlined. DOTASM_PGO first builds dotasm-train with
# instruments, and compiles the busiest libraries with the profile that it leaves.

set(DOTASM_PROFILED dotasmISA dotasmAnalysis dotasmAsm dotasmCheck dotasmInsert)
set(DOTASM_TRAINED_WITH ${DOTASM_PROFILED} dotasmCodeObject dotasmDisasm)
set(DOTASM_UNITED ${DOTASM_TRAINED_WITH} dotasmEmu dotasmTiming dotasmDriver dotasm dotasm-tblgen)
set(DOTASM_PROFILES ${PROJECT_BINARY_DIR}/profiles)

if(DOTASM_PGO AND NOT (DOTASM_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU))
  message(FATAL_ERROR "DOTASM_PGO needs DOTASM_UNITY and g++; turn it off")
endif()

# Declares another target that compiles the sources of Original.
function(dotasm_add_twin twin original)
  get_target_property(sources ${original} SOURCES)
  add_library(${twin} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${twin} PRIVATE $<TARGET_PROPERTY:${original},INCLUDE_DIRECTORIES>)
  target_include_directories(${twin} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  target_compile_definitions(${twin} PRIVATE $<TARGET_PROPERTY:${original},COMPILE_DEFINITIONS>)
  dotasm_set_options(${twin})
endfunction()

function(dotasm_compile_as_one target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  # g++ takes the sources for headers.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

function(dotasm_optimise target)
  if(NOT DOTASM_UNITY OR NOT target IN_LIST DOTASM_UNITED)
    return()
  endif()
  dotasm_compile_as_one(${target})
  # This one is never built. It gives editors and clang-tidy a command for each file.
  dotasm_add_twin(${target}-files ${target})
  if(NOT DOTASM_PGO OR NOT target IN_LIST DOTASM_TRAINED_WITH)
    return()
  endif()

  dotasm_add_twin(${target}-training ${target})
  dotasm_compile_as_one(${target}-training)
  if(NOT target STREQUAL dotasmISA)
    add_dependencies(${target}-training dotasmISA-training)
  endif()
  if(NOT target IN_LIST DOTASM_PROFILED)
    target_compile_options(${target}-training PRIVATE -O0)
    return()
  endif()
  # g++ names a profile, and the static functions in it, after the dump base.
  set(base "SHELL:-dumpbase \"${DOTASM_PROFILES}/${target}\"")
  target_compile_options(${target}-training PRIVATE -fprofile-generate ${base})
  add_dependencies(${target} dotasm-profiles)
  # What the training leaves out is still compiled for speed.
  target_compile_options(${target} PRIVATE -fprofile-use -fprofile-partial-training ${base})
endfunction()
