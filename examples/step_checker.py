"""Marks a student's steps, and gives a hint after the first that is wrong.

python examples/step_checker.py examples/ladder.hgp
"""

import sys

import hgrdsl

STEPS = [
    "length(T, W) = 12",
    "angle(T, F, W) = 67.38",
    "similar(triangle(T, L, S), triangle(T, F, W))",
    "length(L, S) = 4",
]


def mark(session: hgrdsl.Session, steps: list[str]) -> None:
    for step in steps:
        check = session.check(step, tolerance=0.005)
        print(f"{check.verdict:8} {step}")
        if check.verdict != "proved":
            if hint := session.hint():
                print(f"Hint: {hint.theorem.title}, since {hint.relation}")
            return
        for done in check.steps:  # so that a hint does not repeat them
            if done.theorem:
                session.apply(done.theorem)


if __name__ == "__main__":
    mark(hgrdsl.Session(hgrdsl.read_problem(sys.argv[1]), hgrdsl.load_theorems()), STEPS)
