"""occupancy.py SCRATCH_FILE: prints where `check --report` and clang differ on waves per SIMD."""
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

SHAPES = list(itertools.product([8, 65, 97, 129, 200], [0, 8192, 24576], [64, 256, 384, 1024]))
KERNEL = """
kernel __attribute__((reqd_work_group_size({2}, 1, 1))) void k{n}(global int *out) {{
  local volatile char tile[{1}];
  if (sizeof tile) tile[*out] = 0;
  __asm volatile("" ::: "v{last}");
}}
"""


def main():
    text, count, limits = Path(sys.argv[1]), 0, set()
    # A large workgroup cannot have many VGPRs.
    shapes = [(min(vgprs, 65) if size > 256 else vgprs, lds, size) for vgprs, lds, size in SHAPES]
    source = "".join(KERNEL.format(*shape, n=n, last=shape[0] - 1)
                     for n, shape in enumerate(shapes))
    for cpu, wave in itertools.product(["gfx1012", "gfx1030", "gfx1100", "gfx1200"], [32, 64]):
        subprocess.run(["clang", "-x", "cl", "-", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w",
                        f"-mcpu={cpu}", *["-mwavefrontsize64"] * (wave == 64), "-O1", "-S", "-o",
                        text], input=source, text=True, check=True)
        report = subprocess.run(["dotasm", "check", text, f"-mattr=+wavefrontsize{wave}", "--json",
                                 "--report"], stdout=subprocess.PIPE, check=True).stdout
        theirs = re.findall(r"; Occupancy: (\d+)", text.read_text())
        for shape, ours, waves in zip(shapes, json.loads(report)["kernels"], theirs, strict=True):
            count += 1
            limits.add(ours["limited_by"])
            if ours["waves_per_simd"] != int(waves):
                print(f"{cpu} wave{wave} {shape}: {ours['waves_per_simd']}, but clang has {waves}")
    print(f"{count} kernels, limited by", ", ".join(sorted(limits)))


if __name__ == "__main__":
    main()
