"""Imported by a copy of the reference. See reference/probe."""
import atexit
import os
import sys

MUTANT: int = int(os.environ["GRIDJUDGE_MUTANT"])
MOST_STEPS: int = int(os.environ["GRIDJUDGE_STEPS"])
counts: "dict[int, int]" = {}
steps: int = 0


def at(site: int) -> bool:
    global steps
    steps += 1
    if steps > MOST_STEPS:
        os._exit(TOO_MANY_STEPS)
    counts[site] = counts.get(site, 0) + 1
    return site == MUTANT


@atexit.register
def report() -> None:
    reached = (f"{site}:{count}" for site, count in counts.items())
    print("\ngridjudge-probes", *reached, file=sys.stderr)
