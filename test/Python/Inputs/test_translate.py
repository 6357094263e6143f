import json
import pickle
import unittest
from pathlib import Path

from common import SCALE, command, saved

import dotasm
from dotasm import Options


class AsTheCommands(unittest.TestCase):
    def setUp(self):
        self.source = saved("scale.s", SCALE)

    def test_assemble(self):
        for flags, keywords in {
            "--auto=all": dict(auto="all"),
            "--auto=waits,hazards -g": dict(auto=["waits", "hazards"],
                                            options=Options(debug_lines=True)),
            "--no-check --emit obj": dict(check=False, emit="obj"),
            "-Wno-wait --emit bin": dict(emit="bin", options=Options(warnings="-Wno-wait")),
            "--auto=all -show-encoding": dict(auto="all", emit="listing"),
            "-w -mattr=+wavefrontsize64,+cumode -mcode-object-version=4": dict(
                check=False, options=Options(wave64=True, cumode=True, code_object_version=4)),
        }.items():
            for target in ["gfx1100"] + ["gfx1030,gfx1201"] * ("emit" not in flags):
                with self.subTest(flags=flags, target=target):
                    self.assertEqual(dotasm.assemble(self.source, target, **keywords),
                                     command(f"asm scale.s -mcpu={target} {flags} -o -").stdout)

    def test_findings_are_warnings_of_the_caller(self):
        with self.assertWarns(dotasm.KernelWarning) as caught:
            dotasm.assemble(self.source, ["gfx1100", "gfx1201"])
        self.assertEqual(str(caught.warning),
                         command("asm scale.s -mcpu=gfx1100,gfx1201").stderr.decode())
        self.assertEqual(caught.filename, __file__)

    def test_disassemble(self):
        bundle = dotasm.assemble(SCALE + SCALE.replace("scale", "other"), "gfx1030,gfx1100",
                                 auto="all")
        saved("bundle", bundle)
        self.assertEqual(dotasm.disassemble(bundle), command("dis bundle").stdout.decode())
        self.assertEqual(
            dotasm.disassemble(bytearray(bundle), "gfx1100", kernel="other", show_encoding=True),
            command("dis bundle -mcpu=gfx1100 --kernel other -show-encoding").stdout.decode())
        self.assertEqual(dotasm.disassemble(b"\3\0\x80\xbf", "gfx1100", raw=True), "s_nop 3\n")
        with self.assertRaisesRegex(dotasm.Error, "no bundle 1"):
            dotasm.disassemble(bundle, options=Options(bundle=1))

    def test_check(self):
        binary = saved("bundle", dotasm.assemble(SCALE, "gfx1030,gfx1100", check=False))
        for path, target in (self.source, "gfx1100,gfx1201"), (binary, None):
            line = f"check {path}" + (f" -mcpu={target}" if target else "")
            printed = json.loads(command(line + " --json --report").stdout)
            self.assertTrue(printed["findings"])
            self.assertEqual(dotasm.findings(path, target), printed["findings"])
            self.assertEqual(dotasm.kernels(path, target), printed["kernels"])
            with self.assertRaises(dotasm.Error) as caught:
                dotasm.check(path, target)
            self.assertEqual(str(caught.exception), command(line).stderr.decode())
            self.assertEqual(caught.exception.findings, printed["findings"])
        self.assertIsNone(dotasm.check(SCALE, "gfx1100", auto="all"))
        fewer = dotasm.findings(SCALE, "gfx1100", options=Options(max_findings=1))
        self.assertEqual([found.severity for found in fewer], ["warning", "remark"])

    def test_isa(self):
        self.assertEqual(dotasm.isa("v_dot4*", "gfx1100"),
                         json.loads(command("isa v_dot4* -mcpu=gfx1100 --json").stdout))
        self.assertEqual(dotasm.isa(search="sleep"),
                         json.loads(command("isa --search sleep --json").stdout))
        with self.assertRaisesRegex(dotasm.Error, "s_sleep"):
            dotasm.isa("s_slep")


class Inputs(unittest.TestCase):
    def test_symbols_and_includes(self):
        Path("parts").mkdir(exist_ok=True)
        saved("parts/part.inc", ".byte N, a.b\n")
        options = Options(symbols={"a.b": -1}, include_dirs=[Path("parts")])
        self.assertEqual(dotasm.assemble('.include "part.inc"', "gfx1100", emit="bin", N=7,
                                         options=options), b"\7\xff")
        beside = saved("parts/main.s", '.set a.b, 0\n.include "part.inc"')
        self.assertEqual(dotasm.assemble(beside, "gfx1100", emit="bin", N=1), b"\1\0")
        with self.assertRaisesRegex(dotasm.Error, "main.s:2"):
            dotasm.assemble(beside, "gfx1100", N=1, options=Options(read_files=False))

    def test_records_have_attributes_and_can_be_pickled(self):
        found = pickle.loads(pickle.dumps(dotasm.findings(SCALE, "gfx1100")))[0]
        self.assertEqual((found.warning_class, found.line, found.notes[0].line, found.bundle),
                         ("wait", 16, 11, None))
        self.assertFalse(hasattr(found, "lime"))
        with self.assertRaises(dotasm.Error) as caught:
            dotasm.kernels("nonsense", "gfx1100")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((str(error), error.findings[0].column), (str(caught.exception), 1))

    def test_refusals(self):
        code = dotasm.assemble(SCALE, "gfx1100", auto="all")
        for kind, message, call in [
            (dotasm.UsageError, "gfx9999", lambda: dotasm.findings(SCALE, "gfx9999")),
            (dotasm.UsageError, "'wiats'", lambda: dotasm.assemble("", "gfx1100", auto="wiats")),
            (dotasm.UsageError, "64 bits", lambda: dotasm.assemble("", "gfx1100", N=2**64)),
            (dotasm.UsageError, "NUL", lambda: dotasm.assemble("", "gfx1100\0")),
            (dotasm.UsageError, "one processor",
             lambda: dotasm.assemble("", "gfx1030,gfx1100", emit="bin")),
            (TypeError, "no integer", lambda: dotasm.assemble("", "gfx1100", N=0.5)),
            (TypeError, "'kernle' is no option", lambda: dotasm.check(code, kernle=1)),
            (dotasm.Error, "cannot read 'absent.s'", lambda: dotasm.check(Path("absent.s"))),
            (dotasm.Error, "max-output-size",
             lambda: dotasm.assemble(".zero 99", "gfx1100", options=Options(max_output_size=9))),
            (dotasm.Error, ":1:14: error",
             lambda: dotasm.assemble(".size a, max(a,2)\n.symver a, a@V1", "gfx1100")),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                call()
