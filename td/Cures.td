// The instructions that the assembler may insert, and that the checker advises.

class CureInstruction<Instruction instruction> { string Spelling = instruction.Spelling; }

def PackedWait       : CureInstruction<s_waitcnt>;
def LoadAndLdsWait   : CureInstruction<s_wait_loadcnt_dscnt>;
def DependencyWait   : CureInstruction<s_waitcnt_depctr>;
def Idle             : CureInstruction<s_nop>;
def ScalarMove       : CureInstruction<s_mov_b32>;
def VectorMove       : CureInstruction<v_mov_b32>;
def VectorCompare    : CureInstruction<v_cmp_eq_u32>;
def VectorNop        : CureInstruction<v_nop>;
def DelayHint        : CureInstruction<s_delay_alu>;
