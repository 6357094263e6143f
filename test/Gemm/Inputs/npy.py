"""npy.py FILE DESCR FORTRAN SHAPE VALUE... writes an array, and npy.py FILE prints one."""
import ast
import struct
import sys
from pathlib import Path

FORMATS = {"<f2": "e", "<f4": "f", "|i1": "b", "|u1": "B", "<i4": "i"}
path = Path(sys.argv[1])
if len(sys.argv) > 2:
    descr, fortran, shape, *values = sys.argv[2:]
    header = f"{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': ({shape})}}\n".encode()
    path.write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header
                     + struct.pack(f"<{len(values)}{FORMATS[descr]}", *map(int, values)))
else:
    header, _, data = path.read_bytes()[10:].partition(b"\n")
    fields = ast.literal_eval(header.decode())
    values = [x for x, in struct.iter_unpack("<" + FORMATS[fields["descr"]], data)]
    print(fields["descr"], fields["fortran_order"], fields["shape"], *values)
