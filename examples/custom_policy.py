"""A policy that learns from a batch: the theorems of earlier solutions get the first try.

python examples/custom_policy.py examples/*.hgp
"""

import sys
from collections import Counter

import hgrdsl


class MostUsedFirst:
    def __init__(self) -> None:
        self.uses: Counter[str] = Counter()

    def rank(self, situation: hgrdsl.Situation) -> list[hgrdsl.Theorem]:
        return sorted(situation.theorems, key=lambda t: (-self.uses[t.name], t.cost))

    def learn_from(self, solution: hgrdsl.Solution) -> None:
        self.uses.update(step.theorem for step in solution.steps)


if __name__ == "__main__":
    pool, policy = hgrdsl.load_theorems(), MostUsedFirst()
    for path in sys.argv[1:]:
        solution = hgrdsl.solve(hgrdsl.read_problem(path), pool, policy)
        policy.learn_from(solution)
        print(f"{solution.id}: {solution.status} after {solution.applications} applications")
