"""A line that comes again with other numbers means what it would mean alone.

    stencils.py CPU WAVE_SIZE SEED

Each sample of each form is followed by copies with other registers and numbers, many of them at the
edge of what is allowed. The same lines with a comment after the mnemonic get no stencil, and must
give the same words, messages and counts of registers.
"""
import random
import re
import subprocess
import sys

REGISTERS = [0, 1, 2, 3, 4, 8, 100, 102, 104, 105, 106, 126, 127, 128, 129, 252, 254, 255, 256]
NUMBERS = [0, 1, 2, 63, 64, 65, 255, 256, 2047, 2048, 4095, 4096, 0x3c00, 0x7fff, 0xffef, 0xffff,
           0x10000, 0xfffff, 0x100000, 0x7fffff, 0x800000, 0x3c003c00, 0x3e22f983, 0x3f800000,
           0x3f800001, 0xc0800000, 0xffffffef, 0xfffffff0, 0x100000000]
PART = re.compile(r"\b([vs])(?:(\d+)|\[(\d+):(\d+)\])|(?<=[ :(])(-?)(0x[0-9a-f]+|\d+)\b(?!\.)")
COUNTS = ("s_nop (.amdgcn.next_free_vgpr * 107 + .amdgcn.next_free_sgpr) & 0x7fff\n"
          ".amdgcn.next_free_vgpr = 0\n.amdgcn.next_free_sgpr = 0\n")


def varied(text, draw):
    def replace(part):
        file, single, low, high, sign, number = part.groups()
        if draw.random() < 0.6:
            return part[0]
        if number:
            value = draw.choice([*NUMBERS, *[abs(int(number, 0) + draw.randint(-9, 9))] * 20])
            is_offset = text[part.start() - 1] == ":"
            return (draw.choice(["", "", "-"]) if is_offset else sign) + hex(value)
        first = draw.choice([*REGISTERS, *[draw.randrange(26 if file == "s" else 64) * 4] * 20])
        if single:
            return f"{file}{first + draw.randrange(2)}"
        return f"{file}[{first}:{first + int(high) - int(low) + (draw.random() < 0.02)}]"
    return PART.sub(replace, text)


def computed(text):
    """With a symbol in every register's index."""
    return re.sub(r"\b([vs])(?:(\d+)\b(?!\.)|\[(\d+:\d+)\])", r"\1[zero+\2\3]", text)


def assemble(flags, lines, gap):
    source = "zero = 0\n" + "".join(f"{line.replace(' ', gap, 1)}\n{COUNTS}" for line in lines)
    done = subprocess.run(["dotasm", "asm", "-", "-show-encoding", *flags], input=source,
                          capture_output=True, text=True)
    messages = re.findall(r"(?m)^<stdin>:(\d+):\d+: (.*)", done.stderr)
    return done.stdout.splitlines(), messages


def main(cpu, wave, seed):
    draw = random.Random(seed)
    samples = subprocess.check_output(["sample-instructions", "forms", cpu, wave, seed, "2"],
                                      text=True)
    lines = []
    for text in (sample.split("\t")[1] for sample in samples.splitlines()):
        # Without a suffix, the numbers have a say in the form.
        if draw.random() < 0.7:
            text = re.sub(r"_e(32|64)\b", "", text)
        group = [text, *(varied(text, draw) for _ in range(5))]
        lines += map(computed, group) if draw.random() < 0.2 else group
    flags = [f"-mcpu={cpu}"] + (["-mattr=+wavefrontsize64"] if wave == "64" else [])
    (words, messages), (right_words, right_messages) = (assemble(flags, lines, gap)
                                                        for gap in (" ", " /**/ "))
    assert len(right_words) > 1.5 * len(lines) and right_messages, "too few lines were valid"
    for number, message in sorted(set(messages) ^ set(right_messages))[:20]:
        print(f"{lines[(int(number) - 2) // 4]}: only one run says {message}")
    for line, right in [pair for pair in zip(words, right_words) if pair[0] != pair[1]][:20]:
        print(f"{line} should be {right}")
    print(f"{cpu} wave{wave}: {len(lines)} lines, {len(messages)} messages")
    return (words, messages) != (right_words, right_messages)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
