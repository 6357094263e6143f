// Names for the values of operands and modifiers. Of two names for a value, the first is printed.

// Names for consecutive values; "" skips one.
multiclass Names<SymbolGroup group, string prefix, int first, list<string> names, list<Family> families = AllFamilies> {
  foreach i = !range(names) in
    if !not(!empty(names[i])) then
      def : Symbol<group, prefix # names[i], !add(first, i), families>;
}

defm : Names<SdwaSelects, "", 0, ["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]>;
defm : Names<SdwaUnusedBits, "UNUSED_", 0, ["PAD", "SEXT", "PRESERVE"]>;

// The first dpp_ctrl code of each pattern; its argument is added.
def DppPatterns : SymbolGroup;
def : Symbol<DppPatterns, "quad_perm",       0x000>;
def : Symbol<DppPatterns, "row_shl",         0x100>;
def : Symbol<DppPatterns, "row_shr",         0x110>;
def : Symbol<DppPatterns, "row_ror",         0x120>;
def : Symbol<DppPatterns, "row_mirror",      0x140>;
def : Symbol<DppPatterns, "row_half_mirror", 0x141>;
def : Symbol<DppPatterns, "row_share",       0x150>;
def : Symbol<DppPatterns, "row_xmask",       0x160>;

// GFX12's cache policy. A hint of 3 is called BYPASS at system scope.
def LoadHints   : SymbolGroup;
def StoreHints  : SymbolGroup;
def AtomicHints : SymbolGroup;
defm : Names<Scopes,      "SCOPE_",     0, ["CU", "SE", "DEV", "SYS"]>;
defm : Names<LoadHints,   "TH_LOAD_",   0, ["RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT"]>;
defm : Names<StoreHints,  "TH_STORE_",  0, ["RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"]>;
defm : Names<AtomicHints, "TH_ATOMIC_", 0, ["RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "", "CASCADE_NT"]>;
def  : Symbol<LoadHints,   "TH_LOAD_BYPASS",      3>;
def  : Symbol<StoreHints,  "TH_STORE_BYPASS",     3>;
def  : Symbol<AtomicHints, "TH_ATOMIC_RT_RETURN", 1>;

defm : Names<MatrixFormats, "MATRIX_FMT_",       0, ["FP8", "BF8", "FP6", "BF6", "FP4"]>;
defm : Names<ScaleRows,     "MATRIX_SCALE_ROW",  0, ["0", "1"]>;
defm : Names<ScaleFormats,  "MATRIX_SCALE_FMT_", 0, ["E8", "E5M3", "E4M3"]>;
defm : Names<Dimensions,    "SQ_RSRC_IMG_",      0, ["1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA",
                                                     "2D_MSAA_ARRAY"]>;

def HardwareRegisters : SymbolGroup;
defm : Names<HardwareRegisters, "HW_REG_WAVE_", 1, ["MODE", "STATUS", "", "STATE_PRIV", "GPR_ALLOC", "LDS_ALLOC"], SinceGfx12>;
defm : Names<HardwareRegisters, "HW_REG_WAVE_", 17, ["EXCP_FLAG_PRIV", "EXCP_FLAG_USER", "TRAP_CTRL", "SCRATCH_BASE_LO",
                                                     "SCRATCH_BASE_HI", "", "HW_ID1", "HW_ID2", "", "SCHED_MODE", "", "",
                                                     "", "", "DVGPR_ALLOC_LO", "DVGPR_ALLOC_HI"], SinceGfx12>;
defm : Names<HardwareRegisters, "HW_REG_", 1,  ["MODE", "STATUS", "", "", "GPR_ALLOC", "LDS_ALLOC", "IB_STS"]>;
defm : Names<HardwareRegisters, "HW_REG_", 23, ["HW_ID1", "HW_ID2"]>;
defm : Names<HardwareRegisters, "HW_REG_", 16, ["TBA_LO", "TBA_HI", "TMA_LO", "TMA_HI"], [GFX10]>;
defm : Names<HardwareRegisters, "HW_REG_", 20, ["FLAT_SCR_LO", "FLAT_SCR_HI"], BeforeGfx12>;
defm : Names<HardwareRegisters, "HW_REG_PERF_SNAPSHOT_", 18, ["PC_LO", "PC_HI"], [GFX11]>;
defm : Names<HardwareRegisters, "HW_REG_PERF_SNAPSHOT_", 10, ["DATA", "PC_LO", "PC_HI", "", "", "DATA1", "DATA2"], SinceGfx12>;
defm : Names<HardwareRegisters, "HW_REG_", 4,  ["STATE_PRIV"], SinceGfx12>;
defm : Names<HardwareRegisters, "HW_REG_", 17, ["EXCP_FLAG_PRIV", "EXCP_FLAG_USER", "TRAP_CTRL", "SCRATCH_BASE_LO",
                                                "SCRATCH_BASE_HI"], SinceGfx12>;
defm : Names<HardwareRegisters, "HW_REG_", 29, ["SHADER_CYCLES_LO", "SHADER_CYCLES_HI", "DVGPR_ALLOC_LO",
                                                "DVGPR_ALLOC_HI"], SinceGfx12>;
def  : Symbol<HardwareRegisters, "HW_REG_TRAPSTS",             3, BeforeGfx12>;
def  : Symbol<HardwareRegisters, "HW_REG_SH_MEM_BASES",       15, BeforeGfx12>;
def  : Symbol<HardwareRegisters, "HW_REG_XNACK_MASK",         22, [GFX10]>, Needs<Gfx101Only>;
def  : Symbol<HardwareRegisters, "HW_REG_HW_ID",              23, [GFX10]>;
def  : Symbol<HardwareRegisters, "HW_REG_POPS_PACKER",        25, [GFX10]>;
def  : Symbol<HardwareRegisters, "HW_REG_PERF_SNAPSHOT_DATA", 27, [GFX11]>;
def  : Symbol<HardwareRegisters, "HW_REG_SHADER_CYCLES",      29, BeforeGfx12>, Needs<Gfx103Onward>;
defm : Names<HardwareRegisters, "HW_REG_", 28, ["IB_STS2", "", "", "", "", "XNACK_STATE_PRIV", "XNACK_MASK"], [GFX1250]>;

def Messages           : SymbolGroup;
def GeometryOperations : SymbolGroup;
def SystemOperations   : SymbolGroup;
defm : Names<Messages, "MSG_", 1, ["INTERRUPT", "", "", "", "", "", "", "", "GS_ALLOC_REQ"]>;
defm : Names<Messages, "MSG_", 2, ["GS", "GS_DONE", "SAVEWAVE", "", "", "ORDERED_PS_DONE", "EARLY_PRIM_DEALLOC", "",
                                   "GET_DOORBELL", "GET_DDID", "", "", "", "SYSMSG"], [GFX10]>;
defm : Names<Messages, "MSG_", 2, ["HS_TESSFACTOR", "DEALLOC_VGPRS"], SinceGfx11>;
defm : Names<Messages, "MSG_", 5, ["STALL_WAVE_GEN", "HALT_WAVES"], BeforeGfx12>;
defm : Names<Messages, "MSG_RTN_", 128, ["GET_DOORBELL", "GET_DDID", "GET_TMA", "GET_REALTIME", "SAVE_WAVE", "GET_TBA",
                                         "GET_TBA_TO_PC"], SinceGfx11>;
def  : Symbol<Messages, "MSG_RTN_GET_SE_AID_ID", 135, SinceGfx12>;
def  : Symbol<Messages, "MSG_SAVEWAVE_HAS_TDM", 10, [GFX1250]>;
def  : Symbol<Messages, "MSG_RTN_GET_CLUSTER_BARRIER_STATE", 136, [GFX1250]>;
defm : Names<GeometryOperations, "GS_OP_", 0, ["NOP", "CUT", "EMIT", "EMIT_CUT"], [GFX10]>;
defm : Names<SystemOperations, "SYSMSG_OP_", 1, ["ECC_ERR_INTERRUPT", "REG_RD", "", "TTRACE_PC"], [GFX10]>;

def DelayKinds : SymbolGroup;
def DelaySkips : SymbolGroup;
defm : Names<DelayKinds, "", 0, ["NO_DEP", "VALU_DEP_1", "VALU_DEP_2", "VALU_DEP_3", "VALU_DEP_4", "TRANS32_DEP_1",
                                 "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1", "SALU_CYCLE_2",
                                 "SALU_CYCLE_3"]>;
defm : Names<DelaySkips, "", 0, ["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"]>;

// The operand of s_version: one version, and any of the bits.
def Versions    : SymbolGroup;
def VersionBits : SymbolGroup;
defm : Names<Versions, "UC_VERSION_", 0, ["GFX7", "", "", "", "GFX10", "", "GFX11", "", "", "GFX12"]>;
def  : Symbol<VersionBits, "UC_VERSION_W64_BIT", 0x2000>;
def  : Symbol<VersionBits, "UC_VERSION_W32_BIT", 0x4000>;
def  : Symbol<VersionBits, "UC_VERSION_MDP_BIT", 0x8000>;

// Typed buffers. A format's name joins the names of its two older parts.
def BufferFormats : SymbolGroup;
def DataLayouts   : SymbolGroup;
def NumberFormats : SymbolGroup;
defvar Fixeds = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT"];
defvar Alls   = Fixeds # ["FLOAT"];
defvar Wides  = ["UINT", "SINT", "FLOAT"];
def  : Symbol<BufferFormats, "BUF_FMT_INVALID", 0>;
defm : Names<BufferFormats, "BUF_FMT_8_",         1, Fixeds>;
defm : Names<BufferFormats, "BUF_FMT_16_",        7, Alls>;
defm : Names<BufferFormats, "BUF_FMT_8_8_",      14, Fixeds>;
defm : Names<BufferFormats, "BUF_FMT_32_",       20, Wides>;
defm : Names<BufferFormats, "BUF_FMT_16_16_",    23, Alls>;
defm : Names<BufferFormats, "BUF_FMT_10_11_11_", 30, Alls, [GFX10]>;
defm : Names<BufferFormats, "BUF_FMT_11_11_10_", 37, Alls, [GFX10]>;
defm : Names<BufferFormats, "BUF_FMT_10_10_10_2_", 44, Fixeds, [GFX10]>;
defm : Names<BufferFormats, "BUF_FMT_", 30, ["10_11_11_FLOAT", "11_11_10_FLOAT", "10_10_10_2_UNORM", "10_10_10_2_SNORM",
                                             "10_10_10_2_UINT", "10_10_10_2_SINT"], SinceGfx11>;
multiclass WideFormats<int first, list<Family> families> {
  defm : Names<BufferFormats, "BUF_FMT_2_10_10_10_",  first,           Fixeds, families>;
  defm : Names<BufferFormats, "BUF_FMT_8_8_8_8_",     !add(first, 6),  Fixeds, families>;
  defm : Names<BufferFormats, "BUF_FMT_32_32_",       !add(first, 12), Wides,  families>;
  defm : Names<BufferFormats, "BUF_FMT_16_16_16_16_", !add(first, 15), Alls,   families>;
  defm : Names<BufferFormats, "BUF_FMT_32_32_32_",    !add(first, 22), Wides,  families>;
  defm : Names<BufferFormats, "BUF_FMT_32_32_32_32_", !add(first, 25), Wides,  families>;
}
defm : WideFormats<50, [GFX10]>;
defm : WideFormats<36, SinceGfx11>;
defm : Names<DataLayouts, "BUF_DATA_FORMAT_", 0, ["INVALID", "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10",
                                                  "10_10_10_2", "2_10_10_10", "8_8_8_8", "32_32", "16_16_16_16",
                                                  "32_32_32", "32_32_32_32"]>;
defm : Names<NumberFormats, "BUF_NUM_FORMAT_", 0, Fixeds # ["", "FLOAT"]>;

// The parts of an operand that packs several counts, in the order that they are printed.
class Subfield<Notation notation, string name, Field at, list<Family> families = AllFamilies,
               SymbolGroup symbols = NoSymbols> : Available<families> {
  Notation    Of      = notation;
  string      Name    = name;
  Field       Bits    = at;
  SymbolGroup Symbols = symbols;
}
def : Subfield<CounterList, "vmcnt",   Field<3, 0, 15, 14>, [GFX10]>;
def : Subfield<CounterList, "expcnt",  Field<6, 4>,         [GFX10]>;
def : Subfield<CounterList, "lgkmcnt", Field<13, 8>,        [GFX10]>;
def : Subfield<CounterList, "vmcnt",   Field<15, 10>,       SinceGfx11>;
def : Subfield<CounterList, "expcnt",  Field<2, 0>,         SinceGfx11>;
def : Subfield<CounterList, "lgkmcnt", Field<9, 4>,         SinceGfx11>;

def : Subfield<DependencyList, "depctr_hold_cnt", Field<7>>, Needs<Gfx103Onward>;
def : Subfield<DependencyList, "depctr_sa_sdst",  Field<0>>;
def : Subfield<DependencyList, "depctr_va_vdst",  Field<15, 12>>;
def : Subfield<DependencyList, "depctr_va_sdst",  Field<11, 9>>;
def : Subfield<DependencyList, "depctr_va_ssrc",  Field<8>>;
def : Subfield<DependencyList, "depctr_va_vcc",   Field<1>>;
def : Subfield<DependencyList, "depctr_vm_vsrc",  Field<4, 2>>;

def : Subfield<DelayList, "instid0",  Field<3, 0>,  symbols=DelayKinds>;
def : Subfield<DelayList, "instskip", Field<6, 4>,  symbols=DelaySkips>;
def : Subfield<DelayList, "instid1",  Field<10, 7>, symbols=DelayKinds>;
