"""descriptor_round_trip.py DIR: seeded random descriptors, built by LLVM, survive `dis`."""
import random
import re
import sys
from pathlib import Path

from compiled_kernels import expect_same, run

# The directives that hold more than a bit.
LARGEST = {"group_segment_fixed_size": 65536, "private_segment_fixed_size": 2**32 - 1,
           "kernarg_size": 2**32 - 1, "system_vgpr_workitem_id": 2, "next_free_vgpr": 128,
           "next_free_sgpr": 100, "float_round_mode_32": 3, "float_round_mode_16_64": 3,
           "float_denorm_mode_32": 3, "float_denorm_mode_16_64": 3, "shared_vgpr_count": 15,
           "inst_pref_size": 63}
REQUIRED = ["next_free_vgpr", "next_free_sgpr"]


def block(name, values):
    lines = "".join(f".amdhsa_{field} {value}\n" for field, value in values.items())
    return (f".text\n.globl {name}\n.p2align 8\n{name}: s_endpgm\n"
            f".rodata\n.p2align 6\n.amdhsa_kernel {name}\n{lines}.end_amdhsa_kernel\n")


def build(folder, target, text):
    source, relocatable, linked, ours = (folder / name for name in ("k.s", "k.o", "lld", "ours"))
    source.write_text(text)
    run("llvm-mc", "-triple=amdgcn-amd-amdhsa", *target, "-filetype=obj", source, "-o", relocatable)
    run("ld.lld", "-shared", relocatable, "-o", linked)
    listing = run("dotasm", "dis", linked)
    assert listing.count(".amdhsa_kernel ") == text.count(".amdhsa_kernel "), listing
    source.write_text(listing)
    run("dotasm", "asm", "--no-check", source, "-o", ours)
    expect_same(ours, linked, loaded=True)
    return listing


def random_values(rng, fields, wave):
    values = {field: rng.randint(0, LARGEST.get(field, 1)) for field in fields
              if field in REQUIRED or rng.random() < 0.5}
    values["wavefront_size32"] = int(wave == 32)
    if "user_sgpr_count" in values:
        values["user_sgpr_count"] = rng.randint(15, 16)
    if wave == 32:
        values.pop("shared_vgpr_count", None)
    return values


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(1)
    for cpu in "gfx1010", "gfx1030", "gfx1100", "gfx1200":
        for wave, mode in (32, "+cumode"), (64, "-cumode"):
            target = [f"-mcpu={cpu}", f"-mattr=+wavefrontsize{wave},{mode}"]
            defaults = build(folder, target, block("k", dict.fromkeys(REQUIRED, 0)))
            fields = re.findall(r"^    \.amdhsa_(\w+)", defaults, re.M)
            assert len(fields) > 30, defaults
            build(folder, target,
                  "".join(block(f"k{n}", random_values(rng, fields, wave)) for n in range(50)))


if __name__ == "__main__":
    main()
