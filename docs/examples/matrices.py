#!/usr/bin/env python3
"""Makes the inputs of the GEMM examples, and verifies their result.

`make` writes seeded matrices to a.bin (m x k) and b.bin (n x k). `verify`
multiplies those here and compares the product with c.bin (m x n).
"""
import argparse
import operator
import random
import struct
import sys
from pathlib import Path


def make(kind: str, count: int, rng: random.Random) -> bytes:
    if kind == "f16":
        return struct.pack(f"<{count}e", *(rng.uniform(-1, 1) for _ in range(count)))
    return rng.randbytes(count // 2 if kind == "u4" else count)


def read_rows(kind: str, path: str, k: int) -> list[list[float]]:
    data = Path(path).read_bytes()
    values: list[float] = list(data)
    if kind == "f16":
        values = list(struct.unpack(f"<{len(data) // 2}e", data))
    elif kind == "u4":
        values = [nibble for byte in data for nibble in (byte & 15, byte >> 4)]
    return [values[start:start + k] for start in range(0, len(values), k)]


def verify(kind: str, m: int, n: int, k: int) -> None:
    a, b = read_rows(kind, "a.bin", k), read_rows(kind, "b.bin", k)
    data = Path("c.bin").read_bytes()
    if (len(a), len(b), len(data)) != (m, n, 4 * m * n):
        sys.exit(f"the files are not those of a {m} x {n} x {k} product")
    c = struct.unpack(f"<{m * n}{'f' if kind == 'f16' else 'I'}", data)
    for index, got in enumerate(c):
        row, col = divmod(index, n)
        products = list(map(operator.mul, a[row], b[col]))
        # Each of the k additions may lose the last bit of an f32.
        tolerance = k * 2**-23 * sum(map(abs, products)) if kind == "f16" else 0
        if not abs(got - sum(products)) <= tolerance:
            sys.exit(f"C[{row}][{col}] is {got}, but should be {sum(products)}")
    print(f"all {m * n} results are right")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Example: matrices.py make u8 64 64 128"
    )
    parser.add_argument("action", choices=["make", "verify"])
    parser.add_argument("type", choices=["f16", "u8", "u4"])
    for size in "mnk":
        parser.add_argument(size, type=int)
    args = parser.parse_args()
    if args.action == "verify":
        verify(args.type, args.m, args.n, args.k)
        return
    rng = random.Random(0)
    Path("a.bin").write_bytes(make(args.type, args.m * args.k, rng))
    Path("b.bin").write_bytes(make(args.type, args.n * args.k, rng))


if __name__ == "__main__":
    main()
