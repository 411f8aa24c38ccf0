"""Makes problems of a figure, by asking for the values that lie deepest in it.

python examples/problem_generator.py
"""

import hgrdsl

GIVENS = ["triangle(A, B, C)", "angle(A, C, B) = 90", "length(A, C) = 15", "length(B, C) = 20"]
FOOT = ["between(A, H, B)", "perpendicular(segment(C, H), segment(A, B))"]


def generate(pool: hgrdsl.Pool, count: int) -> None:
    session = hgrdsl.Session(hgrdsl.make_problem(GIVENS), pool)
    session.construct("H", *FOOT)
    session.saturate()
    values = [f for f in session.facts() if f.theorem is None and f.statement.startswith("length")]
    for fact in sorted(values, key=lambda fact: -fact.depth)[:count]:
        problem = hgrdsl.make_problem([*GIVENS, *FOOT], find=fact.statement.partition(" = ")[0])
        print(problem.render("text"))
        print(f"Answer: {hgrdsl.solve(problem, pool).to_sympy()} (depth {fact.depth})\n")


if __name__ == "__main__":
    generate(hgrdsl.load_theorems(), 3)
