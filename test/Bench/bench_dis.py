#!/usr/bin/env python3
"""`dotasm dis` against llvm-objdump, as whole processes that write their text to a file."""
import argparse
import sys
import tempfile
from pathlib import Path

import kernels
from harness import Command, measure, milliseconds, print_table, program, run


def into(output: Path, command: Command) -> list[Command]:
    """llvm-objdump writes only to stdout, so both go through the same redirection.

    Each run has a new file in the folder: overwriting one can wait for the disk.
    """
    output.mkdir(exist_ok=True)
    return [["/bin/sh", "-c", 'out=$1; shift; exec "$@" > "$out/$$"', "sh", output, *command]]


def instructions(output: Path) -> list[str]:
    """Each instruction's text, but for branch targets and padding, which are written apart."""
    listing = max(output.iterdir(), key=lambda path: path.stat().st_mtime_ns)
    lines = (line.split("//")[0].strip() for line in listing.read_text().splitlines())
    return [line.split()[0] if "branch" in line else line for line in lines
            if line[:1].islower() and "_" in line.split()[0] and not line.endswith(":")
            and not line.startswith(("s_code_end", "amdhsa"))]


def compare(folder: Path, count: int, runs: int) -> list[str]:
    source, binary, ours, theirs = (folder / name for name in ("k.s", "k.hsaco", "ours", "theirs"))
    source.write_text(kernels.flat(count))
    run([program("dotasm"), "asm", "--no-check", f"-mcpu={kernels.CPU}", source, "-o", binary])
    costs = measure({"llvm": into(theirs, ["llvm-objdump-22", "-d", binary]),
                     "plain": into(ours, [program("dotasm"), "dis", binary]),
                     "words": into(ours, [program("dotasm"), "dis", "-show-encoding", binary])},
                    runs)
    if instructions(ours) != instructions(theirs) or len(instructions(ours)) < count // 2:
        sys.exit("dotasm and llvm-objdump printed different instructions")
    row = [f"{count:,}", milliseconds(costs["llvm"].seconds)]
    for cost in costs["plain"], costs["words"]:
        row += [milliseconds(cost.seconds), f"{costs['llvm'].seconds / cost.seconds:.1f}x"]
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="of each command (default 7)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table("Disassembling the flat input",
                    ["Instructions", "llvm-objdump -d", "dis", "Speed-up", "dis -show-encoding",
                     "Speed-up"],
                    [compare(Path(scratch), count, args.runs) for count in (100, 100_000)])


if __name__ == "__main__":
    main()
