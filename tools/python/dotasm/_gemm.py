"""Matrix products of NumPy's arrays, on a GPU or on the emulator."""
import contextlib
import ctypes
import math
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from ._device import ACTIVATIONS, OUT_TYPES, PATHS, TYPES, Call, open_device
from ._errors import UsageError
from ._native import encode

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# For each type, the dtypes of A, of B and of the sums. Those that NumPy lacks are ml_dtypes'.
_DTYPES = {
    "f16": ("float16", "float16", "float32"),
    "bf16": ("bfloat16", "bfloat16", "float32"),
    "f32": ("float32", "float32", "float32"),
    "f64": ("float64", "float64", "float64"),
    "u8": ("uint8", "uint8", "uint32"),
    "i8": ("int8", "int8", "int32"),
    "u16": ("uint16", "uint16", "uint32"),
    "i16": ("int16", "int16", "int32"),
    "c32": ("complex64", "complex64", "complex64"),
    "c64": ("complex128", "complex128", "complex128"),
    "fp8": ("float8_e4m3fn", "float8_e4m3fn", "float32"),
    "bf8": ("float8_e5m2", "float8_e5m2", "float32"),
    "u8i8": ("uint8", "int8", "int32"),
}
# The arrays of these types do not tell them from others, so they have to be named.
_NAMED_DTYPES = {
    "bf16": ("uint16", "uint16", "float32"),
    "fp8": ("uint8", "uint8", "float32"),
    "bf8": ("uint8", "uint8", "float32"),
    "u4": _DTYPES["u8"],
    "i4": _DTYPES["i8"],
    **dict.fromkeys(("q4_0", "q8_0", "q4_k", "q6_k"), ("float32", "uint8", "float32")),
}
# The elements and the bytes of a block.
_BLOCKS = {"q4_0": (32, 18), "q8_0": (32, 34), "q4_k": (256, 144), "q6_k": (256, 210)}


def _index(value: str | None, name: str, known: Sequence[str | None]) -> int:
    if value not in known:
        raise UsageError(f"{name} is one of {', '.join(filter(None, known))}, not {value!r}")
    return known.index(value)


def _find_type(wanted: str | None, a: Any, b: Any) -> tuple[str, str]:
    """The type, and the dtype of its sums."""
    given = a.dtype.name, b.dtype.name
    choices = list(_DTYPES.items())
    if wanted:
        choices = [(wanted, table[wanted]) for table in (_DTYPES, _NAMED_DTYPES) if wanted in table]
    for name, dtypes in choices:
        if dtypes[:2] == given:
            return name, dtypes[2]
    known = ", ".join(x if x == y else f"{x} by {y}" for _, (x, y, _) in choices)
    raise UsageError(f"cannot multiply {given[0]} by {given[1]}; {wanted or 'gemm'} takes {known}")


def _pack_nibbles(lines: Any, name: str) -> Any:
    import numpy as np

    least = -8 if lines.dtype.kind == "i" else 0
    if lines.size and not least <= lines.min() <= lines.max() <= least + 15:
        raise UsageError(f"a 4-bit type holds {least} to {least + 15}, unlike {name}")
    packed = lines[..., ::2].view(np.uint8) & 15
    packed[..., :lines.shape[-1] // 2] |= lines[..., 1::2].view(np.uint8) << 4
    return packed


class _Operand:
    """A or B as it goes to the device: tight, and transposed if that saves turning it here."""

    def __init__(self, name: str, given: Any, batch: tuple[int, ...], kind: str) -> None:
        import numpy as np

        is_blocks = name == "b" and kind in _BLOCKS
        is_turned = kind not in _BLOCKS and abs(given.strides[-2]) < abs(given.strides[-1])
        self.is_transposed = is_blocks or is_turned
        lines = given.swapaxes(-1, -2) if is_turned else given
        is_shared = math.prod(lines.shape[:-2]) == 1
        if not is_shared:
            lines = np.broadcast_to(lines, batch + lines.shape[-2:])
        self.ld = lines.shape[-1]
        if kind in ("u4", "i4"):
            lines = _pack_nibbles(lines, name)
            self.ld = 2 * lines.shape[-1]
        elif is_blocks:
            length, size = _BLOCKS[kind]
            if self.ld % size:
                raise UsageError(f"a row of b has {self.ld} bytes, and a block of {kind} {size}")
            self.ld = self.ld // size * length
        self.stride = 0 if is_shared else lines.shape[-2] * self.ld
        self.array = np.ascontiguousarray(lines, lines.dtype.newbyteorder("="))


def _result(c: Any, shape: tuple[int, ...], dtype: str, reads: bool) -> Any:
    """The memory for C on the host. It is never the caller's, so that a fault changes nothing."""
    import numpy as np

    if c is None:
        if reads:
            raise UsageError("beta needs a c to multiply")
        return np.empty(shape, dtype)
    names = {dtype, "bfloat16"} if dtype == "uint16" else {dtype}
    if not (isinstance(c, np.ndarray) and c.flags.writeable and c.shape == shape
            and c.dtype.name in names):
        raise UsageError(f"c must be a writable array of {dtype} with the shape {shape}")
    return c.astype(c.dtype.newbyteorder("="), order="C")


def _bias(given: Any, columns: int, sums: str) -> Any:
    import numpy as np

    bias = np.asarray(given)
    are_integers = bias.dtype.kind in "iu" and "int" in sums
    if bias.shape != (columns,) or not (are_integers or np.can_cast(bias.dtype, sums, "same_kind")):
        raise UsageError(f"bias must be {columns} of {sums}, one for each column")
    return np.ascontiguousarray(bias, sums)


def gemm(a: "ArrayLike", b: "ArrayLike", c: "NDArray[Any] | None" = None, *, device: str = "hip",
         alpha: complex = 1, beta: complex = 0, bias: "ArrayLike | None" = None,
         activation: Literal["relu", "gelu", "silu"] | None = None,
         out_type: Literal["f16", "bf16"] | None = None, type: str | None = None,
         kernel: str | None = None, path: Literal["direct", "packed"] | None = None,
         tuning: str | os.PathLike[str] | None = None) -> "NDArray[Any]":
    """activation(alpha * a @ b + beta * c + bias), in c if it is given.

    Shapes are those of numpy.matmul, with any strides. The device is "hip", "hip:N" or
    "emu:CPU". The type follows the arrays, unless NumPy has no dtype for it.
    """
    import numpy as np

    left, right = np.asarray(a), np.asarray(b)
    _index(type, "type", (None, *TYPES))
    kind, sums = _find_type(type, left, right)
    mismatch = UsageError(f"cannot multiply the shapes {left.shape} and {right.shape}")
    if not left.ndim or right.ndim < (2 if kind in _BLOCKS else 1):
        raise mismatch
    # As in matmul, a vector is one row of A or one column of B, and has no axis in the result.
    has_axes = left.ndim > 1, right.ndim > 1
    left, right = left if has_axes[0] else left[None], right if has_axes[1] else right[:, None]
    try:
        batch = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    except ValueError:
        raise mismatch from None
    first, second = _Operand("a", left, batch, kind), _Operand("b", right, batch, kind)
    m, k = left.shape[-2:]
    depth, n = (second.ld, right.shape[-2]) if kind in _BLOCKS else right.shape[-2:]
    if depth != k:
        raise mismatch

    if out_type is None and c is not None and sums == "float32":
        narrow: dict[str, Literal["f16", "bf16"]] = {"float16": "f16", "bfloat16": "bf16"}
        out_type = narrow.get(np.asarray(c).dtype.name)
    output = _index(out_type, "out_type", OUT_TYPES)
    shape = batch + tuple(size for size, stays in zip((m, n), has_axes) if stays)
    result = _result(c, shape, (sums, "float16", "uint16")[output], reads=beta != 0)
    alpha, beta = complex(alpha), complex(beta)
    call = Call(
        size=ctypes.sizeof(Call), type=TYPES.index(kind), out_type=output,
        trans=2 * first.is_transposed + second.is_transposed, m=m, n=n, k=k, batch=math.prod(batch),
        alpha=alpha.real, alpha_imag=alpha.imag, beta=beta.real, beta_imag=beta.imag,
        lda=first.ld, ldb=second.ld, ldc=n,
        stride_a=first.stride, stride_b=second.stride, stride_c=m * n,
        has_bias=bias is not None, activation=_index(activation, "activation", ACTIVATIONS),
        path=_index(path, "path", PATHS), kernel=encode(kernel))
    arrays = dict(a=first.array, b=second.array, c=result)
    if bias is not None:
        arrays["bias"] = _bias(bias, n, sums)

    on = open_device(device, None if tuning is None else os.fspath(tuning))
    with contextlib.ExitStack() as held:
        for name, array in arrays.items():
            setattr(call, name, held.enter_context(on.allocated(array.nbytes)))
            if name != "c" or beta:
                on.upload(getattr(call, name), array)
        on.multiply(call)
        on.download(result, call.c)
    if c is None:
        made: NDArray[Any] = result
        return made
    c[...] = result
    return c
