"""compiled.py DIR [--all] [NAME...]: runs clang's kernels against the same source on the host.

Each file in compiled/ is built for the host and for every processor in each wave size, and
every bit of the results must agree. The optimisation levels take turns, or with --all each is used.
"""
import itertools
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent / "compiled"
PROCESSORS = ["gfx1012", "gfx1030", "gfx1100", "gfx1151", "gfx1200"]
TARGETS = [*itertools.product(PROCESSORS, (32, 64)), ("gfx1250", 32)]
LEVELS = ["-O2", "-O0", "-O3", "-O2", "-O1", "-O2", "-Os"]
CLANG = ["clang", "-cl-std=CL2.0", "-cl-no-stdinc", "-ffp-contract=off", "-w", "-c",
         "-cl-fp32-correctly-rounded-divide-sqrt"]
ITEMS, SLOTS = 768, 96  # as in harness.h
BLOCKS = {"per_lane": 192, "uniform": 1}


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(f"{' '.join(map(str, command))}\n{done.stderr[:1500]}")


def integer(rng):
    def part(bits):
        edge = (1 << rng.randrange(bits + 1)) + rng.choice([-1, 0, 1])
        return rng.choice([rng.getrandbits(bits), rng.getrandbits(rng.randrange(bits) + 1),
                           edge, -edge, 1 << bits - 1]) % (1 << bits)
    return rng.choice([part(64), part(32) << 32 | part(32),
                       sum(part(16) << at for at in range(0, 64, 16))])


def real(rng, exponent_bits, fraction_bits):
    """Often at an end of the range, a tie, or of a size that an integer can have."""
    top = (1 << exponent_bits) - 1
    near = top // 2 + rng.randrange(-3, min(top // 2, rng.choice([4, 12, 64])))
    exponent = rng.choice([0, 1, top - 1, top, rng.randrange(top), rng.randrange(top), *[near] * 6])
    cut = rng.randrange(fraction_bits + 1)
    digits = rng.getrandbits(fraction_bits)
    fraction = rng.choice([0, (1 << fraction_bits) - 1, digits, digits, digits >> cut << cut])
    if exponent == top and fraction:
        fraction |= 1 << fraction_bits - 1  # C does not say what a signalling NaN does
    return (rng.getrandbits(1) << exponent_bits | exponent) << fraction_bits | fraction


def values():
    rng = random.Random(1)
    return b"".join(struct.pack("<QQIHH", integer(rng), real(rng, 11, 52), real(rng, 8, 23),
                                real(rng, 5, 10), real(rng, 5, 10)) for _ in range(3 * ITEMS))


def compare(source, got, wanted, lines, data):
    if got == wanted:
        return
    wrong = {}
    for index, pair in enumerate(zip(memoryview(got).cast("Q"), memoryview(wanted).cast("Q"))):
        if pair[0] != pair[1]:
            item, slot = divmod(index, SLOTS)
            inputs = " | ".join(" ".join(f"{n:x}" for n in value) for value in
                                struct.iter_unpack("<QQIHH", data[72 * item:72 * item + 72]))
            wrong.setdefault(slot, f"{source}:{lines[slot]}: item {item} gives {pair[0]:#x}, "
                             f"the host {pair[1]:#x}\n  from {inputs}")
    raise AssertionError("\n".join(list(wrong.values())[:8]))


def suits(text, cpu):
    span = re.search(r"// Needs (gfx\d+)(?: to (gfx\d+))?", text)
    return not span or span[1] <= cpu <= (span[2] or cpu)


def check(folder, source, levels, data):
    text = source.read_text()
    kernels = ["per_lane"] + ["uniform"] * ("#define ALSO_UNIFORM" in text)
    host, code = folder / source.stem, folder / f"{source.stem}.o"
    run(*CLANG, "-O1", "-fPIC", "-Xclang", "-ffloat16-excess-precision=none", source, "-o", code)
    run("clang", folder / "host.o", code, "-lm", "-o", host)
    wanted = {}
    for wave in 32, 64:
        run(host, folder / "in.bin", folder / "host.bin", wave)
        wanted[wave] = (folder / "host.bin").read_bytes()
    size = 8 * ITEMS * SLOTS
    lines = memoryview(wanted[32][size:]).cast("I")
    assert lines[0], f"{source} has no results"

    failures = 0
    for cpu, wave in TARGETS:
        for level in next(levels) if suits(text, cpu) else []:
            code = folder / f"{source.stem}-{cpu}-{wave}{level}.o"
            try:
                run(*CLANG, "-target", "amdgcn-amd-amdhsa", "-nogpulib", f"-mcpu={cpu}", level,
                    *["-mwavefrontsize64"] * (wave == 64), f"-DWAVE={wave}", source, "-o", code)
                for kernel in kernels:
                    run("dotasm", "run", code, "--kernel", kernel, "--block", BLOCKS[kernel],
                        "--grid", ITEMS // BLOCKS[kernel], "--arg", f"in:{folder}/in.bin",
                        "--arg", f"out:{folder}/out.bin:{size}")
                    compare(source, (folder / "out.bin").read_bytes(), wanted[wave][:size],
                            lines, data)
            except AssertionError as failure:
                print(f"{code.name}:\n{failure}")
                failures += 1
    return failures


def main():
    folder, *words = sys.argv[1:]
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    names = [word for word in words if word != "--all"]
    levels = itertools.cycle([sorted(set(LEVELS))] if "--all" in words else [[x] for x in LEVELS])
    data = values()
    (folder / "in.bin").write_bytes(data)
    run("clang", "-c", HERE / "host.c", "-o", folder / "host.o")
    sources = [HERE / f"{name}.cl" for name in names] or sorted(HERE.glob("*.cl"))
    sys.exit(sum(check(folder, source, levels, data) for source in sources) > 0)


if __name__ == "__main__":
    main()
