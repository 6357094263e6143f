dotasm_add_program(link-object SOURCES LinkObject.cpp LINK dotasm::CodeObject dotasm::IO)

# AMD's own reader of code objects. It needs no GPU.
find_library(COMGR_LIBRARY amd_comgr)
find_path(COMGR_INCLUDE_DIR amd_comgr.h PATH_SUFFIXES amd_comgr)
if(COMGR_LIBRARY AND COMGR_INCLUDE_DIR)
  dotasm_add_program(comgr-read SOURCES ComgrRead.cpp LINK dotasm::IO ${COMGR_LIBRARY})
  target_include_directories(comgr-read SYSTEM PRIVATE ${COMGR_INCLUDE_DIR})
endif()
