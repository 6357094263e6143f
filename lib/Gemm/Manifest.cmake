# Reads kernels/Kernels.cmake. It makes the rules that assemble each kernel into
# ${objects}, the list ${bundles} of their outputs, and Gemm/Kernels.def.

file(GLOB includes CONFIGURE_DEPENDS kernels/*.inc)
set(bundles "")
set(catalogue "")
set(index 0)
set(target_lists "")

# gemm_type(NAME A type B type SUM type C type [NEEDS feature...])
#
# The types of the factors, of the sums and of the result, and the features of
# td/Features.td that bring the multiplying instruction.
macro(gemm_type type)
  cmake_parse_arguments(${type} "" "A;B;SUM;C" "NEEDS" ${ARGN})
endmacro()

# gemm_kernel(TYPE ROLE M N [options]) is the kernel TYPE_ROLE_MxN.
#
#   KIND kind       Its KernelKind, which names its source. By default the role.
#   SOURCE file     Another source, in a folder under kernels/.
#   PASS bytes      How far it goes along k at a time. By default 64.
#   PRODUCTS count  The matrices of a batch that a workgroup takes.
#   TURNS           It can write C's transpose, so M may run along n.
#   ONE_CU          A workgroup stays on one CU of its WGP, where LDS is quicker.
#   NEEDS feature   Only for processors with these, beyond the type's,
#   UNLESS feature  and without these.
macro(gemm_kernel type role tile_m tile_n)
  cmake_parse_arguments(kernel "TURNS;ONE_CU" "KIND;SOURCE;PASS;PRODUCTS" "NEEDS;UNLESS"
    PASS 64 PRODUCTS 1 ${ARGN})
  if(NOT kernel_KIND)
    string(SUBSTRING ${role} 0 1 initial)
    string(TOUPPER ${initial} initial)
    string(REGEX REPLACE "^.(.*)" "${initial}\\1" kernel_KIND ${role})
  endif()
  string(TOLOWER ${kernel_KIND} stem)
  set(name ${type}_${role}_${tile_m}x${tile_n})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/${stem}.s)
  set(own_includes "")
  if(kernel_SOURCE)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/${kernel_SOURCE})
    cmake_path(GET source PARENT_PATH folder)
    file(GLOB own_includes CONFIGURE_DEPENDS ${folder}/*.inc)
  endif()

  list(TRANSFORM kernel_UNLESS PREPEND "no-")
  set(features ${${type}_NEEDS} ${kernel_NEEDS} ${kernel_UNLESS})
  set(wanted ${features})
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/kernels
    OUTPUT_VARIABLE own_source)
  if(own_source IN_LIST unaligned_sources)
    list(APPEND wanted no-AlignedVgprs)
  endif()
  string(JOIN "+" targets ${objects}/targets ${wanted})
  if(NOT targets IN_LIST target_lists)
    list(APPEND target_lists ${targets})
    add_custom_command(OUTPUT ${targets}.v4.rsp ${targets}.v6.rsp
      COMMAND dotasm-gemm-targets ${targets} ${wanted}
      DEPENDS dotasm-gemm-targets
      VERBATIM)
  endif()

  foreach(version 4 6)
    add_custom_command(OUTPUT ${objects}/${name}.v${version}.hsaco
      COMMAND dotasm asm ${source} -I ${CMAKE_CURRENT_SOURCE_DIR}/kernels
              @${targets}.v${version}.rsp -Werror -Wvopd-parity
              --defsym TYPE_${type}=1 --defsym ROLE_${role}=1
              --defsym TILE_M=${tile_m} --defsym TILE_N=${tile_n}
              --defsym PASS_BYTES=${kernel_PASS} --defsym PRODUCTS=${kernel_PRODUCTS}
              --defsym ONE_CU=$<BOOL:${kernel_ONE_CU}>
              -o ${objects}/${name}.v${version}.hsaco
      DEPENDS dotasm ${targets}.v${version}.rsp ${source} ${includes} ${own_includes}
      COMMENT "Assembling ${name} (v${version})"
      VERBATIM)
    list(APPEND bundles ${objects}/${name}.v${version}.hsaco)
  endforeach()

  string(JOIN " " features ${features})
  string(TOLOWER ${kernel_TURNS} turns)
  string(TOLOWER ${kernel_ONE_CU} one_cu)
  string(COMPARE EQUAL ${role} paired paired)
  string(TOUPPER ${type} enumerator)
  string(APPEND catalogue
    "{${index}, \"${name}\", Type::${enumerator}, KernelKind::${kernel_KIND}, ${tile_m}, ${tile_n}, "
    "${kernel_PASS}, ${kernel_PRODUCTS}, ${turns}, ${one_cu}, Type::${${type}_B}, "
    "ResultType::${${type}_SUM}, ResultType::${${type}_C}, \"${features}\", ${paired}},\n")
  math(EXPR index "${index} + 1")
endmacro()

include(kernels/Kernels.cmake)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/dotasm/Gemm/Kernels.def
  CONTENT "${catalogue}" @ONLY)
