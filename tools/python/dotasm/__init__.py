"""Assemble, check, run and profile kernels for AMD GPUs, and multiply matrices with them.

Calls release the GIL and may come from many threads. Results and errors can be pickled.
The manual's page for this package is python.md.
"""
from ._arguments import Argument, Lds, Zeros
from ._errors import Error, KernelWarning, UsageError
from ._gemm import gemm
from ._launch import Debug, Run, profile, run
from ._native import version
from ._options import Code, Options
from ._records import (Finding, Instruction, Kernel, Line, Loop, Note, Profile, Record, Statistics,
                       TimedLoop)
from ._translate import assemble, check, disassemble, findings, isa, kernels

__version__ = version()

__all__ = [
    "Argument", "Code", "Debug", "Error", "Finding", "Instruction", "Kernel", "KernelWarning",
    "Lds", "Line", "Loop", "Note", "Options", "Profile", "Record", "Run", "Statistics", "TimedLoop",
    "UsageError", "Zeros", "assemble", "check", "disassemble", "findings", "gemm", "isa",
    "kernels", "profile", "run",
]
