"""compiled.py DIR [--all]: the checker on clang's output, whole and with one wait spoilt.

For each processor, wave size and optimisation level:
  - there is no default finding in the assembly, the relocatable object or the code object;
  - there is one if a data wait is deleted, or one of its counts is raised by 1.
Each combination takes two of the sources in turn and a random kernel, or with --all every source.

A data wait is any wait for loads, LDS or scalar memory, but for those that the calling convention
puts at a function's entry and return. Those that only order memory are counted, and missed.
"""
import collections
import itertools
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from random_kernels import Kernel

SHARED = Path(__file__).parents[2] / "Inputs"
SOURCES = sorted([*SHARED.glob("*.cl"), *Path(__file__).parent.glob("*.cl")])
PROCESSORS = ["gfx1012", "gfx1030", "gfx1100", "gfx1151", "gfx1200"]
TARGETS = [*itertools.product(PROCESSORS, (32, 64)), ("gfx1250", 32)]
WAIT = re.compile(r"\s*s_wait(cnt .*(vmcnt|lgkmcnt)|_(loadcnt|dscnt|kmcnt|storecnt_dscnt))")
COUNT = re.compile(r"(?<=vmcnt\()\d+|(?<=lgkmcnt\()\d+|(?<=cnt )0x[0-9a-f]+")
# Of each file's waits, as many are spoilt as make this many lines to check.
LINES = 50_000


def run(*command):
    subprocess.run(command, check=True)


def findings(files, wave):
    done = subprocess.run(["dotasm", "check", "--json", f"-mattr=+wavefrontsize{wave}", *files],
                          capture_output=True, text=True)
    found = [f for f in json.loads(done.stdout)["findings"] if f["severity"] != "remark"]
    assert done.returncode == bool(found)
    return found


def data_waits(lines):
    """Their indices."""
    kernels = set(re.findall(r"\.amdhsa_kernel (\w+)", "\n".join(lines)))
    waits, is_at_entry = [], False
    for index, line in enumerate(lines):
        if label := re.match(r"(\w+):", line):
            is_at_entry = label[1] not in kernels
        elif line.startswith("\ts_wait"):
            waits += [index] * bool(WAIT.match(line) and not is_at_entry)
        elif re.match(r"\t[a-z]", line):
            if not re.match(r"\ts_set_?pc_.64 s\[30:31]", line):
                yield from waits
            waits, is_at_entry = [], False


def weaken(line):
    """The line with its last count raised by 1."""
    count = list(COUNT.finditer(line))[-1]
    return f"{line[:count.start()]}{int(count[0], 0) + 1}{line[count.end():]}"


def mutate(text, wave, budget, tally):
    lines = text.read_text().splitlines()
    waits = list(data_waits(lines))
    waits = random.Random(1).sample(waits, min(len(waits), budget // len(lines)))
    for kind, spoil in [("deleted", lambda line: ""), ("weakened", weaken)]:
        with tempfile.TemporaryDirectory(dir=text.parent) as folder:
            mutants = {f"{folder}/{at}.s": at for at in waits}
            for name, at in mutants.items():
                Path(name).write_text("\n".join([*lines[:at], spoil(lines[at]), *lines[at + 1:]]))
            caught = {f["file"] for f in findings([text, *mutants], wave) if f["class"] == "wait"}
        for name, at in mutants.items():
            tally[kind, name in caught] += 1
            if name not in caught:
                print(f"{text}:{at + 1}: missed when {kind}:{lines[at]}")


def check(folder, source, cpu, wave, level):
    """The assembly, and how many false alarms there are."""
    text, relocatable, linked = (folder / f"{source.stem}-{cpu}-{wave}{level}.{end}"
                                 for end in ("s", "o", "hsaco"))
    run("clang", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w", f"-I{SHARED}",
        f"-mcpu={cpu}", *["-mwavefrontsize64"] * (wave == 64), f"-DWAVE={wave}", level, "-S",
        source, "-o", text)
    run("llvm-mc", "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", f"-mattr=+wavefrontsize{wave}",
        "-filetype=obj", text, "-o", relocatable)
    run("ld.lld", "-shared", relocatable, "-o", linked)
    alarms = findings([text, relocatable, linked], wave)
    for alarm in alarms:
        print(f"{alarm['file']}:{alarm['line']}: false alarm: {alarm['message']}")
    return text, len(alarms)


def main():
    folder, is_whole = Path(sys.argv[1]), "--all" in sys.argv
    folder.mkdir(parents=True, exist_ok=True)
    rotation, tally, builds, alarms = itertools.cycle(SOURCES), collections.Counter(), 0, 0
    for seed, ((cpu, wave), level) in enumerate(
            itertools.product(TARGETS, ["-O0", "-O1", "-O2", "-O3"])):
        mixture = folder / "mixture.cl"
        mixture.write_text(Kernel(seed).text())
        for source in [*itertools.islice(rotation, len(SOURCES) if is_whole else 2), mixture]:
            text, count = check(folder, source, cpu, wave, level)
            builds, alarms = builds + 1, alarms + count
            if source != mixture:
                mutate(text, wave, LINES, tally)

    print(f"{alarms} false alarms in {builds} builds")
    shares = []
    for kind in ("deleted", "weakened"):
        total = tally[kind, True] + tally[kind, False]
        shares.append(tally[kind, True] / total)
        print(f"{kind} waits: {tally[kind, True]} of {total} caught, {shares[-1]:.2%}")
    return alarms != 0 or min(shares) < 0.98


if __name__ == "__main__":
    sys.exit(main())
