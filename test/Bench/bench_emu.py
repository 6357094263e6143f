#!/usr/bin/env python3
"""`dotasm run` on GEMMs of dot4, f32 FMA and f16 WMMA, beside a plain C++ loop on bytes."""
import argparse
import json
import random
import resource
import statistics
import struct
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Command, measure_once, milliseconds, print_table, program, run

M, N, K = 512, 512, 2048
TILE = 64


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command: Command, runs: int) -> tuple[float, float, float]:
    """The median CPU seconds, wall seconds and peak MiB of the whole process."""
    figures = []
    for _ in range(runs):
        before = children_cpu_seconds()
        taken = measure_once([command])
        figures.append((children_cpu_seconds() - before, taken.seconds, taken.mebibytes))
    cpu, wall, memory = map(statistics.median, zip(*figures))
    return cpu, wall, memory


def emulate(folder: Path, kind: str, cpu: str, wave: int) -> list[str | Path]:
    """Clang's LDS-tiled kernel for dot4 and f32, and the manual's example for WMMA."""
    code = folder / "gemm.hsaco"
    if kind == "wmma":
        run([program("dotasm"), "asm", f"-mcpu={cpu}", ROOT / "docs/examples/gemm_wmma.s",
             "-o", code])
    else:
        run(["clang-22", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w", "-O2",
             f"-mcpu={cpu}", *["-mwavefrontsize64"] * (wave == 64), *["-DFLOATS"] * (kind == "f32"),
             ROOT / "test/Inputs/gemm.cl", "-o", code])
    tile = 16 if kind == "wmma" else TILE
    return [program("dotasm"), "run", code, f"--grid={N // tile},{M // tile}",
            *(f"--arg=in:{folder}/{name}.{kind}" for name in "ab"),
            f"--arg=out:{folder}/c:{4 * M * N}", f"--arg=u32:{N}",
            f"--arg=u32:{K // 4 if kind == 'dot4' else K}"]


def write_factors(folder: Path) -> None:
    """They are small enough for every sum to be exact as a float."""
    rng = random.Random(0)
    for name, rows in ("a", M), ("b", N):
        values = [byte % 64 for byte in rng.randbytes(rows * K)]
        for kind, letter in ("dot4", "B"), ("f32", "f"), ("wmma", "e"):
            (folder / f"{name}.{kind}").write_bytes(struct.pack(f"{len(values)}{letter}", *values))


def compare(folder: Path, runs: int) -> list[list[str]]:
    write_factors(folder)
    plain, wall, memory = cost([program("bench-plain-gemm"), folder / "a.dot4", folder / "b.dot4",
                                folder / "expected", str(N), str(K)], runs)
    expected = struct.unpack(f"{M * N}I", (folder / "expected").read_bytes())
    rows = [["plain C++ loop", "", milliseconds(plain), milliseconds(wall), "", "1.0x",
             f"{memory:.1f} MiB"]]
    for line in ["dot4 gfx1030 32 -j1", "dot4 gfx1100 32 -j1", "dot4 gfx1200 32 -j1",
                 "dot4 gfx1100 64 -j1", "dot4 gfx1100 32 -j1 --stats=-", "dot4 gfx1100 32",
                 "dot4 gfx1100 32 -j1 --no-check", "dot4 gfx1100 32 -j1 --portable",
                 "f32 gfx1100 32 -j1", "f32 gfx1100 32 -j1 --portable", "wmma gfx1100 32 -j1",
                 "wmma gfx1201 32 -j1"]:
        kind, cpu, wave, *flags = line.split()
        command = emulate(folder, kind, cpu, int(wave))
        count = json.loads(run([*command, "--stats=-"]))["wave_instructions"]
        (folder / "c").unlink()
        seconds, wall, memory = cost([*command, *flags], runs)
        if struct.unpack(f"{M * N}{'I' if kind == 'dot4' else 'f'}",
                         (folder / "c").read_bytes()) != expected:
            sys.exit(f"the product is wrong for {line}")
        rows.append([" ".join([kind, cpu, f"wave{wave}", *flags]), f"{count:,}",
                     milliseconds(seconds), milliseconds(wall), f"{count / seconds / 1e6:.1f}",
                     f"{seconds / plain:.1f}x", f"{memory:.1f} MiB"])
    return rows


def compare_with(other: Path, folder: Path, runs: int) -> list[list[str]]:
    """The ratio is taken in each turn, as the machine's speed changes between them. compare() has
    left the inputs and the right product."""
    rows = []
    for cpu, wave, flags in [("gfx1030", 32, []), ("gfx1100", 32, []), ("gfx1100", 64, []),
                             ("gfx1100", 32, ["--portable"])]:
        ours, *arguments = [*emulate(folder, "dot4", cpu, wave), "--block=16,16", "-j1", *flags]
        seconds: dict[str | Path, list[float]] = {other: [], ours: []}
        for _ in range(runs):
            for who, taken in seconds.items():
                (folder / "c").unlink()
                taken.append(cost([who, *arguments], 1)[0])
                if (folder / "c").read_bytes() != (folder / "expected").read_bytes():
                    sys.exit(f"the product of {who} is wrong")
        before, now = map(statistics.median, seconds.values())
        ratio = statistics.median(old / new for old, new in zip(*seconds.values()))
        rows.append([" ".join([cpu, f"wave{wave}", *flags]), milliseconds(before),
                     milliseconds(now), f"{ratio:.2f}x"])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each command (default 5)")
    parser.add_argument("--against", type=Path, metavar="DOTASM",
                        help="also time dot4 beside this other build")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table(f"A {M} x {N} x {K} product",
                    ["Run", "Wave instructions", "CPU time", "Wall time",
                     "Million per CPU second", "CPU time over the loop's", "Peak memory"],
                    compare(Path(scratch), args.runs))
        if args.against:
            print_table("dot4 beside another build", ["Run", "Its CPU time", "Ours", "Speed-up"],
                        compare_with(args.against, Path(scratch), args.runs))


if __name__ == "__main__":
    main()
