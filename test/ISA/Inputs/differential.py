"""Holds every form of one processor equal to llvm-mc, and to itself.

    differential.py CPU WAVE_SIZE [SEED]

The instructions come from sample-instructions. Each must assemble from its text to its bytes and
disassemble from its bytes to its text. llvm-mc must give the same bytes, unless the line is one of
the deliberate differences below; and every mnemonic must have a line on which the two agree. Then
the constants of those lines are replaced by awkward ones, as people write them.
"""
import random
import re
import subprocess
import sys
import tempfile

# docs/from-llvm.md gives the reason for each of these. First, lines that only dotasm takes.
ONLY_OURS = [
    r"^v_dot[48]_.* op_sel",
    r"^v_dual_.*, (v\d+)\b.*::.*, \1\b",
    r"th:0x",
    r"^v_\w+_(b|f|i|u|bf)16(_\w+)? .* op_sel:",
    r"^v_\w+_f64.* (neg\(|-?\|)-?0x",
    r"^v_(mov|swap)_b16\w* v\d+,",
    r"^v_nop .",
    r"_co_ci_u32_sdwa \w+, vcc\w*, .*vcc\w*, ",
    r"^v_dual_.*\bnull\b",
    r"^v_ldexp_f16_sdwa .*sext\(-?\d",
    r"^global_\w+_addtid.* exec",
    r"^v_(fma_mix|dot)\w+_dpp v\S+, \S+, (v\d+, )?(?!-?\|?v\d)",
    r"_atomic.* th:TH_ATOMIC_NT_RETURN scope:SCOPE_SYS",
    r"^s_\w*load_b96 ttmp",
    r"^(v_interp|l?ds_param).* (3, attr|attr(3[3-9]|[4-6]\d))",
    r"^(v_s_|v_read(first)?lane|s_movrels|s_set_?pc|s_rfe|s_swappc).*\bsrc_",
    r"^v_read(first)?lane_b32 m0",
    r"^v_pk_(add_m..|m..3)_[iu]16 .* neg_",
    r"^image_(sample|gather4|get_lod|\w+_mip).*MSAA_ARRAY",
    r"^image_(gather4|msaa).* tfe.* d16",
    r"^exp(ort)? \d",
    r"^v_sat_pk4.* op_sel",
    r"^v_cvt_pk_f32_[bf][fp]8\w*_dpp",
    r"v_dual_dot2acc_f32_bf16",
    r"v_dual_dot2acc_f32_f16 v\d+, (neg\()?-?\d\.\d",
]
# Lines of which llvm-mc drops a part without a word.
DROPPED_BY_LLVM = [r"^buffer_atomic.* dlc", r"^v_fmac_f16.* op_sel:\[.,.,1",
                   r"^v_wmma_f32_16x16x4_f32.* neg_hi", r"^v_cvt_pk_f32_[bf][fp]8_dpp"]
# Constants that llvm-mc reads as another type than the operand's.
MISREAD_BY_LLVM = [r"^s_\w+_f16 ", r"^v_fma[ma]k_f16 .*, (-|0xf{16})", r"^s_setreg_imm32"]

CONSTANTS = """-16 64 65 -17 -32768 0xffff 0xfff0 0x3c00 0x3f80 0x3118 0x10001 0x3c003c00 0x3f800000
    0x3e22f983 0xffffffff 0x3ff00000 0xffffffffffffffff 0b101 017 'a' 1.0 -4.0 0.15915494 0.0 -0.0
    1.5 0.1 65504.0 2.5e-3 -1E+2 .5 0x1.8p-3""".split()
CONSTANT = re.compile(r"(?<=, )-?(0x[0-9a-f]+|\d+(\.\d+)?)(?=,|$)")


def matches(patterns, text):
    return any(re.search(pattern, text) for pattern in patterns)


def run(command, data, suffix):
    with tempfile.NamedTemporaryFile(suffix=suffix) as file:
        file.write(data)
        file.flush()
        return subprocess.run(command + [file.name], capture_output=True, text=True)


def assemble(command, lines):
    """The bytes of each line in hexadecimal, or None where it is refused."""
    done = run(command + ["-show-encoding"], "".join(f"{line}\n" for line in lines).encode(), ".s")
    refused = {int(number) for number in re.findall(r"\.s:(\d+):\d+: error", done.stderr)}
    encodings = re.findall(r"encoding: \[(.*)\]", done.stdout)
    assert len(encodings) + len(refused) == len(lines), done.stderr[-2000:]
    codes = (re.sub("0x|,", "", encoding) for encoding in encodings)
    return [None if number in refused else next(codes) for number in range(1, len(lines) + 1)]


def oracle(flags, texts):
    command = ["llvm-mc", "-triple=amdgcn-amd-amdhsa"] + flags
    codes = assemble(command, texts)
    # llvm-mc takes `v3` or `v3.l`, as a flag says; dotasm takes both.
    for mode in ("+real-true16", "-real-true16") if flags[0] >= "-mcpu=gfx11" else ():
        left = [index for index, code in enumerate(codes) if code is None]
        again = assemble(command + [f"-mattr={mode}"], [texts[index] for index in left])
        for index, code in zip(left, again):
            codes[index] = code
    return codes


def sample(kind, cpu, wave, seed, count):
    text = subprocess.check_output(["sample-instructions", kind, cpu, wave, seed, count], text=True)
    return [line.split("\t") for line in text.splitlines()]


def round_trip(flags, samples):
    texts = [text for _, text, _ in samples]
    printed = run(["dotasm", "dis", "--raw"] + flags,
                  b"".join(bytes.fromhex(code) for _, _, code in samples), ".bin").stdout
    printed = [line.split("//")[0].strip() for line in printed.splitlines()]
    assert len(printed) == len(texts), [line for line in printed if line.startswith(".")][:9]
    again = assemble(["dotasm", "asm"] + flags, texts)
    for (_, text, code), our_text, our_code in zip(samples, printed, again):
        if (our_text, our_code) != (text, code):
            yield f"{text} = {code} comes back as {our_text} = {our_code}"


def against_llvm(flags, samples):
    unconfirmed = {name for name, _, _ in samples}
    for (name, text, ours), theirs in zip(samples, oracle(flags, [s[1] for s in samples])):
        if ours == theirs:
            unconfirmed.discard(name)
        elif not matches(DROPPED_BY_LLVM if theirs else ONLY_OURS, text):
            yield f"{text} = {ours}, but llvm-mc gives {theirs or 'an error'}"
    for name in sorted(unconfirmed):
        yield f"llvm-mc agreed on no {name}"


def other_constants(flags, samples, seed):
    """dotasm refuses constants that llvm-mc would cut, but those that fit any float must pass."""
    draw = random.Random(seed)
    texts = [CONSTANT.sub(constant, text, 1) for _, text, _ in samples
             if CONSTANT.search(text) and re.match(r"v_|s_\w+_[bfiu](16|32|64) ", text)
             for constant in draw.sample(CONSTANTS, 4)]
    for text, ours, theirs in zip(texts, assemble(["dotasm", "asm"] + flags, texts),
                                  oracle(flags, texts)):
        is_real = re.match(r"v_(add|mul|fma|min|max)_f\d+\w* .*\.\d", text)
        if theirs and ours != theirs and (ours or is_real) and not matches(
                MISREAD_BY_LLVM + DROPPED_BY_LLVM, text):
            yield f"{text} = {ours or 'an error'}, but llvm-mc gives {theirs}"


def main(cpu, wave, seed="1"):
    flags = [f"-mcpu={cpu}"] + (["-mattr=+wavefrontsize64"] if wave == "64" else [])
    forms = sample("forms", cpu, wave, seed, "8")
    words = sample("words", cpu, wave, seed, "4")
    faults = [*round_trip(flags, forms + words), *against_llvm(flags, forms),
              *other_constants(flags, forms, seed)]
    print("\n".join(faults))
    print(f"{cpu} wave{wave}: {len(forms)} encoded, {len(words)} decoded, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
