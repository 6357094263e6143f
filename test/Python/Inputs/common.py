"""A kernel for the tests, and the command to compare with."""
import subprocess
from pathlib import Path

# Without `auto`, it lacks its waits.
SCALE = """.include "dotasm.inc"
.kernel scale, workgroup=8
.arg source, ptr
.arg result, ptr
.arg factor, f32
.sreg bases, 4
.sreg by
.sreg group
.vreg at
.vreg value
  s_load_b128 bases, kernarg, source
  s_load_b32 by, kernarg, factor
  workgroup_id group, x
  v_lshl_add_u32 at, group, 3, v0
  v_lshlrev_b32 at, 2, at
  global_load_b32 value, at, bases[0:1]
  v_mul_f32 value, by, value
  global_store_b32 at, value, bases[2:3]
  s_endpgm
.end_kernel
"""


def saved(name, contents):
    path = Path(name)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


def command(line):
    return subprocess.run(["dotasm", *line.split()], capture_output=True)
