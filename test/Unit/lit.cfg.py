# flake8: noqa: F821 (lit provides `config`)
"""Runs the GoogleTest programs as part of the lit suite."""
import os

import lit.formats

config.name = "dotasm-unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = os.path.join(config.build_dir, "test", "Unit")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
