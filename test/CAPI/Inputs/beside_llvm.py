"""beside_llvm.py dotasm|others LIBLLVM: gives one of dotasm's objects to LLVM and to comgr."""
import ctypes
import sys
from ctypes import byref, c_size_t, c_uint64, c_void_p

names = ["libdotasm.so.0.1", sys.argv[2], "libamd_comgr.so"]
loaded = {name: ctypes.CDLL(name, ctypes.RTLD_GLOBAL)
          for name in (names if sys.argv[1] == "dotasm" else reversed(names))}
llvm, comgr = loaded[names[1]], loaded[names[2]]

import dotasm  # noqa: E402 (the order of loading is under test)

code = dotasm.assemble(
    ".amdhsa_code_object_version 4\n.kernel nap\ns_sleep N\ns_endpgm\n.end_kernel", "gfx1030", N=7)
dotasm.check(code)
print("dotasm:", *(line for line in dotasm.disassemble(code).splitlines() if "s_sleep" in line))

for part in "TargetInfo", "TargetMC", "Disassembler":
    llvm["LLVMInitializeAMDGPU" + part]()
llvm.LLVMCreateDisasmCPU.restype = c_void_p
context = c_void_p(llvm.LLVMCreateDisasmCPU(b"amdgcn-amd-amdhsa", b"gfx1030", None, 0, None, None))
text = ctypes.create_string_buffer(100)
entry = code[code.index(b"\x00\x00\x81\xbf") - 4:]  # The instruction before s_endpgm.
assert llvm.LLVMDisasmInstruction(context, entry, c_uint64(4), c_uint64(0), text, c_size_t(100))
print("LLVM:", text.value.decode())

EXECUTABLE = 8
data, size = c_uint64(), c_size_t(100)
assert not comgr.amd_comgr_create_data(EXECUTABLE, byref(data))
assert not comgr.amd_comgr_set_data(data, c_size_t(len(code)), code)
assert not comgr.amd_comgr_get_data_isa_name(data, byref(size), text)
print("comgr:", text.value.decode())

try:
    dotasm.assemble("nonsense", "gfx1030")
except dotasm.Error as error:
    print("refused:", error)
