"""large.py DIR [WORD]: commands on large valid input, each at a tenth of its size and at the whole.

Each must give its result under a cap on memory, and need no more than in proportion. The times
are printed, and judged only by a generous limit.
"""
import os
import re
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable


def kernel(body, name="k"):
    return f".kernel {name}, workgroup=32\n{body}\n  s_endpgm\n.end_kernel\n"


def distances(padding):
    return lambda n: ".Lstart:\n" + "".join(
        f".L{i}: s_nop 0\n{padding}\n.long .L{i} - .Lstart\n" for i in range(n))


def overlapping_loops(n):
    """Each closes a hundred loops later, with a hundred loads in flight."""
    lines = (f".L{i}: global_load_b32 v{1 + i % 100}, v0, s[0:1]\n"
             f"s_cbranch_execz .L{max(i - 100, 0)}" for i in range(n))
    return kernel("\n".join(lines))


def unlike_instructions(n):
    return kernel("\n".join(f"v_add_nc_u32 v{1 + i % 7}, {i + 100}, v0" for i in range(n)))


@dataclass
class Case:
    size: int
    mebibytes: int
    source: Callable[[int], str]
    command: str = "asm large.s"
    says: str = r"\A\Z"
    status: int = 0
    has_input: bool = False


TOO_LARGE = r"large.s:\d+:\d+: remark: '.*' is too large to check"
BRANCHES = ".fill {}, 4, 0xbfa50000"  # s_cbranch_execz
RUN = "run large.s --grid 1 -j1"
CASES = {
    "branches": Case(30_000_000, 1024, lambda n: kernel(BRANCHES.format(n)), says=TOO_LARGE),
    "branches that are checked": Case(400_000, 256, lambda n: kernel(BRANCHES.format(n))),
    "branches in many kernels": Case(
        2000, 512, lambda n: f".rept {n}\n" + kernel(BRANCHES.format(5000), r"k\+") + ".endr",
        says=TOO_LARGE + ", and nothing after it is checked"),
    "branches under .auto": Case(
        10_000_000, 512, lambda n: kernel(".auto all\n" + BRANCHES.format(n)),
        says=r"large.s:4:3: error: the code around here is too large for '.auto'", status=1),
    "overlapping loops": Case(20_000, 512, overlapping_loops),
    "findings": Case(
        5000, 256, lambda n: f".rept {n}\n" + kernel(
            ".lds t, 4\n.rept 100\nds_load_b32 v1, v0\nv_mov_b32 v2, v1\n.endr", r"k\+") + ".endr",
        says="more than 10000 findings of -Wwait up to 'k100'"),
    "names in LDS": Case(65536, 256, lambda n: kernel(f".rept {n}\n.lds a\\+, 1, align=1\n.endr")),
    "holes in LDS": Case(32768, 256, lambda n: kernel(f".rept {n}\n.lds a\\+, 1, align=2\n.endr")),
    "distances across alignments": Case(100_000, 256, distances(".p2align 3")),
    "distances across spaces": Case(100_000, 256, distances(".space 4")),
    "running long code": Case(1_000_000, 448, lambda n: kernel(f".fill {n}, 4, 0x7e020300"), RUN),
    "running code that never repeats": Case(300_000, 320, unlike_instructions, RUN),
    "running with a large input": Case(
        200 << 20, 256, lambda _: kernel(".arg p, ptr"), RUN + " --arg in:input", has_input=True),
}


def run(folder, case, size):
    """The exit status, the messages, the CPU seconds and the peak in MiB."""
    def confine():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_AS, (case.mebibytes << 20,) * 2)

    (folder / "large.s").write_text(case.source(size))
    with open(folder / "input", "w") as data:
        data.truncate(size * case.has_input)
    with open(folder / "messages", "w") as messages:
        child = subprocess.Popen(["dotasm", *case.command.split(), "-mcpu=gfx1100"], cwd=folder,
                                 stderr=messages, preexec_fn=confine)
    _, status, usage = os.wait4(child.pid, 0)
    return (os.waitstatus_to_exitcode(status), (folder / "messages").read_text(),
            usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    chosen = {name: case for name, case in CASES.items() if "".join(sys.argv[2:]) in name}
    failures = 0
    for name, case in chosen.items():
        _, _, tenth_time, tenth_peak = run(folder, case, case.size // 10)
        status, text, time, peak = run(folder, case, case.size)
        print(f"{tenth_time:5.2f} s {tenth_peak:4} MiB, then {time:5.2f} s {peak:4} MiB  {name}")
        if status != case.status or not re.search(case.says, text) or peak > 11 * tenth_peak:
            failures += 1
            print(f"  status {status}: {text[:300]!r}", flush=True)
    for made in folder.iterdir():
        made.unlink()
    return failures > 0 or not chosen


if __name__ == "__main__":
    sys.exit(main())
