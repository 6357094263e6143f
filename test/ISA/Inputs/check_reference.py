"""Holds `dotasm isa --json -mcpu=CPU`, on stdin, to the bytes of sampled instructions."""
import json
import sys

from differential import sample


def fits(form, code):
    words = int.from_bytes(bytes.fromhex(code), "little")
    return all(run["value"] in (None, words >> run["low"] & (2 << run["high"] - run["low"]) - 1)
               for run in form["bits"])


def main(cpu):
    forms = {entry["mnemonic"]: entry["forms"] for entry in json.load(sys.stdin)}
    for form in (form for some in forms.values() for form in some):
        bits = sorted(bit for run in form["bits"] for bit in range(run["low"], run["high"] + 1))
        assert bits == list(range(form["bytes"] * 8)), form["syntax"]
    samples = sample("forms", cpu, "32", "1", "1")
    assert len(samples) > 1000
    for name, text, code in samples:
        assert any(fits(form, code) for form in forms[name]), text


if __name__ == "__main__":
    main(*sys.argv[1:])
