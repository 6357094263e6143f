# The target `wheel` writes the Python package's wheel into dist/.
set(soversion ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(wheel_libraries
  libdotasm.so.${soversion} libdotasm-gemm.so.${soversion} libdotasm-gemm-emu.so)
foreach(name METADATA WHEEL Pack.cmake)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${name}.in package/${name} @ONLY)
endforeach()

add_custom_target(wheel
  COMMAND ${CMAKE_COMMAND} -DDESTINATION=${PROJECT_BINARY_DIR}/dist
          -P ${PROJECT_BINARY_DIR}/package/Pack.cmake
  VERBATIM)
add_dependencies(wheel dotasm-python dotasm-notices)
