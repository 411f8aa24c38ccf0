"""Changes one point in the goal of each problem, and counts the false goals that get proved.

    python benchmarks/false_goals.py FILE [CHANGES]

A changed goal may still be true. So each proved one is measured here, by formulas that share
nothing with the solver, in the figure of its proof.
"""

import cmath
import random
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import hgrdsl


def misses(kind: str, p: list[complex]) -> list[float]:
    """All are zero where the goal holds."""
    steps = [b - a for a, b in zip(p[::2], p[1::2], strict=False)]
    match kind:
        case "cong":
            return [abs(steps[0] / steps[1]) - 1]
        case "perp" | "para":
            turn = cmath.phase(steps[0] / steps[1])
            return [abs(cmath.cos(turn) if kind == "perp" else cmath.sin(turn))]
        case "coll":
            return [((c - a) / (b - a)).imag for a, b, c in combinations(dict.fromkeys(p), 3)]
        case "cyclic":
            fours = combinations(dict.fromkeys(p), 4)
            return [((a - c) * (b - d) / ((a - d) * (b - c))).imag for a, b, c, d in fours]
        case "midp":
            return [abs((p[0] - p[1]) / (p[2] - p[0]) - 1)]
        case "circle":
            return [abs((p[0] - p[1]) / (p[0] - other)) - 1 for other in p[2:]]
        case "eqangle" | "eqratio":
            ratio = steps[1] / steps[0] * steps[2] / steps[3]
            return [ratio.imag / abs(ratio) if kind == "eqangle" else abs(ratio) - 1]
    scales = [abs((p[i] - p[j]) / (p[i + 3] - p[j + 3])) for i, j in combinations(range(3), 2)]
    return [scale / (scales[0] if kind == "simtri" else 1) - 1 for scale in scales]


def main(path: Path, changes: int) -> None:
    pool, chance, counts = hgrdsl.load_theorems(), random.Random(0), Counter[str]()
    for line in (line for line in path.read_text("utf-8").splitlines() if "?" in line):
        clauses, goal = line.split("?")
        points = [point for clause in clauses.split(";") for point in clause.split("=")[0].split()]
        for _ in range(changes):
            kind, *args = goal.split()
            index = chance.randrange(len(args))
            args[index] = chance.choice([point for point in points if point != args[index]])
            changed = f"{clauses}? {kind} {' '.join(args)}"
            try:
                problem = hgrdsl.read_problem({"constructions": changed})
            except hgrdsl.ProblemError:
                counts["malformed"] += 1
                continue
            solution = hgrdsl.solve(problem, pool, timeout=3)
            figure = solution.figure or solution.counterexample
            verdict = "refuted" if solution.counterexample else str(solution.status)
            if figure:
                holds = max(map(abs, misses(kind, [complex(*figure[arg]) for arg in args]))) < 1e-6
                verdict += ", and true" if holds else ", and false"
                if holds == bool(solution.counterexample):
                    print("WRONG:", changed)
            counts[verdict] += 1
    for verdict, count in counts.most_common():
        print(f"{count:6} {verdict}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
