"""The calls that launch a kernel."""
import ctypes
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native as native
from ._arguments import Argument, Arguments
from ._errors import UsageError
from ._options import Code, Options, Words, listed, request
from ._records import Profile, Statistics

Extent = SupportsIndex | Sequence[SupportsIndex]


@dataclass(frozen=True, kw_only=True)
class Debug:
    """What a run is to tell about itself, and how strict it is, as the flags of `dotasm run`."""

    trace: bool = False
    trace_workgroup: Extent = 0
    trace_wave: int = 0
    trace_lines: Words = ()
    """Such as "12-30"."""
    watch: Words = ()
    """Such as "40:acc:f16x2"."""
    who_wrote: Sequence[tuple[int, int]] = ()
    """Each is the index of an argument and a byte of it."""
    stats: bool = False
    aligned_lds: bool = False
    portable: bool = False


@dataclass(frozen=True)
class Run:
    """What Debug asked for."""

    trace: str
    stats: Statistics | None


def _extent(given: Any, name: str, least: int = 1) -> tuple[int, ...]:
    try:
        sizes = tuple(given)
    except TypeError:
        sizes = (given,)
    if not 1 <= len(sizes) <= 3:
        raise UsageError(f"{name} has one to three sizes, not {len(sizes)}")
    return tuple(native.unsigned(size, f"each size of {name}", least=least) for size in sizes)


def _launch(arguments: Arguments, grid: Extent, block: Extent | None, dynamic_lds: int,
            allow: Words, max_steps: int | None) -> native.Launch:
    return native.Launch(
        size=ctypes.sizeof(native.Launch),
        grid=_extent(grid, "grid"),
        block=() if block is None else _extent(block, "block"),
        arguments=native.array(native.Argument, arguments.native),
        num_arguments=len(arguments.native),
        dynamic_lds=native.unsigned(dynamic_lds, "dynamic_lds"),
        max_steps=0 if max_steps is None else native.unsigned(max_steps, "max_steps", 64, least=1),
        allow=native.encode(listed(allow)))


def _add_debugging(launch: native.Launch, debug: Debug) -> None:
    launch.flags = (debug.trace * native.TRACE | debug.aligned_lds * native.ALIGNED_LDS
                    | debug.portable * native.PORTABLE)
    launch.trace_workgroup = _extent(debug.trace_workgroup, "trace_workgroup", least=0)
    launch.trace_wave = native.unsigned(debug.trace_wave, "trace_wave")
    for field, words in ("trace_lines", debug.trace_lines), ("watches", debug.watch):
        texts = [native.encode(text) for text in listed(words).split(",") if text]
        setattr(launch, field, native.array(ctypes.c_char_p, texts))
        setattr(launch, "num_" + field, len(texts))
    asked = [native.Byte(*(native.unsigned(number, "who_wrote", 64) for number in pair))
             for pair in debug.who_wrote]
    launch.who_wrote, launch.num_who_wrote = native.array(native.Byte, asked), len(asked)


def run(code: Code, /, *arguments: Argument, grid: Extent, block: Extent | None = None,
        kernel: str | None = None, target: str | None = None, dynamic_lds: int = 0,
        check: bool = True, allow: Words = (), max_steps: int | None = None, threads: int = 0,
        debug: Debug = Debug(), auto: Words = (), options: Options = Options(),
        **symbols: int) -> Run:
    """Runs a kernel on the CPU, and changes its arrays in place.

    The grid counts workgroups, and the block defaults to the shape that the kernel declares.
    Given source, a fault names its line.
    """
    flags = debug.stats * native.JSON | (not check) * native.NO_CHECK
    asked = request(code, target, options, symbols, auto=auto, kernel=kernel, flags=flags)
    given = Arguments(arguments, private=False)
    launch = _launch(given, grid, block, dynamic_lds, allow, max_steps)
    launch.threads = native.unsigned(threads, "threads")
    _add_debugging(launch, debug)
    reply = native.call("run", *asked, launch)
    given.write_back()
    reply.accept()
    return Run(reply.trace, Statistics(json.loads(reply.data)) if debug.stats else None)


def profile(code: Code, /, *arguments: Argument, grid: Extent, block: Extent | None = None,
            kernel: str | None = None, target: str | None = None, dynamic_lds: int = 0,
            check: bool = True, allow: Words = (), max_steps: int | None = None,
            gpu: str | None = None, clock: float | None = None,
            baseline: Mapping[str, Any] | None = None, html: bool = False, timeline: bool = False,
            auto: Words = (), options: Options = Options(), **symbols: int) -> Profile:
    """Models how long that launch takes on a GPU, and where it stalls. The clock is in MHz.

    It works on copies of the arrays, so many threads can share them. Zeros saves the copy.
    """
    flags = native.JSON | (not check) * native.NO_CHECK
    asked = request(code, target, options, symbols, auto=auto, kernel=kernel, flags=flags)
    given = Arguments(arguments, private=True)
    launch = _launch(given, grid, block, dynamic_lds, allow, max_steps)
    launch.flags = html * native.HTML | timeline * native.TIMELINE
    launch.gpu = native.encode(gpu)
    # To C, 0 would mean the default.
    launch.clock_mhz = 0 if clock is None else clock or -1
    launch.baseline = None if baseline is None else json.dumps(baseline).encode()
    reply = native.call("profile", *asked, launch).accept()
    result = Profile(json.loads(reply.data))
    result.text, result.html, result.timeline = reply.report, reply.html, reply.timeline
    return result
