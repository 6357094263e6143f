"""Runs `dotasm-gemm run` on files of quantised weights and of complex numbers.

It shares nothing with the library's own reference. That one takes blocks apart, and this puts
them together from the numbers that they are to hold, so the two cannot share a wrong layout.
"""
import random
import struct
import subprocess
from pathlib import Path

M, N, K = 3, 5, 512


def integers(count, low, high):
    return [random.randint(low, high) for _ in range(count)]


def nibbles(low, high):
    return bytes(x % 16 + y % 16 * 16 for x, y in zip(low, high))


def q4_0():
    scale, q = random.choice((0.5, -2)), integers(32, 0, 15)
    return struct.pack("<e", scale) + nibbles(q[:16], q[16:]), [scale * (x - 8) for x in q]


def q8_0():
    scale, q = random.choice((0.5, -2)), integers(32, -128, 127)
    return struct.pack("<e32b", scale, *q), [scale * x for x in q]


def q4_k():
    scales, minimums, q = integers(8, 0, 63), integers(8, 0, 63), integers(256, 0, 15)
    block = struct.pack("<2e", 0.5, 2)
    for six in scales, minimums:
        block += bytes(six[i] + six[4 + i] // 16 * 64 for i in range(4))
    block += nibbles(scales[4:], minimums[4:])
    for at in range(0, 256, 64):
        block += nibbles(q[at:at + 32], q[at + 32:at + 64])
    return block, [0.5 * scales[i // 32] * x - 2 * minimums[i // 32] for i, x in enumerate(q)]


def q6_k():
    scales, q = integers(16, -128, 127), integers(256, 0, 63)
    halves = q[:128], q[128:]
    block = b"".join(nibbles(half[:64], half[64:]) for half in halves)
    block += bytes(sum(half[32 * part + i] // 16 << 2 * part for part in range(4))
                   for half in halves for i in range(32))
    return (block + struct.pack("<16be", *scales, -0.25),
            [-0.25 * scales[i // 16] * (x - 32) for i, x in enumerate(q)])


def run(options, result):
    subprocess.run(f"dotasm-gemm run {options} --a a.bin --b b.bin -o c.bin".split(), check=True)
    return [x for x, in struct.iter_unpack(result, Path("c.bin").read_bytes())]


def check_blocks(make, options):
    # With 127 in each group, A is rounded to itself.
    a = [[127 if i % 32 == row else random.randint(-127, 127) for i in range(K)]
         for row in range(M)]
    blocks, weights = b"", []
    while len(weights) < N * K:
        block, values = make()
        blocks += block
        weights += values
    Path("a.bin").write_bytes(struct.pack(f"<{M * K}f", *sum(a, [])))
    Path("b.bin").write_bytes(blocks)
    c = run(f"--type {make.__name__} -m {M} -n {N} -k {K} {options}", "<f")
    assert len(c) == M * N
    for index, actual in enumerate(c):
        terms = [x * w for x, w in zip(a[index // N], weights[index % N * K:])]
        assert abs(actual - sum(terms)) <= 1e-6 * sum(map(abs, terms)), (make, options, index)


def check_complex(name, part, trans, layout):
    def matrix(rows, columns):
        return [[complex(*integers(2, -9, 9)) for _ in range(columns)] for _ in range(rows)]

    def stored(rows, op="N"):
        lines = zip(*rows) if (op != "N") != (layout == "col") else rows
        sign = -1 if op == "C" else 1
        return [y for line in lines for x in line for y in (x.real, sign * x.imag)]

    a, b, c, bias = matrix(M, 7), matrix(7, N), matrix(M, N), matrix(1, N)
    for file, values in (("a", stored(a, trans[0])), ("b", stored(b, trans[1])),
                         ("c", stored(c)), ("bias", stored(bias))):
        Path(file + ".bin").write_bytes(struct.pack(f"<{len(values)}{part}", *values))
    expected = [[(2 - 3j) * sum(a[i][k] * b[k][j] for k in range(7)) + 4j * c[i][j] + bias[0][j]
                 for j in range(N)] for i in range(M)]
    assert run(f"--type {name} --trans {trans} --layout {layout} -m {M} -n {N} -k 7 --alpha 2,-3 "
               "--beta 0,4 --c c.bin --bias bias.bin", "<" + part) == stored(expected), trans


random.seed(1)
for blocks_of in q4_0, q8_0, q4_k, q6_k:
    check_blocks(blocks_of, "--device emu:gfx1012")
    check_blocks(blocks_of, f"--device emu:gfx1201 --kernel {blocks_of.__name__}_wmma_64x64")
for first in "NTC":
    for second in "NTC":
        check_complex("c32", "f", first + second, "row")
        check_complex("c64", "d", first + second, "col")
