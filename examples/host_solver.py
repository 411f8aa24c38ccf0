"""A host with a search of its own, which looks for the fewest theorems that solve a problem.

python examples/host_solver.py examples/ladder.hgp
"""

import sys

import hgrdsl

WIDTH = 10
DEPTH = 6


def beam_search(problem: hgrdsl.Problem, pool: hgrdsl.Pool) -> hgrdsl.Solution:
    """Tries every theorem on each of the cheapest states, one level after another."""
    start = hgrdsl.Session(problem, pool)
    level: dict[frozenset[hgrdsl.Theorem], hgrdsl.Session] = {frozenset(): start}
    seen = {start.key()}
    for _ in range(DEPTH):
        following = {}
        for used, session in level.items():
            for theorem in dict.fromkeys(action.theorem for action in session.actions()):
                fork = session.fork()
                if fork.apply(theorem) and (key := fork.key()) not in seen:
                    seen.add(key)
                    if fork.value() is not None:
                        return fork.solution()
                    following[used | {theorem}] = fork
        cheapest = sorted(following, key=lambda used: sum(theorem.cost for theorem in used))
        level = {used: following[used] for used in cheapest[:WIDTH]}
    return start.solution()


if __name__ == "__main__":
    print(beam_search(hgrdsl.read_problem(sys.argv[1]), hgrdsl.load_theorems()))
