# A user's project that links the libraries; with WITH_LLVM, also those built on LLVM.
cmake_minimum_required(VERSION 3.25)
project(libraries C CXX)

if(DOTASM_URL)
  include(FetchContent)
  FetchContent_Declare(dotasm GIT_REPOSITORY ${DOTASM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(dotasm)
elseif(WITH_LLVM)
  find_package(dotasm REQUIRED COMPONENTS Asm Disasm Check Emu GemmEmu)
else()
  find_package(dotasm REQUIRED)
endif()

add_executable(select select.cpp)
target_link_libraries(select PRIVATE dotasm::Gemm)
add_executable(encode encode.c)
target_link_libraries(encode PRIVATE dotasm::CAPI)

if(WITH_LLVM)
  add_executable(toolkit toolkit.cpp)
  target_link_libraries(toolkit
    PRIVATE dotasm::Asm dotasm::Disasm dotasm::Check dotasm::Emu dotasm::GemmEmu)
endif()
