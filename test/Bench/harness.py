"""What the benchmarks share: finding programs, timing them and printing tables.

A benchmark is a script bench_NAME.py in this folder, which `tools/dev bench NAME` runs. It
measures dotasm and its peer in the same run, and checks that both did the same work.
"""
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Sequence

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DOTASM_BUILD", ROOT / "build"))

Command = Sequence[str | Path]


def program(name: str) -> Path:
    """One of the project's programs, which must have been built."""
    path = BUILD / "bin" / name
    if not path.exists():
        sys.exit(f"{path} is missing; run `tools/dev bench`")
    return path


def run(command: Command) -> str:
    """The output of a command, which must succeed."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[:2000]}")
    return done.stdout


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


def measure_once(commands: Sequence[Command]) -> Cost:
    """The wall time of the commands together, and the peak memory of the first."""
    figures = [run([program("bench-measure"), *command]).split() for command in commands]
    return Cost(sum(float(seconds) for seconds, _ in figures), int(figures[0][1]) / 1024)


def measure(contenders: Mapping[str, Sequence[Command]], runs: int) -> dict[str, Cost]:
    """Each contender's median. They take turns, so that a busy moment hits them alike."""
    rounds = [{name: measure_once(commands) for name, commands in contenders.items()}
              for _ in range(runs)]
    return {name: Cost(statistics.median(costs[name].seconds for costs in rounds),
                       max(costs[name].mebibytes for costs in rounds))
            for name in contenders}


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms" if seconds < 0.1 else f"{seconds * 1000:.0f} ms"


def print_table(title: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints a Markdown table."""
    widths = [max(map(len, column)) for column in zip(heading, *rows)]
    print(f"\n{title}\n")
    for row in [heading, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    sys.stdout.flush()
