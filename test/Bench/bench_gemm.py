#!/usr/bin/env python3
"""The GEMM library: modelled calls, main loops against clang's, its size and the host's time."""
import json
import re
import sys
import tempfile
from pathlib import Path

from harness import BUILD, print_table, program, run

CPUS = ["gfx1012", "gfx1031", "gfx1103", "gfx1151", "gfx1201"]
LARGE = {"gfx1030": ["f32", "f16", "i8"], "gfx1100": ["f32", "f16", "bf16", "i8"],
         "gfx1201": ["f16", "bf16", "i8", "fp8"]}
INSTRUCTION = re.compile(r"^\t(\S+) *(.*?) *// ([0-9A-F]+):", re.MULTILINE)
MULTIPLYING = re.compile(r"v_(dual_)?(dot|fma)")


def main_loop(binary: Path) -> tuple[int, int]:
    """The multiplying instructions and all of them, in the main loop of LLVM's listing."""
    code = [(int(address, 16), mnemonic, operands) for mnemonic, operands, address
            in INSTRUCTION.findall(run(["llvm-objdump-22", "-d", binary]))]
    back_edges = [(address + 4 + 4 * (int(operands) - 0x10000), address)
                  for address, mnemonic, operands in code
                  if "branch" in mnemonic and int(operands) >= 0x8000]
    loops = [[mnemonic for address, mnemonic, _ in code if start <= address <= end]
             for start, end in back_edges]
    return max((sum(bool(MULTIPLYING.match(mnemonic)) for mnemonic in loop), len(loop))
               for loop in loops)


def share(multiplying: int, issued: int) -> str:
    return f"{multiplying}/{issued} = {multiplying / issued:.1%}"


def our_loops(binary: Path, cpu: str) -> list[dict]:
    """What the emulator counts in the large tile, once LLVM's listing has confirmed it."""
    tool = program("dotasm-gemm")
    loops = [loop for loop in json.loads(run([tool, "bench", "--device", cpu, "--json"]))
             if loop["tile"] == [128, 128] and loop["kind"] == "tiled"]
    for loop in loops:
        run([tool, "extract", "--device", cpu, "--kernel", loop["kernel"], "-o", binary])
        if main_loop(binary) != (loop["multiplying"], loop["loop_instructions"]):
            sys.exit(f"the emulator and llvm-objdump count {loop['kernel']} on {cpu} differently")
    return loops


def loop_rows(binary: Path, cpu: str) -> list[list[str]]:
    alike: dict[tuple[str, ...], list[str]] = {}
    for loop in our_loops(binary, cpu):
        figures = (share(loop["multiplying"], loop["loop_instructions"]),
                   "yes" if loop["dual"] else "no", str(loop["lds_bank_conflicts"]),
                   str(loop["vgprs"]), str(loop["waves_per_simd"]))
        alike.setdefault(figures, []).append(loop["type"])
    return [[cpu, " ".join(types), *figures] for figures, types in alike.items()]


def clang_row(binary: Path, cpu: str) -> list[str]:
    run(["clang-22", "-target", "amdgcn-amd-amdhsa", f"-mcpu={cpu}", "-O3", "-nogpulib",
         Path(__file__).with_name("gemm_8x8.cl"), "-o", binary])
    vgprs = re.findall(r"\.vgpr_count: +(\d+)", run(["llvm-readelf-22", "--notes", binary]))
    return [cpu, share(*main_loop(binary)), vgprs[0]]


def size_rows(stripped: Path) -> list[list[str]]:
    run(["llvm-strip-22", "--strip-debug", BUILD / "lib/libdotasmGemm.a", "-o", stripped])
    kernels = json.loads(run([program("dotasm-gemm"), "list", "--json"]))
    return [[f"{stripped.stat().st_size / 1e6:.2f} MB", str(len(kernels)),
             str(sum(len(kernel["targets"]) for kernel in kernels))]]


def host_row(cpu: str, rows: int) -> list[str]:
    times = run([program("bench-gemm-select"), cpu, str(rows)]).split()
    return [cpu, f"{rows} sizes a type" if rows else "built-in", *(f"{t} ns" for t in times)]


def bench(cpu: str, *options: str) -> list[dict]:
    return json.loads(run([program("dotasm-gemm"), "bench", "--device", cpu, "--json", *options]))


def call_row(cpu: str, name: str, size: str, *figures: tuple[str, str]) -> list[str]:
    """The range of each figure, a key and its format, over the four transpositions."""
    calls = bench(cpu, "--type", name, "--size", size)
    return [calls[0]["gpu"], name, size, " ".join(sorted({call["kernel"] for call in calls})),
            *(" to ".join(format(pick(call[key] for call in calls), form) for pick in (min, max))
              for key, form in figures)]


def epilogue_row(cpu: str, name: str) -> list[str]:
    """What a bias and the type's dearest activation add, at most, over the transpositions."""
    plain = ("--type", name, "--size", "4096x4096x4096")
    fused = (*plain, "--bias", "--activation", "relu" if name == "i8" else "gelu")
    added = max(slow["microseconds"] / fast["microseconds"] - 1
                for fast, slow in zip(bench(cpu, *plain), bench(cpu, *fused), strict=True))
    return [cpu, name, f"{added:.1%}"]


def selection_row(cpu: str) -> list[str]:
    slowdowns = [call["over_best"] for call in bench(cpu, "--random", "200") if call["selected"]]
    return [cpu, f"{sum(slowdowns) / len(slowdowns):.3f}", f"{max(slowdowns):.2f}"]


def print_modelled() -> None:
    heading = ["GPU", "Type", "Size", "Kernels", "Microseconds"]
    time = ("microseconds", ".0f")
    print_table("Large products (modelled)", [*heading, "Of peak", "Multiplying"],
                [call_row(cpu, name, "4096x4096x4096", time, ("share_of_peak", ".1%"),
                          ("multiplying_share", ".1%"))
                 for cpu, names in LARGE.items() for name in names])
    print_table("An epilogue at 4096x4096x4096 (modelled)", ["Processor", "Type", "Adds"],
                [epilogue_row(cpu, name) for cpu, names in LARGE.items() for name in names])
    print_table("Products that memory bounds (modelled)", [*heading, "Over the floor"],
                [call_row(cpu, name, size, time, ("over_memory_floor", ".2f"))
                 for size in ("1x4096x4096", "32x32x1048576")
                 for cpu in LARGE for name in ("f32", "f16", "i8")])
    print_table("The selected kernel over the best candidate, on 200 shapes (modelled)",
                ["Processor", "Mean", "Worst"], [selection_row(cpu) for cpu in LARGE])


def main() -> None:
    print_modelled()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "scratch")
        print_table("The main loop of tiled_128x128 (instruction counts, not GPU times)",
                    ["Processor", "Types", "Multiplying / issued", "Dual", "Bank conflicts",
                     "VGPRs", "Waves per SIMD"],
                    [row for cpu in CPUS for row in loop_rows(scratch, cpu)])
        print_table("The same tile for u8, compiled by clang -O3",
                    ["Processor", "Multiplying / issued", "VGPRs"],
                    [clang_row(scratch, cpu) for cpu in CPUS])
        print_table("The library", ["libdotasmGemm.a", "Kernels", "Code objects"],
                    size_rows(scratch))
    print_table("The host's time, with a device that does nothing",
                ["Processor", "Table", "Selection", "Whole call"],
                [host_row(cpu, 0) for cpu in CPUS] + [host_row("gfx1100", 200)])


if __name__ == "__main__":
    main()
