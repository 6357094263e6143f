"""From one WGP to the whole launch, and the figures that say where its time goes."""
import re
import subprocess
import unittest

from probe import Probe, lines, repeat

WORK = lines("v_add_f32 v{v}, 1.0, v1", 100)
WGPS = 48


class Scaling(unittest.TestCase):
    def test_rounds(self):
        # LDS lets a WGP hold two of these workgroups, which have a wave on each SIMD.
        def cycles(grid):
            return Probe(repeat("s_sleep 15", 20), grid=grid, block=128, lds=65536).cycles
        one = cycles(1)
        for grid, rounds in ((2 * WGPS, 1), (2 * WGPS + 1, 2), (4 * WGPS, 2), (200 * WGPS, 100),
                             (201 * WGPS, 101)):
            self.assertAlmostEqual(cycles(grid) / one / rounds, 1, delta=0.05)

    def test_a_full_gpu_reaches_its_peak(self):
        for cpu, gpu, simds in (("gfx1030", "rx6800xt", 144), ("gfx1100", "Radeon 7900 xtx", 192),
                                ("gfx11-generic", "7600", 64), ("gfx1201", "R9700", 128)):
            probe = Probe(repeat(WORK, 10), cpu, grid=5760, block=256, gpu=gpu)
            least = 5760 * 8 * 10 * 100 / simds
            self.assertAlmostEqual(probe.cycles / least, 1.01, delta=0.02)
            self.assertAlmostEqual(probe.report["least_cycles"] / least, 1.01, delta=0.02)
            self.assertEqual(probe.report["bound"], "valu")
            self.assertEqual(probe.find("v_add_f32")["executed"], 5760 * 8 * 10)

    def test_the_sample_reaches_over_the_grid(self):
        # A workgroup goes round once more for every 512 that are before it.
        probe = Probe("s_lshr_b32 s25, s24, 9\nagain: s_sub_u32 s25, s25, 1\n"
                      f"{WORK}\ns_cbranch_scc0 again", grid=19200, block=128)
        self.assertAlmostEqual(probe.find("v_add_f32")["executed"] / (19200 * 4 * 19.3), 1,
                               delta=0.1)

    def test_cu_mode_keeps_a_workgroup_on_two_simds(self):
        wgp, cu = (Probe(repeat(WORK, 100), "gfx1100", *mode, block=256).cycles
                   for mode in ([], ["-mattr=+cumode"]))
        self.assertAlmostEqual(cu / wgp, 1.9, delta=0.15)

    def test_every_processor_has_a_product(self):
        refusal = subprocess.run(["dotasm", "asm", "-mcpu=none", "-"], input="", text=True,
                                 capture_output=True).stderr
        processors = set(re.findall(r"gfx[\w-]+", refusal)) - {"gfx1250", "gfx1251"}
        self.assertGreater(len(processors), 20)
        for cpu in processors:
            self.assertGreater(Probe(WORK, cpu).cycles, 100)


class Figures(unittest.TestCase):
    def test_bounds(self):
        product = "v_wmma_f32_16x16x16_f16 v[{at}:{at}+7], v[80:87], v[80:87], v[{at}:{at}+7]"
        for body, bound in ((WORK, "valu"), (lines(product, 8), "matrix"),
                            (lines("v_add_f32 v1, 1.0, v1", 50), "latency"),
                            (lines("s_mov_b32 s30, {n}", 100), "issue"), ("", "issue")):
            self.assertEqual(Probe(repeat(body, 1000)).report["bound"], bound)

    def test_a_loop_against_its_best(self):
        loop = Probe(repeat(lines("v_add_f32 v1, 1.0, v1", 50), 200)).loop
        self.assertEqual((loop["trips"], loop["least_cycles_per_trip"]), (200, 50))
        self.assertAlmostEqual(loop["cycles_per_trip"], 250, delta=2)

    def test_waves_share_a_simds_trips(self):
        loop = Probe(repeat(WORK, 200), block=512).loop
        self.assertAlmostEqual(loop["cycles_per_trip"], 103, delta=4)
        self.assertGreater(loop["wave_cycles_per_trip"], 200)

    def test_nested_loops_and_calls(self):
        report = Probe("s_call_b64 s[30:31], callee\ns_call_b64 s[30:31], callee\n"
                       "s_mov_b32 s26, 3\nouter:" + repeat("", 5)
                       + "\ns_sub_u32 s26, s26, 1\ns_cbranch_scc0 outer\ns_endpgm\n"
                       "callee: s_setpc_b64 s[30:31]").report
        self.assertEqual([(loop["depth"], loop["trips"]) for loop in report["loops"]],
                         [(1, 4), (2, 20)])

    def test_each_cycle_is_accounted_for_once(self):
        probe = Probe(repeat(lines("v_add_f32 v1, 1.0, v1", 30)
                             + "\nglobal_load_b32 v2, v3, s[20:21]\nwait vmem=0", 100))
        everything = probe.report["instructions"]
        self.assertAlmostEqual(sum(each["cycles"] for each in everything), probe.cycles, delta=1)
        self.assertAlmostEqual(sum(each["stall_cycles"] + each["executed"] for each in everything)
                               / probe.cycles, 1, delta=0.03)


unittest.main()
