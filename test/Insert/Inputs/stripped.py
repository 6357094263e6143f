"""stripped.py DIR [--all]: clang's kernels without their waits, cures and delays, under --auto=all.

On each processor and in each wave size they must draw no finding and give the bytes that clang's
own code gives in the emulator, with no more waits and at most 2% more modelled cycles. Each
combination takes two of the emulator's test kernels in turn, or with --all every one.
"""
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "Emu" / "Inputs"))
from compiled import BLOCKS, CLANG, HERE, ITEMS, SLOTS, TARGETS, suits, values  # noqa: E402

# Fences for global memory stay the author's job: waits for stores, and a wait for vector loads
# right before a barrier.
FENCE = r".*(vmcnt\(0\)|loadcnt).*\n(\s*s_wait.*\n)*\s*s_barrier"
INSERTED = re.compile(rf"^(?!{FENCE})[ \t]*(s_waitcnt |s_waitcnt_depctr|s_delay_alu|v_nop"
                      r"|s_wait_(alu|loadcnt|dscnt|kmcnt|samplecnt|bvhcnt|expcnt|xcnt)"
                      r"|s_mov_b32 null, 0).*\n", re.M)
WAIT = re.compile(r"^\s*s_wait(?!cnt_depctr|_alu)", re.M)
ALU_WAIT = re.compile(r"^\s*s_wait(cnt_depctr|_alu)", re.M)


def output_of(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert not done.returncode, f"{' '.join(map(str, command))}\n{done.stderr[:1500]}"
    return done.stdout


def measure(source, wave, *flags):
    """Its results, its numbers of waits of either kind, and its modelled cycles."""
    code, folder = source.with_suffix(".hsaco"), source.parent
    output_of("dotasm", "asm", source, f"-mattr=+wavefrontsize{wave}", "-Werror", *flags,
              "-o", code)
    launch = [code, "--kernel", "per_lane", "--block", BLOCKS["per_lane"],
              "--grid", ITEMS // BLOCKS["per_lane"], "--arg", f"in:{folder}/in.bin",
              "--arg", f"out:{folder}/out.bin:{8 * ITEMS * SLOTS}"]
    output_of("dotasm", "run", *launch)
    text = output_of("dotasm", "dis", code)
    is_modelled = "gfx1250" not in source.name
    cycles = is_modelled and json.loads(output_of("dotasm", "profile", *launch, "--json"))["cycles"]
    return ((folder / "out.bin").read_bytes(), len(WAIT.findall(text)), len(ALU_WAIT.findall(text)),
            cycles or 1)


def compare(folder, source, cpu, wave):
    whole, bare = (folder / f"{source.stem}-{cpu}-{wave}{end}.s" for end in ("", "-bare"))
    output_of(*CLANG, "-S", "-target", "amdgcn-amd-amdhsa", "-nogpulib", f"-mcpu={cpu}", "-O2",
              *["-mwavefrontsize64"] * (wave == 64), f"-DWAVE={wave}", source, "-o", whole)
    text, removed = INSERTED.subn("", whole.read_text())
    assert removed, whole
    bare.write_text(text)
    theirs, ours = measure(whole, wave), measure(bare, wave, "--auto=all")
    faults = [fault for fault, holds in {
        "other results": ours[0] != theirs[0],
        "more waits": ours[1] > theirs[1] or ours[1] + ours[2] > theirs[1] + theirs[2],
        "slower": ours[3] > 1.02 * theirs[3]}.items() if holds]
    print(f"{whole.stem}: {ours[1]} + {ours[2]} waits for {theirs[1]} + {theirs[2]},",
          f"{ours[3] / theirs[3]:.3f} of the modelled cycles", *faults)
    return bool(faults)


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    (folder / "in.bin").write_bytes(values())
    sources = sorted(HERE.glob("*.cl"))
    rotation, failures = itertools.cycle(sources), []
    for cpu, wave in TARGETS:
        usable = (source for source in (sources if "--all" in sys.argv else rotation)
                  if suits(source.read_text(), cpu))
        for source in itertools.islice(usable, None if "--all" in sys.argv else 2):
            failures.append(compare(folder, source, cpu, wave))
    print(f"{sum(failures)} of {len(failures)} builds fall short")
    return any(failures)


if __name__ == "__main__":
    sys.exit(main())
