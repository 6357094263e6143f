#!/usr/bin/env python3
"""`dotasm asm` against llvm-mc plus ld.lld, as whole processes that write the same bytes, and
dotasm_assemble() against comgr within one process."""
import argparse
import struct
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import kernels
import realistic
from harness import Command, measure, milliseconds, print_table, program, run


@dataclass(frozen=True)
class Source:
    path: Path
    folder: Path  # For what is built from it.
    flags: list[str]

    def built(self, suffix: str) -> Path:
        return (self.folder / self.path.name).with_suffix(suffix)


WAVE64 = "-mattr=+wavefrontsize64"


def write(folder: Path, files: realistic.Files) -> Source:
    for name, text in files.items():
        (folder / name).write_text(text)
    name, text = next(iter(files.items()))
    wave = [WAVE64] if ".wavefront_size: 64" in text else []
    return Source(folder / name, folder, [f"-mcpu={kernels.CPU}", f"-I{folder}", *wave])


def llvm(source: Source) -> list[Command]:
    relocatable = source.built(".o")
    return [["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", *source.flags, "-filetype=obj",
             source.path, "-o", relocatable],
            ["ld.lld-22", "-shared", relocatable, "-o", source.built(".so")]]


def dotasm(source: Source) -> Command:
    return [program("dotasm"), "asm", *source.flags, source.path, "-o", source.built(".hsaco")]


def section(elf: Path, name: str) -> bytes:
    dump = elf.with_suffix(".section")
    run(["llvm-objcopy-22", f"--dump-section={name}={dump}", elf, elf.with_suffix(".copy")])
    return dump.read_bytes()


def contents(elf: Path) -> list[bytes]:
    """The code, the metadata, and the descriptor but for its distance to the code."""
    return [section(elf, ".text"), section(elf, ".note"),
            *struct.unpack("16s8x40s", section(elf, ".rodata"))]


HEADING = ["Input", "LLVM", "Its start-up", "Default", "Speed-up", "--no-check", "Speed-up",
           "llvm-mc peak", "Default peak", "--no-check peak"]


def compare(source: Source, runs: int, may_warn: bool = False) -> tuple[list[str], float]:
    """A row of the table, and dotasm's seconds."""
    ours = dotasm(source)
    run(ours if may_warn else [*ours, "-Werror"])
    empty = write(source.folder, {"empty.s": ""})
    costs = measure({"llvm": llvm(source), "default": [ours], "plain": [[*ours, "--no-check"]],
                     "start": llvm(empty)}, runs)
    if contents(source.built(".hsaco")) != contents(source.built(".so")):
        sys.exit(f"{source.path.name}: dotasm and LLVM wrote different bytes")
    peer, start = costs["llvm"].seconds, costs.pop("start").seconds
    row = [source.path.stem, milliseconds(peer), f"{min(start / peer, 1):.0%}"]
    for cost in costs["default"], costs["plain"]:
        row += [milliseconds(cost.seconds), f"{peer / cost.seconds:.1f}x"]
    return row + [f"{cost.mebibytes:.0f} MiB" for cost in costs.values()], costs["default"].seconds


def in_process(source: Source, runs: int) -> list[str]:
    ours, peer = map(float, run([program("bench-in-process"), source.path, kernels.CPU,
                                 "64" if WAVE64 in source.flags else "32", str(runs)]).split())
    if len({section(Path(f"{source.path}.{who}"), ".text") for who in ("dotasm", "comgr")}) > 1:
        sys.exit(f"{source.path.name}: dotasm and comgr wrote different code")
    return [source.path.stem, milliseconds(peer), milliseconds(ours), f"{peer / ours:.1f}x"]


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
    parser.add_argument("--own", nargs=argparse.REMAINDER, metavar="SOURCE FLAG",
                        help="time only this source with one kernel, and flags that both take")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if args.own:
            own = Source(Path(args.own[0]), folder, args.own[1:])
            print_table(own.path.name, HEADING, [compare(own, 5 * args.runs, may_warn=True)[0]])
            return

        usual = [write(folder, {"small.s": kernels.flat(100)}),
                 *(write(folder, style()) for style in realistic.STYLES.values())]
        print_table("Kernels of the usual sizes", HEADING,
                    [compare(source, 5 * args.runs)[0] for source in usual])
        print_table("The same as library calls, with the checker",
                    ["Input", "comgr", "dotasm_assemble", "Speed-up"],
                    [in_process(source, 5 * args.runs) for source in usual])

        results = {name: compare(write(folder, {f"{name}.s": style(100_000)}), args.runs)
                   for name, style in kernels.STYLES.items()}
        print_table("100,000 instructions", HEADING, [row for row, _ in results.values()])
        print_table("The macro input for six processors", ["One thread", "All cores", "Speed-up"],
                    [in_parallel(folder / "macros.s", args.runs)])
        if args.quick:
            return

        rows = []
        for name, style in kernels.STYLES.items():
            source = write(folder, {f"{name}.s": style(1_000_000)})
            row, seconds = compare(source, max(1, args.runs // 2))
            # During LLVM's turn, a virtual machine may hand its free memory back to its host.
            again = measure({"again": [dotasm(source)]}, args.runs)["again"].seconds
            rows.append([*row, f"{seconds / results[name][1]:.1f}x", milliseconds(again)])
        print_table("1,000,000 instructions",
                    [*HEADING, "Time over 100,000", "Default, run after run"], rows)


if __name__ == "__main__":
    main()
