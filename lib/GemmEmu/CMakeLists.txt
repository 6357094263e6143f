dotasm_add_library(GemmEmu
  SOURCES EmulatedDevice.cpp Profile.cpp
  LINK dotasm::Gemm dotasm::Emu)
target_include_directories(dotasmGemmEmu PRIVATE ${PROJECT_SOURCE_DIR}/lib/Gemm)
