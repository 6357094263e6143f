"""An input with its options, as the C interface takes them."""
import ctypes
import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import SupportsIndex

from . import _native as native
from ._errors import Error, UsageError

Code = str | bytes | bytearray | memoryview | os.PathLike[str]
"""Source as text; a code object, bundle or host file as bytes; or the Path of any of them."""

Words = str | Sequence[str]
"""One word, a list with commas, or a sequence."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """The flags that the commands share. None is the command's default."""

    name: str | None = None
    """Names the input in messages. Includes are also looked for beside it."""
    symbols: Mapping[str, int] = field(default_factory=dict)
    """For symbols whose names cannot be keywords."""
    include_dirs: Sequence[str | os.PathLike[str]] = ()
    read_files: bool = True
    """Turn it off for source that you do not trust."""
    warnings: str = ""
    """Such as "-Werror -Wno-wait"."""
    wave64: bool = False
    cumode: bool = False
    debug_lines: bool = False
    code_object_version: int | None = None
    bundle: int | None = None
    max_findings: int | None = None
    """As with max_errors, 0 is no limit."""
    max_errors: int | None = None
    max_macro_depth: int | None = None
    max_include_depth: int | None = None
    max_expression_depth: int | None = None
    max_expansion: int | None = None
    max_output_size: int | None = None


_AUTO = dict(waits=native.AUTO_WAITS, hazards=native.AUTO_HAZARDS, delays=native.AUTO_DELAYS,
             branches=native.AUTO_BRANCHES)


def listed(words: Words) -> str:
    return words if isinstance(words, str) else ",".join(words)


def _auto_flags(kinds: Words) -> int:
    flags = 0
    for kind in filter(None, map(str.strip, listed(kinds).split(","))):
        if kind in _AUTO:
            flags |= _AUTO[kind]
        elif kind in ("all", "none"):
            flags = sum(_AUTO.values()) if kind == "all" else 0
        else:
            raise UsageError(f"auto takes {', '.join(_AUTO)}, all or none, not {kind!r}")
    return flags


def _symbol(name: str, value: SupportsIndex) -> native.Symbol:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name!r} is no option of this function, and {value!r} is no integer "
                        "for a symbol of that name") from None
    if not -2**63 <= number < 2**64:
        raise UsageError(f"the symbol {name} must fit in 64 bits, unlike {number}")
    return native.Symbol(native.encode(name), number)


def _read(code: Code) -> tuple[bytes, str | None]:
    """The input's bytes, and its name if it has one."""
    if isinstance(code, str):
        return code.encode(errors="surrogateescape"), None
    if not isinstance(code, os.PathLike):
        return code if isinstance(code, bytes) else memoryview(code).tobytes(), None
    name = os.fspath(code)
    try:
        return Path(name).read_bytes(), name
    except OSError as error:
        raise Error(f"cannot read '{name}': {error.strerror}") from error


def _set_numbers(options: Options, given: native.Options) -> None:
    for name, bits in dict(code_object_version=32, max_macro_depth=64, max_include_depth=64,
                           max_expression_depth=64, max_expansion=64, max_output_size=64).items():
        if (value := getattr(options, name)) is not None:
            setattr(given, name, native.unsigned(value, name, bits, least=1))
    for name in "max_findings", "max_errors":
        if (value := getattr(options, name)) is not None:
            setattr(given, name, native.unsigned(value, name) or native.NO_LIMIT)
    if options.bundle is not None:
        given.has_bundle, given.bundle = True, native.unsigned(options.bundle, "bundle")


def request(code: Code, target: Words | None, options: Options, symbols: Mapping[str, int], *,
            auto: Words = (), kernel: str | None = None,
            flags: int = 0) -> tuple[bytes, int, native.Options]:
    """The three arguments with which the C functions begin."""
    contents, name = _read(code)
    if symbols and contents.startswith((b"\x7fELF", b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB")):
        raise TypeError(f"{next(iter(symbols))!r} is no option of this function, and only source "
                        "takes symbols")
    if isinstance(options.include_dirs, str):
        raise TypeError("include_dirs is a sequence of folders, not one string")
    table = [_symbol(*entry) for entry in {**options.symbols, **symbols}.items()]
    folders = [native.encode(os.fspath(folder)) for folder in options.include_dirs]
    switches = {native.WAVE64: options.wave64, native.CUMODE: options.cumode,
                native.DEBUG_LINES: options.debug_lines, native.NO_FILES: not options.read_files}
    given = native.Options(
        size=ctypes.sizeof(native.Options),
        target=native.encode(None if target is None else listed(target)),
        name=native.encode(options.name or name),
        flags=flags | _auto_flags(auto) | sum(flag for flag, on in switches.items() if on),
        warnings=native.encode(options.warnings),
        symbols=native.array(native.Symbol, table), num_symbols=len(table),
        include_dirs=native.array(ctypes.c_char_p, folders), num_include_dirs=len(folders),
        kernel=native.encode(kernel))
    _set_numbers(options, given)
    return contents, len(contents), given
