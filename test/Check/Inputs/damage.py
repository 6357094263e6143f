"""damage.py COUNT OBJECT...: checks COUNT copies of each object, with random bytes changed."""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path


def damage(rng, original):
    data = bytearray(original)
    for _ in range(rng.choice([1, 4, 16])):
        at = rng.randrange(len(data) - 4)
        if rng.random() < 0.5:
            data[at] ^= 1 << rng.randrange(8)
        else:
            data[at & ~3:(at & ~3) + 4] = rng.randbytes(4)
    data[:4] = original[:4]
    return data[:rng.randrange(4, len(data))] if rng.random() < 0.02 else data


def main():
    rng = random.Random(1)
    for path in map(Path, sys.argv[2:]):
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            names = [str(n) for n in range(int(sys.argv[1]))]
            for name in names:
                Path(folder, name).write_bytes(damage(rng, path.read_bytes()))
            done = subprocess.run(["dotasm", "check", "--json", "--report", "-Weverything", *names],
                                  cwd=folder, stdout=subprocess.PIPE, timeout=600)
        assert done.returncode == 1, f"exit status {done.returncode} for {path}"
        findings = json.loads(done.stdout)["findings"]
        refused, warned = ({f["file"] for f in findings if f["severity"] == severity}
                           for severity in ("error", "warning"))
        print(f"{path.name}: {len(refused)} refused, {len(warned)} with findings")


if __name__ == "__main__":
    main()
