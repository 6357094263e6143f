"""Prints C that compiles only if the package's structures and constants match the headers."""
import ctypes

from dotasm import _device, _native

STRUCTURES = {
    "dotasm_symbol": _native.Symbol, "dotasm_options": _native.BaseOptions,
    "dotasm_options_ex": _native.Options,
    "dotasm_argument": _native.Argument, "dotasm_byte": _native.Byte,
    "dotasm_launch": _native.Launch, "dotasm_result": _native.Result,
    "dotasm_details": _native.Details,
    "dotasm_gemm_call": _device.BaseCall, "dotasm_gemm_call_ex": _device.Call,
}
PREFIXES = {
    "": "WAVE64 CUMODE NO_CHECK NO_FILES RAW RELOCATABLE SHOW_ENCODING DEBUG_LINES AUTO_WAITS "
        "AUTO_HAZARDS AUTO_DELAYS AUTO_BRANCHES LIST REPORT JSON OK INPUT_FAULT WRONG_USAGE "
        "NO_LIMIT",
    "LAUNCH_": "ALIGNED_LDS PORTABLE TRACE HTML TIMELINE",
    "ARG_": "BUFFER INPUT ZEROS LDS INTEGER FLOAT BYTES",
}


def require(expression, value):
    print(f'_Static_assert({expression} == {value}, "");')


def require_fields(name, structure):
    for field, _ in structure._fields_:
        place = getattr(structure, field)
        require(f"offsetof({name}, {field})", place.offset)
        require(f"sizeof(({name} *)0)->{field}", place.size)


print("#include <dotasm/CAPI/dotasm.h>\n#include <dotasm/Gemm/dotasm_gemm.h>")
for name, structure in STRUCTURES.items():
    require(f"sizeof({name})", ctypes.sizeof(structure))
    require_fields(name, structure)
for prefix, names in PREFIXES.items():
    for name in names.split():
        require(f"DOTASM_{prefix}{name}", getattr(_native, name))
for prefix, names in [("", _device.TYPES), ("OUT_", _device.OUT_TYPES), ("", _device.ACTIVATIONS),
                      ("", _device.PATHS)]:
    for name in filter(None, names):
        require(f"DOTASM_GEMM_{prefix}{name.upper()}", names.index(name))
for name in "INVALID_ARGUMENT", "OUT_OF_MEMORY":
    require(f"DOTASM_GEMM_{name}", getattr(_device, name))
