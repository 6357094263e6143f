# What `cpack` needs to make the .deb.
set(CPACK_GENERATOR DEB)
# Debian's formats need an address, and the project has none yet.
set(CPACK_PACKAGE_CONTACT "The dotasm developers <maintainer@dotasm.invalid>"
  CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Assembles, disassembles, checks, emulates and profiles compute kernels for AMD
GPUs from GFX10 on. With the commands come a C interface, a Python package and
a GEMM library of hand-written kernels.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Finish.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3 (>= 3.10), python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev, python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_LIST_DIR}/prerm ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
