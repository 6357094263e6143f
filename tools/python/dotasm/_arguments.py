"""A kernel's arguments, from NumPy's arrays and scalars or from the standard library's."""
import array
import ctypes
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Union

from . import _native as native

if TYPE_CHECKING:
    import numpy
    import numpy.typing


@dataclass(frozen=True)
class Zeros:
    """A buffer of so many bytes that lasts for the launch, and costs little until it is used."""

    size: int


@dataclass(frozen=True)
class Lds:
    """A pointer to so many bytes of LDS, for OpenCL's `local` arguments."""

    size: int


Argument = Union["numpy.typing.NDArray[Any]", "numpy.generic", bytearray, memoryview,
                 "array.array[Any]", "ctypes._SimpleCData[Any]", ctypes.Structure, bytes, Zeros,
                 Lds, None]
"""Arrays are buffers and None is a null pointer. Scalars and bytes are passed by value."""


class Arguments:
    """The C form of a launch's arguments, and the memory behind it."""

    def __init__(self, values: Sequence[Argument], *, private: bool) -> None:
        """With `private`, the kernel gets copies of the arrays."""
        self._private = private
        self._held: list[Any] = []
        self._copies: list[tuple[Any, Any]] = []
        # An array that is passed twice is copied once, so that both pointers see the same bytes.
        known: dict[int, native.Argument] = {}
        for number, value in enumerate(values, 1):
            if id(value) not in known:
                known[id(value)] = self._convert(value, number)
        self.native = [known[id(value)] for value in values]

    def write_back(self) -> None:
        """Gives the arrays that had to be copied what the kernel stored."""
        # Views may overlap, so a copy that did not change must not undo one that did.
        changed = [(original, copy) for original, copy in self._copies
                   if original.astype(copy.dtype).tobytes() != copy.tobytes()]
        for original, copy in changed:
            original[...] = copy

    def _convert(self, value: Any, number: int) -> native.Argument:
        # Whoever passes one of NumPy's objects has imported it.
        numpy = sys.modules.get("numpy")
        if numpy and isinstance(value, (numpy.ndarray, numpy.generic)):
            if value.dtype.hasobject or value.dtype.kind in "SUmM":
                raise TypeError(f"argument {number} holds {value.dtype}, not numbers")
            if isinstance(value, numpy.ndarray):
                return self._array(numpy, value)
            kinds = dict(i=native.INTEGER, u=native.INTEGER, f=native.FLOAT)
            return self._value(kinds.get(value.dtype.kind, native.BYTES), value.tobytes(),
                               value.dtype.alignment)
        if isinstance(value, (Zeros, Lds)):
            return native.Argument(native.LDS if isinstance(value, Lds) else native.ZEROS, None,
                                   native.unsigned(value.size, "a size", 64))
        if value is None or isinstance(value, bytes):
            return self._value(native.BYTES, bytes(8) if value is None else value, 0)
        if isinstance(value, (ctypes._SimpleCData, ctypes.Structure)):
            letter = getattr(value, "_type_", "?")
            kind = (native.FLOAT if letter in "fd" else
                    native.INTEGER if letter in "bBhHiIlLqQ" else native.BYTES)
            return self._value(kind, bytes(value), ctypes.alignment(value))
        if isinstance(value, (int, float)):
            kind_name = "float32" if isinstance(value, float) else "uint32"
            raise TypeError(f"argument {number} is a Python number, which has no size; give it "
                            f"one, as in numpy.{kind_name}({value!r})")
        return self._memory(value, number)

    def _value(self, kind: int, contents: bytes, alignment: int) -> native.Argument:
        return native.Argument(kind, self._hold(bytearray(contents)), len(contents), alignment)

    def _array(self, numpy: Any, given: Any) -> native.Argument:
        """The kernel sees the elements in C's order and the host's, whatever the strides."""
        usable = numpy.require(given, given.dtype.newbyteorder("="), ["C", "A"])
        if numpy.may_share_memory(usable, given):
            usable = usable.copy() if self._private else usable
        elif given.flags.writeable and not self._private:
            self._copies.append((given, usable))
        self._held.append(usable)
        kind = native.BUFFER if given.flags.writeable or self._private else native.INPUT
        return native.Argument(kind, usable.ctypes.data, usable.nbytes)

    def _memory(self, value: Any, number: int) -> native.Argument:
        try:
            view = memoryview(value)
        except TypeError:
            raise TypeError(f"argument {number} is a {type(value).__name__}; pass an array, a "
                            "scalar such as numpy.uint32(7), or None") from None
        if not view.c_contiguous:
            raise TypeError(f"argument {number} is not contiguous; pass it as a NumPy array")
        kind = native.INPUT if view.readonly and not self._private else native.BUFFER
        usable = bytearray(view) if view.readonly or self._private else view
        return native.Argument(kind, self._hold(usable), view.nbytes)

    def _hold(self, memory: Any) -> int:
        """Its address, which cannot change while ctypes has a view of it."""
        self._held.append((ctypes.c_char * memoryview(memory).nbytes).from_buffer(memory))
        return ctypes.addressof(self._held[-1])
