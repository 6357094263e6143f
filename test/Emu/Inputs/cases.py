"""cases.py FILE DIR: runs a table of instructions, with SIMD and without, and checks the results.

  on gfx1030 gfx1100/64             the processors of the cases below; /64 is wave64
  GIVEN => CODE => EXPECTED         a case; it goes on over indented lines

GIVEN and EXPECTED are `REGISTER=VALUE; ...` for v0 to v15, s8 to s15, vcc, exec, m0 and scc.
A value is Python, with the lane as `l` and the wave size as `size`. A float stands for its f32
bits, h() packs f16 values, and hi() and lo() are the words of an f64. What is not given is 0,
but EXEC is full. `;` also parts the instructions of CODE, where VCC is as wide as the wave.

s[4:7] is a raw buffer of 64 bytes at the start of 1024, where word i holds 100 + i.
"""
import math
import re
import struct
import subprocess
import sys
from pathlib import Path

SCALARS = [f"s{n}" for n in range(8, 16)] + ["m0", "vcc_lo", "vcc_hi", "exec_lo", "exec_hi", "scc"]
ROWS, ROW, MEMORY = 17, 256, 1024
STRIDE = MEMORY + ROWS * ROW
NAMES = {"inf": math.inf, "nan": 0x7fc00000,
         "h": lambda *xs: int.from_bytes(struct.pack(f"<{len(xs)}e", *xs), "little"),
         "lo": lambda x: struct.unpack("<II", struct.pack("<d", x))[0],
         "hi": lambda x: struct.unpack("<II", struct.pack("<d", x))[1]}


def registers(text, size):
    """Each register's words: one for each lane, or one in all."""
    found = {}
    for name, code in (part.strip().split("=", 1) for part in text.split(";") if part.strip()):
        is_vgpr = re.fullmatch(r"v\d+", name)
        values = [eval(code, {**NAMES, "l": lane, "size": size})
                  for lane in range(size if is_vgpr else 1)]
        values = [struct.unpack("<I", struct.pack("<f", x))[0] if isinstance(x, float) else int(x)
                  for x in values]
        if name in ("vcc", "exec"):
            found[name + "_lo"] = [values[0] % 2**32]
            if size == 64:
                found[name + "_hi"] = [(values[0] >> 32) % 2**32]
        else:
            found[name] = [x % 2**32 for x in values]
    return found


def program(given, code, size):
    exec_ = "s_mov_b64 exec, -1" if size == 64 else "s_mov_b32 exec_lo, -1"
    vcc = "vcc" if size == 64 else "vcc_lo"
    start = {name: 0 for name in SCALARS} | {"exec_lo": -1, "exec_hi": -(size == 64)}
    start |= {name: words[0] for name, words in given.items() if name in start}
    scc = start.pop("scc")

    def each_row(count, line):
        return [text for row in range(count) for text in
                (f"v_add_nc_u32 v18, {MEMORY + ROW * row}, v17", line.format(row))]
    return ["s_mov_b64 s[4:5], s[2:3]", "s_mov_b32 s6, 64", "s_mov_b32 s7, 0x31016000",
            "s_round_mode 0", "s_denorm_mode 15",
            *each_row(16, "global_load_b32 v{}, v18, s[2:3]"), "wait",
            *(f"s_mov_b32 {name}, {value}" for name, value in start.items()),
            f"s_cmp_eq_u32 {scc}, 1", *code.replace("VCC", vcc).split(";"),
            "wait", "s_cselect_b32 s16, 1, 0",
            *(f"v_writelane_b32 v16, {name.replace('scc', 's16')}, {lane}"
              for lane, name in enumerate(SCALARS)),
            exec_, *each_row(ROWS, "global_store_b32 v18, v{}, s[2:3]"),
            f"s_add_u32 s2, s2, {STRIDE}"]


def check(path, folder, target, cases):
    cpu, _, size = target.partition("/")
    size = int(size or 32)
    data = bytearray()
    lines = ['.include "dotasm.inc"', f".kernel cases, workgroup={size}, wave={size}",
             ".arg data, ptr", ".lds memory, 1024", "s_load_b64 s[2:3], kernarg, data", "wait",
             "v_lshlrev_b32 v17, 2, v0"]
    for _, given, code, _ in cases:
        given = registers(given, size)
        lines += program(given, code, size)
        data += struct.pack("<256I", *range(100, 356))
        for row in range(ROWS):
            data += struct.pack("<64I", *(given.get(f"v{row}", []) + [0] * 64)[:64])
    source, before, after = (folder / f"{cpu}-{size}.{end}" for end in ("s", "in", "out"))
    source.write_text("\n".join([*lines, "s_endpgm", ".end_kernel", ""]))
    before.write_bytes(data)

    for flags in [], ["--portable"]:
        subprocess.run(["dotasm", "run", source, f"-mcpu={cpu}", "--grid=1", f"--block={size}",
                        f"--arg=inout:{before}:{after}", *flags], check=True)
        words = memoryview(after.read_bytes()).cast("I")
        for index, (line, _, code, expected) in enumerate(cases):
            rows = words[(index * STRIDE + MEMORY) // 4:]
            assert expected.strip(), f"{path}:{line}: the case expects nothing"
            for name, wanted in registers(expected, size).items():
                at = 16 * 64 + SCALARS.index(name) if name in SCALARS else 64 * int(name[1:])
                wrong = [lane for lane, word in enumerate(wanted) if rows[at + lane] != word]
                for lane in wrong[:1]:
                    yield (f"{path}:{line}: {target} {''.join(flags)}:{code}\n  {name} of lane "
                           f"{lane} is {rows[at + lane]:#x}, not {wanted[lane]:#x}")


def main():
    path, folder = map(Path, sys.argv[1:])
    folder.mkdir(exist_ok=True)
    text = path.read_text()
    cases, targets = {}, []
    for entry in re.finditer(r"^\S.*(\n +\S.*)*", text, re.MULTILINE):
        whole = " ".join(entry[0].split())
        if whole.startswith("on "):
            targets = whole.split()[1:]
        elif "=>" in whole:
            for target in targets:
                cases.setdefault(target, []).append(
                    (text.count("\n", 0, entry.start()) + 1, *whole.split("=>")))
    failures = [line for target in cases for line in check(path, folder, target, cases[target])]
    sys.exit("\n".join(failures) if failures or not cases else 0)


if __name__ == "__main__":
    main()
