# fuzz-NAME is a libFuzzer program where the build has its instrumentation.
# Elsewhere it only replays the files that it is given.
add_library(fuzz-main INTERFACE)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_link_options(fuzz-main INTERFACE -fsanitize=fuzzer)
else()
  dotasm_add_library(FuzzReplay SOURCES Replay.cpp LINK dotasm::IO)
  target_link_libraries(fuzz-main INTERFACE dotasm::FuzzReplay)
endif()
dotasm_add_library(FuzzExercise SOURCES Exercise.cpp
  LINK dotasm::Asm dotasm::Check dotasm::Disasm dotasm::Emu)

dotasm_add_program(fuzz-source SOURCES Source.cpp LINK fuzz-main dotasm::FuzzExercise)
dotasm_add_program(fuzz-words  SOURCES Words.cpp  LINK fuzz-main dotasm::FuzzExercise)
dotasm_add_program(fuzz-object SOURCES Object.cpp LINK fuzz-main dotasm::FuzzExercise)
dotasm_add_program(fuzz-npy    SOURCES Npy.cpp    LINK fuzz-main dotasm::Emu)
dotasm_add_program(fuzz-tuning SOURCES Tuning.cpp LINK fuzz-main dotasm::Gemm)
