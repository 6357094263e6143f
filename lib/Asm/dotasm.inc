// The built-in macros: what differs between GFX10, GFX11 and GFX12, spelt once.
// docs/kernel-blocks.md describes them.
.ifndef .Ldotasm_included
.set .Ldotasm_included, 1

// Waits until at most that many operations of each kind are in flight: vector
// memory loads, LDS accesses, scalar loads and stores. With no count, for all.
.macro wait vmem, lds, smem, store
  .ifb \vmem\lds\smem\store
    .dotasm_wait 0, 0, 0, 0
  .else
    .dotasm_count vmem, \vmem
    .dotasm_count lds, \lds
    .dotasm_count smem, \smem
    .dotasm_count store, \store
    .dotasm_wait .Ldotasm_vmem, .Ldotasm_lds, .Ldotasm_smem, .Ldotasm_store
  .endif
.endm

// 63 stands for no wait. A larger count becomes the largest that a wait can
// hold, which waits for more than was asked and so is safe.
.macro .dotasm_count kind, count:vararg
  .ifb \count
    .set .Ldotasm_\kind, 63
  .elseif (\count) < 0
    .error "wait: the count of \kind must not be negative"
    .set .Ldotasm_\kind, 0
  .elseif (\count) < 63
    .set .Ldotasm_\kind, \count
  .else
    .set .Ldotasm_\kind, 62
  .endif
.endm

.macro .dotasm_wait vmem, lds, smem, store
  .if \smem > 0 && \smem < 63
    .error "wait: scalar loads finish in any order, so only smem=0 proves anything"
  .elseif .amdgcn.gfx_generation_number < 12
    // LDS and scalar loads share a counter.
    .if \smem == 0
      s_waitcnt vmcnt(\vmem) lgkmcnt(0)
    .elseif \vmem < 63 || \lds < 63
      s_waitcnt vmcnt(\vmem) lgkmcnt(\lds)
    .endif
    .if \store < 63
      s_waitcnt_vscnt null, \store
    .endif
  .else
    .if \vmem < 63 && \lds < 63
      s_wait_loadcnt_dscnt (\vmem << 8) | \lds
    .elseif \vmem < 63
      s_wait_loadcnt \vmem
    .elseif \lds < 63
      s_wait_dscnt \lds
    .endif
    .if \smem == 0
      s_wait_kmcnt 0
    .endif
    .if \store < 63
      s_wait_storecnt \store
    .endif
  .endif
.endm

// Meets the other waves of the workgroup. It does not wait for memory.
.macro barrier
  .if .amdgcn.gfx_generation_number < 12
    s_barrier
  .else
    s_barrier_signal -1
    s_barrier_wait -1
  .endif
.endm

// Sets a VGPR to the work-item's place in its workgroup, along x, y or z.
.macro workitem_id dest:req, axis=x
  .dotasm_check_launch workitem_id, \axis
  .if .Ldotasm_usable
    .if workgroup.\axis == 1
      v_mov_b32 \dest, 0
    .elseif workitem_id.\axis\().bits == 32
      v_mov_b32 \dest, workitem_id.\axis
    .else
      v_bfe_u32 \dest, workitem_id.\axis, workitem_id.\axis\().shift, workitem_id.\axis\().bits
    .endif
  .endif
.endm

// Sets an SGPR to the workgroup's place in the grid, and leaves SCC alone.
.macro workgroup_id dest:req, axis=x
  .dotasm_check_launch workgroup_id, \axis
  .if .Ldotasm_usable
    .if workgroup_id.\axis\().bits == 32
      s_mov_b32 \dest, workgroup_id.\axis
    .elseif workgroup_id.\axis\().shift == 0
      s_pack_ll_b32_b16 \dest, workgroup_id.\axis, 0
    .else
      s_pack_hh_b32_b16 \dest, workgroup_id.\axis, 0
    .endif
    // The hazard may come from the register that was allocated next to this one.
    after_sgpr_write
  .endif
.endm

.macro .dotasm_check_launch value, axis
  .set .Ldotasm_usable, 0
  .ifndef workgroup.x
    .error "\value works only inside a .kernel block"
    .exitm
  .endif
  .ifndef workgroup.\axis
    .error "\value: the axis must be x, y or z, not '\axis'"
    .exitm
  .endif
  .ifndef \value\().x
    .error "\value is gone: '.free \value' gave its registers away"
    .exitm
  .endif
  .set .Ldotasm_usable, 1
.endm

// dest = base + offset. dest is a pair of VGPRs, base a pair of VGPRs or SGPRs,
// and offset 32 bits without a sign. Overwrites VCC.
.macro add_address dest:req, base:req, offset:req
  .if .amdgcn.wavefront_size == 32
    v_add_co_u32 \dest[0], vcc_lo, \base[0], \offset
    after_mask_write
    v_add_co_ci_u32_e64 \dest[1], null, \base[1], 0, vcc_lo
  .else
    v_add_co_u32 \dest[0], vcc, \base[0], \offset
    after_mask_write
    v_add_co_ci_u32_e64 \dest[1], null, \base[1], 0, vcc
  .endif
.endm

// The cures of hazards, named for where they go. Each is empty on processors
// that do not need it; docs/findings.md has the triggers.

// H1: before a scalar instruction overwrites an SGPR, EXEC or M0 that a vector
// memory or LDS instruction has read.
.macro before_sgpr_write
  .if .amdgcn.gfx_generation_number == 10 && .amdgcn.gfx_generation_minor == 1
    s_waitcnt_depctr depctr_vm_vsrc(0)
  .endif
.endm

// H2, H3: before a vector instruction overwrites an SGPR that a scalar load has
// read, or EXEC after any scalar instruction has read it.
.macro before_mask_write
  .if .amdgcn.gfx_generation_number == 10 && .amdgcn.gfx_generation_minor == 1
    s_mov_b32 null, 0
    s_waitcnt_depctr depctr_sa_sdst(0)
  .endif
.endm

// H4: before a branch that has LDS accesses on one side and vector memory
// accesses on the other.
.macro before_branch
  .if .amdgcn.gfx_generation_number == 10 && .amdgcn.gfx_generation_minor == 1
    s_waitcnt_vscnt null, 0
  .endif
.endm

// H7: between a transcendental instruction and the use of its result.
.macro after_transcendental
  .if .amdgcn.gfx_generation_number == 11 && .amdgcn.gfx_generation_minor == 0
    s_waitcnt_depctr depctr_va_vdst(0)
  .endif
.endm

// H9, H10: between a scalar instruction's write of an SGPR that vector
// instructions have read, and its next use.
.macro after_sgpr_write
  .if .amdgcn.gfx_generation_number == 12 || (.amdgcn.gfx_generation_number == 11 && .amdgcn.wavefront_size == 64)
    s_waitcnt_depctr depctr_sa_sdst(0)
  .endif
.endm

// H9, H10: the same where a vector instruction wrote the SGPR or VCC.
.macro after_mask_write
  .if .amdgcn.gfx_generation_number == 12 || (.amdgcn.gfx_generation_number == 11 && .amdgcn.wavefront_size == 64)
    s_waitcnt_depctr depctr_va_sdst(0) depctr_va_vcc(0)
  .endif
.endm

.endif
