dotasm_add_program(link-object SOURCES LinkObject.cpp LINK dotasm::CodeObject dotasm::IO)

if(COMGR_LIBRARY AND COMGR_INCLUDE_DIR)
  dotasm_add_program(comgr-read SOURCES ComgrRead.cpp LINK dotasm::IO ${COMGR_LIBRARY})
  target_include_directories(comgr-read SYSTEM PRIVATE ${COMGR_INCLUDE_DIR})
endif()
