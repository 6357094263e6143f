"""on_terminal.py TEXT COMMAND...: runs a command until it shows TEXT on a terminal's stderr."""
import os
import pty
import select
import subprocess
import sys

ours, theirs = pty.openpty()
child = subprocess.Popen(sys.argv[2:], stderr=theirs)
shown = b""
try:
    while sys.argv[1].encode() not in shown:
        if not select.select([ours], [], [], 60)[0]:
            sys.exit(f"the terminal showed only {shown!r}")
        shown += os.read(ours, 1024)
finally:
    child.kill()
