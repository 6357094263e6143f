"""seeds.py TARGET FOLDER [--all]: writes the inputs that a fuzz target starts from.

They are made from the project's own tests, examples and tables, so they follow the product.
Without --all there are few enough to replay as a test. The build's programs must be on the PATH.
"""
import random
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
EVERYTHING = "--all" in sys.argv
PROCESSORS = re.findall(r'^def "?(gfx[-\w]+)', (ROOT / "td/Processors.td").read_text(), re.M)
FAMILIES = ["gfx1012", "gfx1030", "gfx1100", "gfx1201"]
EXAMPLES = sorted((ROOT / "docs/examples").glob("*.s"))


def output(*command, stdin=b""):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def target_byte(cpu, wave=32):
    """The inverse of targetOf() in Exercise.cpp."""
    return 2 * PROCESSORS.index(cpu) + (wave == 64)


def samples(group):
    """Every form of each family as (target byte, texts, encodings), so many at a time."""
    for cpu, wave in zip(FAMILIES, (32, 64, 32, 32)):
        lines = output("sample-instructions", "forms", cpu, str(wave), "1", "1").splitlines()
        rows = [line.split(b"\t") for line in lines]
        for start in range(0, len(rows), group * (1 if EVERYTHING else 25)):
            _, texts, encodings = zip(*rows[start:start + group])
            yield target_byte(cpu, wave), texts, encodings


def written_sources():
    for path in sorted([*(ROOT / "test").rglob("*"), *(ROOT / "docs").rglob("*")]):
        if "Fuzz" in path.parts or path.suffix not in (".s", ".test", ".md"):
            continue
        text = re.sub(rb"(?m)^(//(?!---)|;).*\n", b"", path.read_bytes())
        if path.suffix == ".md":
            yield from re.findall(rb"(?ms)^```asm.*?\n(.*?)^```", text)
        else:
            yield from re.split(rb"(?m)^(?:#|//)--- .*\n", text)[path.suffix != ".s":]


def source():
    for index, text in enumerate(written_sources()):
        if len(text) < 8192:
            cpu = FAMILIES[index % len(FAMILIES)]
            mode = b"00001235"[index // len(FAMILIES) % 8]
            yield b";%c%c\n%s" % (ord("A") + target_byte(cpu), mode, text)
    for target, texts, _ in samples(40):
        yield b";%c0\n%s\n" % (ord("A") + target, b"\n".join(texts))


def words():
    for target, _, encodings in samples(4):
        yield bytes([target]) + bytes.fromhex(b"".join(encodings).decode())
    for cpu, example in zip(FAMILIES, EXAMPLES):
        code = output("dotasm", "asm", f"-mcpu={cpu}", "--emit", "bin", example, "-o", "-")
        yield bytes([target_byte(cpu)]) + code[:256]


def tight_bundle(objects):
    """Without the usual padding, in which mutations would be lost."""
    ids = [b"hipv4-amdgcn-amd-amdhsa--" + cpu.encode() for cpu in objects]
    head = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(ids))
    offset = len(head) + sum(24 + len(name) for name in ids)
    for name, code in zip(ids, objects.values()):
        head += struct.pack("<3Q", offset, len(code), len(name)) + name
        offset += len(code)
    return head + b"".join(objects.values())


def code_objects():
    loadable = {}
    for cpu, example in zip(FAMILIES, EXAMPLES):
        loadable[cpu] = output("dotasm", "asm", f"-mcpu={cpu}", example, "-o", "-")
        yield output("dotasm", "asm", f"-mcpu={cpu}", "-c", example, "-o", "-")
    yield from loadable.values()
    bundle = tight_bundle(dict(list(loadable.items())[:2]))
    yield bundle
    packed = zlib.compress(bundle)
    yield b"CCOB" + struct.pack("<HHIIQ", 2, 0, 24 + len(packed), len(bundle), 0) + packed

    kernels = sorted((ROOT / "test/Inputs").glob("*.cl" if EVERYTHING else "c*.cl"))
    for index, path in enumerate(kernels):
        text = output("clang", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w",
                      "-O2", f"-mcpu={FAMILIES[index % len(FAMILIES)]}", "-S", path, "-o", "-")
        for kind in "hsaco", "obj":
            yield output("dotasm", "asm", "--emit", kind, "-", stdin=text)
    if EVERYTHING:
        for text in written_sources():
            for kind in "hsaco", "obj":
                done = subprocess.run(["dotasm", "asm", "-mcpu=gfx1100", "--emit", kind, "-",
                                       "--max-output-size=8K"], input=text, capture_output=True)
                if not done.returncode and len(done.stdout) < 8192:
                    yield done.stdout


def host_files():
    objects = {cpu: output("dotasm", "asm", f"-mcpu={cpu}", "-", stdin=b".kernel k\ns_endpgm\n"
                           b".end_kernel") for cpu in FAMILIES[1:3]}
    plain = tight_bundle(objects)
    packed = zlib.compress(plain)
    # A zstd frame that holds one stored block.
    frame = b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(plain))
    frame += (len(plain) << 3 | 1).to_bytes(3, "little") + plain
    bundles = [plain,
               b"CCOB" + struct.pack("<HHIQ", 1, 0, len(plain), 0) + packed,
               b"CCOB" + struct.pack("<HHQQQ", 3, 1, 32 + len(frame), len(plain), 0) + frame]
    yield b"".join(bundle + bytes(-len(bundle) % 4096) for bundle in bundles)
    with tempfile.TemporaryDirectory() as folder:
        parts = [Path(folder, f"{index}.o") for index in range(len(bundles))]
        for bundle, part in zip(bundles, parts):
            text = f'.section .hip_fatbin,"a"\n.p2align 12\n.byte {",".join(map(str, bundle))}\n'
            output("llvm-mc", "-triple=x86_64", "-filetype=obj", "-o", part, stdin=text.encode())
            yield part.read_bytes()
        for kind in "-shared", "--entry=0":
            yield output("ld.lld", kind, *parts[1:], "-o", "-")
        output("llvm-ar", "rc", Path(folder, "all.a"), *parts[1:])
        yield Path(folder, "all.a").read_bytes()


def choices(longest):
    """For the targets that read their bytes as choices."""
    generator = random.Random(0)
    for _ in range(300):
        yield generator.randbytes(generator.randint(4, longest))


def profile():
    # A profile is slow, and the fuzzer runs every seed before it changes any.
    for index, seed in enumerate(list(words())[::16 if EVERYTHING else 1]):
        yield seed[:1] + bytes([index * 41 % 256]) + seed[1:]
    yield output("dotasm", "profile", "-mcpu=gfx1100", EXAMPLES[0], "--grid=1", "--json",
                 *["--arg=zero:4096"] * 3, "--arg=u32:16", "--arg=u32:16")


def npy():
    for version, descr, order, shape, size in [(1, "<f4", False, (2, 3), 24),
                                               (2, "|u1", True, (5,), 5),
                                               (3, "<c16", False, (), 16),
                                               (1, "|V2", False, (0, 7), 0)]:
        header = f"{dict(descr=descr, fortran_order=order, shape=shape)}\n".encode()
        length = struct.pack("<H" if version == 1 else "<I", len(header))
        yield b"\x93NUMPY" + bytes([version, 0]) + length + header + bytes(size)
    yield from (b"f32[64,64]", b"bf16[3]", b"bool[]")


def tuning():
    built_in = (ROOT / "lib/Gemm/tuning/built-in.csv").read_text().splitlines()
    catalogue = Path(shutil.which("dotasm")).parents[1] / "include/dotasm/Gemm/Kernels.def"
    kernel = re.search(r"\bf16_tiled\w+", catalogue.read_text())[0]
    table = "\n".join(["version,1", "device,type,trans,m,n,k,kernel,split,threshold,source,note",
                       f"gfx1100,f16,NT,512,1024,64,{kernel},256,,measured,",
                       f'"AMD Radeon RX 7900 XTX",f16,,"1,024",8,8,{kernel},,,manual,"a ""b"""',
                       "# a comment", "gfx11,u8,,,,,,,96,modelled,", "default,,,,,,,,64,,", ""])
    yield "\n".join(built_in[:30]).encode()
    yield table.encode()
    yield table.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig")
    yield table.replace(",", "\t").encode("utf-16")


def main():
    makers = dict(source=source, words=words, object=code_objects, host=host_files, npy=npy,
                  tuning=tuning, profile=profile, auto=lambda: choices(120),
                  directives=lambda: choices(24))
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(makers[sys.argv[1]]()):
        (folder / f"seed-{index}").write_bytes(seed)


if __name__ == "__main__":
    main()
