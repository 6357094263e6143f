"""The calls that read or write code, and run none."""
import json
from collections.abc import Mapping
from typing import Any, Literal

from . import _native as native
from ._errors import UsageError
from ._options import Code, Options, Words, request
from ._records import Finding, Kernel

_OUTPUTS = dict(hsaco=0, obj=native.RELOCATABLE, bin=native.RAW, listing=native.SHOW_ENCODING)


def assemble(source: Code, target: Words | None = None, *, auto: Words = (),
             emit: Literal["hsaco", "obj", "bin", "listing"] = "hsaco", check: bool = True,
             options: Options = Options(), **symbols: int) -> bytes:
    """A code object for hipModuleLoadData, or a bundle if there are several targets.

    Other keywords are set as symbols. The checker's findings come as a KernelWarning.
    """
    if emit not in _OUTPUTS:
        raise UsageError(f"emit is one of {', '.join(_OUTPUTS)}, not {emit!r}")
    flags = _OUTPUTS[emit] | (not check) * native.NO_CHECK
    asked = request(source, target, options, symbols, auto=auto, flags=flags)
    return native.call("assemble_ex", *asked).accept().data


def disassemble(code_object: Code, target: str | None = None, *, kernel: str | None = None,
                raw: bool = False, show_encoding: bool = False,
                options: Options = Options()) -> str:
    """Source that builds the code object again. Raw code needs a target."""
    flags = raw * native.RAW | show_encoding * native.SHOW_ENCODING
    asked = request(code_object, target, options, {}, kernel=kernel, flags=flags)
    return native.call("disassemble_ex", *asked).accept().data.decode(errors="surrogateescape")


def _check(code: Code, target: Words | None, kernel: str | None, auto: Words, options: Options,
           symbols: Mapping[str, int], flags: int = 0) -> native.Reply:
    asked = request(code, target, options, symbols, auto=auto, kernel=kernel, flags=flags)
    reply = native.call("check_ex", *asked)
    if reply.status == native.WRONG_USAGE:
        raise reply.error()
    return reply


def check(code_object: Code, target: Words | None = None, *, kernel: str | None = None,
          auto: Words = (), options: Options = Options(), **symbols: int) -> None:
    """Raises Error if there are findings."""
    _check(code_object, target, kernel, auto, options, symbols).accept()


def findings(code: Code, target: Words | None = None, *, kernel: str | None = None,
             auto: Words = (), options: Options = Options(), **symbols: int) -> list[Finding]:
    """What check() would raise or warn of. An input that cannot be read gives its errors."""
    return _check(code, target, kernel, auto, options, symbols).findings


def kernels(code: Code, target: Words | None = None, *, kernel: str | None = None,
            auto: Words = (), options: Options = Options(), **symbols: int) -> list[Kernel]:
    """Each kernel's resources, occupancy and loops, whatever the checker finds in it."""
    reply = _check(code, target, kernel, auto, options, symbols, native.REPORT)
    if any(found.severity == "error" and not found.warning_class for found in reply.findings):
        raise reply.error()
    return [Kernel(item) for item in reply.records["kernels"]]


def isa(pattern: str = "*", target: str | None = None, *, search: str | None = None,
        wave64: bool = False) -> Any:
    """The JSON of `dotasm isa`: the instructions that match, with their forms."""
    *_, given = request(b"", target, Options(wave64=wave64), {}, flags=native.JSON)
    reply = native.call("isa", native.encode(pattern), native.encode(search), given)
    return json.loads(reply.accept().data)
