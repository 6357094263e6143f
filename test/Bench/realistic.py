"""Kernels of the size and style that people ship, for bench_asm.py.

Each function gives a whole source by the names of its files, the main one first. The kernels wait
for their loads and set what they read, so the checker has nothing to report.
"""
import random
from typing import Callable, Iterator

import kernels

Files = dict[str, str]


def descriptor(vgprs: int, sgprs: int, wave: int = 32) -> str:
    """The end of kernels.py's kernel, for other counts of registers and lanes."""
    return (kernels.EPILOGUE.replace("vgpr 112", f"vgpr {vgprs}")
            .replace("vgpr_count: 112", f"vgpr_count: {vgprs}")
            .replace("sgpr 20", f"sgpr {sgprs}")
            .replace("sgpr_count: 22", f"sgpr_count: {sgprs + 2}")
            .replace("size32 1", f"size32 {int(wave == 32)}")
            .replace("wavefront_size: 32", f"wavefront_size: {wave}"))


def generator_names() -> dict[str, int]:
    """About 300 names, as a generator gives one to every register and offset that it plans."""
    names = {"vgprSerial": 0, "vgprAddressC": 2, "vgprCoord0": 4, "vgprCoord1": 5, "vgprValuC": 8,
             "vgprStoreTemp": 168, "sgprSrdD": 12, "sgprLoopCounterL": 16, "sgprAlpha": 17,
             "sgprBeta": 18, "sgprSizeI": 19, "sgprEdgeMask": 36, "sgprTmp": 39}
    for side, tensor in enumerate("AB"):
        names |= {f"sgprSrd{tensor}": 20 + 4 * side, f"sgprGlobalReadIncs{tensor}": 28 + side,
                  f"sgprShadowLimit{tensor}": 32 + 2 * side,
                  f"vgprLocalReadAddr{tensor}": 6 + side, f"vgprG2L{tensor}": 136 + 16 * side,
                  f"vgprLocalWriteAddr{tensor}": 184 + side,
                  f"vgprGlobalReadOffset{tensor}": 186 + 4 * side}
        for buffer in range(4):
            names[f"vgprValu{tensor}_X{buffer}_I0"] = 72 + 32 * side + 8 * buffer
        for step in range(16):
            for part in range(8):
                names[f"LdsOffset{tensor}_U{step}_{part}"] = 8192 * side + 512 * step + 64 * part
    return names


def generator_loop(copy: int) -> Iterator[str]:
    """A loop along K, unrolled four times, with the reads of the next step under the products."""
    def reads(step: int) -> Iterator[str]:
        for tensor in "AB":
            to = f"vgprValu{tensor}_X{step % 4}_I0"
            for half in range(2):
                yield (f"ds_read_b128 v[{to}+{4 * half}:{to}+{4 * half}+3], "
                       f"v[vgprLocalReadAddr{tensor}] offset:LdsOffset{tensor}_U{step}_{half}"
                       " // L -> Reg")

    yield "s_cmp_eq_u32 s[sgprLoopCounterL], 0 // at last iteration?"
    yield f"s_cbranch_scc1 label_LoopEndL_{copy} // skip the loop"
    yield f"label_LoopBeginL_{copy}:"
    for tensor in "AB":
        for part in range(4):
            yield (f"buffer_load_dwordx4 v[vgprG2L{tensor}+{4 * part}:vgprG2L{tensor}+{4 * part}+3]"
                   f", v[vgprGlobalReadOffset{tensor}+{part}], "
                   f"s[sgprSrd{tensor}:sgprSrd{tensor}+3], 0, offen offset:0 // G -> Reg")
        yield (f"s_add_u32 s[sgprSrd{tensor}+0], s[sgprSrd{tensor}+0], "
               f"s[sgprGlobalReadIncs{tensor}] // SRD += inc")
        yield f"s_addc_u32 s[sgprSrd{tensor}+1], s[sgprSrd{tensor}+1], 0 // carry"
    yield from reads(0)
    for step in range(4):
        yield from reads(step + 1)
        yield "s_waitcnt lgkmcnt(4) // wait for prior local read"
        for column in range(8):
            for row in range(8):
                yield (f"v_fmac_f32 v[vgprValuC+{row}+{column}*8], v[vgprValuA_X{step}_I0+{row}], "
                       f"v[vgprValuB_X{step}_I0+{column}] // mac")
    yield "s_waitcnt vmcnt(0) lgkmcnt(0) // wait for global read"
    yield "s_barrier // all have read"
    for tensor in "AB":
        for part in range(4):
            yield (f"ds_write_b128 v[vgprLocalWriteAddr{tensor}], v[vgprG2L{tensor}+{4 * part}:"
                   f"vgprG2L{tensor}+{4 * part}+3] offset:LdsOffset{tensor}_U{4 * part}_0 // lwo")
    yield "s_waitcnt lgkmcnt(0) // wait for local write"
    yield "s_barrier // all have written"
    yield "s_sub_u32 s[sgprLoopCounterL], s[sgprLoopCounterL], 1 // dec counterL"
    yield f"s_cbranch_scc0 label_LoopBeginL_{copy} // restart LoopL"
    yield f"label_LoopEndL_{copy}:"


def generator_store(copy: int) -> Iterator[str]:
    """Writes the tile to an edge of C, in batches of four elements."""
    for first in range(0, 64, 4):
        yield f"// batch {first // 4} of the edge"
        yield f"s_cmp_le_u32 s[sgprSizeI], {first} // past the end?"
        yield f"s_cbranch_scc1 label_GW_B{copy}_E{first} // skip"
        for at in range(4):
            yield f"v_add_nc_u32 v[vgprCoord1], {first + at + copy}, v[vgprCoord0] // coord"
            yield "v_cmp_lt_u32 s[sgprEdgeMask], v[vgprCoord1], s[sgprSizeI] // in?"
            yield f"v_lshlrev_b32 v[vgprStoreTemp+{at}], 0x2, v[vgprCoord1] // bytes"
            yield (f"v_cndmask_b32 v[vgprStoreTemp+{at}], -1, v[vgprStoreTemp+{at}], "
                   "s[sgprEdgeMask] // clip")
            yield (f"buffer_load_dword v[vgprStoreTemp+{at}+4], v[vgprStoreTemp+{at}], "
                   "s[sgprSrdD:sgprSrdD+3], 0, offen // C")
        for at in range(4):
            sum_ = f"v[vgprValuC+{first + at}]"
            yield f"v_mul_f32 {sum_}, s[sgprAlpha], {sum_} // *= alpha"
            yield f"s_waitcnt vmcnt({3 - at}) // wait C"
            yield f"v_fmac_f32 {sum_}, s[sgprBeta], v[vgprStoreTemp+{at}+4] // beta"
            yield (f"buffer_store_dword {sum_}, v[vgprStoreTemp+{at}], s[sgprSrdD:sgprSrdD+3], 0, "
                   "offen // D")
        yield f"label_GW_B{copy}_E{first}:"


def generator_set_up(copy: int) -> Iterator[str]:
    """Maps the workgroup to its tile, by scalar code with a label every few lines."""
    for part in range(44):
        yield from ["", "/" + "*" * 24 + "/", f"/* dimension {part} */"]
        yield f"s_mul_i32 s[sgprTmp], s[sgprSizeI], {part + 3} // scale"
        yield f"s_lshr_b32 s38, s39, {copy + 1} // div"
        yield "s_cmp_eq_u32 s38, 0 // zero?"
        yield f"s_cbranch_scc1 label_{copy}_{part} // skip"
        yield f"s_add_u32 s39, s38, {part} // next"
        yield f"v_add_nc_u32 v4, s39, v4 // row {part}"
        yield "s_min_u32 s38, s38, s39 // clamp"
        yield f"label_{copy}_{part}:"


def generator() -> Files:
    """As a GEMM generator prints it: 6,000 lines of long names, with a comment on each."""
    lines = [f".set {name}, {value}" for name, value in generator_names().items()]
    lines += [kernels.PROLOGUE, "s_load_dwordx16 s[20:35], s[0:1], 0 // descriptors"]
    lines += [f"v_mov_b32 v[vgprValuC+{n}], 0 // initC" for n in range(64)]
    lines += [f"v_lshlrev_b32 v{n}, 4, v[vgprSerial] // address" for n in [6, 7, *range(184, 194)]]
    lines.append("s_waitcnt lgkmcnt(0) // wait for the arguments")
    for copy in range(4):
        lines += [*generator_set_up(copy), *generator_loop(copy), *generator_store(copy)]
    return {"generator.s": "\n".join(lines) + "\n" + descriptor(194, 40)}


WINOGRAD_UTILITIES = r"""
.set next_vgpr, 8
.macro allocate name, count=1
  .set \name, next_vgpr
  .set next_vgpr, next_vgpr + \count
.endm

.macro static_assert holds
  .if !(\holds)
    .error "an assertion failed"
  .endif
.endm

.macro s_wait vm=63, lgkm=63
  static_assert (\vm >= 0 && \vm < 64)
  s_waitcnt vmcnt(\vm) & lgkmcnt(\lgkm)
.endm

.macro call function
  s_getpc_b64 s[20:21]
1:
  s_add_u32 s20, s20, \function - 1b
  s_addc_u32 s21, s21, 0
  s_swappc_b64 s[22:23], s[20:21]
.endm
"""

WINOGRAD_TRANSFORMS = r"""
.macro load_tile to, phase
  i = 0
  .rept 16
    buffer_load_dword v[\to + i], v[offsets + i % 4], s[12:15], s17 offen offset:4 * i + \phase
    i = i + 1
  .endr
.endm

// Each quad of lanes holds a row of the tile.
.macro across_lanes r
  v_mov_b32 v[temporary], v[\r] quad_perm:[2,2,1,1]
  v_fmac_f32 v[\r], v[temporary], v[signs]
.endm

.macro transform_tile at
  .irp column, 0, 1, 2, 3
    r = \at + 4 * \column
    v_sub_f32 v[r], v[r], v[r + 2]
    v_sub_f32 v[r + 3], v[r + 3], v[r + 1]
    v_add_f32 v[r + 1], v[r + 1], v[r + 2] row_shr:1 bound_ctrl:0
    across_lanes r + 2
  .endr
.endm

.macro product c, a, b, lane
  .if \lane == 0
    v_fmac_f32 v[\c], v[\a], v[\b]
  .else
    v_fmac_f32 v[\c], v[\a], v[\b] quad_perm:[\lane,\lane,\lane,\lane]
  .endif
.endm

.macro multiply_tile at, phase
  ds_read_b128 v[filters:filters + 3], v2 offset:64 * \phase
  ds_read_b128 v[filters + 4:filters + 7], v2 offset:64 * \phase + 16
  k = 0
  .rept 8
    .if k % 4 == 0
      s_wait lgkm=1-k/4
    .endif
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      product accumulators + 8 * k + \n, filters + k, \at + 8 * (\phase % 2) + \n, \n & 3
    .endr
    k = k + 1
  .endr
.endm
"""

WINOGRAD = r"""
.include "utilities.inc"
.include "transforms.inc"
allocate accumulators, 64
allocate tiles, 64
allocate filters, 8
allocate offsets, 4
allocate temporary
allocate signs

// Three tiles are on their way while the fourth is multiplied.
.macro stage phase
  load_tile tiles + 16 * ((\phase + 3) % 4), 4 * \phase
  s_wait vm=48
  transform_tile tiles + 16 * (\phase % 4)
  multiply_tile tiles + 16 * (\phase % 4), \phase
  s_add_u32 s17, s17, s18
  .if \phase % 8 == 7
    s_bitcmp1_b32 s19, \phase % 32
    s_cbranch_scc0 .Lkeep\@
    call write_out
.Lkeep\@:
  .endif
.endm
""" + kernels.PROLOGUE + r"""
  i = 0
  .rept 64
    v_mov_b32 v[accumulators + i], 0
    i = i + 1
  .endr
  .irp n, 0, 1, 2, 3
    v_lshlrev_b32 v[offsets + \n], 2 + \n, v0
  .endr
  v_mov_b32 v[signs], -1.0
  .irp n, 0, 1, 2
    load_tile tiles + 16 * \n, 0
  .endr
.Lchannels:
  phase = 0
  .rept 44
    stage phase
    phase = phase + 1
  .endr
  s_sub_u32 s16, s16, 1
  s_cbranch_scc0 .Lchannels
  s_branch .Ldone

write_out:
  i = 0
  .rept 32
    v_add_f32 v[temporary], v[accumulators + i], v[accumulators + i + 32] row_ror:8
    buffer_store_dword v[temporary], v2, s[8:11], 0 offen offset:4 * i
    i = i + 1
  .endr
  s_setpc_b64 s[22:23]
.Ldone:
"""


def winograd() -> Files:
    """As a person writes a convolution: 5,000 instructions of wave64 from nested macros."""
    return {"winograd.s": WINOGRAD + descriptor(150, 24, wave=64),
            "utilities.inc": WINOGRAD_UTILITIES, "transforms.inc": WINOGRAD_TRANSFORMS}


UNIQUE_LINES = [
    *kernels.PRODUCTS, "v_add_nc_u32 {0}, {3}, {1}", "v_lshl_add_u32 {0}, {1}, {4}, {2}",
    "v_mad_u32_u24 {0}, {1}, s17, {2}", "v_cndmask_b32 {0}, {1}, {2}, vcc_lo",
    "v_cmp_lt_i32 vcc_lo, {3}, {1}", "v_mul_f32 {0}, {1}, {2}", "v_bfe_u32 {0}, {1}, {4}, 8",
    "v_perm_b32 {0}, {1}, {2}, {3}", "s_add_u32 s18, s18, {3}", "s_and_b32 s19, s18, {3}",
    "ds_write_b32 v3, {1} offset:{5}", "global_store_dword v2, {1}, s[8:9] offset:{6}"]


def unique(instructions: int = 5000) -> Files:
    """As a compiler prints it, and no line comes twice, so that no cache of lines can help."""
    rng = random.Random(2)
    lines = dict.fromkeys(["v_cmp_eq_u32 vcc_lo, 0, v0",
                           *(f"v_mov_b32 v{n}, 0" for n in range(8, 104))])

    def add(pattern: str) -> None:
        count = len(lines)
        while len(lines) == count:
            lines[pattern.format(*(f"v{rng.randrange(8, 104)}" for _ in range(3)),
                                 hex(rng.getrandbits(24)), rng.randrange(32),
                                 4 * rng.randrange(8192), 4 * rng.randrange(-512, 512))] = None

    for block in range(instructions // 50):
        lines[f".Lblock{block}:"] = None
        add(f"ds_read_b32 v{104 + block % 8}, v3 offset:{{5}}")
        for _ in range(46):
            add(rng.choice(UNIQUE_LINES))
        # There are few ways to wait, so the comment tells these apart.
        lines[f"s_waitcnt lgkmcnt(0) ; {block}"] = None
        add(f"v_xor_b32 {{0}}, v{104 + block % 8}, {{1}}")
        lines[f"s_cbranch_scc1 .Lblock{block}"] = None
    body = "".join(f"\t{line}\n" for line in lines)
    return {"unique.s": kernels.PROLOGUE + body + kernels.EPILOGUE}


STYLES: dict[str, Callable[[], Files]] = {"generator": generator, "winograd": winograd,
                                          "unique": unique}
