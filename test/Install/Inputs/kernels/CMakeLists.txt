# A user's project that embeds a kernel.
cmake_minimum_required(VERSION 3.25)
project(kernels C)

if(DOTASM_URL)
  include(FetchContent)
  FetchContent_Declare(dotasm GIT_REPOSITORY ${DOTASM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(dotasm)
else()
  find_package(dotasm 0.1 REQUIRED)
endif()

add_executable(app app.c)
dotasm_add_kernels(app SOURCES nap.s TARGETS gfx1030 gfx1100
  INCLUDE_DIRECTORIES include DEFINITIONS SCALE=2 OPTIONS -Werror)
dotasm_add_kernels(app SOURCES nap.s NAME long_nap TARGETS gfx1201
  INCLUDE_DIRECTORIES include DEFINITIONS SCALE=3)
