dotasm_add_library(GemmEmu
  SOURCES EmulatedDevice.cpp Emulator.cpp Profile.cpp Rates.cpp TimedDevice.cpp Timing.cpp
  LINK dotasm::Gemm dotasm::Emu dotasm::Timing)
target_include_directories(dotasmGemmEmu PRIVATE ${PROJECT_SOURCE_DIR}/lib/Gemm)

# What the shared GEMM library loads when it is asked for the emulator.
add_library(dotasmGemmEmuModule MODULE Module.cpp)
set_target_properties(dotasmGemmEmuModule PROPERTIES OUTPUT_NAME dotasm-gemm-emu)
target_include_directories(dotasmGemmEmuModule PRIVATE ${PROJECT_SOURCE_DIR}/lib/Gemm)
target_link_libraries(dotasmGemmEmuModule PRIVATE dotasm::GemmEmu)
target_link_options(dotasmGemmEmuModule PRIVATE
  LINKER:--gc-sections,--exclude-libs,ALL,-Bsymbolic,-z,nodelete)
dotasm_set_options(dotasmGemmEmuModule)
if(DOTASM_INSTALL)
  install(TARGETS dotasmGemmEmuModule LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
