import array
import ctypes
import json
import pickle
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from common import SCALE, command, saved

import dotasm
from dotasm import Debug, Zeros

CODE = dotasm.assemble(SCALE, "gfx1100", auto="all")
TWO = np.float32(2)
LAUNCH = "scale.s -mcpu=gfx1100 --grid 2 --arg zero:64 --arg zero:64 --arg f32:2"


def ramp(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


class Arguments(unittest.TestCase):
    def test_arrays_change_in_place_whatever_their_strides(self):
        wide = np.full((4, 8), -1, np.float32)
        for result in (np.zeros((4, 4), np.float32), np.zeros((4, 4), np.float32, order="F"),
                       np.zeros((4, 4), ">f4"), wide[::-1, ::2]):
            dotasm.run(CODE, ramp(4, 4).T, result, TWO, grid=2)
            np.testing.assert_array_equal(result, 2 * ramp(4, 4).T)
        np.testing.assert_array_equal(wide[:, 1::2], -1)

    def test_one_array_may_be_input_and_output(self):
        whole = ramp(32)
        for views in (whole[:16], whole[:16]), (whole[::2], whole[::2]), (whole[::2],) * 2:
            before = views[0].copy()
            dotasm.run(CODE, *views, TWO, grid=2)
            np.testing.assert_array_equal(views[0], 2 * before)

    def test_a_read_only_array_is_never_written(self):
        fixed, result = np.frombuffer(ramp(8).tobytes(), np.float32), ramp(8)
        dotasm.run(CODE, fixed, result, TWO, grid=1)
        self.assertEqual(result[3], 6)
        with self.assertRaisesRegex(dotasm.Error, "read-only"):
            dotasm.run(CODE, result, fixed, TWO, grid=1)
        self.assertEqual(fixed[3], 3)

    def test_the_standard_library_serves_too(self):
        for factor in ctypes.c_float(2), TWO.tobytes():
            result = bytearray(32)
            dotasm.run(CODE, array.array("f", range(8)), result, factor, grid=1)
            self.assertEqual(result, (2 * ramp(8)).tobytes())

    def test_refusals(self):
        a = ramp(8)
        for kind, message, arguments, keywords in [
            (TypeError, r"numpy.float32\(2.0\)", (a, a, 2.0), {}),
            (TypeError, "argument 1 is a list", ([1], a, TWO), {}),
            (TypeError, "object", (a.astype(object), a, TWO), {}),
            (dotasm.Error, "does not fit argument 3 'factor'", (a, a, np.uint32(2)), {}),
            (dotasm.Error, "does not fit argument 1", (dotasm.Lds(8), a, TWO), {}),
            (dotasm.Error, "takes 3 arguments", (a, a), {}),
            (dotasm.Error, "argument 1 'source'", (a[:7], a, TWO), {}),
            (dotasm.Error, "0x0", (None, a, TWO), {}),
            (dotasm.Error, "no kernel 'scal'", (a, a, TWO), dict(kernel="scal")),
            (dotasm.Error, "8", (a, a, TWO), dict(block=4)),
            (dotasm.UsageError, "from 1 to", (a, a, TWO), dict(grid=(1, 0))),
            (dotasm.UsageError, "from 1 to", (a, a, TWO), dict(grid=2**32 + 1)),
            (dotasm.UsageError, "one to three", (a, a, TWO), dict(grid=(1, 1, 1, 1))),
            (TypeError, "'blok' is no option", (a, a, TWO), dict(blok=8)),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                dotasm.run(CODE, *arguments, **{"grid": 1, **keywords})


class AsTheCommands(unittest.TestCase):
    def launch(self, function, **keywords):
        return function(saved("scale.s", SCALE), Zeros(64), Zeros(64), TWO, grid=2,
                        target="gfx1100", **keywords)

    def test_a_fault(self):
        with self.assertRaises(dotasm.Error) as caught:
            self.launch(dotasm.run, debug=Debug(trace=True))
        done = command(f"run {LAUNCH} --trace")
        self.assertEqual(str(caught.exception), done.stderr.decode())
        self.assertEqual(caught.exception.trace, done.stdout.decode())
        self.launch(dotasm.run, allow="wait")
        self.launch(dotasm.run, check=False)

    def test_debugging(self):
        done = self.launch(dotasm.run, auto="all", debug=Debug(
            trace_lines="14-15", watch=["15:at"], trace_workgroup=1, stats=True))
        printed = command(f"run {LAUNCH} --auto=all --trace-lines 14-15 --watch 15:at "
                          "--trace-wave 1:0 --stats stats.json").stdout.decode()
        self.assertEqual(done.trace, printed)
        with open("stats.json") as file:
            self.assertEqual(pickle.loads(pickle.dumps(done)).stats, json.load(file))
        asked = self.launch(dotasm.run, auto="all", debug=Debug(who_wrote=[(1, 44)]))
        self.assertRegex(asked.trace, "scale.s:18: byte 44 of argument 2 'result'.*lane 3")

    def test_profile(self):
        old = self.launch(dotasm.profile, auto="all")
        saved("old.json", json.dumps(old))
        new = pickle.loads(pickle.dumps(self.launch(
            dotasm.profile, auto="all", gpu="RX 7900 XT", clock=1000, baseline=old, html=True,
            timeline=True)))
        line = f"profile {LAUNCH} --auto=all --gpu 7900xt --clock 1000 --baseline old.json"
        self.assertEqual(new, json.loads(command(line + " --json").stdout))
        self.assertEqual(new.timeline, command(line + " --timeline -").stdout.decode())
        self.assertEqual(str(new), command(line).stdout.decode().replace("old.json", "baseline"))
        self.assertIn("v_mul_f32", new.html)
        self.assertEqual((new.microseconds, new.instructions[0].line), (new.cycles / 1000, 11))
        for keywords in dict(gpu="RX 1"), dict(clock=0), dict(clock=float("nan")):
            with self.assertRaises(dotasm.UsageError):
                self.launch(dotasm.profile, auto="all", **keywords)


class Threads(unittest.TestCase):
    def test_profiles_share_arrays(self):
        source, result = ramp(512), ramp(512)
        with ThreadPoolExecutor(4) as pool:
            cycles = set(pool.map(lambda _: dotasm.profile(CODE, source, result, TWO,
                                                           grid=64).cycles, range(16)))
        self.assertEqual(len(cycles), 1)
        np.testing.assert_array_equal(result, source)

    def test_a_call_releases_the_gil(self):
        """The kernel says that it has started, and ends only once Python has answered."""
        code = dotasm.assemble(""".kernel spin, workgroup=1
            .arg flags, ptr
            .sreg base, 2
            .vreg value
              s_load_b64 base, kernarg, flags
              v_mov_b32 value, 1
              global_store_b32 v0, value, base
            again:
              global_load_b32 value, v0, base offset:4 glc
              v_cmp_eq_u32 vcc_lo, 0, value
              s_cbranch_vccnz again
              s_endpgm
            .end_kernel""", "gfx1100", auto="all")
        flags = np.zeros(2, np.uint32)

        def answer():
            while not flags[0]:
                pass
            flags[1] = 1

        threading.Thread(target=answer, daemon=True).start()
        dotasm.run(code, flags, grid=1)
        self.assertEqual(list(flags), [1, 1])
