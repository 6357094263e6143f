#!/usr/bin/env python3
"""Modelled GEMM calls of the complex and quantised types."""
from typing import Any

from bench_gemm import bench
from harness import print_table

CPUS = ["gfx1030", "gfx1100", "gfx1201"]
BLOCKS = {"q4_0": 18 / 32, "q8_0": 34 / 32, "q4_k": 144 / 256, "q6_k": 210 / 256}
SIDE = 4096


def call(cpu: str, name: str, rows: int) -> dict[str, Any]:
    return bench(cpu, "--type", name, "--trans", "NT", "--size", f"{rows}x{SIDE}x{SIDE}")[0]


def quantised_row(cpu: str, name: str) -> list[str]:
    """The floor of a decoding step is that of the weights alone, without A and C."""
    weights = BLOCKS[name] * SIDE * SIDE
    calls = {rows: call(cpu, name, rows) for rows in (1, 8, 512)}
    floors = [calls[rows]["over_memory_floor"] * (weights + 8 * rows * SIDE) / weights
              for rows in (1, 8)]
    return [calls[1]["gpu"], name, *(f"{floor:.2f}" for floor in floors),
            f"{calls[512]['microseconds']:.0f}", f"{calls[512]['share_of_peak']:.1%}"]


def complex_row(cpu: str, name: str, real: str) -> list[str]:
    own, other = call(cpu, name, SIDE), call(cpu, real, SIDE)
    return [own["gpu"], name, own["kernel"], f"{own['share_of_peak']:.1%}",
            f"{4 * other['microseconds'] / own['microseconds']:.1%}"]


def main() -> None:
    print_table("Quantised weights of 4096 x 4096 (modelled)",
                ["GPU", "Type", "m = 1, over the floor", "m = 8", "m = 512, microseconds",
                 "Of peak"], [quantised_row(cpu, name) for cpu in CPUS for name in BLOCKS])
    print_table("Complex products at 4096 cubed (modelled)",
                ["GPU", "Type", "Kernel", "Of peak", "Of the real type's multiply-adds"],
                [complex_row(cpu, *pair)
                 for cpu in CPUS for pair in (("c32", "f32"), ("c64", "f64"))])


if __name__ == "__main__":
    main()
