# dotasm_add_kernels(<target> SOURCES <file.s>... [TARGETS <processor>...]
#                    [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <name=value>...]
#                    [OPTIONS <flag>...] [NAME <name>])
#
# Assembles each NAME.s into NAME.h, which defines NAME_data and NAME_size, and
# lets <target> include it. Several processors give one offload bundle. A header
# is rebuilt when its source, or anything that it includes, changes. NAME
# replaces the name of a single source, so that it can be built more than once.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

function(dotasm_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "NAME"
    "SOURCES;TARGETS;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(NOT TARGET ${target})
    message(FATAL_ERROR "dotasm_add_kernels: '${target}' is not a target")
  elseif(ARG_UNPARSED_ARGUMENTS OR NOT ARG_SOURCES)
    message(FATAL_ERROR
      "usage: dotasm_add_kernels(${target} SOURCES file.s... TARGETS gfx1030...)")
  endif()
  list(LENGTH ARG_SOURCES count)
  if((DEFINED ARG_NAME OR "NAME" IN_LIST ARG_KEYWORDS_MISSING_VALUES) AND
     NOT (count EQUAL 1 AND ARG_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$"))
    message(FATAL_ERROR "dotasm_add_kernels: NAME takes a C identifier, and goes with one source")
  endif()

  set(flags ${ARG_OPTIONS})
  if(DEFINED ARG_NAME)
    list(APPEND flags --name ${ARG_NAME})
  endif()
  if(ARG_TARGETS)
    list(JOIN ARG_TARGETS "," processors)
    list(APPEND flags -mcpu=${processors})
  endif()
  foreach(directory IN LISTS ARG_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH directory NORMALIZE)
    list(APPEND flags -I "${directory}")
  endforeach()
  foreach(definition IN LISTS ARG_DEFINITIONS)
    list(APPEND flags --defsym "${definition}")
  endforeach()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  file(MAKE_DIRECTORY "${folder}")
  foreach(source IN LISTS ARG_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM LAST_ONLY stem)
    if(DEFINED ARG_NAME)
      set(stem ${ARG_NAME})
    endif()
    string(MAKE_C_IDENTIFIER "${stem}" name)
    if(TARGET ${target}.${name})
      message(FATAL_ERROR
        "dotasm_add_kernels: two sources of '${target}' would define ${name}_data; give one a NAME")
    endif()
    set(header "${folder}/${stem}.h")
    add_custom_command(OUTPUT "${header}"
      COMMAND dotasm::dotasm asm "${source}" ${flags} --emit header -o "${header}"
              -MD -MF "${header}.d"
      DEPENDS "${source}" dotasm::dotasm
      DEPFILE "${header}.d"
      COMMENT "Assembling ${stem}.h"
      VERBATIM)
    # A target of its own, because <target> may belong to another directory.
    add_custom_target(${target}.${name} DEPENDS "${header}")
    add_dependencies(${target} ${target}.${name})
  endforeach()

  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  else()
    target_include_directories(${target} PRIVATE "${folder}")
  endif()
endfunction()
