"""Compares `.amdhsa_kernel` with llvm-mc on the targets given."""
import random
import re
import subprocess
import sys
from pathlib import Path

# Each field, and a value just past the largest that any family takes.
LIMITS = {
    **dict.fromkeys(["group_segment_fixed_size", "private_segment_fixed_size", "kernarg_size"],
                    1 << 32),
    **dict.fromkeys(
        [f"user_sgpr_{name}" for name in """private_segment_buffer dispatch_ptr queue_ptr
         kernarg_segment_ptr dispatch_id flat_scratch_init private_segment_size""".split()]
        + [f"system_sgpr_{name}" for name in """private_segment_wavefront_offset workgroup_id_x
           workgroup_id_y workgroup_id_z workgroup_info""".split()]
        + [f"exception_{name}" for name in """fp_ieee_invalid_op fp_denorm_src fp_ieee_div_zero
           fp_ieee_overflow fp_ieee_underflow fp_ieee_inexact int_div_zero""".split()]
        + """wavefront_size32 uses_dynamic_stack enable_private_segment reserve_vcc
          reserve_flat_scratch reserve_xnack_mask dx10_clamp ieee_mode fp16_overflow
          workgroup_processor_mode memory_ordered forward_progress round_robin_scheduling
          tg_split""".split(), 2),
    **dict.fromkeys(
        ["system_vgpr_workitem_id"]
        + [f"float_{kind}_mode_{width}" for kind in ("round", "denorm") for width in (32, "16_64")],
        4),
    "user_sgpr_count": 32, "shared_vgpr_count": 16, "inst_pref_size": 256,
    "named_barrier_count": 8, "user_sgpr_kernarg_preload_offset": 512,
}
COUNTS = {"next_free_vgpr": 8, "next_free_sgpr": 8}


def kernel(name, fields):
    """The descriptor is one line, so that an error's line tells whose it is."""
    text = " ".join(f".amdhsa_{field} {value}" for field, value in fields.items())
    return f".amdhsa_kernel {name} {text}\n.end_amdhsa_kernel\n"


def assemble(target, flags, source):
    """Returns the two tools' diagnostics; the objects are llvm.o and ours.o."""
    Path("k.s").write_text(source)
    cpu = target.split(":")[0]
    xnack = ["-mattr=-xnack"] if ":" in target else []
    commands = [
        ["llvm-mc", "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", *xnack, "-o", "llvm.o"],
        ["dotasm", f"-mcpu={target}", "-ferror-limit=0", "--no-check", "-o", "ours.o"],
    ]
    return [subprocess.run([*command, *flags, "-filetype=obj", "k.s"], text=True,
                           stderr=subprocess.PIPE).stderr for command in commands]


def legal_values(target):
    """Tries each field at its edges, and returns the values that both tools take."""
    cases = [(field, value) for field, limit in LIMITS.items()
             for value in sorted({-1, 0, 1, limit // 4 - 1, limit // 4, limit - 1, limit})]
    if target == "gfx1250":
        # llvm-mc takes these, though there is no wave64 and the count has three bits.
        cases.remove(("wavefront_size32", 0))
        cases.remove(("named_barrier_count", 8))
    source = "".join(kernel(f"k{index}", {**COUNTS, field: value})
                     for index, (field, value) in enumerate(cases))
    # llvm-mc gives up on a descriptor at its first error, and then minds its last line.
    llvm, ours = ({cases[(int(line) - 1) // 2] for line in re.findall(r"k.s:(\d+):\d+: error", log)}
                  for log in assemble(target, [], source))
    assert llvm == ours, f"{target}: only llvm-mc refuses {llvm - ours}, only we {ours - llvm}"
    assert len(cases) / 4 < len(llvm) < len(cases) * 3 / 4
    legal = {}
    for field, value in cases:
        if (field, value) not in llvm:
            legal.setdefault(field, []).append(value)
    return legal


def random_kernel(rng, name, legal):
    fields = {field: rng.choice(values) for field, values in legal.items() if rng.random() < 0.4}
    fields.update(next_free_vgpr=rng.randint(0, 256), next_free_sgpr=rng.randint(0, 106))
    if "user_sgpr_count" in fields:
        fields["user_sgpr_count"] = rng.randint(15, 31)
    if fields.get("shared_vgpr_count"):
        fields.update(wavefront_size32=0, next_free_vgpr=rng.randint(0, 128))
    later = ""
    for field in ("next_free_vgpr", "group_segment_fixed_size", "float_round_mode_32"):
        if field in fields and rng.random() < 0.3:
            later += f".set {name}.{field}, {fields[field]}\n"
            fields[field] = f"{name}.{field}"
    linkage = rng.choice(["", ".globl {0}", ".weak {0}", ".globl {0}\n.hidden {0}"]).format(name)
    shuffled = dict(rng.sample(list(fields.items()), len(fields)))
    return f".text\n{linkage}\n{name}: .long 0\n.rodata\n{kernel(name, shuffled)}{later}"


def describe(path):
    """The descriptors' bytes, and the symbols without their table and section indices."""
    def readelf(*flags):
        return subprocess.check_output(["llvm-readelf", *flags, path], text=True).splitlines()
    symbols = [line.split() for line in readelf("-s") if re.search(r" k\d+(\.kd)?$", line)]
    return readelf("-x", ".rodata") + sorted(" ".join(row[1:6] + row[7:]) for row in symbols)


def main():
    rng = random.Random(1)
    for target in sys.argv[1:]:
        legal = legal_values(target)
        for flags in [[]] + [["-mattr=+wavefrontsize64,+cumode"]] * (target != "gfx1250"):
            source = "".join(random_kernel(rng, f"k{index}", legal) for index in range(100))
            logs = assemble(target, flags, source)
            assert logs == ["", ""], logs
            for llvm, ours in zip(describe("llvm.o"), describe("ours.o"), strict=True):
                assert llvm == ours, f"{target} {flags}:\nllvm-mc {llvm}\ndotasm  {ours}"


if __name__ == "__main__":
    main()
