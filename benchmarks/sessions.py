"""Plays random episodes on sessions, and compares their verdicts with those of `solve`.

python benchmarks/sessions.py rate SPLIT
python benchmarks/sessions.py verdicts SPLIT

SPLIT is one of Geometry3K, or the `problems` folder of FormalGeo7K. A step is `apply` and then
`actions`. An episode has at most 50, and its time takes in the first listing.
"""

import random
import sys
from contextlib import suppress
from pathlib import Path
from time import process_time

import hgrdsl

LONGEST_EPISODE = 50
SECONDS = 60
"""So that no verdict depends on the machine."""


def sessions(split, pool):
    for path in sorted(split.iterdir()):
        with suppress(hgrdsl.ProblemError):
            problem = hgrdsl.read_problem(path)
            yield problem, hgrdsl.Session(problem, pool, SECONDS)


def rate(split, pool):
    chance, steps, idle, first, rest = random.Random(0), 0, 0, 0.0, 0.0
    for _, session in sessions(split, pool):
        start = process_time()
        actions, listed = session.actions(), process_time()
        for _ in range(LONGEST_EPISODE):
            if not actions:
                break
            idle += not session.apply(chance.choice(actions))
            actions, steps = session.actions(), steps + 1
        first, rest = first + listed - start, rest + process_time() - listed
    print(f"{steps} steps, of which {idle} taught nothing")
    print(f"{steps / (first + rest):.0f} a second, or {steps / rest:.0f} after the first listing")


def verdicts(split, pool):
    count = differing = 0
    for problem, session in sessions(split, pool):
        if problem.target is not None:
            session.run()
            ours, theirs = session.solution(), hgrdsl.solve(problem, pool, timeout=SECONDS)
            count += 1
            if (ours.status, ours.exact) != (theirs.status, theirs.exact):
                differing += 1
                print(problem.id, ours.status, ours.exact, theirs.status, theirs.exact)
    print(f"{differing} of {count} verdicts differ")


if __name__ == "__main__":
    {"rate": rate, "verdicts": verdicts}[sys.argv[1]](Path(sys.argv[2]), hgrdsl.load_theorems())
