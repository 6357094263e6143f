// A small source that reaches many parts of the assembler and of LLVM.
.include "dotasm.inc"
.macro bump by
  v_add_nc_u32 value, \by, value
.endm

.kernel busy, workgroup=64
.auto all
.arg data, ptr
.lds tile, 256
.sreg base, 2
.sreg left
.vreg at
.vreg value
  s_load_b64 base, kernarg, data
  v_lshlrev_b32 at, 2, v0
  s_mov_b32 left, 2
again:
  global_load_b32 value, at, base
  .irp by, 1, 2
    bump \by
  .endr
  ds_store_b32 at, value
  barrier
  s_sub_u32 left, left, 1
  s_cmp_lg_u32 left, 0
  s_cbranch_scc1 again
  global_atomic_add_u32 at, value, base
  s_endpgm
.end_kernel

.text
helper:
  .cfi_startproc
  .cfi_def_cfa_offset 16
  s_setpc_b64 s[30:31]
  .cfi_endproc
.size helper, . - helper
.section .rodata.names,"aMS",@progbits,1
.asciz "a name that is too long for a short string"
.section .data.table,"aw",@progbits
table: .quad helper, later
.uleb128 later - table
.float 1.5
.subsection 1
later: .fill 3, 4, 7
.comm common, 16
.symver table, table@V1
.ident "a test"
