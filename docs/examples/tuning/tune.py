"""Finds the best register tile for tile.s: assembles each shape, verifies it against NumPy,
profiles it and plots the result. All times are modelled."""
import argparse
import itertools
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import dotasm

WORKGROUP_SIDE = 8


@dataclass(frozen=True)
class Problem:
    """All that a worker needs, so that it shares no files with us."""

    source: str
    target: str
    size: int
    gpu: str | None = None


@dataclass(frozen=True)
class Trial:
    rows: int
    columns: int
    kernel: dotasm.Kernel
    profile: dotasm.Profile


def verify(code: bytes, rows: int, columns: int) -> None:
    """Several workgroups each way and several turns of the loop, on whole numbers."""
    grid = 3, 2
    m, n, k = grid[1] * WORKGROUP_SIDE * rows, grid[0] * WORKGROUP_SIDE * columns, 24
    random = np.random.default_rng(0)
    a, b = (random.integers(-8, 8, (side, k)).astype(np.float16) for side in (m, n))
    c = np.full((m, n), np.nan, np.float32)
    dotasm.run(code, a, b, c, np.uint32(n), np.uint32(k), grid=grid, threads=1)
    # The dot instruction does not round as IEEE does, even where a sum would be exact.
    if not np.allclose(c, a.astype(np.float32) @ b.astype(np.float32).T, rtol=0, atol=0.01):
        raise dotasm.Error("its product is wrong")


def try_tile(problem: Problem, rows: int, columns: int) -> Trial:
    size = problem.size
    grid, left = zip(*(divmod(size, WORKGROUP_SIDE * side) for side in (columns, rows)))
    if any(left):
        raise dotasm.Error(f"its workgroups do not divide {size}")
    code = dotasm.assemble(problem.source, problem.target, ROWS=rows, COLUMNS=columns,
                           options=dotasm.Options(name="tile.s", warnings="-Werror"))
    verify(code, rows, columns)
    halves, floats = dotasm.Zeros(2 * size**2), dotasm.Zeros(4 * size**2)
    profile = dotasm.profile(code, halves, halves, floats, np.uint32(size), np.uint32(size),
                             grid=grid, gpu=problem.gpu)
    return Trial(rows, columns, dotasm.kernels(code)[0], profile)


def sweep(executor: Executor, problem: Problem, tiles: Iterable[tuple[int, int]]) -> list[Trial]:
    """The tiles that work, fastest first. Threads, processes or a cluster may do the work."""
    futures = {tile: executor.submit(try_tile, problem, *tile) for tile in tiles}
    trials = []
    for (rows, columns), future in futures.items():
        try:
            trials.append(future.result())
        except dotasm.Error as error:
            print(f"{rows} x {columns} is left out: {str(error).splitlines()[0]}")
    return sorted(trials, key=lambda trial: trial.profile.cycles)


def plot(trials: Sequence[Trial], problem: Problem, path: Path) -> None:
    from matplotlib.figure import Figure  # type: ignore

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for rows in sorted({trial.rows for trial in trials}):
        points = sorted((trial.columns, 2e-6 * problem.size**3 / trial.profile.microseconds)
                        for trial in trials if trial.rows == rows)
        axes.plot(*zip(*points), marker="o", label=rows)
    axes.set(title=f"f16 GEMM of {problem.size}³ on {trials[0].profile.gpu}", ylim=0,
             xlabel="Columns of a work-item's tile", ylabel="TFLOP/s, modelled",
             xticks=sorted({trial.columns for trial in trials}))
    axes.legend(title="Rows")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", default="gfx1100")
    parser.add_argument("--gpu", help="the product to model (default: a typical one)")
    parser.add_argument("--size", type=int, default=1024, help="m, n and k (default 1024)")
    parser.add_argument("--sides", type=int, nargs="+", default=[1, 2, 4, 8],
                        help="the rows and columns to try")
    parser.add_argument("--plot", type=Path, default="tune.png", help="(default tune.png)")
    parser.add_argument("--dask", metavar="ADDRESS", help="a Dask scheduler (default: threads)")
    given = parser.parse_args()

    source = Path(__file__).with_name("tile.s").read_text()
    problem = Problem(source, given.target, given.size, given.gpu)
    tiles = itertools.product(given.sides, given.sides)
    if given.dask:
        from distributed import Client

        with Client(given.dask) as client:  # type: ignore[no-untyped-call]
            trials = sweep(client.get_executor(), problem, tiles)
    else:
        with ThreadPoolExecutor() as executor:
            trials = sweep(executor, problem, tiles)
    if not trials:
        raise SystemExit("no tile works")

    print("tile   VGPRs  waves  modelled µs  bound")
    for trial in trials:
        print(f"{trial.rows} x {trial.columns:<2} {trial.kernel.vgprs:5} "
              f"{trial.kernel.waves_per_simd:6} {trial.profile.microseconds:12.1f}  "
              f"{trial.profile.bound}")
    plot(trials, problem, given.plot)


if __name__ == "__main__":
    main()
