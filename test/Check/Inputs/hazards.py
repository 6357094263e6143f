"""hazards.py CASES COUNT: runs the cases of hazards.test through dotasm and llc.

Then it draws COUNT random sequences of their instructions, on which the two must agree as well.
"""
import collections
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from mir import changed_by_llc

FAMILIES = {
    "10.1": ["gfx1012", "gfx1010", "gfx1011", "gfx1013", "gfx10-1-generic"],
    "10.3": [*(f"gfx103{n}" for n in range(7)), "gfx10-3-generic"],
    "11.0": [*(f"gfx110{n}" for n in range(4)), "gfx11-generic"],
    "11.5": [f"gfx115{n}" for n in range(4)],
    "12": ["gfx1200", "gfx1201", "gfx12-generic"],
}
Case = collections.namedtuple("Case", "hazard where lines")


def read_cases(path):
    for heading, body in re.findall(r"^(H\d+ on .*)\n((?:[ +~!] .*\n)+)", path.read_text(), re.M):
        hazard, _, *where = heading.split(":")[0].split()
        yield Case(hazard, where, [(line[0], line[2:].split("; ")) for line in body.splitlines()])


def spell(line, family, wave):
    """The line for that target, or None if it has no such instruction."""
    if wave == 64:
        line = re.sub(r"\bmask(\d+)", lambda m: f"s[{m[1]}:{int(m[1]) + 1}]", line)
    else:
        line = re.sub(r"\b(vcc|exec)\b", r"\1_lo", re.sub(r"\bmask(\d+)", r"s\1", line))
    line = line.replace("s_mov_mask", f"s_mov_b{wave}")
    line = re.sub(r"half(\d+)", lambda m: f"v[{m[1]}:{int(m[1]) + (3 if family == '12' else 7)}]",
                  line)
    lacks = {"v_wmma": family < "11" or wave == 64, "s_delay_alu": family < "11",
             "s_waitcnt_vscnt": family == "12", "s_waitcnt ": family >= "11"}
    return None if any(line.startswith(name) and lacks[name] for name in lacks) else line


def variants(case, family, wave):
    """Each sequence of the case, with the index of the line that must be reported, or None."""
    is_affected = family in case.where and (wave == 64 or "wave64" not in case.where)
    options = [n for n, (mark, _) in enumerate(case.lines) if mark in "+~"]
    for option in [None, *options]:
        marked = [(mark, spell(line, family, wave)) for n, (mark, lines) in enumerate(case.lines)
                  for line in lines if n == option or n not in options]
        marks, lines = zip(*marked)
        if None not in lines:
            yield lines, marks.index("!") if is_affected and "+" not in marks else None


def found_by_dotasm(sequences, cpu, wave):
    """For each sequence, its hazards with the indices of their lines."""
    source, starts = [], []
    for n, lines in enumerate(sequences):
        source.append(f".kernel k{n}, wave={wave}")
        starts.append(len(source) + 1)
        source += [*lines, "s_endpgm", ".end_kernel"]
    done = subprocess.run(["dotasm", "check", "-", f"-mcpu={cpu}", "--json", "-w", "-Whazard"],
                          input="\n".join(source), capture_output=True, text=True)
    found = [[] for _ in sequences]
    for finding in json.loads(done.stdout)["findings"]:
        assert finding["class"] == "hazard" and "put " in finding["notes"][0]["message"], finding
        n = int(finding["kernel"][1:])
        found[n].append((re.search(r"H\d+", finding["message"])[0], finding["line"] - starts[n]))
    return found


def disagree(what, lines, cpu, wave):
    print(f"{cpu}, wave{wave}: {what}:", *lines, sep="\n  ")


def run_cases(cases, family, cpu, wave, counts):
    runs = [(case.hazard, *variant) for case in cases for variant in variants(case, family, wave)]
    sequences = [lines for _, lines, _ in runs]
    # One processor of each family answers for llc, and so does its generic target.
    asks_llc = cpu == FAMILIES[family][0] or "generic" in cpu
    changes = changed_by_llc(sequences, cpu, wave) if asks_llc else [None] * len(runs)
    for (hazard, lines, at), found, changed in zip(runs, found_by_dotasm(sequences, cpu, wave),
                                                   changes):
        if [f for f in found if f[0] == hazard] != ([] if at is None else [(hazard, at)]):
            disagree(f"{hazard} expected at {at}, found {found}", lines, cpu, wave)
        elif asks_llc and changed != bool(found):
            disagree(f"found {found}, but llc says {changed}", lines, cpu, wave)
        counts[hazard, "quiet" if at is None else "found"] += 1


def is_llvm_cautious(lines, family, wave):
    """It waits after H9's write even if no read follows, lets no v_readfirstlane end H3, and takes
    a permutation to read its result for H7."""
    text = " ".join(lines)
    if family == "11.0" and "v_rcp" in text and "v_permlane" in text:
        return True
    if family == "10.1":
        return "v_readfirstlane" in text and "v_cmpx" in text
    return family.startswith("11") and wave == 64 and "v_cndmask" in text


def run_random(cases, family, wave, count, counts):
    cpu, rng = FAMILIES[family][0], random.Random(1)
    pool = sorted({spell(line, family, wave) for case in cases for _, lines in case.lines
                   for line in lines if "bb" not in line} - {None})
    sequences = []
    while len(sequences) < count:
        for lines, _ in variants(rng.choice(cases), family, wave):
            lines = list(lines)
            for _ in range(rng.randint(1, 3)):
                at = rng.randrange(len(lines))
                if "cbranch" not in lines[at - 1]:
                    lines.insert(at, rng.choice(pool))
            sequences.append(lines)
    for lines, found, changed in zip(sequences, found_by_dotasm(sequences, cpu, wave),
                                     changed_by_llc(sequences, cpu, wave)):
        if changed != bool(found) and not (changed and is_llvm_cautious(lines, family, wave)):
            disagree(f"found {found}, but llc says {changed}", lines, cpu, wave)
        counts["random", "found" if found else "quiet"] += 1


def main():
    cases, counts = list(read_cases(Path(sys.argv[1]))), collections.Counter()
    for family, processors in FAMILIES.items():
        for wave in (32, 64):
            for cpu in processors:
                run_cases(cases, family, cpu, wave, counts)
            run_random(cases, family, wave, int(sys.argv[2]), counts)
    names = dict.fromkeys([*(case.hazard for case in cases), "random"])
    print("both found and quiet:",
          *(name for name in names if counts[name, "found"] and counts[name, "quiet"]))


if __name__ == "__main__":
    main()
