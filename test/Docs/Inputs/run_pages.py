"""Follows the manual as a reader would: run_pages.py SCRATCH_FOLDER PAGE...

Two kinds of fenced block take part, in the order of the page:

  ```asm file=NAME    (any language) is saved as NAME.
  ```console run      Each `$ COMMAND` runs in bash; a final backslash continues it. What
                      it prints, stderr included, must be the lines below it, where `...`
                      stands for any text, and a line of only `...` for any lines. A command
                      must succeed unless those lines show an error or a warning.

Each page has a folder of its own, in which docs/ is the manual.
"""
import re
import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[3] / "docs"
FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def matches(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r" *\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, printed if printed[-1:] in "\n" else printed + "\n")


def run(command, shown, folder):
    """Returns what is wrong, if anything."""
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command], cwd=folder, text=True, timeout=300,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    if not matches(shown, done.stdout):
        return f"the page shows\n{shown}but it printed\n{done.stdout}"
    if done.returncode and not re.search("error:|warning:", shown):
        return f"it exited with status {done.returncode}"
    return None


def follow(page, folder):
    """Returns the numbers of commands and of failures."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "docs").symlink_to(DOCS)
    commands = failures = 0
    for info, body in FENCE.findall(page.read_text()):
        for word in info.split():
            if word.startswith("file="):
                path = folder / word.removeprefix("file=")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(body)
        if "run" in info.split():
            for command, shown in COMMAND.findall(body):
                commands += 1
                if problem := run(command, shown, folder):
                    failures += 1
                    print(f"{page}: $ {command}\n{problem}", file=sys.stderr)
    return commands, failures


def main():
    results = [follow(Path(page), Path(sys.argv[1], Path(page).stem)) for page in sys.argv[2:]]
    commands, failures = map(sum, zip(*results))
    print(f"{commands} commands, {failures} failed")
    return 1 if failures or not commands else 0


if __name__ == "__main__":
    sys.exit(main())
