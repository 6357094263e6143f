"""runaways.py FOLDER [--full] [WORD]: input that would never end is refused, at a line.

Each source runs under a limit of 5 CPU seconds and 1 GiB. Those that only use up the expansion
limit take seconds each, so all but the first few get a lower one unless --full is given.
"""
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

MANY = 100_000


def forever(body, before=""):
    """More passes than any limit allows, though no single count is suspect."""
    return f"{before}\nn = 0\n" + ".rept 1000\n" * 4 + f"{body}\nn = n + 1\n" + ".endr\n" * 4


def numbered(line, before="", after=""):
    """The same, where the line needs a name of its own each time."""
    return forever("line", f"{before}\n.macro line\n{line}\n.endm") + after


def chain(link, count, order=iter):
    return "".join(link.format(this=f"c{i}", next=f"c{i + 1}") + "\n" for i in order(range(count)))


def metadata(text):
    return f".amdgpu_metadata\n{text}\n.end_amdgpu_metadata\n"


KERNEL = (".amdhsa_kernel k\\@\n.amdhsa_next_free_vgpr late\n.amdhsa_next_free_sgpr 1\n"
          ".end_amdhsa_kernel")
DOUBLING = "".join(f".macro m{i}\nm{i + 1}\nm{i + 1}\n.endm\n" for i in range(60))

# The start of each message, and the sources that must get it.
CASES = {
    "macros and repeats are nested": {
        "macro calls itself": ".macro m\nm\n.endm\nm",
        "macro calls itself twice": ".macro m\nm\nm\n.endm\nm",
        "macros call each other": ".macro a\nb\nb\n.endm\n.macro b\na\n.endm\na",
        "macro calls itself in a repeat": ".macro m\n.rept 9\nm\n.endr\n.endm\nm",
        "argument grows by one": ".macro m a\nm x\\a\n.endm\nm",
        "macro defines itself": ".macro m\n.macro n\\@\nm\n.endm\nn\\@\n.endm\nm",
        "deep repeats": ".rept 1\n" * 1000 + "s_nop 0\n" + ".endr\n" * 1000,
    },
    "includes are nested": {
        "file includes itself": '.include "runaway.s"',
        "file includes itself twice": '.include "runaway.s"\n' * 2,
        "macro includes its file": '.ifndef d\nd = 1\n.macro m\n.include "runaway.s"\n.endm\n'
                                   ".endif\nm",
    },
    "the source expands beyond": {
        "argument doubles": ".macro m a\nm \\a\\a\n.endm\nm x",
        "huge repeat": ".rept 1 << 40\ns_nop 0\n.endr",
        "nested repeats": forever("s_nop 0"),
        "doubling symbols": ".long c0\n" + chain("{this} = {next} + {next}", 80) + "c80 = 1",
        "doubling macros": DOUBLING + ".macro m60\n.endm\nm0",
        "doubling symbols, backwards": chain("{this} = {next} + {next}", 80, reversed),
        "doubling through max": chain("{this} = max({next}, {next})", 80) + ".long c0",
        "doubling one symbol": "a = later\n.rept 80\na = a + a\n.endr\n.long a",
        "vararg doubles": ".macro m a:vararg\nm \\a, \\a\n.endm\nm x",
        "argument grows a hundredfold": ".macro m a\nm " + "\\a" * 100 + "\n.endm\nm x",
        "nested empty repeats": forever(""),
        "nested lists": ".irp a, 1,2,3,4,5,6,7,8,9\n" * 20 + "x = \\a\n" + ".endr\n" * 20,
        "nested characters": ".irpc a, 123456789\n" * 20 + "x = \\a\n" + ".endr\n" * 20,
        "very deep repeats": ".rept 1\n" * 20 * MANY + ".endr\n" * 20 * MANY,
        "sizes that settle one by one": chain("{this}: .space e{next} - {next}\ne{this}:", MANY)
        + f"c{MANY}: .byte 1\nec{MANY}:",
        "size that grows in a long file": "a: .space b - a + 1\n" + ".space 1\n" * MANY + "b:",
        "origin that grows in a long file": ".space 1\n" * MANY + ".org b + 1\nb:",
        "labels far apart": "a:\n" + ".space 4\n.long . - a\n" * MANY,
        "huge ds": ".ds.l 1 << 40",
        "huge dcb": ".dcb.d 1 << 40, 1.0",
        "endless slow instructions": forever("v_dual_mov_b32 v0, 1.5 :: v_dual_add_f32 v1, v2, v3"),
        "endless short instructions": forever("v_nop\n" * 100),
        "endless notations": forever("s_delay_alu instid0(SALU_CYCLE_1)|instskip(SKIP_1)\n" * 50),
        "endless assignments": forever("n=n\n" * 100),
        "endless sums": forever("n = " + "n+" * 1000 + "0"),
        "endless numbers": forever(".quad " + "1," * 1000 + "1"),
        "endless empty calls": forever("m\n" * 100, ".macro m\n.endm"),
        "endless arguments": forever("m " + "a + " * 500 + "a", ".macro m a\n.endm"),
        "endless comparisons": forever(".ifc " + "a " * 1000 + ",\n.endif"),
        "endless skipping": forever(".if 0\n" + "/ " * 1000 + "\n.endif"),
        "endless comments": forever("/**/ " * 1000),
        "endless slices": forever("v_mov_b32 v0" + "[0]" * 1000 + ", 0"),
        "endless branches": forever("1: s_branch 1b"),
        "endless relocations": forever(".quad a, a, a, a", "a: .data"),
        "endless labels": numbered("l\\@:"),
        "endless symbols": numbered("s\\@ = 1"),
        "endless unknown symbols": numbered(".long u\\@"),
        "endless changes to a used symbol": forever(".long a\na = later"),
        "endless addresses": forever("a = ."),
        "endless macros": numbered(".macro m\\@\n.endm"),
        "endless sections": numbered('.section s\\@,"a"'),
        "endless subsections": forever(".subsection n % 8000"),
        "endless section stack": forever(".pushsection .data"),
        "endless conditionals": forever(".if 1"),
        "endless alignments": forever(".p2align 2"),
        "endless fills": forever(".fill later"),
        "endless LEB128": forever(".uleb128 b - a", "a:"),
        "endless strings": forever('.ascii "' + "x" * 1000 + '"'),
        "endless floats": forever(".double " + ", ".join(["1.1e-300"] * 20)),
        "endless printing": forever('.print "' + "x" * 1000 + '"'),
        "endless warnings": numbered('.warning "\\@"'),
        "endless errors": forever("v_mov_b33 v0, v1"),
        "endless unknown directives": forever(".unknown"),
        "endless line numbers": forever(".loc 1 1\ns_nop 0", '.file 1 "a"'),
        "endless call frames": forever(".cfi_startproc\n.cfi_endproc"),
        "endless includes": forever('.include "empty.inc"'),
        "endless binary includes": forever('.incbin "empty.inc"'),
        "endless descriptors": numbered(KERNEL),
        "endless kernel blocks": numbered(".kernel k\\@\ns_endpgm\n.end_kernel"),
        "endless metadata": forever(metadata("amdhsa.version: [1, 2]\namdhsa.kernels: []")),
    },
    "the output grows beyond": {
        "huge fill": ".fill 1 << 40, 8, 1",
        "fill that overflows": ".fill 1 << 62, 8",
        "huge fill, known later": ".fill n, 4\nn = 1 << 40",
        "huge space": ".space 1 << 50",
        "huge space, known later": ".space n\nn = 1 << 50",
        "huge zero": ".data\n.zero 0x7fffffffffffffff",
        "spaces that overflow": ".space 1 << 62\n" * 4,
        "many spaces": ".rept 10000\n.space 1 << 20\n.endr",
        "huge org": ".org 1 << 29",
        "huge step": ". = . + (1 << 29)",
        "huge p2align": "s_nop 0\n.p2align 31",
        "huge balign": ".data\n.byte 1\n.balign 1 << 30",
        "many alignments": ".rept 1000\ns_nop 0\n.p2align 24\n.endr",
        "many aligned sections": ".irpc a, 0123456789\n.section s\\a\n.p2align 26\n.byte 1\n.endr",
        "huge bss": ".bss\n.zero 1 << 40",
        "huge local common": ".lcomm a, 1 << 40",
        "huge common": ".comm a, 1 << 40",
        "common with a huge alignment": ".comm a, 1, 40",
    },
    "the expression is more than": {
        "parentheses": ".long " + "(" * MANY + "1" + ")" * MANY,
        "brackets in a register": "v_mov_b32 v[" + "[" * MANY + "1" + "]" * MANY + "], 0",
        "minuses": ".long " + "-" * MANY + "1",
        "other signs": "s_mov_b32 s0, " + "~!+" * MANY + "later",
        "terms": ".long " + "later+" * MANY + "1",
        "calls": ".long " + "max(" * MANY + "1" + ")" * MANY,
        "parentheses for LLVM": ".fill " + "(" * MANY + "1" + ")" * MANY,
        "parentheses in a condition": ".if " + "(" * MANY,
        "parentheses in a line number": '.file 1 "a"\n.loc 1 1 isa ' + "(" * MANY,
        "parentheses in an argument": ".altmacro\n.macro m a\n.endm\nm %" + "(" * MANY,
    },
    "symbols are defined through": {
        "long chain": ".long c0\n" + chain("{this} = {next} + 1", MANY) + f"c{MANY} = 1",
        "long chain of plain names": chain(".set {this}, {next}", MANY) + ".long c0",
        "long chain, backwards": chain("{this} = {next}", MANY, reversed),
        "long chain of weak references": chain(".weakref {this}, {next}", MANY) + ".long c0",
        "one symbol grows": f"a = later\n.rept {MANY}\na = a + 1\n.endr",
    },
    "'[ab]' is defined in terms of itself": {
        "symbol needs itself": "a = a",
        "symbols need each other": "a = b\nb = max(a, 1)\n.long a",
    },
    "the quotient does not fit|this has no value|division by zero": {
        "overflowing quotient": ".quad (1 << 63) / -1",
        "overflowing remainder": ".quad (1 << 63) % -1",
        "overflowing quotient, known later": ".quad a / b\na = 1 << 63\nb = -1",
        "overflowing quotient for LLVM": ".fill (1 << 63) / -1",
        "zero alignment": ".long alignto(1, 0)",
    },
    ".*(nests|alias)": {
        "deep YAML lists": metadata("a: " + "[" * MANY),
        "deep YAML maps": metadata("a: " + "{a: " * MANY),
        "deep YAML blocks": metadata("- " * MANY + "a"),
        "deep YAML keys": metadata("? " * MANY + "a"),
        "deep YAML indents": metadata("".join(" " * i + "a:\n" for i in range(3000))),
        "doubling YAML": metadata("c0: &c0 1\n" + chain("{next}: &{next} [*{this}, *{this}]", 80)),
    },
    ".": {
        "org beyond LLVM's reach": ".org 1 << 50",
        "device as an include": '.include "/dev/zero"',
        "device as bytes": '.incbin "/dev/zero"',
        "huge file number": '.file 2000000000 "a"',
        "huge subsection": ".subsection 2000000000",
        "long number": ".long " + "9" * 10 * MANY,
        "long number for LLVM": ".octa " + "9" * 10 * MANY,
        "long fraction for LLVM": ".double 0." + "1" * 10 * MANY + ", ?",
        "size that feeds itself": "a: .space b - a + 1\nb:",
        "origin that feeds itself": ".org b + 4\nb:",
        "size that never settles": "a: .space 4 - (b - a)\nb:",
        "huge space before a late error": '.file 1 "f"\n.loc 1 1\ns_nop 0\n.space 1 << 32\n'
                                          ".loc 1 2\ns_nop 0\n.cg_profile .La, .La, 0",
        "call frame left open": ".cfi_startproc\n.data\n.cfi_startproc\n.cfi_endproc",
        "common symbol of two sizes": ".comm a, 4\n.comm a, 8",
        "nested source modifiers": "v_mov_b32 v0, " + "neg(" * MANY,
        "nested register lists": "s_mov_b32 " + "[" * MANY,
    },
}


def confine():
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def refusal(folder, source, flags):
    """The exit status, the messages and the resources used."""
    (folder / "runaway.s").write_text(source + "\n")
    with open(folder / "messages", "w") as messages:
        child = subprocess.Popen(["dotasm", "-mcpu=gfx1100", *flags, "runaway.s"], cwd=folder,
                                 stdout=subprocess.DEVNULL, stderr=messages, preexec_fn=confine)
    _, status, usage = os.wait4(child.pid, 0)
    return os.waitstatus_to_exitcode(status), (folder / "messages").read_text(), usage


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "empty.inc").write_text("")
    word = next((word for word in sys.argv[2:] if word != "--full"), "")
    count = failures = 0
    for message, sources in CASES.items():
        for index, (name, source) in enumerate(sources.items()):
            if word not in name:
                continue
            is_lowered = "expands" in message and index > 4 and "--full" not in sys.argv
            status, text, usage = refusal(folder, source, ["--max-expansion=64M"] * is_lowered)
            count += 1
            print(f"{usage.ru_utime + usage.ru_stime:4.1f} s {usage.ru_maxrss >> 10:4} MiB  {name}")
            if status != 1 or not re.search(rf"^\S+:\d+:\d+: error: ({message})", text, re.M):
                failures += 1
                print(f"  status {status}: {text[:200]!r}", flush=True)
    print(f"{count - failures} of {count} are refused")
    return failures > 0 or count == 0


if __name__ == "__main__":
    sys.exit(main())
