"""memory_limits.py SOURCE FIRST LAST STEP: makes each call under these limits on memory, in MB.

Python loads the library late, as most hosts do, so the C++ library's own state is not there yet.
"""
import ctypes
import os
import resource
import sys
import threading
from collections import Counter
from pathlib import Path

import dotasm
from dotasm import _device

SOURCE = Path(sys.argv[1]).read_text()
LONG = ".kernel k\n.rept 10000\nl\\+: ds_load_b32 v1, v0\ns_cbranch_scc0 l\\+\n.endr\n" \
       "s_endpgm\n.end_kernel"
WIDE = ".data\n.rept 20000\n.globl symbol\\+\nsymbol\\+: .fill 1000\n.endr"
DEEP = ".long " + "(" * 1900 + "1" + ")" * 1900


def multiply():
    """Without NumPy, whose own libraries need more than most of these limits."""
    device = _device.Device("emu:gfx1201", None)
    with device.allocated(1 << 20) as a, device.allocated(1 << 20) as c:
        device.multiply(_device.Call(size=ctypes.sizeof(_device.Call), m=256, n=256, k=16, batch=1,
                                     alpha=1, a=a, b=a, c=c, lda=16, ldb=256, ldc=256))


CALLS = [
    lambda: dotasm.assemble(DEEP, "gfx1100"),
    lambda: dotasm.assemble(WIDE, "gfx1100"),
    lambda: dotasm.disassemble(dotasm.assemble(LONG, "gfx1100", auto="all", check=False)),
    lambda: dotasm.findings(LONG, "gfx1100"),
    lambda: dotasm.run(SOURCE, dotasm.Zeros(30 << 20), grid=64, threads=8, target="gfx1100"),
    lambda: dotasm.profile(SOURCE, dotasm.Zeros(256), grid=64, target="gfx1100", html=True),
    multiply,
]


def refusals():
    count = 0
    for call in CALLS:
        try:
            call()
        except (MemoryError, ImportError, dotasm.Error):
            count += 1
    return count


def child(megabytes, on_thread):
    def work():
        resource.setrlimit(resource.RLIMIT_AS, (int(megabytes * 2**20), resource.RLIM_INFINITY))
        os._exit(100 + refusals())

    if on_thread:
        threading.Thread(target=work).start()
    else:
        work()


def main():
    first, last, step = map(float, sys.argv[2:5])
    endings = Counter()
    for index in range(int((last - first) / step) + 1):
        megabytes = first + index * step
        if not (pid := os.fork()):
            return child(megabytes, on_thread=index % 2)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        ending = "ended" if not 100 <= status <= 100 + len(CALLS) else \
            "served" if status == 100 else "refused"
        endings[ending] += 1
        if ending == "ended":
            print(f"status {status} under {megabytes} MB", flush=True)
    print(*(f"{endings[name]} {name}" for name in ("ended", "refused", "served")), sep=", ")


main()
