#!/usr/bin/env python3
"""What --auto=all costs: a source without its waits, against checked assembly with them."""
import argparse
import re
import statistics
import tempfile
from pathlib import Path

import kernels
from bench_check import STYLES
from harness import measure_once, milliseconds, print_table, program

WAIT = re.compile(r"s_waitcnt[^\n/;]*")


def seconds(folder: Path, text: str, cpu: str, runs: int) -> tuple[float, float]:
    """The time of --auto=all, and its ratio to the checked time. Both run the checker, and must
    draw no finding. The ratio is taken in each turn, as the machine's speed changes between them.
    """
    whole, bare = folder / "whole.s", folder / "bare.s"
    whole.write_text(text)
    bare.write_text(WAIT.sub("", text))
    assemble = [str(program("dotasm")), "asm", f"-mcpu={cpu}", "-Werror", "-o", f"{folder}/k.hsaco"]
    turns = [(measure_once([[*assemble, "--auto=all", bare]]).seconds,
              measure_once([[*assemble, whole]]).seconds) for _ in range(runs)]
    return (statistics.median(auto for auto, _ in turns),
            statistics.median(auto / checked for auto, checked in turns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="of each command (default 7)")
    args = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for cpu in (kernels.CPU, "gfx1100"):
            for name, style in STYLES.items():
                sizes = [seconds(Path(scratch), style(count), cpu, args.runs)
                         for count in (1000, 10_000, 100_000)]
                rows.append([cpu, name, *(f"{ratio:.2f}x" for _, ratio in sizes),
                             milliseconds(sizes[2][0]), f"{sizes[2][0] / sizes[1][0]:.1f}x"])
    print_table("--auto=all over checked assembly, by the number of instructions",
                ["Processor", "Input", "1,000", "10,000", "100,000", "Time", "Over 10,000"], rows)


if __name__ == "__main__":
    main()
