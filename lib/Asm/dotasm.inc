// The built-in macros: what differs between the families, spelt once.
// docs/kernel-blocks.md describes them.
.ifndef .Ldotasm_included
.set .Ldotasm_included, 1

// Waits until at most that many operations of each kind are in flight: vector
// memory loads, LDS accesses, scalar loads and stores. With no count, for all.
.macro wait vmem, lds, smem, store
  .ifb \vmem\lds\smem\store
    .dotasm_wait 0, 0, 0, 0, 1, 1, 1, 1
  .else
    .dotasm_count vmem, Load, \vmem
    .dotasm_count lds, Lds, \lds
    .dotasm_count smem, Scalar, \smem
    .dotasm_count store, Store, \store
    .dotasm_wait .Ldotasm_vmem, .Ldotasm_lds, .Ldotasm_smem, .Ldotasm_store, .Ldotasm_on_vmem, .Ldotasm_on_lds, .Ldotasm_on_smem, .Ldotasm_on_store
  .endif
.endm

// A counter's limit stands for no wait. A count that reaches it becomes the
// largest that a wait can hold, which waits for more than was asked and so is safe.
.macro .dotasm_count kind, counter, count:vararg
  .set .Ldotasm_on_\kind, 1
  .ifb \count
    .set .Ldotasm_on_\kind, 0
    .set .Ldotasm_\kind, .amdgcn.counter_limit(\counter)
  .elseif (\count) < 0
    .error "wait: the count of \kind must not be negative"
    .set .Ldotasm_\kind, 0
  .elseif (\count) == 0 || (\count) < .amdgcn.counter_limit(\counter)
    .set .Ldotasm_\kind, \count
  .else
    .set .Ldotasm_\kind, .amdgcn.counter_limit(\counter) - 1
  .endif
.endm

.macro .dotasm_wait vmem, lds, smem, store, on_vmem, on_lds, on_smem, on_store
  .if \on_smem && \smem
    .error "wait: scalar loads finish in any order, so only smem=0 proves anything"
  .elseif .amdgcn.has(SplitCounters)
    .if \on_vmem && \on_lds
      s_wait_loadcnt_dscnt (\vmem << 8) | \lds
    .elseif \on_vmem
      s_wait_loadcnt \vmem
    .elseif \on_lds
      s_wait_dscnt \lds
    .endif
    .if \on_smem
      s_wait_kmcnt 0
    .endif
    .if \on_store
      s_wait_storecnt \store
    .endif
  .else
    // LDS and scalar loads share a counter.
    .if \on_smem
      s_waitcnt vmcnt(\vmem) lgkmcnt(0)
    .elseif \on_vmem || \on_lds
      s_waitcnt vmcnt(\vmem) lgkmcnt(\lds)
    .endif
    .if \on_store
      s_waitcnt_vscnt null, \store
    .endif
  .endif
.endm

// Meets the other waves of the workgroup. It does not wait for memory.
.macro barrier
  .if .amdgcn.has(SplitBarriers)
    s_barrier_signal -1
    s_barrier_wait -1
  .else
    s_barrier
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

// Sets a VGPR to the lane's place in its wave.
.macro lane_id dest:req
  .dotasm_lane_id \dest
.endm

.macro .dotasm_lane_id dest
  v_mbcnt_lo_u32_b32 \dest, -1, 0
  .if .amdgcn.wavefront_size == 64
    v_mbcnt_hi_u32_b32 \dest, -1, \dest
  .endif
.endm

// Makes four SGPRs describe that many bytes from the address in a pair of SGPRs.
// Beyond them a load gives 0 and a store does nothing. Leaves SCC alone.
.macro buffer_resource dest:req, base:req, bytes:req
  .if .amdgcn.has(WideBufferResource)
    // The size starts at bit 57. Only these instructions shift and add without SCC.
    s_mov_b64 \dest[0:1], \base
    s_mov_b32 \dest[2], \bytes
    s_mul_i32 \dest[3], \dest[2], 1 << 25
    s_mul_hi_u32 \dest[2], \dest[2], 1 << 25
    s_add_nc_u64 \dest[0:1], \dest[0:1], \dest[2:3]
    s_mov_b32 \dest[3], 0
    s_sub_nc_u64 \dest[0:1], \dest[0:1], \dest[2:3]
    .exitm
  .endif
  before_sgpr_write
  s_mov_b32 \dest[0], \base[0]
  s_pack_ll_b32_b16 \dest[1], \base[1], 0
  s_mov_b32 \dest[2], \bytes
  // The range is checked in bytes. The format must not be 0, which unbinds the buffer.
  .if .amdgcn.has(WideBufferFormat)
    s_mov_b32 \dest[3], 0x31014000
  .else
    s_mov_b32 \dest[3], 0x31004000
  .endif
  after_sgpr_write
.endm

// Combines a VGPR's values in all lanes, and leaves the result in each. All lanes
// must be active. A block lends the spare VGPR. In wave64 it overwrites VCC.
.macro wave_reduce operation:req, value:req, spare
  .set .Ldotasm_usable, 0
  .irp known, add_f32, mul_f32, min_f32, max_f32, add_u32, min_u32, max_u32, add_i32, min_i32, max_i32, and_b32, or_b32, xor_b32
    .ifc \operation, \known
      .set .Ldotasm_usable, 1
    .endif
  .endr
  .if !.Ldotasm_usable
    .error "wave_reduce: the operation is add, min or max with _f32, _u32 or _i32; mul_f32; or and, or or xor with _b32; not '\operation'"
    .exitm
  .endif
  .ifnb \spare
    .dotasm_reduce \operation, \value, \spare
  .else
    .ifndef workgroup.x
      .error "wave_reduce: outside a .kernel block, name a spare VGPR as the third argument"
      .exitm
    .endif
    .vreg wave_reduce.spare
    .dotasm_reduce \operation, \value, wave_reduce.spare
    .free wave_reduce.spare
  .endif
.endm

.macro .dotasm_reduce operation, value, spare
  .ifc \operation, add_i32
    .dotasm_butterfly v_add_nc_u32, \value, \spare
  .else
    .ifc \operation, add_u32
      .dotasm_butterfly v_add_nc_u32, \value, \spare
    .else
      .dotasm_butterfly v_\operation, \value, \spare
    .endif
  .endif
.endm

// Within each row of 16 lanes, then between two rows, then between the wave's halves.
.macro .dotasm_butterfly combine, value, spare
  .irp distance, 1, 2, 4, 8
    \combine \value, \value, \value row_xmask:\distance
  .endr
  v_mov_b32 \spare, \value
  v_permlanex16_b32 \spare, \spare, 0, 0
  \combine \value, \spare, \value
  .if .amdgcn.wavefront_size == 64
    before_mask_write
    v_readlane_b32 vcc_lo, \value, 0
    v_readlane_b32 vcc_hi, \value, 32
    after_mask_write
    v_mov_b32 \value, vcc_lo
    \combine \value, vcc_hi, \value
  .endif
.endm

// Where the elements of a WMMA lie. A lane holds one run along k of a row of A and
// of a column of B, and some rows of a column of C and D. Sets symbols to the VGPRs
// of a factor, the elements of a sum, and the rows from one of those to the next.
.macro wmma_sizes factor_registers:req, sum_elements:req, row_step:req, bits=16, depth=16
  .dotasm_wmma_runs wmma_sizes, \bits, \depth
  .set \factor_registers, (\bits) * (\depth) / 32 / .Ldotasm_runs
  .set \sum_elements, 16 * 16 / .amdgcn.wavefront_size
  .if .amdgcn.has(WmmaRepeatsFactors)
    .set \row_step, .amdgcn.wavefront_size / 16
  .else
    .set \row_step, 1
  .endif
.endm

// Sets VGPRs to the lane's row of A and column of B, and to the k where its run starts.
.macro wmma_factor_place line:req, k:req, bits=16, depth=16
  .dotasm_wmma_runs wmma_factor_place, \bits, \depth
  .dotasm_lane_id \line
  .if .Ldotasm_runs == 1
    v_mov_b32 \k, 0
  .else
    v_bfe_u32 \k, \line, 4, .Ldotasm_runs / 2
    v_mul_u32_u24 \k, (\depth) / .Ldotasm_runs, \k
  .endif
  v_and_b32 \line, 15, \line
.endm

// Sets VGPRs to the row and the column of the lane's first element of C and D.
.macro wmma_sum_place row:req, column:req
  .dotasm_wmma_runs wmma_sum_place, 16, 16 << .amdgcn.has(WideMatrixProducts)
  .dotasm_lane_id \column
  v_lshrrev_b32 \row, 4, \column
  .if !.amdgcn.has(WmmaRepeatsFactors)
    // The groups of 16 lanes start at rows 0, 8, 4 and 12.
    v_lshlrev_b32 \row, 2, \row
    v_bfe_u32 \row, 0xc480, \row, 4
  .endif
  v_and_b32 \column, 15, \column
.endm

// Into how many runs the groups of 16 lanes share out k. A run fills a register at least.
.macro .dotasm_wmma_runs caller, bits, depth
  .set .Ldotasm_runs, 1
  .if .amdgcn.has(WideMatrixProducts)
    .set .Ldotasm_runs, 2
    .if !((\bits) == 32 && (\depth) == 4 || (\bits) == 16 && (\depth) == 32 || (\bits) == 8 && ((\depth) == 64 || (\depth) == 128))
      .error "\caller: here the depth is 32 for elements of 16 bits, 64 or 128 for 8 bits, and 4 for 32 bits"
    .endif
  .elseif !.amdgcn.has(MatrixProducts)
    .error "\caller: this processor has no WMMA; test .amdgcn.has(MatrixProducts) first"
  .elseif (\bits) != 4 && (\bits) != 8 && (\bits) != 16
    .error "\caller: an element has 4, 8 or 16 bits"
  .elseif (\depth) != 16 && ((\depth) != 32 || (\bits) != 4 || .amdgcn.has(WmmaRepeatsFactors))
    .error "\caller: the depth is 16, or from GFX12 on 32 for elements of 4 bits"
  .elseif !.amdgcn.has(WmmaRepeatsFactors)
    .set .Ldotasm_runs, .amdgcn.wavefront_size / 16
    .if (\bits) * (\depth) == 64
      .set .Ldotasm_runs, 2
    .endif
  .endif
.endm

// The cures of hazards, named for where they go. Each is empty on processors
// that do not need it; docs/hazards.md has the triggers.

// Before a scalar instruction overwrites an SGPR, EXEC or M0 that a vector
// memory or LDS instruction has read.
.macro before_sgpr_write
  .if .amdgcn.has(VmemToScalarWriteHazard)
    s_waitcnt_depctr depctr_vm_vsrc(0)
  .endif
.endm

// Before a vector instruction overwrites an SGPR that a scalar load has
// read, or EXEC after any scalar instruction has read it.
.macro before_mask_write
  .if .amdgcn.has(SmemToVectorWriteHazard) || .amdgcn.has(ExecReadToCmpxHazard)
    s_mov_b32 null, 0
    s_waitcnt_depctr depctr_sa_sdst(0)
  .endif
.endm

// Before a branch that has LDS accesses on one side and vector memory
// accesses on the other.
.macro before_branch
  .if .amdgcn.has(LdsBranchVmemHazard)
    s_waitcnt_vscnt null, 0
  .endif
.endm

// Between a transcendental instruction and the use of its result.
.macro after_transcendental
  .if .amdgcn.has(TransUseHazard)
    s_waitcnt_depctr depctr_va_vdst(0)
  .elseif .amdgcn.has(TransCoexecutionHazard)
    v_nop
  .endif
.endm

// Between a scalar instruction's write of an SGPR that vector
// instructions have read, and its next use.
.macro after_sgpr_write
  .if .amdgcn.has(SgprReadHazard) || .amdgcn.has(MaskWriteHazard)
    s_waitcnt_depctr depctr_sa_sdst(0)
  .endif
.endm

// The same where a vector instruction wrote the SGPR or VCC.
.macro after_mask_write
  .if .amdgcn.has(SgprReadHazard) || .amdgcn.has(MaskWriteHazard)
    s_waitcnt_depctr depctr_va_sdst(0) depctr_va_vcc(0)
  .endif
.endm

.endif
