# DOTASM_UNITY compiles each large target as one file, which is quicker and lets
# calls between its sources be inlined. DOTASM_PGO first builds dotasm-train with
# instruments, and compiles the busiest libraries with the profile that it leaves.
# It also links what an assembly uses side by side.

set(DOTASM_PROFILED dotasmISA dotasmAnalysis dotasmAsm dotasmCheck dotasmInsert dotasmCodeObject)
set(DOTASM_TRAINED_WITH ${DOTASM_PROFILED} dotasmDisasm)
set(DOTASM_UNITED ${DOTASM_TRAINED_WITH} dotasmEmu dotasmTiming dotasmDriver dotasm-main
  dotasm-tblgen)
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

# Intel's cores from Skylake to Comet Lake never cache a jump that crosses such a boundary.
include(CheckCXXCompilerFlag)
set(DOTASM_JUMP_FLAG -Wa,-mbranches-within-32B-boundaries)
if(DOTASM_PGO)
  check_cxx_compiler_flag(${DOTASM_JUMP_FLAG} DOTASM_CAN_ALIGN_JUMPS)
endif()
function(dotasm_align_jumps target)
  if(DOTASM_PGO AND DOTASM_CAN_ALIGN_JUMPS)
    target_compile_options(${target} PRIVATE ${DOTASM_JUMP_FLAG})
  endif()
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
  # What the training leaves out is still compiled for speed, and what runs once for size.
  target_compile_options(${target} PRIVATE -fprofile-use -fprofile-partial-training ${base}
    --param=hot-bb-count-fraction=500)
  dotasm_align_jumps(${target})
endfunction()

# Mapping the pages of its scattered functions and constants would take a fifth
# of the time of assembling a small kernel. Most are LLVM's and the C++ library's,
# which no profile covers, so a first link of the same objects is traced.
function(dotasm_order_sections program objects)
  find_program(DOTASM_VALGRIND valgrind)
  find_program(DOTASM_LLD ld.lld PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
  find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
  if(NOT DOTASM_VALGRIND OR NOT DOTASM_LLD OR NOT Python3_FOUND)
    message(STATUS "Without valgrind, Python and lld, ${program} will start a little more slowly")
    return()
  endif()
  set(lld -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
  set(map ${CMAKE_CURRENT_BINARY_DIR}/unordered.map)
  dotasm_add_program(${program}-unordered LINK ${objects})
  set_target_properties(${program}-unordered PROPERTIES
    EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # At -O0 strings are not merged, so the map says whose they are.
  target_link_options(${program}-unordered PRIVATE ${lld} LINKER:-O0
    "SHELL:-Xlinker \"-Map=${map}\"")

  set(tracer ${PROJECT_SOURCE_DIR}/tools/cmake/list_sections.py)
  set(sources plain.s training.s)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/tools/dotasm-train/)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/startup.ld)
  add_custom_command(OUTPUT ${script}
    COMMAND Python3::Interpreter ${tracer} ${DOTASM_VALGRIND} $<TARGET_FILE:${program}-unordered>
            ${map} ${script} ${sources}
    DEPENDS ${program}-unordered ${tracer} ${sources}
    COMMENT "Listing the code and constants that an assembly uses"
    VERBATIM)
  target_sources(${program} PRIVATE ${script})
  set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS ${script})
  target_link_options(${program} PRIVATE ${lld} "SHELL:-Xlinker \"--script=${script}\"")
  # The code then lies in one huge page, which saves a sixth of the faults for 3 MB of zeros.
  target_link_options(${program} PRIVATE "LINKER:-z,max-page-size=0x200000,-z,separate-code")
  # The system caches what lld writes in single pages, which are slower to map than a copy's.
  set(file $<TARGET_FILE:${program}>)
  add_custom_command(TARGET ${program} POST_BUILD
    COMMAND cp ${file} ${file}.copy COMMAND mv ${file}.copy ${file} VERBATIM)
endfunction()
