"""from_python.py PREFIX: uses each part of the package, and nothing from outside PREFIX."""
import sys
from pathlib import Path

import numpy as np

import dotasm

code = dotasm.assemble(Path("tile.s").read_text(), "gfx1100", ROWS=2, COLUMNS=2)
dotasm.check(code)
assert "v_dot2_f32_f16" in dotasm.disassemble(code)

a, b = np.random.default_rng(0).integers(-9, 9, (2, 32, 32)).astype(np.float16)
right = a.astype(np.float32) @ b.T
c = np.zeros((32, 32), np.float32)
arguments = a, b, c, np.uint32(32), np.uint32(32)
dotasm.run(code, *arguments, grid=(2, 2))
assert np.allclose(c, right, rtol=0, atol=0.01)
assert dotasm.profile(code, *arguments, grid=(2, 2), gpu="RX 7900 XTX").cycles > 1000
assert np.allclose(dotasm.gemm(a, b.T, device="emu:gfx1201"), right, rtol=0, atol=0.01)

mapped = {line.split(maxsplit=5)[5] for line in Path("/proc/self/maps").read_text().splitlines()
          if "libdotasm" in line}
assert len(mapped) == 3, mapped
for path in dotasm.__file__, *mapped:
    assert Path(path).resolve().is_relative_to(Path(sys.argv[1]).resolve()), path
