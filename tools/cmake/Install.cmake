# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(licence "Apache-2.0 WITH LLVM-exception")
set(programs dotasm dotasm-gemm)
# Those who use only these libraries need no LLVM.
set(standalone_libraries IO Gemm CAPI)
set(llvm_libraries Npy Support ISA Analysis CodeObject Asm Disasm Check Insert Emu Timing Driver GemmEmu)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dotasm)

function(dotasm_install_libraries export)
  foreach(name ${ARGN})
    install(TARGETS dotasm${name} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT ${export} NAMESPACE dotasm:: DESTINATION ${package_folder})
endfunction()

# The tools write their own completion and man pages, from their options.
function(dotasm_install_printed program destination name)
  set(file ${PROJECT_BINARY_DIR}/package/${name})
  add_custom_command(OUTPUT ${file} COMMAND ${program} ${ARGN} > ${file} DEPENDS ${program})
  add_custom_target(dotasm-print-${name} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${destination})
endfunction()

foreach(program ${programs})
  install(TARGETS ${program} EXPORT dotasmTargets)
  set(share ${CMAKE_INSTALL_DATADIR})
  dotasm_install_printed(${program} ${share}/bash-completion/completions ${program}
    --completion bash)
  dotasm_install_printed(${program} ${share}/zsh/vendor-completions _${program} --completion zsh)
  dotasm_install_printed(${program} ${share}/fish/vendor_completions.d ${program}.fish
    --completion fish)
  dotasm_install_printed(${program} ${CMAKE_INSTALL_MANDIR}/man1 ${program}.1 --man-page)
endforeach()
dotasm_install_libraries(dotasmTargets ${standalone_libraries})
dotasm_install_libraries(dotasmLLVMTargets ${llvm_libraries})

install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE)
install(DIRECTORY docs TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES README.md LICENSE TYPE DOC OPTIONAL)
include(tools/package/LinkedIn.cmake)

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH lib_to_bin ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(tools/package/dotasm.pc.in package/dotasm.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/dotasm.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The Python package finds the libraries by a relative path, as the prefix may move.
set(DOTASM_INSTALL_PYTHONDIR lib/python3/dist-packages CACHE STRING
  "Where the Python package is installed, under the prefix")
cmake_path(ABSOLUTE_PATH DOTASM_INSTALL_PYTHONDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE python_folder)
file(RELATIVE_PATH python_to_lib ${python_folder}/dotasm ${CMAKE_INSTALL_FULL_LIBDIR})
file(CONFIGURE OUTPUT package/library-folder CONTENT "${python_to_lib}\n")
install(FILES ${python_sources} ${PROJECT_BINARY_DIR}/package/library-folder
  DESTINATION ${DOTASM_INSTALL_PYTHONDIR}/dotasm)

configure_package_config_file(tools/cmake/dotasmConfig.cmake.in package/dotasmConfig.cmake
  INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/dotasmConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/dotasmConfig.cmake
  ${PROJECT_BINARY_DIR}/package/dotasmConfigVersion.cmake
  tools/cmake/dotasmKernels.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  include(tools/package/debian/Package.cmake)
  include(tools/package/wheel/Wheel.cmake)
endif()
