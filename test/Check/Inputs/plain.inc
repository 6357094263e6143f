// Kernels in LLVM's form and without metadata, for tests that need their own descriptor.

.macro begin name
  .text
  .globl \name
  .p2align 8
  .type \name, @function
\name:
.endm

// Each setting is a directive's name without `.amdhsa_`, and its value: "kernarg_size 8".
.macro finish name, vgprs=32, sgprs=32, settings:vararg
  .size \name, . - \name
  .rodata
  .p2align 6
  .amdhsa_kernel \name
    .amdhsa_next_free_vgpr \vgprs
    .amdhsa_next_free_sgpr \sgprs
    .irp setting, \settings
      .ifnb \setting
        .amdhsa_\setting
      .endif
    .endr
  .end_amdhsa_kernel
.endm
