"""Solves contest problems, replays each solution, and counts the right values by method.

    python -m benchmarks.contest {develop,held_back,invented} [SECONDS]

`develop` and `held_back` are problems of levels 4 and 5 from MATH (Hendrycks et al., 2021, MIT
licence), model-formalised with no added lemma and checked against their keys. `invented` are harder
ones, model-written. Failures of `held_back` are only counted: nothing may be tuned to them.
"""

import json
import math
import sys
from collections import Counter
from pathlib import Path
from statistics import median

import hgrdsl


def main(name: str, seconds: float) -> None:
    pool, counts, times = hgrdsl.load_theorems(), Counter[str](), []
    for line in Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines():
        entry = json.loads(line)
        problem = hgrdsl.read_problem({"hgp": entry["hgp"]})
        solution = hgrdsl.solve(problem, pool, timeout=seconds)
        times.append(solution.seconds)
        verdict = str(solution.status)
        if solution.value is not None:
            hgrdsl.replay(problem, json.loads(solution.render("json")), pool, None)
            is_right = math.isclose(solution.value, entry["answer"], rel_tol=1e-3, abs_tol=1e-9)
            verdict = f"right, by {solution.method or 'the hologram'}" if is_right else "WRONG"
        counts[verdict] += 1
        if not verdict.startswith("right") and name != "held_back":
            print(f"{entry['id']}: {verdict}")
    for verdict, count in counts.most_common():
        print(f"{count:6} {verdict}")
    right = sum(count for verdict, count in counts.items() if verdict.startswith("right"))
    print(
        f"{right} of {len(times)} are right; median {median(times):.2f} s, most {max(times):.1f} s"
    )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["develop" | "held_back" | "invented" as chosen, *rest]:
            main(chosen, float(rest[0]) if rest else 30)
        case _:
            sys.exit(__doc__)
