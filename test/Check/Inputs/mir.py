"""Asks llc which instruction sequences have a hazard, by way of a few instructions' MIR."""
import re
import subprocess

VALU, FLOAT = ", implicit $exec", ", implicit $mode, implicit $exec"
MIR = {
    "s_mov_b32": "{0} = S_MOV_B32 {1}",
    "s_mov_b64": "{0} = S_MOV_B64 {1}",
    "s_nop": "S_NOP {0}",
    "s_denorm_mode": "S_DENORM_MODE {0}, implicit-def $mode, implicit $mode",
    "s_load_b32": "{0} = S_LOAD_DWORD_IMM {1}, 0, 0",
    "s_waitcnt": "S_WAITCNT {0}",
    "s_waitcnt_vscnt": "S_WAITCNT_VSCNT undef $sgpr_null, {1}",
    "s_waitcnt_depctr": "S_WAITCNT_DEPCTR {0}",
    "s_delay_alu": "S_DELAY_ALU {0}",
    "v_nop": "V_NOP_e32 implicit $exec",
    "v_mov_b32": "{0} = V_MOV_B32_e32 {1}" + VALU,
    "v_add_f32": "{0} = V_ADD_F32_e32 {1}, {2}" + FLOAT,
    "v_rcp_f32": "{0} = V_RCP_F32_e32 {1}" + FLOAT,
    "v_readfirstlane_b32": "{0} = V_READFIRSTLANE_B32 {1}" + VALU,
    "v_cmp_eq_u32_e64": "{0} = V_CMP_EQ_U32_e64 {1}, {2}" + VALU,
    "v_cmpx_eq_u32": "V_CMPX_EQ_U32_nosdst_e32 {0}, {1}, implicit-def $exec" + VALU,
    "v_cndmask_b32_e64": "{0} = V_CNDMASK_B32_e64 0, {1}, 0, {2}, {3}" + VALU,
    "v_permlane16_b32": "{0} = V_PERMLANE16_B32_e64 0, {1}, 0, {2}, 0, {3}, {0}, 0" + VALU,
    "ds_load_b32": "{0} = DS_READ_B32_gfx9 {1}, 0, 0" + VALU,
    "global_load_b32": "{0} = GLOBAL_LOAD_DWORD_SADDR {2}, {1}, 0, 0" + VALU,
    "flat_load_b32": "{0} = FLAT_LOAD_DWORD {1}, 0, 0, implicit $flat_scr" + VALU,
    "buffer_load_b32": "{0} = BUFFER_LOAD_DWORD_OFFSET {2}, {3}, 0, 0, 0" + VALU,
    "global_atomic_max_f32": "GLOBAL_ATOMIC_FMAX {0}, {1}, 0, 0" + VALU,
    "v_wmma_f32_16x16x16_f16": "{0} = V_WMMA_F32_16X16X16_F16_{wmma} 8, {1}, 8, {2}, 8, {3}, 0, 0"
                               + VALU,
}
# The lowest bit and the width of each field of s_waitcnt_depctr.
FIELDS = {"sa_sdst": (0, 1), "va_vcc": (1, 1), "vm_vsrc": (2, 3), "va_sdst": (9, 3),
          "va_vdst": (12, 4)}


def operand(text):
    if found := re.fullmatch(r"([sv])\[?(\d+)(?::(\d+)\])?", text):
        numbers = range(int(found[2]), int(found[3] or found[2]) + 1)
        return "$" + "_".join(f"{found[1]}gpr{n}" for n in numbers)
    if found := re.fullmatch(r"depctr_(\w+)\(0\)", text):
        low, width = FIELDS[found[1]]
        return str(0xffff & ~((1 << width) - 1 << low))
    names = {"null": "$sgpr_null", "lgkmcnt(0)": str(0xc07f)}
    return names.get(text, "$" + text if text[0].isalpha() else text)


def translate(lines, cpu):
    """A label `bbN:` begins block N."""
    block = 0
    for line in lines:
        mnemonic, _, rest = line.partition(" ")
        if line.endswith(":"):
            block += 1
            yield f"bb.{block}:"
        elif mnemonic == "s_cbranch_scc0":
            yield f"  S_CBRANCH_SCC0 %bb.{rest[2:]}, implicit $scc"
        else:
            wmma = "w32_twoaddr" if cpu.startswith("gfx12") else "twoaddr_w32"
            yield "  " + MIR[mnemonic].format(*map(operand, filter(None, rest.split(", "))),
                                              wmma=wmma)


def instructions(body):
    """Their names in order, with the fields that an s_waitcnt_depctr waits for in its place."""
    names = []
    for name, number in re.findall(r"^ +(?:[^=\n]+= )?([A-Z]\w+) ?(-?\d+)?", body, re.M):
        if name == "S_WAITCNT_DEPCTR":
            waits = [field for field, (low, width) in FIELDS.items()
                     if not int(number) >> low & (1 << width) - 1]
        else:
            waits = []
            names.append(name)
        names += [field for field in waits if names[-1:] != [field]]
    return names


def changed_by_llc(sequences, cpu, wave):
    """For each sequence, whether LLVM's hazard passes add to it."""
    module = "--- |\n" + "".join(f"  define amdgpu_kernel void @k{n}() {{ ret void }}\n"
                                 for n in range(len(sequences))) + "...\n"
    bodies = ["".join(f"  {line}\n" for line in ["bb.0:", *translate(lines, cpu), "  S_ENDPGM 0"])
              for lines in sequences]
    for n, body in enumerate(bodies):
        module += (f"---\nname: k{n}\nmachineFunctionInfo: {{isEntryFunction: true}}\n"
                   f"body: |\n{body}...\n")
    output = subprocess.run(
        ["llc", "-x", "mir", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", "-simplify-mir",
         f"-mattr=+wavefrontsize{wave}", "-run-pass=post-RA-hazard-rec,amdgpu-wait-sgpr-hazards"],
        input=module, stdout=subprocess.PIPE, text=True, check=True).stdout
    cured = re.findall(r"^body: .*?^\.\.\.", output, re.M | re.S)
    return [instructions(before) != instructions(after)
            for before, after in zip(bodies, cured, strict=True)]
