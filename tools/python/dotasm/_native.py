"""dotasm/CAPI/dotasm.h in ctypes, and the way from a C result to values and exceptions."""
import ctypes
import json
import operator
import warnings
from ctypes import (POINTER, c_char, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint32,
                    c_uint64, c_void_p)
from dataclasses import dataclass
from typing import Any, SupportsIndex

from ._errors import Error, KernelWarning, UsageError
from ._loader import load
from ._records import Finding

(WAVE64, CUMODE, NO_CHECK, NO_FILES, RAW, RELOCATABLE, SHOW_ENCODING, DEBUG_LINES, AUTO_WAITS,
 AUTO_HAZARDS, AUTO_DELAYS, AUTO_BRANCHES, LIST, REPORT, JSON) = (1 << bit for bit in range(15))
ALIGNED_LDS, PORTABLE, TRACE, HTML, TIMELINE = (1 << bit for bit in range(5))
BUFFER, INPUT, ZEROS, LDS, INTEGER, FLOAT, BYTES = range(7)
OK, INPUT_FAULT, WRONG_USAGE = range(3)
NO_LIMIT = 2**32 - 1


class Symbol(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_int64)]


class BaseOptions(ctypes.Structure):
    _fields_ = [
        ("target", c_char_p), ("name", c_char_p),
        ("flags", c_uint32), ("code_object_version", c_uint32), ("warnings", c_char_p),
        ("symbols", POINTER(Symbol)), ("num_symbols", c_size_t),
        ("include_dirs", POINTER(c_char_p)), ("num_include_dirs", c_size_t),
        ("max_macro_depth", c_uint64), ("max_include_depth", c_uint64),
        ("max_expression_depth", c_uint64), ("max_expansion", c_uint64),
        ("max_output_size", c_uint64),
    ]


class Options(ctypes.Structure):
    _anonymous_ = ["base"]
    _fields_ = [
        ("size", c_size_t), ("base", BaseOptions),
        ("kernel", c_char_p), ("has_bundle", c_uint32), ("bundle", c_uint32),
        ("max_findings", c_uint32), ("max_errors", c_uint32), ("header_name", c_char_p),
    ]


class Argument(ctypes.Structure):
    _fields_ = [("kind", c_int), ("data", c_void_p), ("size", c_size_t), ("alignment", c_size_t)]


class Byte(ctypes.Structure):
    _fields_ = [("argument", c_size_t), ("offset", c_uint64)]


class Launch(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t), ("grid", c_uint32 * 3), ("block", c_uint32 * 3),
        ("arguments", POINTER(Argument)), ("num_arguments", c_size_t),
        ("flags", c_uint32), ("dynamic_lds", c_uint32), ("max_steps", c_uint64),
        ("allow", c_char_p), ("threads", c_uint32),
        ("trace_workgroup", c_uint32 * 3), ("trace_wave", c_uint32),
        ("trace_lines", POINTER(c_char_p)), ("num_trace_lines", c_size_t),
        ("watches", POINTER(c_char_p)), ("num_watches", c_size_t),
        ("who_wrote", POINTER(Byte)), ("num_who_wrote", c_size_t),
        ("gpu", c_char_p), ("clock_mhz", c_double), ("baseline", c_char_p),
    ]


class Result(ctypes.Structure):
    _fields_ = [
        ("status", c_int), ("data", POINTER(c_char)), ("size", c_size_t), ("log", c_char_p),
        ("diagnostics", c_void_p), ("num_diagnostics", c_size_t),
    ]


class Details(ctypes.Structure):
    _fields_ = [
        ("findings", c_void_p), ("num_findings", c_size_t),
        ("kernels", c_void_p), ("num_kernels", c_size_t),
        ("json", c_char_p), ("report", c_char_p),
        ("dependencies", c_void_p), ("num_dependencies", c_size_t), ("trace", c_char_p),
        ("cycles", c_double), ("microseconds", c_double),
        ("html", c_char_p), ("timeline", c_char_p),
    ]


def _open() -> ctypes.CDLL:
    library = load("libdotasm")
    common = [c_char_p, c_size_t, POINTER(Options)]
    result = POINTER(Result)
    signatures: dict[str, tuple[Any, list[Any]]] = {
        "assemble_ex": (result, common),
        "disassemble_ex": (result, common),
        "check_ex": (result, common),
        "run": (result, [*common, POINTER(Launch)]),
        "profile": (result, [*common, POINTER(Launch)]),
        "isa": (result, [c_char_p, c_char_p, POINTER(Options)]),
        "get_details": (POINTER(Details), [result]),
        "free": (None, [result]),
        "version": (c_char_p, []),
    }
    for name, (returns, takes) in signatures.items():
        function = getattr(library, "dotasm_" + name)
        function.restype, function.argtypes = returns, takes
    return library


_library = _open()


def version() -> str:
    return decode(_library.dotasm_version())


def encode(text: str | None) -> bytes | None:
    if text is None:
        return None
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {text!r}")
    if "\0" in text:
        raise UsageError(f"{text!r} holds a NUL")
    return text.encode(errors="surrogateescape")


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def unsigned(value: SupportsIndex, name: str, bits: int = 32, least: int = 0) -> int:
    """ctypes would cut a number short in silence."""
    number = operator.index(value)
    if not least <= number < 2**bits:
        raise UsageError(f"{name} must be from {least} to {2**bits - 1}, not {number}")
    return number


def array(kind: Any, items: list[Any]) -> Any:
    """A structure that this is stored in keeps it alive."""
    return (kind * len(items))(*items)


@dataclass
class Reply:
    """A copy of a C result and its details."""

    status: int
    data: bytes
    log: str
    records: dict[str, Any]
    report: str
    trace: str
    html: str
    timeline: str

    @property
    def findings(self) -> list[Finding]:
        return [Finding(item) for item in self.records["findings"]]

    def error(self) -> Error:
        kind = UsageError if self.status == WRONG_USAGE else Error
        return kind(self.log, self.findings, self.trace)

    def accept(self) -> "Reply":
        """For a public function: raises a fault, and warns its caller of anything else."""
        if self.status != OK:
            raise self.error()
        if self.log:
            warnings.warn(self.log, KernelWarning, stacklevel=3)
        return self


def call(name: str, *arguments: Any) -> Reply:
    pointer = getattr(_library, "dotasm_" + name)(*arguments)
    try:
        details = _library.dotasm_get_details(pointer)
        if not details:
            raise MemoryError("dotasm ran out of memory")
        result, more = pointer.contents, details.contents
        return Reply(result.status, result.data[:result.size], decode(result.log),
                     json.loads(more.json),
                     *map(decode, (more.report, more.trace, more.html, more.timeline)))
    finally:
        _library.dotasm_free(pointer)
