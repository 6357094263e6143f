file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dotasm-main OBJECT ${sources})
target_link_libraries(dotasm-main PUBLIC dotasm::CommandLine dotasm::Disasm dotasm::Driver)
dotasm_set_options(dotasm-main)
dotasm_optimise(dotasm-main)
# This code runs once, so its size counts for more than its speed.
target_compile_options(dotasm-main PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
# The dynamic loader would take longer than assembling a small kernel does.
if(DOTASM_STATIC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(dotasm-main INTERFACE -static LINKER:--wrap=_dl_get_origin)
endif()

dotasm_add_program(dotasm LINK dotasm-main)
add_executable(dotasm::dotasm ALIAS dotasm)
if(DOTASM_PGO)
  dotasm_order_sections(dotasm dotasm-main)
endif()
