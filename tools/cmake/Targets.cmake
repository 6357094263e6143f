# How the project's own libraries and programs are declared.

# Warnings and section flags for any target built from our sources.
function(dotasm_set_options target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-missing-field-initializers
    -ffunction-sections -fdata-sections
    # Clang reports what libstdc++ 12's stable_sort itself uses.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${DOTASM_WERROR}>:-Werror>)
endfunction()

# Debian's LLVMSupport names libz3.so, which nothing here needs, and the shared
# zlib and zstd by path. By name, the linker takes whichever kind suits the link.
set_target_properties(LLVMSupport PROPERTIES
  INTERFACE_LINK_LIBRARIES "z;zstd;Threads::Threads;${CMAKE_DL_LIBS};LLVMDemangle")

# Links components of LLVM statically: loading libLLVM.so alone takes longer
# than assembling a kernel.
function(dotasm_link_llvm target)
  llvm_map_components_to_libnames(libraries ${ARGN})
  target_link_libraries(${target} PUBLIC ${libraries})
  target_include_directories(${target} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
endfunction()

# dotasm_add_library(NAME SOURCES ... [LINK ...] [LLVM component...])
# Declares the static library dotasmNAME, also known as dotasm::NAME.
function(dotasm_add_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK;LLVM" ${ARGN})
  add_library(dotasm${name} STATIC ${ARG_SOURCES})
  add_library(dotasm::${name} ALIAS dotasm${name})
  set_target_properties(dotasm${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(dotasm${name} PUBLIC cxx_std_20)
  target_include_directories(dotasm${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  # A library's own headers are named from its folder: "Source/Cursor.h".
  target_include_directories(dotasm${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(dotasm${name} PUBLIC ${ARG_LINK})
  if(ARG_LLVM)
    dotasm_link_llvm(dotasm${name} ${ARG_LLVM})
  endif()
  dotasm_set_options(dotasm${name})
  dotasm_optimise(dotasm${name})
endfunction()

# dotasm_add_program(NAME SOURCES ... [LINK ...] [LLVM component...])
function(dotasm_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK;LLVM" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  target_link_options(${name} PRIVATE -Wl,--gc-sections)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools/cmake/SanitizerDefaults.cpp)
  endif()
  if(ARG_LLVM)
    dotasm_link_llvm(${name} ${ARG_LLVM})
  endif()
  dotasm_set_options(${name})
  dotasm_optimise(${name})
endfunction()

# dotasm_tablegen(OUTPUT ACTION) runs dotasm-tblgen over td/.
function(dotasm_tablegen output action)
  file(GLOB_RECURSE descriptions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/td/*.td)
  get_filename_component(folder ${output} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${output}
    COMMAND dotasm-tblgen ${action} -I ${PROJECT_SOURCE_DIR}/td
            ${PROJECT_SOURCE_DIR}/td/AMDGPU.td --write-if-changed -o ${output}
    DEPENDS dotasm-tblgen ${descriptions})
endfunction()

# dotasm_embed_text(TARGET INPUT HEADER) lets TARGET include HEADER, which is
# the text of INPUT as a string literal.
function(dotasm_embed_text target input header)
  file(READ ${input} text)
  file(CONFIGURE OUTPUT ${header} CONTENT "R\"text(@text@)text\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${input})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
