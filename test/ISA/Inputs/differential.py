"""Holds every form of one processor equal to llvm-mc, and to itself.

    differential.py CPU WAVE_SIZE [SEED]

The instructions come from sample-instructions. Each must assemble from its text to its bytes and
disassemble from its bytes to its text. llvm-mc must give the same bytes, unless the line is one of
the deliberate differences below; and every mnemonic must have a line on which the two agree.
"""
import re
import subprocess
import sys
import tempfile

# Lines that only dotasm takes. docs/from-llvm.md gives the reason for each.
ONLY_OURS = [
    r"^v_dot[48]_.* op_sel",
    r"^v_dual_\w+ v\d+, (v\d+)\b.*:: v_dual_\w+ v\d+, \1\b",
    r"^v_dual_.*, (v\d+)\b.*::.*, \1\b",
    r"th:0x",
]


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


def sample(kind, cpu, wave, seed, count):
    text = subprocess.check_output(["sample-instructions", kind, cpu, wave, seed, count], text=True)
    return [line.split("\t") for line in text.splitlines()]


def round_trip(flags, samples):
    texts = [text for _, text, _ in samples]
    printed = run(["dotasm", "dis", "--raw"] + flags,
                  b"".join(bytes.fromhex(code) for _, _, code in samples), ".bin").stdout
    printed = [line.split("//")[0].strip() for line in printed.splitlines()]
    assert len(printed) == len(texts)
    again = assemble(["dotasm", "asm"] + flags, texts)
    for (_, text, code), our_text, our_code in zip(samples, printed, again):
        if (our_text, our_code) != (text, code):
            yield f"{text} = {code} comes back as {our_text} = {our_code}"


def against_llvm(flags, samples):
    oracle = ["llvm-mc", "-triple=amdgcn-amd-amdhsa"] + flags
    codes = assemble(oracle, [text for _, text, _ in samples])
    # llvm-mc takes `v3` or `v3.l`, as a flag says; dotasm takes both.
    for mode in ("+real-true16", "-real-true16"):
        left = [index for index, code in enumerate(codes) if code is None]
        texts = [samples[index][1] for index in left]
        for index, code in zip(left, assemble(oracle + [f"-mattr={mode}"], texts)):
            codes[index] = code

    unconfirmed = {name for name, _, _ in samples}
    for (name, text, ours), theirs in zip(samples, codes):
        if ours == theirs:
            unconfirmed.discard(name)
        elif theirs or not any(re.search(pattern, text) for pattern in ONLY_OURS):
            yield f"{text} = {ours}, but llvm-mc gives {theirs or 'an error'}"
    for name in sorted(unconfirmed):
        yield f"llvm-mc agreed on no {name}"


def main(cpu, wave, seed="1"):
    flags = [f"-mcpu={cpu}"] + (["-mattr=+wavefrontsize64"] if wave == "64" else [])
    forms = sample("forms", cpu, wave, seed, "4")
    words = sample("words", cpu, wave, seed, "4")
    faults = [*round_trip(flags, forms + words), *against_llvm(flags, forms)]
    print("\n".join(faults))
    print(f"{cpu} wave{wave}: {len(forms)} encoded, {len(words)} decoded, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
