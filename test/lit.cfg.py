# flake8: noqa: F821 (lit provides `config`)
"""The lit suite: every .s and .test file under test/, outside Inputs folders."""
import os
import sys

import lit.formats

config.name = "dotasm"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".s", ".test"]
config.excludes = ["Inputs", "Bench"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

# LLVM's own folder comes before the system's, whose llvm-mc may be far older.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.substitutions += [
    ("%python", sys.executable),
    ("%cmake", config.cmake),
    ("%cxx", f"{config.cxx_compiler} {config.cxx_flags}"),
    ("%cc", config.c_compiler),
    ("%root", config.source_dir),
    ("%build", config.build_dir),
    # `%exits 2 COMMAND` passes only on that exit status, where `not` takes any.
    ("%exits", """sh -c 'want=$1; shift; "$@"; test $? = $want' sh"""),
]

if "-fsanitize" in config.cxx_flags:
    config.available_features.add("sanitizer")
