set(enums ${PROJECT_BINARY_DIR}/include/dotasm/ISA/Enums.h)
dotasm_tablegen(${enums} --gen-enums)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Processors.inc --gen-processors)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Counters.inc --gen-counters)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Cures.inc --gen-cures)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Syntax.inc --gen-syntax)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Forms.inc --gen-forms)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Meanings.inc --gen-meanings)

file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
dotasm_add_library(ISA
  SOURCES ${sources} ${enums} Processors.inc Counters.inc Cures.inc Syntax.inc Forms.inc
          Meanings.inc
  LINK dotasm::Support)
target_include_directories(dotasmISA PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
