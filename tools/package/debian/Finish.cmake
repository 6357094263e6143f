# CPack runs this on the staged files, to add what only Debian asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/dotasm)
set(here ${CMAKE_CURRENT_LIST_DIR})

# The names of days and months are English here in any locale.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${here}/changelog.in ${doc}/changelog @ONLY NO_SOURCE_PERMISSIONS)
configure_file(${here}/copyright ${doc}/copyright COPYONLY NO_SOURCE_PERMISSIONS)
configure_file(${here}/lintian-overrides ${share}/lintian/overrides/dotasm
  COPYONLY NO_SOURCE_PERMISSIONS)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)
# The builder's umask must not reach the package.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr
  COMMAND_ERROR_IS_FATAL ANY)
