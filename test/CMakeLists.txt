# AMD's own library for code objects. It needs no GPU.
find_library(COMGR_LIBRARY amd_comgr)
find_path(COMGR_INCLUDE_DIR amd_comgr.h PATH_SUFFIXES amd_comgr)

# Every folder with a CMakeLists.txt builds programs that the tests run.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# `lit build/test` runs everything; lit.cfg.py says how.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR})
