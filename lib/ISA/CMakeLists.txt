set(generated ${PROJECT_BINARY_DIR}/include/dotasm/ISA/Enums.h
              ${CMAKE_CURRENT_BINARY_DIR}/Processors.inc)
dotasm_tablegen(${PROJECT_BINARY_DIR}/include/dotasm/ISA/Enums.h --gen-enums)
dotasm_tablegen(${CMAKE_CURRENT_BINARY_DIR}/Processors.inc --gen-processors)

dotasm_add_library(ISA
  SOURCES Target.cpp ${generated}
  LINK dotasm::Support)
target_include_directories(dotasmISA PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
