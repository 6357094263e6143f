"""random_kernels.py SEED: prints an OpenCL kernel of random arithmetic, memory accesses and flow.

It is compiled, never run. It sets every variable and fences every barrier, so a finding in what
clang makes of it is a false alarm, but for a rare index that folds to a constant out of range.
"""
import random
import sys

INTEGERS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"]
FLOATS = ["half", "float", "double"]


class Kernel:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.types = [(rng.choice(INTEGERS + FLOATS * 2), rng.choice([1, 1, 1, 2, 2, 3, 4, 8]))
                      for _ in range(rng.randint(3, 7))]
        self.counters = ["n", "(int)LOCAL_X", "(int)GROUP_X", rng.choice(["n", "(int)GLOBAL_Y"])]

    def name(self, t):
        element, count = self.types[t]
        return element + (str(count) if count > 1 else "")

    def any_type(self):
        return self.rng.randrange(len(self.types))

    def element(self, t, text):
        count = self.types[t][1]
        return f"{text}.s{self.rng.randrange(count)}" if count > 1 else text

    def variable(self, t):
        return f"x{t}_{self.rng.randrange(3)}"

    def scalar(self):
        t = self.any_type()
        return self.rng.choice([self.element(t, self.variable(t)), *self.counters[-2:]])

    def index(self):
        i, k = self.rng.choice(self.counters), self.rng.randrange(1, 40)
        return self.rng.choice([i, f"{i} + {k}", f"{k} - {i}", f"{i} - {k}", f"{i} * {k}",
                                f"(int){self.scalar()}", f"{i} ^ {k}", str(k)])

    def place(self, t):
        return self.rng.choice([f"g{t}[{self.index()}]", f"g{t}[{self.index()}]",
                                f"l{t}[{self.index()}]", f"any{t}[{self.index()}]",
                                f"p{t}[({self.index()}) & 7]"][:self.spaces])

    def value(self, t, depth):
        rng, name = self.rng, self.name(t)
        element, count = self.types[t]
        if depth == 0:
            parts = ", ".join(f"({element}){self.scalar()}" for _ in range(count))
            return rng.choice([self.variable(t), self.variable(t), self.place(t), f"a{t}",
                               f"c{t}[{self.index()}]", f"({name})({parts})"])
        a, b = self.value(t, depth - 1), self.value(t, rng.randrange(depth))
        operators = "+-*/" if element in FLOATS else [*"+-*&|^", "<<", ">>"] * 3 + ["/"]
        root = "sqrt" if element in FLOATS else "popcount"
        choices = [f"({name})({a} {rng.choice(operators)} {b})"] * 6 + [
            f"({name})({self.condition()} ? {a} : {b})", f"__builtin_elementwise_{root}({a})",
            f"({name})({a} * {b} + {self.variable(t)})"]
        return rng.choice(choices + [f"f{t}({a}, {b}, g{t})"] * self.calls)

    def condition(self):
        return f"(float){self.scalar()} {self.rng.choice(['<', '==', '>='])} (float){self.scalar()}"

    def block(self, depth, in_loop):
        count = self.rng.randint(1, 3)
        return "{\n" + "".join(self.statement(depth, in_loop) for _ in range(count)) + "}\n"

    def statement(self, depth, in_loop):
        rng, t = self.rng, self.any_type()
        kind = rng.randrange(14 if depth else 9)
        if kind < 4:
            return f"{self.variable(t)} = {self.value(t, 2)};\n"
        if kind < 6:
            return f"{self.place(t)} = {self.value(t, 1)};\n"
        if kind == 6:
            loaded = self.element(t, self.place(t))
            return f"{self.element(t, self.variable(t))} = {loaded};\n"
        if kind == 7:
            return rng.choice(["sync_lds();\n", "sync_all();\n"] + [
                f"n += __atomic_fetch_{op}(&{where}[{self.index()}], (int){self.scalar()}, 0);\n"
                for op, where in [("add", "cells"), ("max", "slots")]])
        if kind == 8:
            leave = rng.choice(["break", "continue"]) if in_loop else "return"
            return f"if ({self.condition()}) {leave};\n"
        if kind < 11:
            other = "else " + self.block(depth - 1, in_loop) if kind == 10 else ""
            return f"if ({self.condition()}) {self.block(depth - 1, in_loop)}{other}"
        if kind == 11:
            cases = "".join(f"case {case}: {self.block(0, in_loop)}{rng.choice(['', 'break;'])}\n"
                            for case in range(3))
            return f"switch ({self.index()}) {{\n{cases}}}\n"
        k, end = f"k{depth}", self.index()
        self.counters.append(k)
        body = self.block(depth - 1, True)
        self.counters.pop()
        return rng.choice([f"for (int {k} = 0; {k} < ({end}); ++{k}) ",
                           f"for (int {k} = {end}; {k} > 0; {k} -= 3) "]) + body

    def text(self):
        self.spaces, self.calls = self.rng.choice([3, 3, 4, 5]), self.rng.random() < 0.3
        functions, arguments, before, after = "", "", "", ""
        for t in range(len(self.types)):
            name = self.name(t)
            functions += (f"static NOINLINE {name} f{t}({name} a, {name} b, global {name} *g) "
                          "{ return *(global int *)g ? a * g[LOCAL_X] : b; }\n")
            arguments += f", global {name} *g{t}, constant {name} *c{t}, {name} a{t}"
            before += (f"local {name} l{t}[64];\n{name} p{t}[8] = {{a{t}}};\n"
                       f"{name} *any{t} = n & 1 ? ({name} *)g{t} : ({name} *)l{t};\n"
                       f"{name} x{t}_0 = a{t}, x{t}_1 = g{t}[LOCAL_X], x{t}_2 = c{t}[n];\n"
                       f"l{t}[LOCAL_X] = x{t}_1;\n")
            after += f"g{t}[GLOBAL_X] = x{t}_0 + x{t}_1;\n"
        body = "".join(self.statement(2, False) for _ in range(self.rng.randint(3, 7)))
        return (f'#include "opencl.h"\n{functions}'
                f"kernel void mixture(int n, global int *cells{arguments}) {{\n"
                f"local int slots[64];\n{before}{body}{after}}}\n")


if __name__ == "__main__":
    print(Kernel(int(sys.argv[1])).text())
