#!/usr/bin/env python3
"""What the checker costs: against assembly, and as the code grows tenfold."""
import argparse
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterator

import kernels
from harness import Command, measure, milliseconds, print_table, program

CPU = f"-mcpu={kernels.CPU}"
CLEAR = "".join(f"  v_mov_b32 v{n}, 0\n" for n in range(8, 72))


def diamond(label: str, n: int) -> Iterator[str]:
    """Ten instructions, with loads in flight across two paths."""
    yield f"global_load_dword v{72 + n % 16}, v2, s[8:9] offset:{n % 500 * 4}"
    yield f"s_bitcmp1_b32 s17, {n % 32}"
    yield f"s_cbranch_scc1 .Lelse{label}"
    yield f"ds_read_b32 v{88 + n % 16}, v3 offset:{n % 4096 * 4}"
    yield f"s_branch .Ljoin{label}"
    yield f".Lelse{label}: v_mov_b32 v{88 + n % 16}, s18"
    yield f".Ljoin{label}: s_add_u32 s18, s18, {n % 1000}"
    yield "s_waitcnt vmcnt(0) lgkmcnt(0)"
    yield f"v_fmac_f32 v{8 + n % 64}, v{72 + n % 16}, v{88 + n % 16}"
    yield f"v_add_f32 v{8 + (n + 1) % 64}, v{8 + n % 64}, v{88 + n % 16}"


def kernel(lines: list[str]) -> str:
    return kernels.PROLOGUE + CLEAR + "".join(f"  {line}\n" for line in lines) + kernels.EPILOGUE


def branches(instructions: int) -> str:
    """A block for every three instructions, all in one loop that a long branch closes."""
    body = [line for n in range(instructions // 10) for line in diamond(str(n), n)]
    return kernel([".Lagain:", *body, "s_cbranch_scc0 .Ldone", "s_getpc_b64 vcc",
                   ".Lhere: s_add_u32 vcc_lo, vcc_lo, .Lagain - .Lhere",
                   "s_addc_u32 vcc_hi, vcc_hi, -1", "s_setpc_b64 vcc", ".Ldone:"])


def nests(instructions: int) -> str:
    """Loops eight deep, with a diamond in each."""
    lines = []
    for nest in range(instructions // 96):
        for depth in range(8):
            lines += [f".Lloop{nest}_{depth}:", *diamond(f"{nest}_{depth}", nest * 8 + depth)]
        for depth in reversed(range(8)):
            lines += ["s_sub_u32 s16, s16, 1", f"s_cbranch_scc0 .Lloop{nest}_{depth}"]
    return kernel(lines)


STYLES: dict[str, Callable[[int], str]] = {**kernels.STYLES, "branches": branches, "nests": nests}


def seconds(folder: Path, text: str, runs: int) -> dict[str, float]:
    source, built = folder / "kernel.s", folder / "kernel.hsaco"
    source.write_text(text)
    assemble: Command = [program("dotasm"), "asm", CPU, source, "-o", built]
    costs = measure({"plain": [[*assemble, "--no-check"]], "both": [[*assemble, "-Werror"]],
                     "check": [[program("dotasm"), "check", built]]}, runs)
    return {name: cost.seconds for name, cost in costs.items()}


def row(name: str, taken: dict[str, float]) -> list[str]:
    return [name, milliseconds(taken["plain"]),
            *(cell for kind in ("check", "both")
              for cell in (milliseconds(taken[kind]), f"{taken[kind] / taken['plain']:.2f}x"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="of each command (default 7)")
    parser.add_argument("--quick", action="store_true", help="leave out 1,000,000 instructions")
    args = parser.parse_args()
    heading = ["Input", "asm --no-check", "check of the object", "Ratio", "asm", "Ratio"]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small = seconds(folder, kernels.flat(100), 10 * args.runs)
        taken = {name: seconds(folder, style(100_000), args.runs) for name, style in STYLES.items()}
        print_table("A kernel of 100 instructions, and five of 100,000", heading,
                    [row("small", small), *(row(*item) for item in taken.items())])
        if not args.quick:
            rows = []
            for name in ("flat", "branches", "nests"):
                large = seconds(folder, STYLES[name](1_000_000), max(1, args.runs // 2))
                rows.append([*row(name, large), f"{large['check'] / taken[name]['check']:.1f}x"])
            print_table("1,000,000 instructions", [*heading, "Check over 100,000"], rows)
    if any(times["check"] > 2 * times["plain"] for times in taken.values()):
        sys.exit("checking took more than twice as long as assembly")


if __name__ == "__main__":
    main()
