# The Python package is ctypes on the shared libraries, so nothing is compiled.
# With python/ of the build on PYTHONPATH, it works without being installed.
file(GLOB sources CONFIGURE_DEPENDS dotasm/*.py dotasm/py.typed)
set(python_sources ${sources} PARENT_SCOPE)

set(package ${PROJECT_BINARY_DIR}/python/dotasm)
file(CONFIGURE OUTPUT ${package}/library-folder CONTENT "../../lib\n")
add_custom_command(OUTPUT ${package}/__init__.py
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
  DEPENDS ${sources}
  VERBATIM)
add_custom_target(dotasm-python ALL DEPENDS ${package}/__init__.py)
add_dependencies(dotasm-python dotasmCAPI dotasmGemmC dotasmGemmEmuModule)
