"""verify.py FILE CPU[,CPU...] FLAG...: `dotasm check` finds what FILE's comments say, and no more.

  // -Wwait: TEXT           a finding of that class on this line, with TEXT in its message
  // note: TEXT             a finding has a note on this line
  // -Wwait gfx12: TEXT     only on the processors whose names the pattern begins

A line may have several, and a comment on a line of its own is about the nearest code above.
"""
import json
import re
import subprocess
import sys
from pathlib import Path

EXPECTATION = re.compile(r"// (-W[\w-]+|note)(?: (\S+))?: (.*?) *(?=//|$)")


def expected(path, cpu):
    about = 0
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        about = about if line.lstrip().startswith("//") else number
        for kind, processors, text in EXPECTATION.findall(line):
            if re.match(processors, cpu):
                yield about, kind, text


def complaints(path, cpu, flags):
    command = ["dotasm", "check", "--json", f"-mcpu={cpu}", f"-I{Path(__file__).parent}"]
    done = subprocess.run([*command, *flags, path], stdout=subprocess.PIPE, text=True)
    findings = json.loads(done.stdout)["findings"]
    if done.returncode != any(f["severity"] != "remark" for f in findings):
        yield 0, f"exit status {done.returncode}"

    def line_of(finding):
        """Within an included macro, that of its call."""
        return next((p["line"] for p in [finding, *finding["notes"]] if p["file"] == path), 0)

    left = [(line_of(f), f"-W{f['class']}", f["message"]) for f in findings]
    notes = [(n["line"], "note", n["message"]) for f in findings for n in f["notes"]]
    for line, kind, text in expected(path, cpu):
        match = next((f for f in left + notes if f[:2] == (line, kind) and text in f[2]), None)
        if match is None:
            yield line, f"missing {kind}: {text}"
        elif kind != "note":
            left.remove(match)
    for line, kind, message in left:
        yield line, f"unexpected {kind}: {message}"


def main():
    path, processors, *flags = sys.argv[1:]
    lines = [f"{path}:{line}: {cpu}: {what}\n" for cpu in processors.split(",")
             for line, what in complaints(path, cpu, flags)]
    sys.stderr.writelines(lines)
    return bool(lines)


if __name__ == "__main__":
    sys.exit(main())
