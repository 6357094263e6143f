"""macro_programs.py FOLDER [--seed N] [--count N]: our macro engine against llvm-mc's.

dotasm reads macros, repeats, conditionals, assignments and expressions without LLVM's parser.
This generates programs made of them, which leave a trace in bytes and in `.print` lines, and
fails on the first for which the two assemblers differ. That one is left in FOLDER.
"""
import argparse
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

OPERATORS = "+ - * + - * / % << >> & | ^ ! && || == != <> < <= > >=".split()
VARIABLES = ["n", "row", "v_acc", "tile.rows", ".Lcount", "a_rather_long_name_1_of_two",
             "a_rather_long_name_2_of_two"]
LATER = ["later0", "later1"]
WORDS = ["x", "y1", "v0", "s[2:3]", "a.b", "7", "0x1f", "(1, 2)", "(p q)", "i+1", "-3", "a - b"]


class Program:
    """A valid program. `scope` is the parameters in reach, all of which hold numbers."""

    def __init__(self, rng):
        self.rng = rng
        self.names = 0
        self.macros = []
        self.alt = False

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def number(self):
        value = self.rng.choice([0, 1, 2, 3, 7, 63, 64, 255, self.rng.getrandbits(64)])
        return self.rng.choice([f"{value}"] * 4 + [f"{value:#x}", f"0X{value:X}", f"0{value:o}",
                               f"{value:#b}", f"{value}ULL", "'a'", r"'\n'"])

    def expression(self, scope, depth=3, later=False, gap=None):
        rng = self.rng
        gap = rng.choice(["", "", " ", " /* c */ "]) if gap is None else gap

        def inner():
            return self.expression(scope, depth - 1, later, gap)

        kind = rng.random()
        if depth == 0 or kind < 0.25:
            return rng.choice([self.number(), rng.choice(VARIABLES + LATER * 2 * later),
                               *(f"(\\{name})" for name in scope)])
        if kind < 0.35:
            return rng.choice("-~!+") + rng.choice([self.number(), "n", f"({inner()})"])
        if kind < 0.45:
            return f"({inner()})"
        if kind < 0.5:
            return rng.choice([f"max({inner()},{inner()})", f"or({inner()})",
                               f"alignto({inner()},12)", f"totalnumvgprs({inner()},{inner()})",
                               f"extrasgprs({inner()},{inner()},0)",
                               f"occupancy(16,8,1024,9,12,30,({inner()})&255)"])
        operator = rng.choice(OPERATORS)
        right = f"(({inner()})&15|1)" if operator in "/%" else inner()
        return f"{inner()}{gap}{operator}{gap}{right}"

    def argument(self, scope):
        rng = self.rng
        value = self.expression(scope, 1, gap="")
        return rng.choice([str(rng.randrange(9)), rng.choice(VARIABLES), f"({value})",
                           f"{rng.choice(VARIABLES)} + 1",
                           *([f"%({value})", f"<1 + {rng.randrange(5)}>"] if self.alt else [])])

    def call(self, scope):
        name, parameters, required, variadic = self.rng.choice(self.macros)
        given = parameters[:self.rng.randint(required, len(parameters))]
        positional = self.rng.randint(0, len(given))
        words = [self.argument(scope) if index < positional else f"{each}={self.argument(scope)}"
                 for index, each in enumerate(given)]
        if variadic and positional == len(parameters):
            words += self.rng.sample(WORDS, self.rng.randrange(3))
        separator = self.rng.choice([", ", ",", " , "] + [" "] * (not self.alt and not variadic))
        return [f"{name} {separator.join(words)}".rstrip()]

    def condition(self, scope):
        rng = self.rng
        first, second = rng.choice(WORDS[:3] + [f"\\{name}" for name in scope]), rng.choice("x12")
        kind = rng.choice(["if", "if", "ifeq", "ifne", "ifgt", "ifge", "iflt", "ifle"])
        return rng.choice([f".{kind} {self.expression(scope, 2)}"] * 4 + [
            f"{rng.choice(['.ifdef', '.ifndef', '.ifnotdef'])} "
            f"{rng.choice(VARIABLES + LATER + ['start', 'retired'])}",
            f"{rng.choice(['.ifb', '.ifnb'])} {rng.choice(['', first])}",
            f"{rng.choice(['.ifc', '.ifnc'])} {first} , {second}"])

    def simple(self, scope, in_macro):
        rng = self.rng
        value = self.expression(scope)
        name = rng.choice(VARIABLES)
        marks = [f"\\{each}" + rng.choice(["", r"\()x", " ", "&", ".y"]) for each in scope]
        marks += [r"\@", r"\+", r"\()", r"\other", *scope, *(f"{each}&z" for each in scope)]
        index = f"(({self.expression(scope, 1)})&63)"
        return rng.choice([
            [f".quad {value}"], [f".quad {self.expression(scope, later=True)}"],
            [f".set {name}, {value}"], [f"{name} = {value}"], [f".equ {name}, {name}+1"],
            [f'.print "{" ".join(rng.sample(marks, 3))}"'],
            [f"v_add_f32 v[{index}], s[2*{index}-{index}], v[{index}+1]"],
            ["1:", ".quad 1b - start, 2f - .", "2: s_cbranch_scc0 1b"],
            [".quad .amdgcn.next_free_vgpr", ".set .amdgcn.next_free_vgpr, 0"],
            ["/* .endm", ".endr .endif */"], ["# .endr ' \""], [""], ['.ascii ";//  /*!"'],
            [".set retired, 4", ".set retired, UNDEF"],
            *([[f".if ({value}) & 3 == 3", ".exitm", ".endif"]] * in_macro)])

    def statement(self, scope, depth, in_macro):
        rng = self.rng
        kind = rng.random()
        if depth == 0 or kind < 0.5:
            lines = self.simple(scope, in_macro)
            return [*lines[:-1], lines[-1] + rng.choice(["", "", " ; it's", ' // "'])]
        if kind < 0.65 and self.macros:
            return self.call(scope)
        if kind < 0.82:
            lines = [self.condition(scope), *self.block(scope, depth - 1, in_macro)]
            for branch in [f".elseif {self.expression(scope, 1)}", ".else"]:
                if rng.random() < 0.5:
                    lines += [branch, *self.block(scope, depth - 1, in_macro)]
            return [*lines, ".endif"]
        if kind < 0.86:
            # A macro that a macro defines, calls and purges.
            known = len(self.macros)
            lines = self.definition(scope, depth - 1)
            self.macros, everything = self.macros[known:], self.macros[:known]
            lines += [*self.call(scope), f".purgem {self.macros[0][0]}"]
            self.macros = everything
            return lines
        each = self.fresh("each")
        values = ", ".join(self.argument(scope) for _ in range(rng.randint(1, 3)))
        head = rng.choice([f".rept ({self.expression(scope, 1)}) & 3", f".irp {each}, {values}",
                           f".irpc {each}, {rng.randrange(200)}"])
        inner = scope + [each] * head.startswith(".irp")
        return [head, *self.block(inner, depth - 1, True), ".endr"]

    def block(self, scope, depth, in_macro):
        return [self.rng.choice(["", "  ", "\t"]) + line for _ in range(self.rng.randint(1, 3))
                for line in self.statement(scope, depth, in_macro)]

    def definition(self, scope, depth):
        rng = self.rng
        name = self.fresh(rng.choice(["m", ".m", "s_nop_"]))
        parameters = [self.fresh("p") for _ in range(rng.randrange(4))]
        required = rng.randint(0, len(parameters))
        words = [each + (rng.choice(["", ":req"]) if index < required else f"={rng.randrange(9)}")
                 for index, each in enumerate(parameters)]
        variadic = rng.random() < 0.3
        rest = self.fresh("rest")
        words += [f"{rest}:vararg"] * variadic
        lines = [f".macro {name} " + rng.choice([", ", " "]).join(words)]
        lines += [f'.print "[\\{rest}]"'] * variadic
        lines += self.block(scope + parameters, depth, True)
        self.macros.append((name, parameters, required, variadic))
        return [*lines, rng.choice([".endm", ".endmacro"])]

    def text(self):
        lines = ["start:", *(f".set {name}, {index}" for index, name in enumerate(VARIABLES))]
        self.alt = self.rng.random() < 0.4
        lines += [".altmacro"] * self.alt
        for _ in range(5):
            lines += self.definition([], 2)
        for _ in range(30):
            block = self.block([], 3, False)
            # What is read often is remembered, though its symbols and macros change.
            lines += [".rept 4", *block, ".endr"] if self.rng.random() < 0.2 else block
        return "\n".join(lines + [f".set {name}, {self.number()}" for name in LATER] * 2) + "\n"


def argument_soup(rng):
    """Calls whose arguments are random tokens, so many are wrong. Each is one line."""
    pieces = [*"+-*/%~|&^!<>=.:,,,()[]", "==", "<<", "->", "<>", "/*c*/", " ", " ", " ", "  ", "a",
              "b", "xy", "1", "23", '"s t"', '""', "'q'", "<u, v>", "<!>>", "b="]
    lines = [".macro three a, b=dflt, c", r'.print "{\a}{\b}{\c}"', ".endm",
             ".macro rest a, b:vararg", r".ifnb \b", r'.print "{\a}"', ".endif", ".endm"]
    alt = rng.random() < 0.5
    if alt:
        # llvm-mc expands a call even after an error in its %expression.
        pieces = [piece for piece in pieces if piece != "%"] + ["%1+2,", "%(3) ,"]
        lines.append(".altmacro")
    for _ in range(300):
        arguments = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        # llvm-mc takes the space after a last comment for one more argument, and cuts both ends
        # off a vararg that starts with `<`. After the name, `=` or `:` makes no call,
        # and a last `!` escapes the line break. A float that a sign follows is dropped in silence.
        if not re.search(r"/\*(?!c\*/)|\*/ *$|//|^( |/\*c\*/)*[=:]|!$|(\.\d+|\d\.)[-+]",
                         arguments):
            name = "three" if alt and "<" in arguments else rng.choice(["three", "three", "rest"])
            lines.append(f"{name} {arguments}")
    return "\n".join(lines) + "\n"


def code_of(path):
    data = path.read_bytes()
    table, count = struct.unpack_from("<Q", data, 40)[0], struct.unpack_from("<H", data, 60)[0]
    headers = (struct.unpack_from("<II4Q", data, table + 64 * index) for index in range(count))
    return [data[start:start + size] for _, _, flags, _, start, size in headers if flags & 4]


def outcome(command, source):
    """The printed lines, the code, and the lines that errors lead back to."""
    output = source.with_suffix(".o")
    output.unlink(missing_ok=True)
    done = subprocess.run([*command, "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-filetype=obj",
                           source, "-o", output], capture_output=True, text=True,
                          timeout=60)
    failed = re.findall(r"\.s:(\d+):\d+: (?:error|note: in macro|note: while)", done.stderr)
    return {"status": done.returncode, "printed": done.stdout.splitlines(),
            "code": code_of(output) if done.returncode == 0 else [],
            "failed lines": sorted({int(line) for line in failed if int(line) > 8})}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    source = args.folder / "program.s"
    printed = size = 0
    for seed in range(args.seed, args.seed + args.count):
        rng = random.Random(seed)
        is_soup = seed % 4 == 0
        source.write_text(argument_soup(rng) if is_soup else Program(rng).text())
        theirs = outcome(["llvm-mc"], source)
        ours = outcome(["dotasm", "--no-check", "-ferror-limit=0"], source)
        if theirs["status"] != is_soup:
            sys.exit(f"seed {seed}: llvm-mc ended with status {theirs['status']} on {source}")
        for key, value in theirs.items():
            if ours[key] != value:
                first = [pair for pair in zip(ours[key], value) if pair[0] != pair[1]][:1] \
                    if isinstance(value, list) else (ours[key], value)
                sys.exit(f"seed {seed}: {key} differs on {source}; ours, theirs: {first!s:.300}")
        printed += len(theirs["printed"])
        size += sum(map(len, theirs["code"]))
    print(f"{args.count} programs agree: {printed} printed lines, {size} bytes")


if __name__ == "__main__":
    main()
