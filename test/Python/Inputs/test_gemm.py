import unittest
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import dotasm

gemm = partial(dotasm.gemm, device="emu:gfx1201")
RANDOM = np.random.default_rng(0)


def matrix(*shape, dtype="f4", least=0):
    return RANDOM.integers(least, least + 16, shape).astype(dtype)


class Products(unittest.TestCase):
    def same(self, got, right, dtype):
        self.assertEqual((got.dtype, got.shape), (np.dtype(dtype), np.shape(right)))
        np.testing.assert_allclose(got, right, rtol=0, atol=0.01)

    def test_the_type_follows_the_arrays(self):
        for given, sums in dict(f2="f4", f4="f4", f8="f8", u1="u4", i1="i4", u2="u4",
                                i2="i4").items():
            a, b = (matrix(*shape, dtype=given, least=0 if "u" in given else -8)
                    for shape in ((5, 33), (33, 7)))
            with self.subTest(given):
                self.same(gemm(a, b, device="emu:gfx1030"), a.astype("f8") @ b, sums)

    def test_named_types(self):
        for name, dtype, least, sums in ("u4", "u1", 0, "u4"), ("i4", "i1", -8, "i4"):
            a, b = matrix(3, 5, 9, dtype=dtype, least=least), matrix(7, 9, dtype=dtype, least=least)
            for right in b.T, b.T.copy():
                self.same(gemm(a, right, type=name), a.astype(int) @ right, sums)
        a, b = matrix(4, 8), matrix(8, 3)
        bits = [(x.view("u4") >> 16).astype("u2") for x in (a, b)]
        self.same(gemm(*bits, type="bf16"), a @ b, "f4")

    def test_narrow_types(self):
        a, b = matrix(4, 8, dtype="u1", least=240), matrix(8, 3, dtype="i1", least=-8)
        self.same(gemm(a, b), a.astype(int) @ b, "i4")
        # E5M2 is the upper byte of an f16.
        bits = matrix(4, 8, dtype="u1", least=56), matrix(8, 3, dtype="u1", least=184)
        a, b = ((x.astype("u2") << 8).view("f2").astype("f4") for x in bits)
        self.same(gemm(*bits, type="bf8"), a @ b, "f4")

    def test_complex(self):
        for dtype in "c8", "c16":
            a, b, c = (matrix(*shape, dtype=dtype) + 1j * matrix(*shape, least=-8)
                       for shape in ((4, 5), (3, 5), (4, 3)))
            right = (1 + 2j) * a @ b.T - 1j * c
            self.same(gemm(a, b.T, c, alpha=1 + 2j, beta=-1j), right, dtype)

    def test_quantised(self):
        """With 127 in each block, rounding A to 8 bits changes nothing."""
        a, values = matrix(3, 64), matrix(5, 2, 32, dtype="i1", least=-8)
        a[:, ::32] = 127
        scales = np.full((5, 2, 1), 0.5, "f2")
        blocks = np.concatenate([scales.view("u1"), values.view("u1")], axis=2).reshape(5, -1)
        right = a @ (0.5 * values.reshape(5, 64).T)
        self.same(gemm(a, blocks, type="q8_0"), right, "f4")
        self.same(gemm(np.asfortranarray(a), blocks, type="q8_0"), right, "f4")
        self.same(gemm(a[0], blocks, type="q8_0"), right[0], "f4")
        with self.assertRaisesRegex(dotasm.UsageError, "68 bytes, and a block of q4_0 18"):
            gemm(a, blocks, type="q4_0")

    def test_bias_activation_and_a_narrow_result(self):
        a, b, bias = matrix(4, 5, least=-8), matrix(5, 3, least=-8), [1, -2, 30]
        right = np.maximum(a @ b + bias, 0)
        finish = partial(gemm, a, b, bias=bias, activation="relu")
        self.same(finish(), right, "f4")
        self.same(finish(out_type="f16"), right, "f2")
        self.same(finish(np.empty((4, 3), "f2")), right, "f2")
        np.testing.assert_array_equal(finish(out_type="bf16"), right.astype("f4").view("u4") >> 16)

    def test_any_strides(self):
        def views(rows, columns):
            big = matrix(40, 40)
            return [big[:rows, :columns], big[:columns, :rows].T, big[::-3, ::2][:rows, :columns],
                    big[:rows, :columns].astype(">f4"), big[::2, ::-3][:columns, :rows].T,
                    np.broadcast_to(big[0, :columns], (rows, columns))]

        for a in views(5, 9):
            for b in views(9, 6):
                self.same(gemm(a, b), a @ b, "f4")

    def test_shapes_are_those_of_matmul(self):
        for left, right in [((3, 4, 5), (5, 2)), ((4, 5), (3, 5, 2)), ((2, 1, 4, 5), (3, 5, 2)),
                            ((5,), (5, 2)), ((3, 4, 5), (5,)), ((5,), (5,)), ((4, 0), (0, 2)),
                            ((0, 5), (5, 2)), ((4, 5), (5, 0)), ((0, 4, 5), (5, 2))]:
            a, b = matrix(*left), matrix(*right)
            with self.subTest((left, right)):
                self.same(gemm(a, b), a @ b, "f4")

    def test_c_changes_in_place(self):
        a, b, whole = matrix(4, 5), matrix(5, 3), matrix(3, 8)
        c, before = whole[:, ::2].T, whole.copy()
        self.assertIs(gemm(a, b, c, alpha=2, beta=-1), c)
        self.same(c, 2 * a @ b - before[:, ::2].T, "f4")
        np.testing.assert_array_equal(whole[:, 1::2], before[:, 1::2])

    def test_threads_share_a_device(self):
        pairs = [(matrix(9, 300), matrix(300, 9)) for _ in range(8)]
        with ThreadPoolExecutor(4) as pool:
            for (a, b), c in zip(pairs, pool.map(gemm, *zip(*pairs))):
                self.same(c, a @ b, "f4")

    def test_refusals(self):
        a = matrix(4, 4)
        for kind, message, arguments, keywords in [
            (dotasm.UsageError, "float32 by float64", (a, a.astype("f8")), {}),
            (dotasm.UsageError, "bf16 takes bfloat16, uint16", (a, a), dict(type="bf16")),
            (dotasm.UsageError, "type is one of", (a, a), dict(type="f31")),
            (dotasm.UsageError, "0 to 15", (a.astype("u1") + 16,) * 2, dict(type="u4")),
            (dotasm.UsageError, r"\(4, 4\) and \(3, 4\)", (a, a[:3]), {}),
            (dotasm.UsageError, "shapes", (matrix(2, 4, 4), matrix(3, 4, 4)), {}),
            (dotasm.UsageError, "needs a c", (a, a), dict(beta=1)),
            (dotasm.UsageError, "float32 with the shape", (a, a, a.astype("f8")), {}),
            (dotasm.UsageError, "each column", (a, a), dict(bias=a)),
            (dotasm.UsageError, "imaginary", (a, a), dict(alpha=1j)),
            (dotasm.UsageError, "hip:N", (a, a), dict(device="cuda")),
            (dotasm.Error, "f32_nothing", (a, a), dict(kernel="f32_nothing")),
            (dotasm.Error, "absent.csv", (a, a), dict(tuning="absent.csv")),
            (dotasm.Error, "gfx1010 lacks", (a.astype("u1"),) * 2,
             dict(type="fp8", device="emu:gfx1010")),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                gemm(*arguments, **keywords)
