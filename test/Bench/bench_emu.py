#!/usr/bin/env python3
"""`dotasm run` on clang's LDS-tiled dot4 GEMM, beside a plain C++ loop for the same product."""
import argparse
import json
import random
import resource
import statistics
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


def emulate(folder: Path, cpu: str, wave: int) -> list[str | Path]:
    code = folder / f"{cpu}-{wave}.hsaco"
    run(["clang-22", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w", "-O2",
         f"-mcpu={cpu}", *["-mwavefrontsize64"] * (wave == 64), ROOT / "test/Inputs/gemm.cl",
         "-o", code])
    return [program("dotasm"), "run", code, f"--grid={N // TILE},{M // TILE}", "--block=16,16",
            f"--arg=in:{folder}/a", f"--arg=in:{folder}/b", f"--arg=out:{folder}/c:{4 * M * N}",
            f"--arg=u32:{N}", f"--arg=u32:{K // 4}"]


def compare(folder: Path, runs: int) -> list[list[str]]:
    rng = random.Random(0)
    (folder / "a").write_bytes(rng.randbytes(M * K))
    (folder / "b").write_bytes(rng.randbytes(N * K))
    plain, wall, memory = cost([program("bench-plain-gemm"), folder / "a", folder / "b",
                                folder / "expected", str(N), str(K)], runs)
    rows = [["plain C++ loop", "", milliseconds(plain), milliseconds(wall), "", "1.0x",
             f"{memory:.1f} MiB"]]
    for cpu, wave, flags in [("gfx1030", 32, ["-j1"]), ("gfx1100", 32, ["-j1"]),
                             ("gfx1200", 32, ["-j1"]), ("gfx1100", 64, ["-j1"]),
                             ("gfx1100", 32, ["-j1", "--stats=-"]), ("gfx1100", 32, []),
                             ("gfx1100", 32, ["-j1", "--no-check"]),
                             ("gfx1100", 32, ["-j1", "--portable"])]:
        command = emulate(folder, cpu, wave)
        count = json.loads(run([*command, "--stats=-"]))["wave_instructions"]
        (folder / "c").unlink()
        seconds, wall, memory = cost([*command, *flags], 1 if "--portable" in flags else runs)
        if (folder / "c").read_bytes() != (folder / "expected").read_bytes():
            sys.exit(f"the product is wrong on {cpu} with {flags}")
        rows.append([" ".join([cpu, f"wave{wave}", *flags]), f"{count:,}", milliseconds(seconds),
                     milliseconds(wall), f"{count / seconds / 1e6:.1f}", f"{seconds / plain:.1f}x",
                     f"{memory:.1f} MiB"])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each command (default 5)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table(f"A {M} x {N} x {K} product of bytes, with "
                    f"{(M * K + N * K + 4 * M * N) / 2**20:.0f} MiB of buffers",
                    ["Run", "Wave instructions", "CPU time", "Wall time",
                     "Million per CPU second", "CPU time over the loop's", "Peak memory"],
                    compare(Path(scratch), args.runs))


if __name__ == "__main__":
    main()
