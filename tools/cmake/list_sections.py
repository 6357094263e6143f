"""list_sections.py VALGRIND PROGRAM MAP SCRIPT SOURCE...

Traces PROGRAM, a dotasm that lld linked with that MAP, as it assembles each source. Writes a linker
script that puts the code and the constants which it touched side by side, in the order of their
first use.
"""
import re
import subprocess
import sys
from bisect import bisect
from pathlib import Path
from typing import NamedTuple

# Only a few pages of a larger table are read.
LARGEST_CONSTANT = 8 << 10
# valgrind hides the vDSO, which the C library sets up with these.
HIDDEN = [f"*libc.a:dl-{name}.o(.text)" for name in ("object", "setup_hash", "lookup")]


class Section(NamedTuple):
    address: int
    size: int
    file: str
    name: str

    def pattern(self) -> str:
        archive, _, member = Path(self.file).name.rstrip(")").partition("(")
        # valgrind hides AVX-512, for which the C library has string functions too.
        if archive == "libc.a" and "-avx" in member:
            return " ".join(f"*libc.a:{re.sub('-avx2?', kind, member)}(.text*)"
                            for kind in ("\\g<0>", "-evex", "-avx512"))
        return f"*{archive}{member and ':'}{member}({self.name})"


def read_map(path: str) -> list[Section]:
    rows = re.findall(r"^ *(\w+) +\w+ +(\w+) +\d+ +([^<\n]+):\((\.(?:text|rodata)\S*)\)$",
                      Path(path).read_text(), re.MULTILINE)
    return sorted(Section(int(address, 16), int(size, 16), file, name)
                  for address, size, file, name in rows)


def touched(valgrind: str, program: str, source: str) -> list[int]:
    trace, output = Path("traced.log"), Path("traced.hsaco")
    # Most builds replace a file.
    output.touch()
    done = subprocess.run([valgrind, "--quiet", "--tool=lackey", "--trace-mem=yes",
                           f"--log-file={trace}", program, "asm", source, "-mcpu=gfx1030", "-I.",
                           "--defsym=brief=1", "-o", output], capture_output=True)
    # It does not run under every emulator and sandbox, and any order links.
    if done.returncode:
        print("warning: valgrind failed, so dotasm will start a little more slowly")
        return []
    with trace.open() as lines:
        accesses = dict.fromkeys(lines)
    trace.unlink()
    return [int(line[3:].partition(",")[0], 16) for line in accesses
            if line.startswith(("I ", " L"))]


def main(valgrind: str, program: str, link_map: str, script: str, *sources: str) -> None:
    sections = read_map(link_map)
    starts = [section.address for section in sections]
    used: dict[Section, None] = {}
    for source in sources:
        for address in touched(valgrind, program, source):
            section = sections[bisect(starts, address) - 1]
            if 0 <= address - section.address < section.size:
                used[section] = None
    code = [each.pattern() for each in used if each.name.startswith(".text")]
    constants = [each.pattern() for each in used
                 if each.name.startswith(".rodata") and each.size <= LARGEST_CONSTANT]
    Path(script).write_text("\n".join([
        "SECTIONS { .rodata.startup : {", *constants, "} } INSERT BEFORE .gcc_except_table;",
        # The first three would follow all the code.
        "SECTIONS { .init : { KEEP(*(.init)) } .fini : { KEEP(*(.fini)) } .iplt : { *(.iplt) }",
        ".text.startup : {", *HIDDEN, *code, "} } INSERT BEFORE .text;\n"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
