# One GoogleTest program per library: the sources in NAME/ become NAMETests,
# which links dotasm::NAME. A folder that needs more has its own CMakeLists.txt.
find_package(GTest REQUIRED)

function(dotasm_add_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/Unit/${name}/*.cpp)
  dotasm_add_program(${name}Tests SOURCES ${sources}
    LINK dotasm::${name} GTest::gtest_main ${ARGN})
  # GoogleTest's macros are slow to optimise, and the work is in the libraries.
  target_compile_options(${name}Tests PRIVATE -O0)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/Unit)
endfunction()

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(name ${entries})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
    add_subdirectory(${name})
  elseif(TARGET dotasm${name})
    dotasm_add_unit_tests(${name})
  endif()
endforeach()
