// Branches, waits, barriers, messages and the wave's own state.

class SOP1With<Op op, Operation operation, dag operands> : SOP1<op, operation>, Takes<operands>;
class Wait<Op op, Operation operation> : SOPPWith<op, operation, Hexadecimal>;

// The count is the register plus the number. From GFX11 on the register must be null.
class WaitPlus<Op op, Operation operation>
    : SOPK<op, operation, (ops As<Src0, SReg<U32>>:$sdst, Number<Hexadecimal>:$simm16)>;
class Subvector<Op op> : SOPK<op, BranchUnmodelled, (ops SUpdated<B32>:$sdst, Number<BranchTarget>:$simm16)>,
                         Reads<[EXEC]>, Writes<[EXEC]>;

def BarrierId  : SSrc<I32, [TheM0, AnInline]>;
def CodeAddress : SReg<B64, ScalarRegisters # [AStatus]>;
def ExitCode   : Number<Decimal, U16> { let Optional = true; }
def SettingBits : Constant<B32, Src0> { let Written = SmallDecimal; }

// Branches.
def s_branch                   : Branch<Op<0x02, 0x20>,         Jump>;
def s_cbranch_scc0             : Branch<Op<0x04, 0x21>,         BranchOnScc>, With<0>, Reads<[SCC]>;
def s_cbranch_scc1             : Branch<Op<0x05, 0x22>,         BranchOnScc>, With<1>, Reads<[SCC]>;
def s_cbranch_vccz             : Branch<Op<0x06, 0x23>,         BranchOnVcc>, With<0>, Reads<[VCC]>;
def s_cbranch_vccnz            : Branch<Op<0x07, 0x24>,         BranchOnVcc>, With<1>, Reads<[VCC]>;
def s_cbranch_execz            : Branch<Op<0x08, 0x25>,         BranchOnExec>, With<0>, Reads<[EXEC]>;
def s_cbranch_execnz           : Branch<Op<0x09, 0x26>,         BranchOnExec>, With<1>, Reads<[EXEC]>;
def s_cbranch_cdbgsys          : Branch<Op<0x17, 0x27, None>,   BranchUnmodelled>;
def s_cbranch_cdbgsys_and_user : Branch<Op<0x1a, 0x2a, None>,   BranchUnmodelled>;
def s_cbranch_cdbgsys_or_user  : Branch<Op<0x19, 0x29, None>,   BranchUnmodelled>;
def s_cbranch_cdbguser         : Branch<Op<0x18, 0x28, None>,   BranchUnmodelled>;
def s_subvector_loop_begin     : Subvector<Op<0x1b, 0x16, None>>;
def s_subvector_loop_end       : Subvector<Op<0x1c, 0x17, None>>;

// Calls and ends.
def s_call_b64               : SOPK<Op<0x16, 0x14>,       Call, (ops SDst<B64>:$sdst, Number<BranchTarget>:$simm16)>,
                               Gfx1250<"s_call_i64">;
def s_getpc_b64              : SOP1With<Op<0x1f, 0x47>,   GetPc, (ops SDst<B64>:$sdst)>, Gfx1250<"s_get_pc_i64">;
def s_setpc_b64              : SOP1With<Op<0x20, 0x48>,   SetPc, (ops CodeAddress:$src0)>, Gfx1250<"s_set_pc_i64">;
def s_add_pc_i64             : SOP1With<Op1250<0x4b>,     AddPc, (ops SSrc<I64>:$src0)>;
def s_swappc_b64             : SOP1<Op<0x21, 0x49>,       SwapPc, B64>, Gfx1250<"s_swap_pc_i64">;
def s_rfe_b64                : SOP1With<Op<0x22, 0x4a>,   ReturnFromTrap, (ops CodeAddress:$src0)>, Gfx1250<"s_rfe_i64">;
def s_endpgm                 : SOPP<Op<0x01, 0x30>,       EndProgram>, Takes<(ops ExitCode:$simm16)>;
def s_endpgm_ordered_ps_done : SOPP<Op<0x1e, 0x32, None>, EndProgram>;
def s_endpgm_saved           : SOPP<Op<0x1b, 0x31>,       EndProgram>;
def s_code_end               : SOPP<Op<0x1f>,             Illegal>;
def s_trap                   : SOPPWith<Op<0x12, 0x10>,   Trap>;

// Waits.
def s_waitcnt             : SOPPWith<Op<0x0c, 0x09>,       WaitCounters, CounterList>, NotOn1250;
def s_waitcnt_depctr      : SOPPWith<Op<0x23, 0x08>,       WaitAlu, DependencyList>, Gfx12<"s_wait_alu">;
def s_waitcnt_vmcnt       : WaitPlus<Op<0x18, 0x19, None>, WaitLoads>;
def s_waitcnt_vscnt       : WaitPlus<Op<0x17, 0x18, None>, WaitStores>;
def s_waitcnt_lgkmcnt     : WaitPlus<Op<0x1a, 0x1b, None>, WaitLds>;
def s_waitcnt_expcnt      : WaitPlus<Op<0x19, 0x1a, None>, WaitExports>;
def s_wait_loadcnt        : Wait<Op<None, None, 0x40>,     WaitLoads>;
def s_wait_storecnt       : Wait<Op<None, None, 0x41>,     WaitStores>;
def s_wait_dscnt          : Wait<Op<None, None, 0x46>,     WaitLds>;
def s_wait_kmcnt          : Wait<Op<None, None, 0x47>,     WaitScalar>;
def s_wait_expcnt         : Wait<Op<None, None, 0x44>,     WaitExports>, NotOn1250;
def s_wait_samplecnt      : Wait<Op<None, None, 0x42>,     WaitSamples>, NotOn1250;
def s_wait_bvhcnt         : Wait<Op<None, None, 0x43>,     WaitBvh>, NotOn1250;
def s_wait_asynccnt       : Wait<Op1250<0x4a>,             WaitAsync>;
def s_wait_tensorcnt      : Wait<Op1250<0x4b>,             WaitTensors>;
def s_wait_xcnt           : Wait<Op1250<0x45>,             WaitReplays>;
def s_wait_loadcnt_dscnt  : Wait<Op<None, None, 0x48>,     WaitLoadsAndLds>;
def s_wait_storecnt_dscnt : Wait<Op<None, None, 0x49>,     WaitStoresAndLds>;
def s_wait_idle           : SOPP<Op<0x22, 0x0a>,           WaitIdle>;
def s_wait_event          : Wait<Op<None, 0x0b>,           Unmodelled>, NotOn1250;

// Barriers.
def s_barrier                : SOPP<Op<0x0a, 0x3d, None>,     Barrier>;
def s_barrier_signal         : SOP1With<Op<None, None, 0x4e>, BarrierSignal, (ops BarrierId:$src0)>;
def s_barrier_signal_isfirst : SOP1With<Op<None, None, 0x4f>, BarrierSignal, (ops BarrierId:$src0)>, SetsScc,
                               Raises<MessageEvent>;
def s_barrier_wait           : SOPPWith<Op<None, None, 0x14>, BarrierWait>;
def s_barrier_init           : SOP1With<Op<None, None, 0x51>, Unmodelled, (ops BarrierId:$src0)>;
def s_barrier_join           : SOP1With<Op<None, None, 0x52>, Unmodelled, (ops BarrierId:$src0)>;
def s_barrier_leave          : SOPP<Op<None, None, 0x15>,     Unmodelled>, SetsScc;
def s_wakeup_barrier         : SOP1With<Op1250<0x57>,         Unmodelled, (ops BarrierId:$src0)>;
def s_get_barrier_state      : SOP1With<Op<None, None, 0x50>, Unmodelled, (ops SDst<B32>:$sdst, BarrierId:$src0)>,
                               Raises<MessageEvent>;

// Scheduling.
def s_nop                        : SOPPWith<Op<0x00>,             IdleCycles>;
def s_clause                     : SOPPWith<Op<0x21, 0x05>,       StartClause, Hexadecimal>;
def s_delay_alu                  : SOPPWith<Op<None, 0x07>,       NoOperation, DelayList>, Timed<DelayingHint>;
def s_setprio                    : SOPPWith<Op<0x0f, 0x35>,       NoOperation>, Timed<PriorityHint>;
def s_sleep                      : SOPPWith<Op<0x0e, 0x03>,       NoOperation>, Timed<SleepHint>;
def s_setprio_inc_wg             : SOPPWith<Op1250<0x3e>,         NoOperation>;
def s_monitor_sleep              : SOPPWith<Op1250<0x04>,         NoOperation>;
def s_sleep_var                  : SOP1With<Op<None, None, 0x58>, NoOperation, (ops SSrc<U32>:$src0)>;
def s_wakeup                     : SOPP<Op<0x03, 0x34>,           NoOperation>;
def s_set_inst_prefetch_distance : SOPPWith<Op<0x20, 0x04, None>, PrefetchCode, Hexadecimal>, Gfx10<"s_inst_prefetch">;
def s_icache_inv                 : SOPP<Op<0x13, 0x3c>,           CacheControl>;

// State.
def s_getreg_b32       : SOPK<Op<0x12, 0x11>,           GetHardwareRegister,
                         (ops SDst<B32>:$sdst, Number<HardwareRegister>:$simm16)>;
def s_setreg_b32       : SOPK<Op<0x13, 0x12>,           SetHardwareRegister,
                         (ops Number<HardwareRegister>:$simm16, As<Src0, SReg<B32>>:$sdst)>;
def s_setreg_imm32_b32 : SOPK<Op<0x15, 0x13>,           SetHardwareRegister,
                         (ops Number<HardwareRegister>:$simm16, SettingBits:$literal)>;
def s_round_mode       : SOPPWith<Op<0x24, 0x11>,       SetRoundMode, Hexadecimal>;
def s_denorm_mode      : SOPPWith<Op<0x25, 0x12>,       SetDenormMode>;
def s_set_vgpr_msb     : SOPPWith<Op1250<0x06>,         SetVgprBanks>;
def s_get_shader_cycles_u64 : SOP1With<Op1250<0x06>,    GetHardwareRegister, (ops SDst<U64>:$sdst)>;
def s_version          : SOPK<Op<0x01>,                 NoOperation, (ops Number<VersionList>:$simm16)>;
def s_alloc_vgpr       : SOP1With<Op<None, None, 0x53>, Unmodelled, (ops SSrc<U32>:$src0)>, SetsScc;
def s_sethalt          : SOPPWith<Op<0x0d, 0x02>,       Unmodelled>;
def s_setkill          : SOPPWith<Op<0x0b, 0x01>,       Unmodelled>, NotOn1250;

// Messages and tracing.
def s_sendmsg         : SOPPWith<Op<0x10, 0x36>, SendMessage, MessageCall>, Raises<MessageEvent>;
def s_sendmsghalt     : SOPPWith<Op<0x11, 0x37>, SendMessage, MessageCall>, Raises<MessageEvent>;
def s_sendmsg_rtn_b32 : SOP1With<Op<None, 0x4c>, SendMessage, (ops SDst<B32>:$sdst, Number<MessageCall, U8>:$simm8)>,
                        Raises<MessageEvent>;
def s_sendmsg_rtn_b64 : SOP1With<Op<None, 0x4d>, SendMessage, (ops SDst<B64>:$sdst, Number<MessageCall, U8>:$simm8)>,
                        Raises<MessageEvent>;
def s_decperflevel    : SOPPWith<Op<0x15, 0x39>, NoOperation>;
def s_incperflevel    : SOPPWith<Op<0x14, 0x38>, NoOperation>;
def s_ttracedata      : SOPP<Op<0x16, 0x3a>,     NoOperation>, Reads<[M0]>;
def s_ttracedata_imm  : SOPPWith<Op<0x28, 0x3b>, NoOperation, Hexadecimal>;
