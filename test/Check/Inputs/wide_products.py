"""wide_products.py CPU: `.auto` must put back each v_nop that is taken from llc's code."""

import re
import subprocess
import sys

F32, I32, F16, BF16 = "<8 x float>", "<8 x i32>", "<16 x half>", "<16 x bfloat>"
WIDE = "<16 x i32>"
REUSE = "i1 0, i1 0"
SIGNED = "i1 0, A, i1 0, B, "
# The intrinsic, the types of its sums, A and B, and its arguments.
PRODUCTS = [
    ("wmma.f32.16x16x4.f32", F32, "<2 x float>", "<2 x float>", SIGNED + "i16 0, C, " + REUSE),
    ("wmma.f32.16x16x32.f16", F32, F16, F16, SIGNED + "i16 0, C, " + REUSE),
    ("wmma.f32.16x16x32.bf16", F32, BF16, BF16, SIGNED + "i16 0, C, " + REUSE),
    ("wmma.i32.16x16x64.iu8", I32, I32, I32, SIGNED + "C, i1 0, " + REUSE),
    ("wmma.f32.16x16x64.fp8.bf8", F32, I32, I32, "A, B, i16 0, C, " + REUSE),
    ("wmma.f32.16x16x128.fp8.fp8", F32, WIDE, WIDE, "A, B, i16 0, C, " + REUSE),
    ("wmma.f32.16x16x128.f8f6f4", F32, WIDE, I32, "i32 0, A, i32 4, B, i16 0, C"),
    ("wmma.f32.16x16x128.f8f6f4", F32, I32, I32, "i32 4, A, i32 4, B, i16 0, C"),
    ("wmma.f32.32x16x128.f4", "<16 x float>", WIDE, I32, "A, B, i16 0, C"),
    ("swmmac.f32.16x16x64.f16", F32, F16, "<32 x half>", SIGNED + "C, i16 3, " + REUSE),
    ("swmmac.f32.16x16x128.fp8.fp8", F32, I32, WIDE, "A, B, C, i64 3, " + REUSE),
    ("swmmac.i32.16x16x128.iu8", I32, I32, WIDE, SIGNED + "C, i64 3, i1 0, " + REUSE),
]


def call(product, a="%a"):
    name, sums, of_a, of_b, arguments = product
    values = {"A": f"{of_a} {a}", "B": f"{of_b} %b", "C": f"{sums} %c"}
    return f"call {sums} @llvm.amdgcn.{name}({re.sub('[ABC]', lambda m: values[m[0]], arguments)})"


def functions():
    for number, product in enumerate(PRODUCTS):
        _, sums, of_a, of_b, _ = product
        words = re.sub(r"\w+>", "i32>", sums)
        start = f"({of_a} %a, {of_b} %b, {sums} %c) {{\n%d = {call(product)}\n"
        first = f"%w = bitcast {sums} %d to {words}\n%e = extractelement {words} %w, i32 0\n"
        yield (f"define amdgpu_ps float @sum{number}{start}{first}%f = uitofp i32 %e to float\n"
               "ret float %f\n}")
        yield (f"define amdgpu_ps float @root{number}{start}{first}%f = bitcast i32 %e to float\n"
               "%g = call float @llvm.amdgcn.sqrt.f32(float %f)\n%h = fadd float %g, %g\n"
               "ret float %h\n}")
        if of_a in (I32, F16, BF16):
            yield (f"define amdgpu_ps float @again{number}{start}%x = bitcast {sums} %d to {of_a}\n"
                   f"%y = {call(product, '%x')}\n{first.replace('%d', '%y')}"
                   "%f = bitcast i32 %e to float\nret float %f\n}")


def run(command, text):
    return subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def mnemonics(text):
    return re.findall(r"^\t(v_\w+)", text, re.M)


def main(cpu):
    compiled = run(["llc", "-mtriple=amdgcn", f"-mcpu={cpu}"], "\n".join(functions()))
    bodies = re.findall(r"^(\w+):.*?\n(.*?)^\.Lfunc_end", compiled, re.M | re.S)
    assert len(bodies) > 2 * len(PRODUCTS) and "v_nop" in compiled
    source = ""
    for name, body in bodies:
        code = re.sub(r"\t(v_nop|s_delay_alu).*\n", "", body)
        source += f".type {name}, @function\n{name}:\n{code}\ts_endpgm\n.size {name}, . - {name}\n"
    ours = run(["dotasm", "asm", "-", f"-mcpu={cpu}", "--auto=hazards", "-show-encoding", "-w"],
               source)
    assert ours.count("s_endpgm") == len(bodies)
    wrong = 0
    for (name, body), cured in zip(bodies, ours.split("s_endpgm")):
        if mnemonics(body) != mnemonics(cured):
            wrong += 1
            print(name, *mnemonics(body), "\n  but", *mnemonics(cured))
    return wrong


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
