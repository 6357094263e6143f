file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_program(dotasm SOURCES ${sources} LINK dotasm::CommandLine dotasm::ISA)
foreach(library Asm Disasm Check Emu CodeObject)
  if(TARGET dotasm${library})
    target_link_libraries(dotasm PUBLIC dotasm::${library})
  endif()
endforeach()
string(MD5 present "${sources}")
set_source_files_properties(Main.cpp PROPERTIES COMPILE_DEFINITIONS COMMANDS_${present})

# The dynamic loader would take longer than assembling a small kernel does.
if(DOTASM_STATIC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(dotasm PRIVATE -static)
endif()
