"""How time and memory grow with the figure, from 10 points to about 100.

    python benchmarks/growth.py

Each family has a target near its givens, and one whose proof must cross the whole figure.
Then a chain of equations grows to the most givens that a problem may have.
"""

import cmath
import math
import random
import time
import tracemalloc
from itertools import pairwise, product

import hgrdsl
from hgrdsl.terms import angle, between, center, length, on, parallel, segment, triangle


def strip(count, far):
    """Isosceles triangles side by side."""
    names = [f"P{i}" for i in range(count)]
    corners = list(zip(names, names[1:], names[2:], strict=False))
    givens = [triangle(*points) for points in corners] + [length(*names[:2]) == 5]
    givens += [angle(a, b, c) == 50 for a, b, c in corners]
    givens += [angle(b, a, c) == 65 for a, b, c in (corners if far else corners[:1])]
    target = length(*names[-2:]) if far else angle(*names[1:3], names[0])
    return givens, target, {n: (i * 0.47, i % 2) for i, n in enumerate(names)}, 5 if far else 65


def grid(count, far):
    """Two families of parallel lines, each line said to be parallel to the next."""
    side = round(math.sqrt(count))
    rows = [[f"P{i}_{j}" for j in range(side)] for i in range(side)]
    givens = [angle(rows[0][1], rows[0][0], rows[1][0]) == 70]
    for family in (rows, list(zip(*rows, strict=True))):
        givens += [between(*line[i : i + 3]) for line in family for i in range(side - 2)]
        givens += [parallel(segment(*a[:2]), segment(*b[:2])) for a, b in pairwise(family)]
    k = side - 1 if far else 1
    places = {rows[i][j]: (j + i * 0.34, i * 0.94) for i, j in product(range(side), repeat=2)}
    return givens, angle(rows[k][k - 1], rows[k][k], rows[k - 1][k]), places, 70


def circle(count, far):
    """A ring of chords, with an inscribed angle on the first."""
    names = [f"P{i}" for i in range(count - 1)]
    step, last = 360 / len(names), names[len(names) // 2 if far else 2]
    givens = [center("O", "w"), *(on(name, "w") for name in names)]
    givens += [segment(a, b) for a, b in pairwise(names)]
    givens += [segment(last, names[0]), angle(names[0], "O", names[1]) == 4]
    if far:
        givens += [length(*one) == length(*other) for one, other in pairwise(pairwise(names))]
    target = angle(names[-2], "O", names[-1]) if far else angle(names[0], last, names[1])
    at = {n: cmath.rect(1, math.radians(min(step, 4) * i)) for i, n in enumerate(names)}
    places = {"O": (0, 0)} | {name: (z.real, z.imag) for name, z in at.items()}
    return givens, target, places, 4 if far else 2


def chain(count, last):
    """x1 = x0 + 1 and so on, shuffled. The value is given at the first or at the last."""
    givens = [f"x{i + 1} = x{i} + 1" for i in range(count - 1)]
    random.Random(count).shuffle(givens)
    start, end = ("x0", f"x{count - 1}")[:: -1 if last else 1]
    return [*givens, f"{start} = 0"], end, {}, (1 - count if last else count - 1)


def measured(family, count, far, pool):
    givens, target, places, expected = family(count, far)
    problem = hgrdsl.make_problem(givens, find=target, positions=places)
    start = time.perf_counter()
    value = hgrdsl.solve(problem, pool, timeout=60).value
    seconds = time.perf_counter() - start
    tracemalloc.start()
    hgrdsl.solve(problem, pool, timeout=60)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    right = value is not None and math.isclose(value, expected)
    size = f"{len(places):5} points" if places else f"{count:5} givens"
    return f"{size}{1e3 * seconds:8.0f} ms{peak / 1e6:7.1f} MB  {'right' if right else 'NOT RIGHT'}"


def main():
    pool = hgrdsl.load_theorems()
    for family, far, count in product((strip, grid, circle), (False, True), (10, 30, 81)):
        print(
            f"{family.__name__:7}{'far' if far else 'near':5}{measured(family, count, far, pool)}"
        )
    for last, count in product((False, True), (1250, 2500, 5000)):
        print(f"chain  {'last' if last else 'first':5}{measured(chain, count, last, pool)}")


if __name__ == "__main__":
    main()
