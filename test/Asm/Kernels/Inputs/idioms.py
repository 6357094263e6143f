"""idioms.py DIR: runs kernels that use the macros of dotasm.inc, and checks their results."""
import functools
import math
import operator
import random
import struct
import subprocess
import sys
from pathlib import Path

FOLDER = Path(sys.argv[1])
RNG = random.Random(1)
PROLOGUE = """.include "dotasm.inc"
.kernel k, workgroup={items}, wave={wave}
.arg input, ptr
.arg output, ptr
.sreg pointers, 4
.alias from, pointers[0:1]
.alias to, pointers[2:3]
.vreg item
.vreg at
  s_load_b128 pointers, kernarg, input
  workitem_id item
  wait smem=0
"""


def run(cpu, wave, items, body, data, words):
    """The words that the kernel stores."""
    (FOLDER / "k.s").write_text(PROLOGUE.format(items=items, wave=wave) + body
                                + "s_endpgm\n.end_kernel\n")
    (FOLDER / "in.bin").write_bytes(data)
    for command in (f"asm k.s -Werror -mcpu={cpu} -o k.hsaco",
                    f"run k.hsaco --grid 1 --block {items} --arg in:in.bin "
                    f"--arg out:out.bin:{4 * words}"):
        subprocess.run(["dotasm", *command.split()], check=True, cwd=FOLDER)
    return list(struct.unpack(f"<{words}I", (FOLDER / "out.bin").read_bytes()))


def expect(what, got, wanted):
    if got != wanted:
        sys.exit(f"{what}:\n   got {got}\nwanted {wanted}")


def bits(kind, value):
    return struct.unpack("<I", struct.pack("<f", value))[0] if kind == "f32" else value % 2**32


def reductions(cpu, wave):
    """Two waves, so that neither takes values from the other."""
    items = 2 * wave
    combine = {"add": operator.add, "mul": operator.mul, "min": min, "max": max,
               "and": operator.and_, "or": operator.or_, "xor": operator.xor}
    cases = [(name, kind) for name in ("add", "min", "max") for kind in ("f32", "u32", "i32")]
    cases += [("mul", "f32"), ("and", "b32"), ("or", "b32"), ("xor", "b32")]
    body, data, wanted = ".vreg value\n.vreg own\nv_lshlrev_b32 at, 2, item\n", [], []
    for index, (name, kind) in enumerate(cases):
        # Each value is exact in any order, and each lane has a say.
        draw = {"mul": lambda: RNG.choice([-2, 2, 0.5]), "or": lambda: 1 << RNG.randrange(99),
                "and": lambda: ~(1 << RNG.randrange(99))}.get(
                    name, lambda: RNG.randrange(-10**5, 10**5))
        values = [draw() % 2**32 if kind in ("u32", "b32") else draw() for _ in range(items)]
        data += [bits(kind, value) for value in values]
        for first in (0, wave):
            wanted += [bits(kind, functools.reduce(combine[name], values[first:][:wave]))] * wave
        body += (f"global_load_b32 value, at, from\nwait vmem=0\n"
                 f"wave_reduce {name}_{kind}, value{', own' * (index % 2)}\n"
                 f"global_store_b32 at, value, to\nv_add_nc_u32 at, {4 * items}, at\n")
    body += "lane_id value\nglobal_store_b32 at, value, to\n"
    wanted += 2 * list(range(wave))
    expect(f"wave_reduce on {cpu}, wave{wave}",
           run(cpu, wave, items, body, struct.pack(f"<{len(data)}I", *data), len(wanted)), wanted)


def buffers(cpu, wave):
    """Ten words can be read and twenty written. One resource is made in place."""
    body = """.sreg target, 4
.vreg value
  buffer_resource target, to, 4 * 20
  s_mov_b32 pointers[2], 4 * 10
  after_sgpr_write
  buffer_resource pointers, from, pointers[2]
  v_lshlrev_b32 at, 2, item
  buffer_load_b32 value, at, pointers, 0 offen
  wait vmem=0
  v_add_nc_u32 value, 1, value
  buffer_store_b32 value, at, target, 0 offen
"""
    expect(f"buffer_resource on {cpu}, wave{wave}",
           run(cpu, wave, wave, body, struct.pack("<64I", *range(100, 164)), 64),
           list(range(101, 111)) + [1] * 10 + [0] * 44)


def product(cpu, wave, width, depth, mnemonic):
    """One WMMA of two 16 x depth matrices, stored row by row."""
    a, b = ([[RNG.randrange(min(2**width, 9)) for _ in range(depth)] for _ in range(16)]
            for _ in "ab")
    flat = [value for row in a + b for value in row]
    data = (struct.pack(f"<{len(flat)}e", *flat) if width == 16 else
            sum(value << width * at for at, value in enumerate(flat)).to_bytes(
                len(flat) * width // 8, "little"))
    body = rf"""wmma_sizes FACTOR, SUMS, STEP, bits={width}, depth={depth}
.vreg a, FACTOR
.vreg b, FACTOR
.vreg sum, SUMS
.vreg line
.vreg other
  wmma_factor_place line, other, bits={width}, depth={depth}
  v_mad_u32_u24 at, line, {depth}, other
  v_mul_u32_u24 at, {width}, at
  v_lshrrev_b32 at, 3, at
  .rept FACTOR
    global_load_b32 a[\+], at, from offset:4 * \+
    global_load_b32 b[\+], at, from offset:4 * \+ + {len(data) // 2}
  .endr
  wait vmem=0
  {mnemonic} sum, a, b, 0
  wmma_sum_place line, other
  v_lshl_add_u32 at, line, 4, other
  v_lshlrev_b32 at, 2, at
  .rept SUMS
    global_store_b32 at, sum[\+], to offset:64 * STEP * \+
  .endr
"""
    expect(f"{mnemonic} on {cpu}, wave{wave}", run(cpu, wave, wave, body, data, 256),
           [bits(mnemonic[7:10], sum(map(math.prod, zip(row, column))))
            for row in a for column in b])


reductions("gfx1250", 32)
buffers("gfx1250", 32)
product("gfx1250", 32, 16, 32, "v_wmma_f32_16x16x32_f16")
product("gfx1250", 32, 8, 64, "v_wmma_i32_16x16x64_iu8")
for cpu in ("gfx1012", "gfx1030", "gfx1100", "gfx1151", "gfx1201"):
    for wave in (32, 64):
        reductions(cpu, wave)
        buffers(cpu, wave)
        if cpu >= "gfx1100":
            product(cpu, wave, 16, 16, "v_wmma_f32_16x16x16_f16")
            product(cpu, wave, 8, 16, "v_wmma_i32_16x16x16_iu8")
            product(cpu, wave, 4, 16, "v_wmma_i32_16x16x16_iu4")
        if cpu >= "gfx1200":
            product(cpu, wave, 4, 32, "v_wmma_i32_16x16x32_iu4")
