# The C interface as a shared library. Like dotasm::Gemm it links no LLVM.
include(GNUInstallDirs)

add_library(dotasmGemmC SHARED EmulatorLoader.cpp)
add_library(dotasm::GemmC ALIAS dotasmGemmC)
set_target_properties(dotasmGemmC PROPERTIES
  EXPORT_NAME GemmC
  OUTPUT_NAME dotasm-gemm
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
target_include_directories(dotasmGemmC
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${PROJECT_SOURCE_DIR}/lib/Gemm)
# EmulatorLoader.cpp calls into the file that has the rest of the interface, and so brings it in.
target_link_libraries(dotasmGemmC PRIVATE dotasm::Gemm)
target_link_options(dotasmGemmC PRIVATE
  LINKER:--gc-sections LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
dotasm_set_options(dotasmGemmC)

if(DOTASM_INSTALL)
  install(TARGETS dotasmGemmC EXPORT dotasmTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  # Paths from the file's own folder hold wherever the tree is installed or moved.
  file(RELATIVE_PATH includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(dotasm-gemm.pc.in dotasm-gemm.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotasm-gemm.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
