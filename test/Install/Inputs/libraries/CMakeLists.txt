# A user's project that links the libraries; with WITH_LLVM, those built on LLVM.
cmake_minimum_required(VERSION 3.25)
project(libraries C CXX)

if(WITH_LLVM)
  find_package(dotasm REQUIRED COMPONENTS Asm)
  add_executable(assemble assemble.cpp)
  target_link_libraries(assemble PRIVATE dotasm::Asm)
else()
  find_package(dotasm REQUIRED)
  add_executable(select select.cpp)
  target_link_libraries(select PRIVATE dotasm::Gemm)
endif()
