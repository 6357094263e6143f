dotasm_add_program(dotasm-train SOURCES Main.cpp)
set_target_properties(dotasm-train PROPERTIES EXCLUDE_FROM_ALL ON)
if(NOT DOTASM_PGO)
  target_link_libraries(dotasm-train PRIVATE dotasm::Asm dotasm::Check dotasm::Disasm)
  return()
endif()

list(TRANSFORM DOTASM_TRAINED_WITH APPEND -training OUTPUT_VARIABLE twins)
target_link_libraries(dotasm-train PRIVATE ${twins} dotasm::IO dotasm::Support)
target_link_options(dotasm-train PRIVATE -fprofile-generate)
dotasm_link_llvm(dotasm-train MCParser Object)

file(GLOB examples ${PROJECT_SOURCE_DIR}/docs/examples/gemm_[fu]*.s)
file(GLOB inputs ${CMAKE_CURRENT_SOURCE_DIR}/*.s)
list(APPEND inputs ${examples})
add_custom_command(OUTPUT ${DOTASM_PROFILES}/dotasmAsm.gcda
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${DOTASM_PROFILES}
  COMMAND dotasm-train ${inputs}
  DEPENDS dotasm-train ${inputs}
  COMMENT "Profiling the assembler and the checker"
  VERBATIM)
add_custom_target(dotasm-profiles DEPENDS ${DOTASM_PROFILES}/dotasmAsm.gcda)
