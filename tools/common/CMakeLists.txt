find_package(CLI11 2.1 REQUIRED CONFIG)

dotasm_add_library(CommandLine
  SOURCES CommandLine.cpp Completion.cpp Help.cpp Manual.cpp Parser.cpp ResponseFile.cpp Tool.cpp
  LINK dotasm::IO)
target_link_libraries(dotasmCommandLine PRIVATE CLI11::CLI11)
target_include_directories(dotasmCommandLine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(dotasmCommandLine PRIVATE DOTASM_VERSION="${PROJECT_VERSION}")
# This code runs once, so its size counts for more than its speed.
target_compile_options(dotasmCommandLine PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
