"""same_objects.py FOLDER FILE [FLAG...]: each case of FILE gives llvm-mc's relocatable object.

A case starts with a line `//--- TITLE`. Where the title starts with "refused", each line after it
is a source of its own, with `\\n` for its line breaks, that both assemblers must refuse.
"""
import re
import subprocess
import sys
from pathlib import Path

from compare_objects import differences

TARGET = ["-triple=amdgcn-amd-amdhsa", "-filetype=obj"]


def cases(text):
    for title, body in re.findall(r"^//--- (.*)\n((?:(?!//--- ).*\n)*)", text, re.MULTILINE):
        if title.startswith("refused"):
            yield from ((line, line.replace("\\n", "\n") + "\n", 1)
                        for line in body.splitlines() if line)
        else:
            yield title, body, 0


def faults(source, status, flags):
    runs = {tool: subprocess.run([*tool.split(), *TARGET, *flags, source, "-o", f"{source}.{name}"],
                                 capture_output=True, text=True, errors="replace", timeout=60)
            for name, tool in [("ours", "dotasm --no-check"), ("theirs", "llvm-mc")]}
    found = [f"{tool} ended with status {done.returncode}\n{done.stderr[:600]}"
             for tool, done in runs.items() if done.returncode != status]
    if found or status:
        return found
    if len({done.stdout for done in runs.values()}) > 1:
        found.append(f"the printed text differs: {[done.stdout for done in runs.values()]}")
    return found + list(differences(f"{source}.ours", f"{source}.theirs"))


def main():
    folder, flags = Path(sys.argv[1]), sys.argv[3:]
    folder.mkdir(parents=True, exist_ok=True)
    failures, everything = 0, list(cases(Path(sys.argv[2]).read_text()))
    for index, (title, body, status) in enumerate(everything):
        source = folder / f"{index}.s"
        source.write_text(body)
        if found := faults(source, status, flags):
            failures += 1
            print(f"{source}: {title}", *found[:4], sep="\n  ")
    print(f"{len(everything) - failures} of {len(everything)} cases agree")
    return failures > 0 or not everything


if __name__ == "__main__":
    sys.exit(main())
