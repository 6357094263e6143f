#!/usr/bin/env python3
"""`dotasm dis` against llvm-objdump on the flat kernel of 100,000 instructions."""
import sys
import tempfile
from pathlib import Path

import kernels
from harness import measure, milliseconds, print_table, program, run


def main() -> None:
    dotasm = program("dotasm")
    with tempfile.TemporaryDirectory() as scratch:
        source, first, again = (Path(scratch) / name for name in ["k.s", "first", "again"])
        source.write_text(kernels.flat(100_000))
        run([dotasm, "asm", "--no-check", f"-mcpu={kernels.CPU}", source, "-o", first])
        run([dotasm, "dis", first, "-o", source])
        run([dotasm, "asm", "--no-check", source, "-o", again])
        text = source.read_text()
        if ".long" in text or run([dotasm, "dis", again]) != text:
            sys.exit("the disassembly left words undecoded, or did not build the same object")
        costs = measure({"llvm": [["llvm-objdump-22", "-d", first]],
                         "ours": [[dotasm, "dis", first]]}, runs=7)
    llvm, ours = costs["llvm"], costs["ours"]
    print_table("Disassembly of 100,000 instructions",
                ["llvm-objdump", "dotasm dis", "Speed-up", "llvm-objdump peak", "dotasm peak"],
                [[milliseconds(llvm.seconds), milliseconds(ours.seconds),
                  f"{llvm.seconds / ours.seconds:.1f}x", f"{llvm.mebibytes:.0f} MiB",
                  f"{ours.mebibytes:.0f} MiB"]])


if __name__ == "__main__":
    main()
