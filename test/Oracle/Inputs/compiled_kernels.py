"""compiled_kernels.py DIR [--all]: holds dotasm to LLVM on clang's output for test/Inputs/*.cl.

For each processor, wave size and set of flags:
  - `dotasm asm` makes of clang's assembly what llvm-mc and ld.lld make of it;
  - `dotasm dis` prints every instruction of that code object, and its output builds the same again;
  - so does its output for llvm-mc's relocatable object.
Each combination takes one of the sources in turn, or with --all every source.
"""
import itertools
import re
import subprocess
import sys
from pathlib import Path

from compare_objects import differences

SOURCES = sorted((Path(__file__).parents[2] / "Inputs").glob("*.cl"))
PROCESSORS = ["gfx1012", "gfx1030", "gfx1100", "gfx1151", "gfx1201"]
TARGETS = [*itertools.product(PROCESSORS, (32, 64)), ("gfx1250", 32)]
FLAGS = [["-O2"], ["-O0"], ["-O2", "-g"]]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(f"{' '.join(map(str, command))}\n{done.stderr[:1000]}")
    return done.stdout


def expect_same(ours, theirs, loaded):
    found = list(differences(ours, theirs, loaded))
    assert not found, "\n".join([f"{ours} differs from {theirs}"] + found[:5])


def check(folder, source, cpu, wave, flags):
    stem = folder / f"{source.stem}-{cpu}-{wave}{''.join(flags)}"
    text, relocatable, linked, ours, listing = (
        f"{stem}.{end}" for end in ("s", "o", "lld", "hsaco", "dis.s"))
    target = [f"-mcpu={cpu}", f"-mattr=+wavefrontsize{wave}"]
    run("clang", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w", target[0],
        *["-mwavefrontsize64"] * (wave == 64), *flags, "-S", source, "-o", text)
    run("llvm-mc", "-triple=amdgcn-amd-amdhsa", *target, "-filetype=obj", text, "-o", relocatable)
    run("ld.lld", "-shared", relocatable, "-o", linked)

    run("dotasm", "asm", "--no-check", *target, text, "-o", ours)
    expect_same(ours, linked, loaded=False)
    for original in (linked, relocatable):
        run("dotasm", "dis", original, "-o", listing)
        code = Path(listing).read_text().split(".section")[0]
        assert ".long" not in code, f"{listing} has code as data"
        assert not re.search(r"branch\w* -?\d", code), f"{listing} has a branch without a label"
        run("dotasm", "asm", "--no-check", listing, "-o", ours)
        expect_same(ours, linked, loaded=True)


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    cases = failures = 0
    for turn, (target, flags) in enumerate(itertools.product(TARGETS, FLAGS)):
        for source in SOURCES if "--all" in sys.argv else [SOURCES[turn % len(SOURCES)]]:
            cases += 1
            try:
                check(folder, source, *target, flags)
            except AssertionError as failure:
                failures += 1
                print(failure, flush=True)
    print(f"{cases - failures} of {cases} cases agree")
    return failures != 0


if __name__ == "__main__":
    sys.exit(main())
