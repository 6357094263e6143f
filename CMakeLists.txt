cmake_minimum_required(VERSION 3.25)
project(dotasm VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Assembler and instruction toolkit for AMD GPUs")

option(DOTASM_WERROR "Treat compiler warnings as errors" OFF)
option(DOTASM_STATIC "Link the dotasm program fully statically" ON)
option(DOTASM_UNITY "Compile each library as one file" OFF)
option(DOTASM_PGO "Compile the assembler and the checker with a profile of their running" OFF)
option(DOTASM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DOTASM_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})

# A project that fetches this one builds only the parts that it uses.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DOTASM_INSTALL)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# The hot paths are tuned by hand, and -O3 adds only build time.
if(PROJECT_IS_TOP_LEVEL)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# LLVM's package matches on the minor version too, so "22" would find nothing.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Threads REQUIRED)
include(tools/cmake/Targets.cmake)
include(tools/cmake/Profile.cmake)
include(tools/cmake/dotasmKernels.cmake)

foreach(part
    tools/dotasm-tblgen lib/IO lib/Support lib/ISA lib/Analysis lib/CodeObject lib/Asm lib/Disasm
    lib/Check lib/Insert lib/Emu lib/Timing lib/Driver lib/CAPI tools/common tools/dotasm tools/dotasm-train lib/Gemm
    lib/GemmEmu tools/dotasm-gemm tools/python)
  add_subdirectory(${part})
endforeach()

if(DOTASM_INSTALL)
  include(tools/cmake/Install.cmake)
endif()
if(DOTASM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
