# cmake -DVALGRIND=... -DPROGRAM=... -DSOURCES=... -DOUTPUT=... -P ListFunctions.cmake
#
# Lists the functions that dotasm runs to assemble each of the sources in turn.

set(functions)
# Most builds replace a file.
file(TOUCH traced.hsaco)
foreach(source ${SOURCES})
  execute_process(COMMAND ${VALGRIND} --quiet --tool=callgrind --demangle=no --compress-strings=no
                          --show-below-main=yes --separate-recs=1 --callgrind-out-file=traced.calls
                          ${PROGRAM} asm ${source} -mcpu=gfx1030 -I. -o traced.hsaco
    RESULT_VARIABLE failure)
  # valgrind does not run under every emulator and sandbox, and any order links.
  if(failure)
    message(WARNING "valgrind failed (${failure}), so dotasm will start a little more slowly")
    break()
  endif()
  file(STRINGS traced.calls called REGEX "^fn=")
  list(APPEND functions ${called})
endforeach()

# valgrind hides AVX-512, for which the C library has string functions too.
list(TRANSFORM functions REPLACE "^fn=(__.*_)avx2?(.*)" "\\0;fn=\\1evex\\2;fn=\\1avx512\\2")
# It also hides the vDSO, and shows no data. A name that the libraries lack is passed over.
foreach(name frame_dummy _dl_new_object _dl_setup_hash _dl_add_to_namespace_list _dl_lookup_symbol_x
             intel_02_known system_dirs _ZNSt6locale5facet9_S_c_nameE)
  list(PREPEND functions fn=${name})
endforeach()
list(TRANSFORM functions REPLACE "^fn=(.*)" "\\1\n")
list(REMOVE_DUPLICATES functions)
file(WRITE ${OUTPUT} "" ${functions})
