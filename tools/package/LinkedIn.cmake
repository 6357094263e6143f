# Names a file of each library whose code ends up in what is installed, and
# installs their notices as NOTICES.
find_package(CLI11 REQUIRED CONFIG)
get_target_property(llvm_support LLVMSupport LOCATION)
set(linked_in LLVM=${llvm_support} CLI11=${CLI11_CONFIG})

if(DOTASM_STATIC)
  foreach(library zlib=libz.a zstd=libzstd.a libc=libc.a libstdc++=libstdc++.a)
    string(REGEX MATCH "^(.+)=(.+)$" library ${library})
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${CMAKE_MATCH_2}
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND linked_in ${CMAKE_MATCH_1}=${path})
  endforeach()
endif()

set(given_notices)
foreach(library ${linked_in})
  string(REGEX REPLACE "=.*" "" name ${library})
  if(DOTASM_NOTICE_${name})
    list(APPEND given_notices -DNOTICE_${name}=${DOTASM_NOTICE_${name}})
  endif()
endforeach()

set(notices ${PROJECT_BINARY_DIR}/package/NOTICES)
add_custom_command(OUTPUT ${notices}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${notices} "-DLIBRARIES=${linked_in}" ${given_notices}
          -P ${CMAKE_CURRENT_LIST_DIR}/Notices.cmake
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/Notices.cmake ${llvm_support}
  VERBATIM)
add_custom_target(dotasm-notices ALL DEPENDS ${notices})
install(FILES ${notices} TYPE DOC)
