"""close_rates.py FRESH SHIPPED: each fresh rate is in the shipped table, within a tenth.

A small change of the timing model or the assembler moves every rate a little, and selection
does not mind that.
"""
import csv
import sys


def rates(path):
    """The cycles of a workgroup of four passes, alone and among others."""
    with open(path, newline="") as file:
        rows = csv.DictReader(line for line in file if not line.startswith(("#", "version")))
        return {(row["device"], row["trans"], row["kernel"], state):
                int(row[state]) + 4 * int(row[state + "_pass"])
                for row in rows if row["kernel"] for state in ("alone", "busy")}


fresh, shipped = map(rates, sys.argv[1:])
stale = [f"{key}: {cycles}, but {shipped.get(key)} is shipped" for key, cycles in fresh.items()
         if abs(shipped.get(key, 0) - cycles) > cycles / 10]
sys.exit("\n".join(stale) or not fresh)
