# The kernels that the library has. docs/gemm-kernels.md says how to add one.

# The processors that have each type's multiplying instruction.
set(dot_products "gfx101[12]|gfx103|gfx10-3")
set(since_gfx11 "gfx11|gfx12")
set(f16_processors "${dot_products}|${since_gfx11}")
set(bf16_processors "${since_gfx11}")
set(f32_processors ".")
set(f64_processors ".")
foreach(type u8 i8 u4 i4)
  set(${type}_processors "${dot_products}|${since_gfx11}")
endforeach()
set(u16_processors "${dot_products}")
set(i16_processors "${dot_products}")

foreach(type f16 bf16 f32 f64 u8 i8 u4 i4 u16 i16)
  gemm_kernel(${type} Direct 64 64)
  gemm_kernel(${type} Tiled 128 128)
  gemm_kernel(${type} Tiled 64 128)
  gemm_kernel(${type} Tiled 64 64)
  gemm_kernel(${type} Pack 64 64)
endforeach()
