"""Solves each drawn problem that has a determined target twice: with its drawing, and without.

python -m benchmarks.soundness.undrawn COUNT [--seed N] [--timeout S]
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import count, islice

from benchmarks.soundness.judging import Verdict
from benchmarks.soundness.problems import generate
from benchmarks.soundness.running import attempt

_FOUND = (Verdict.RIGHT_VALUE, Verdict.AMONG_CANDIDATES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, metavar="COUNT", help="how many pairs to solve")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--timeout", type=float, default=10.0, metavar="S")
    options = parser.parse_args()
    problems = (generate(options.seed, index) for index in count())
    wanted = (each for each in problems if each.kind == "determined" and each.positions)
    drawn, undrawn = Counter[Verdict](), Counter[Verdict]()
    for problem in islice(wanted, options.count):
        for tally, posed in ((drawn, problem), (undrawn, replace(problem, positions={}))):
            record = attempt(posed, options.timeout)
            tally[record.verdict] += 1
            if record.is_fault:
                print(f"{record.verdict}: {record.message}\n{record.hgp}", flush=True)
    print(f"{'':<30}{'drawn':>10}{'undrawn':>10}")
    for verdict in (verdict for verdict in Verdict if drawn[verdict] or undrawn[verdict]):
        print(f"{verdict:<30}{drawn[verdict]:>10}{undrawn[verdict]:>10}")
    shares = (sum(tally[v] for v in _FOUND) / options.count for tally in (drawn, undrawn))
    print(f"{'value or candidate':<30}" + "".join(f"{share:>10.1%}" for share in shares))


if __name__ == "__main__":
    main()
