"""dotasm/Gemm/dotasm_gemm.h in ctypes: a device of the GEMM library, and memory on it."""
import contextlib
import ctypes
import functools
import re
from collections.abc import Iterator
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from typing import Any

from ._errors import Error, UsageError
from ._loader import load
from ._native import decode, encode

# Each of these is in the order of the header's constants.
TYPES = ("f16", "bf16", "f32", "f64", "u8", "i8", "u4", "i4", "u16", "i16", "c32", "c64", "fp8",
         "bf8", "u8i8", "q4_0", "q8_0", "q4_k", "q6_k")
OUT_TYPES = (None, "f16", "bf16")
ACTIVATIONS = (None, "relu", "gelu", "silu")
PATHS = (None, "direct", "packed")
INVALID_ARGUMENT, OUT_OF_MEMORY = 1, 5


class BaseCall(ctypes.Structure):
    _fields_ = [
        ("type", c_int), ("trans", c_int), ("layout", c_int),
        ("m", c_int64), ("n", c_int64), ("k", c_int64), ("batch", c_int64),
        ("alpha", c_double), ("beta", c_double), ("a", c_void_p), ("b", c_void_p), ("c", c_void_p),
        ("lda", c_int64), ("ldb", c_int64), ("ldc", c_int64),
        ("stride_a", c_int64), ("stride_b", c_int64), ("stride_c", c_int64),
        ("stream", c_void_p), ("workspace", c_void_p), ("workspace_bytes", c_size_t),
        ("path", c_int), ("kernel", c_char_p),
    ]


class Call(ctypes.Structure):
    _anonymous_ = ["base"]
    _fields_ = [
        ("size", c_size_t), ("base", BaseCall), ("out_type", c_int), ("activation", c_int),
        ("conjugate_a", c_int), ("conjugate_b", c_int), ("has_bias", c_int),
        ("pointer_alignment", c_int), ("bias", c_void_p),
        ("alpha_imag", c_double), ("beta_imag", c_double),
        ("a_pointers", c_void_p), ("b_pointers", c_void_p), ("c_pointers", c_void_p),
    ]


@functools.cache
def _library() -> ctypes.CDLL:
    library = load("libdotasm-gemm")
    handle, copy = POINTER(c_void_p), [c_void_p, c_void_p, c_void_p, c_size_t]
    signatures: dict[str, list[Any]] = {
        "open_hip": [c_int, c_char_p, handle],
        "open_emulator": [c_char_p, c_char_p, handle],
        "allocate": [c_void_p, c_size_t, handle],
        "release": [c_void_p, c_void_p],
        "upload": copy,
        "download": copy,
        "workspace_bytes_ex": [c_void_p, POINTER(Call), POINTER(c_size_t)],
        "ex": [c_void_p, POINTER(Call)],
        "synchronize": [c_void_p, c_void_p],
    }
    for name, takes in signatures.items():
        getattr(library, "dotasm_gemm_" + name).argtypes = takes
    library.dotasm_gemm_release.restype = None
    library.dotasm_gemm_last_error.restype = c_char_p
    return library


def _call(name: str, *arguments: Any) -> None:
    if status := getattr(_library(), "dotasm_gemm_" + name)(*arguments):
        kinds = {INVALID_ARGUMENT: UsageError, OUT_OF_MEMORY: MemoryError}
        raise kinds.get(status, Error)(decode(_library().dotasm_gemm_last_error()))


class Device:
    """Threads may share one."""

    def __init__(self, name: str, tuning: str | None) -> None:
        self._context = c_void_p()
        if name.startswith("emu:"):
            _call("open_emulator", encode(name[4:]), encode(tuning), byref(self._context))
        elif found := re.fullmatch(r"hip(?::([0-9]{1,9}))?", name):
            _call("open_hip", int(found[1] or 0), encode(tuning), byref(self._context))
        else:
            raise UsageError(f"a device is hip, hip:N or emu:CPU, not {name!r}")

    @contextlib.contextmanager
    def allocated(self, size: int) -> Iterator[int | None]:
        memory = c_void_p()
        _call("allocate", self._context, size, byref(memory))
        try:
            yield memory.value
        finally:
            _library().dotasm_gemm_release(self._context, memory)

    def upload(self, to: int | None, array: Any) -> None:
        _call("upload", self._context, to, array.ctypes.data, array.nbytes)

    def download(self, array: Any, source: int | None) -> None:
        _call("download", self._context, array.ctypes.data, source, array.nbytes)

    def multiply(self, call: Call) -> None:
        """Returns when C is complete. With a workspace of its own, it has no rival for one."""
        needed = c_size_t()
        _call("workspace_bytes_ex", self._context, call, byref(needed))
        with self.allocated(needed.value) as call.workspace:
            call.workspace_bytes = needed.value
            _call("ex", self._context, call)
            _call("synchronize", self._context, None)


@functools.cache
def open_device(name: str, tuning: str | None) -> Device:
    """A device stays open, so that it loads each kernel once."""
    return Device(name, tuning)
