"""The sources that the benchmarks assemble: one GEMM-like kernel, written in three ways.

Each function takes the number of instructions wanted and comes close to it. The kernels wait for
their loads and set what they read, so the checker has nothing to report.
"""
import random
import re
from typing import Callable, Iterator

CPU = "gfx1030"

# The first register of each group.
VGPRS = {"at": 2, "acc": 8, "a": 72, "b": 88, "stage": 104}
SGPRS = {"base": 8, "buffer": 12, "count": 16}

PROLOGUE = """\
.text
.globl gemm
.p2align 8
.type gemm,@function
gemm:
  s_load_dwordx8 s[8:15], s[0:1], 0
  s_load_dwordx4 s[16:19], s[0:1], 32
  v_lshlrev_b32 v2, 4, v0
  v_lshlrev_b32 v3, 2, v0
  v_and_b32 v4, 15, v0
  v_lshrrev_b32 v5, 4, v0
  s_waitcnt lgkmcnt(0)
"""

EPILOGUE = """\
  global_store_dwordx4 v2, v[8:11], s[8:9]
  s_endpgm
.size gemm, . - gemm

.rodata
.p2align 6
.amdhsa_kernel gemm
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 48
  .amdhsa_group_segment_fixed_size 32768
  .amdhsa_next_free_vgpr 112
  .amdhsa_next_free_sgpr 20
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: gemm
    .symbol: gemm.kd
    .kernarg_segment_size: 48
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 32768
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 22
    .vgpr_count: 112
    .max_flat_workgroup_size: 256
    .args:
      - {.size: 8, .offset: 0, .value_kind: global_buffer, .address_space: global}
      - {.size: 40, .offset: 8, .value_kind: by_value}
...
.end_amdgpu_metadata
"""

# `{a+3}` is one register of a group, and `{a+4:4}` four of them.
REGISTER = re.compile(r"\{(\w+)\+(\d+)(?::(\d+))?\}")
PRODUCTS = ["v_dot4_u32_u8 {0}, {1}, {2}, {0}", "v_dot2_f32_f16 {0}, {1}, {2}, {0}",
            "v_dot8_u32_u4 {0}, {1}, {2}, {0}", "v_dot4_i32_i8 {0}, {1}, {2}, {0} clamp",
            "v_fmac_f32 {0}, {1}, {2}", "v_fma_f32 {0}, -{1}, {2}, {0}",
            "v_pk_fma_f16 {0}, {1}, {2}, {0} op_sel_hi:[1,0,1]"]
BOOKKEEPING = ["v_add_nc_u32 {at+1}, 0x100, {at+1}", "s_add_u32 {base+0}, {base+0}, 0x400",
               "s_addc_u32 {base+1}, {base+1}, 0", "v_lshl_add_u32 {at+2}, {at+3}, 4, {at+2}",
               "v_mad_u32_u24 {at+3}, {at+2}, {count+1}, {at+3}",
               "s_mul_i32 {count+2}, {count+1}, 48", "v_xor_b32 {at+0}, 0x2000, {at+0}"]


def k_step(rng: random.Random, step: int, accumulators: int) -> Iterator[str]:
    """One step along K: fetch, read fragments, multiply, stage, loop."""
    yield f".Lstep{step}:"
    yield f"global_load_dwordx4 {{stage+0:4}}, {{at+0}}, {{base+0:2}} offset:{step % 128 * 16}"
    yield "buffer_load_dwordx4 {stage+4:4}, {at+1}, {buffer+0:4}, 0 offen offset:64"
    for first in range(0, 16, 4):
        yield f"ds_read_b128 {{a+{first}:4}}, {{at+0}} offset:{rng.randrange(1024) * 16}"
        yield f"ds_read2_b64 {{b+{first}:4}}, {{at+1}} offset0:{first} offset1:{first + 32}"
    yield "s_waitcnt lgkmcnt(0)"
    for index in range(48):
        yield rng.choice(PRODUCTS).format(f"{{acc+{index % accumulators}}}",
                                          f"{{a+{rng.randrange(16)}}}",
                                          f"{{b+{rng.randrange(16)}}}")
    yield from BOOKKEEPING
    yield "s_waitcnt vmcnt(0)"
    yield "ds_write_b128 {at+0}, {stage+0:4} offset:16384"
    yield "ds_write_b128 {at+1}, {stage+4:4} offset:24576"
    yield "s_waitcnt lgkmcnt(0)"
    yield "s_barrier"
    yield "s_sub_u32 {count+0}, {count+0}, 1"
    yield "s_cmp_lg_u32 {count+0}, 0"
    yield f"s_cbranch_scc1 .Lstep{step}"


def body(instructions: int) -> Iterator[str]:
    rng = random.Random(1)
    accumulators = 16 if instructions < 1000 else 64
    for index in range(accumulators):
        yield f"v_mov_b32 {{acc+{index}}}, 0"
    for step in range(max(1, round(instructions / 74))):
        yield from k_step(rng, step, accumulators)


def numbered(match: re.Match[str]) -> str:
    kind = "v" if match[1] in VGPRS else "s"
    first = (VGPRS | SGPRS)[match[1]] + int(match[2])
    return f"{kind}[{first}:{first + int(match[3]) - 1}]" if match[3] else f"{kind}{first}"


def named(match: re.Match[str]) -> str:
    kind = "v" if match[1] in VGPRS else "s"
    last = f":{kind}_{match[1]}+{int(match[2]) + int(match[3]) - 1}" if match[3] else ""
    return f"{kind}[{kind}_{match[1]}+{match[2]}{last}]"


def register_symbols() -> str:
    return "".join(f".set {kind}_{name}, {first}\n" for kind, groups in [("v", VGPRS), ("s", SGPRS)]
                   for name, first in groups.items())


def flat(instructions: int) -> str:
    """As a compiler or a generator writes it."""
    lines = (f"  {REGISTER.sub(numbered, line)}\n" for line in body(instructions))
    return PROLOGUE + "".join(lines) + EPILOGUE


def symbolic(instructions: int) -> str:
    """The same instructions with `v[name+n]` registers and a comment on every line."""
    lines = (f"  {REGISTER.sub(named, line):<60} // part {index % 75} of this step along K\n"
             for index, line in enumerate(body(instructions)))
    return register_symbols() + PROLOGUE + "".join(lines) + EPILOGUE


MACROS = r"""
.macro product kind, c, a, b
  .if \kind == 0
    v_dot4_u32_u8 v[\c], v[\a], v[\b], v[\c]
  .elseif \kind == 1
    v_dot2_f32_f16 v[\c], v[\a], v[\b], v[\c]
  .else
    v_fmac_f32 v[\c], v[\a], v[\b]
  .endif
.endm

.macro outer_product kind, rows=8
  .set row, 0
  .rept \rows
    .irp column, 0, 1, 2, 3, 4, 5, 6, 7
      product \kind, v_acc+row*8+\column, v_a+row, v_b+\column
    .endr
    row = row + 1
  .endr
.endm

.macro read_fragment to, address, offset
  .irp part, 0, 4
    ds_read_b128 v[\to+\part:\to+\part+3], v[\address] offset:\offset+\part*4
  .endr
.endm

.macro k_step step
.Lstep\@:
  global_load_dwordx4 v[v_stage:v_stage+3], v[v_at], s[s_base:s_base+1] offset:(\step%128)*16
  read_fragment v_a, v_at, (\step%64)*128
  read_fragment v_b, v_at+1, 8192+(\step%64)*128
  s_waitcnt lgkmcnt(0)
  outer_product \step%3
  s_waitcnt vmcnt(0)
  .if \step & 1
    ds_write_b128 v[v_at], v[v_stage:v_stage+3] offset:16384
  .else
    ds_write_b128 v[v_at], v[v_stage:v_stage+3] offset:24576
  .endif
  s_waitcnt lgkmcnt(0)
  s_barrier
  s_sub_u32 s[s_count], s[s_count], 1
  s_cbranch_scc0 .Lstep\@
.endm
"""


def macros(instructions: int) -> str:
    """As a person writes it: nested .macro, .rept, .irp, .if and assignments."""
    loop = (".set n, 0\n.rept 64\n  v_mov_b32 v[v_acc+n], 0\n  n = n + 1\n.endr\n"
            f".set n, 0\n.rept {round(instructions / 76)}\n  k_step n\n  n = n + 1\n.endr\n")
    return register_symbols() + MACROS + PROLOGUE + loop + EPILOGUE


STYLES: dict[str, Callable[[int], str]] = {"flat": flat, "symbolic": symbolic, "macros": macros}
