#!/usr/bin/env python3
"""`dotasm asm` against llvm-mc plus ld.lld, as whole processes that write the same bytes."""
import argparse
import struct
import sys
import tempfile
from pathlib import Path

import kernels
from harness import Command, measure, milliseconds, print_table, program, run

CPU = f"-mcpu={kernels.CPU}"


def contenders(source: Path) -> dict[str, list[Command]]:
    relocatable = source.with_suffix(".o")
    ours: Command = [program("dotasm"), "asm", CPU, source, "-o", source.with_suffix(".hsaco")]
    return {
        "llvm": [["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", CPU, "-filetype=obj", source,
                  "-o", relocatable],
                 ["ld.lld-22", "-shared", relocatable, "-o", source.with_suffix(".so")]],
        "plain": [[*ours, "--no-check"]],
        "checked": [[*ours, "-Werror"]],
    }


def contents(elf: Path) -> list[bytes]:
    """The code, the metadata, and the descriptor but for its distance to the code."""
    found = []
    for name in [".text", ".note", ".rodata"]:
        dump = elf.with_suffix(".section")
        run(["llvm-objcopy-22", f"--dump-section={name}={dump}", elf, elf.with_suffix(".copy")])
        found.append(dump.read_bytes())
    before, after = struct.unpack("16s8x40s", found.pop())
    return [*found, before, after]


def compare(source: Path, runs: int) -> tuple[list[str], float]:
    """A row of the table, and dotasm's seconds."""
    costs = measure(contenders(source), runs)
    if contents(source.with_suffix(".hsaco")) != contents(source.with_suffix(".so")):
        sys.exit(f"{source.name}: dotasm and LLVM wrote different bytes")
    llvm = costs["llvm"]
    row = [source.stem, milliseconds(llvm.seconds)]
    for cost in costs["plain"], costs["checked"]:
        row += [milliseconds(cost.seconds), f"{llvm.seconds / cost.seconds:.1f}x"]
    return row + [f"{cost.mebibytes:.0f} MiB" for cost in costs.values()], costs["plain"].seconds


def write(folder: Path, name: str, text: str) -> Path:
    path = folder / f"{name}.s"
    path.write_text(text)
    return path


def in_parallel(source: Path, runs: int) -> list[str]:
    processors = ",".join(f"gfx103{n}" for n in range(6))
    command: Command = [program("dotasm"), "asm", "--no-check", f"-mcpu={processors}", source,
                        "-o", source.with_suffix(".bundle")]
    costs = measure({"one": [[*command, "-j1"]], "all": [command]}, runs)
    return [milliseconds(costs["one"].seconds), milliseconds(costs["all"].seconds),
            f"{costs['one'].seconds / costs['all'].seconds:.2f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="of each command (default 7)")
    parser.add_argument("--quick", action="store_true", help="leave out 1,000,000 instructions")
    args = parser.parse_args()
    heading = ["Input", "LLVM", "--no-check", "Speed-up", "Checked", "Speed-up",
               "llvm-mc peak", "--no-check peak", "Checked peak"]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small = write(folder, "small", kernels.flat(100))
        results = {name: compare(write(folder, name, style(100_000)), args.runs)
                   for name, style in kernels.STYLES.items()}
        print_table("A kernel of 100 instructions, and three of 100,000", heading,
                    [compare(small, 10 * args.runs)[0], *(row for row, _ in results.values())])

        call = float(run([program("bench-in-process"), small, kernels.CPU]))
        print(f"\nThe small kernel as a library call: {call * 1e6:.0f} us")
        print_table("The macro input for six processors", ["One thread", "All cores", "Speed-up"],
                    [in_parallel(folder / "macros.s", args.runs)])
        if args.quick:
            return

        rows = []
        for name, style in kernels.STYLES.items():
            row, seconds = compare(write(folder, name, style(1_000_000)), max(1, args.runs // 2))
            rows.append([*row, f"{seconds / results[name][1]:.1f}x"])
        print_table("1,000,000 instructions", [*heading, "Time over 100,000"], rows)


if __name__ == "__main__":
    main()
