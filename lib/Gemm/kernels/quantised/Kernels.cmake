# The kernels for ggml's block-quantised weights. A pass counts the bytes of A,
# and is a whole number of any type's blocks, so that a slice of k is too.

foreach(type q4_0 q8_0 q4_k q6_k)
  string(TOUPPER ${type} blocks)
  gemm_type(${type} A F32 B ${blocks} SUM F32 C F32 NEEDS DotProducts)
  set(tile SOURCE quantised/tile.s PASS 1024)
  gemm_kernel(${type} direct 64 64    ${tile})
  gemm_kernel(${type} blocked 128 128 ${tile} UNLESS MatrixProducts)
  gemm_kernel(${type} wmma 128 128    ${tile} KIND Blocked NEEDS MatrixProducts)
  gemm_kernel(${type} wmma 64 64      ${tile} KIND Blocked NEEDS MatrixProducts)
  gemm_kernel(${type} skinny 1 16     SOURCE quantised/skinny.s PASS 8192)
  gemm_kernel(${type} skinny 4 16     SOURCE quantised/skinny.s PASS 8192)
  gemm_kernel(${type} skinny 8 32     SOURCE quantised/skinny.s PASS 4096)
endforeach()
