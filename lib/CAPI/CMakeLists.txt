add_library(dotasmCAPI SHARED
  Calls.cpp Details.cpp Launch.cpp LaunchRequest.cpp Outcome.cpp Request.cpp Translate.cpp)
add_library(dotasm::CAPI ALIAS dotasmCAPI)
set_target_properties(dotasmCAPI PROPERTIES
  EXPORT_NAME CAPI
  OUTPUT_NAME dotasm
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
target_include_directories(dotasmCAPI PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(dotasmCAPI PRIVATE DOTASM_VERSION="${PROJECT_VERSION}")
target_link_libraries(dotasmCAPI PRIVATE dotasm::Disasm dotasm::Driver)
target_link_options(dotasmCAPI PRIVATE
  LINKER:--gc-sections LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
dotasm_set_options(dotasmCAPI)
