# The kernels for complex numbers.

foreach(type c32 c64)
  string(TOUPPER ${type} pairs)
  gemm_type(${type} A ${pairs} B ${pairs} SUM ${pairs} C ${pairs})
  set(tile SOURCE complex/tile.s)
  gemm_kernel(${type} direct 16 16  ${tile} PASS 128)
  gemm_kernel(${type} deep 32 32    ${tile} KIND Blocked PASS 128)
  gemm_kernel(${type} blocked 64 64 ${tile})
  gemm_kernel(${type} skinny 1 256  ${tile} KIND Blocked TURNS)
  gemm_kernel(${type} skinny 4 64   ${tile} KIND Blocked PASS 128 TURNS)
  gemm_kernel(${type} reduce 8 32   SOURCE complex/reduce.s PASS 32)
endforeach()
gemm_kernel(c32 blocked 128 128 SOURCE complex/tile.s)
