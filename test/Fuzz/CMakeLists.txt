# fuzz-NAME is a libFuzzer program where the build has its instrumentation.
# Elsewhere it only replays the files that it is given.
add_library(fuzz-main INTERFACE)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_link_options(fuzz-main INTERFACE -fsanitize=fuzzer)
else()
  dotasm_add_library(FuzzReplay SOURCES Replay.cpp LINK dotasm::IO)
  target_link_libraries(fuzz-main INTERFACE dotasm::FuzzReplay)
endif()
dotasm_add_library(FuzzExercise SOURCES Exercise.cpp LINK dotasm::Disasm dotasm::Driver)

foreach(name Auto Directives Host Object Profile Source Words)
  string(TOLOWER ${name} target)
  dotasm_add_program(fuzz-${target} SOURCES ${name}.cpp LINK fuzz-main dotasm::FuzzExercise)
endforeach()
dotasm_add_program(fuzz-npy SOURCES Npy.cpp LINK fuzz-main dotasm::Emu)
dotasm_add_program(fuzz-tuning SOURCES Tuning.cpp LINK fuzz-main dotasm::Gemm)
