"""Times the algebra beside `sympy.solve`, on the same systems of equations.

    python benchmarks/versus_sympy.py SPLIT [EVERY]

A system is all the equations that a solved run states, where they are polynomial, consistent and
leave no choice of root. sympy is handed its expressions, and where it runs past its limit it is
charged only that, so the ratio is a lower bound.
"""

import math
import signal
import sys
import time
from functools import cache
from pathlib import Path
from statistics import median

import sympy

import hgrdsl
from hgrdsl.readers.geometry3k.folders import problem_folders
from hgrdsl.runtime.algebra.numbers import Formula, Surd
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.provenance import EVIDENT
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.state import State

SYMPY_SECONDS = 2


class TooSlow(BaseException):
    """sympy would swallow an ordinary exception."""


def solved_goals(folders):
    pool = hgrdsl.load_theorems()
    for problem in map(hgrdsl.read_problem, folders):
        if hgrdsl.solve(problem, pool, max_steps=50).value is not None:
            state = State(Setup(problem, pool).as_drawn())
            hologram = state.hologram
            state.focus.narrow(state.goal)
            loop.run(state, hgrdsl.HeuristicPolicy())
            if not hologram.algebra.links and not hologram.algebra.clashes:
                yield state.goal


def by_our_algebra(equations, like, target):
    algebra = Algebra()
    for allowed, rank in zip(like.ranges[1:], like.ranks[1:], strict=True):
        algebra.new_variable(allowed, rank)
    for equation in equations:
        algebra.state(equation, "=", EVIDENT)
    algebra.settle()
    while algebra.deepen():
        pass
    return algebra.values.get(target)


@cache
def to_sympy(number):
    if isinstance(number, Surd):
        terms = number.terms.items()
        return sum(sympy.Rational(f) * sympy.sqrt(r) * sympy.pi**p for (r, p), f in terms)
    if not isinstance(number, Formula):
        return sympy.Rational(number)
    operation, (first, *rest) = number.operation, map(to_sympy, number.operands)
    if operation in ("+", "*", "^"):
        return {"+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow}[operation](first, *rest)
    if operation == "sqrt":
        return sympy.sqrt(first)
    if operation == "root":
        return sympy.CRootOf(sympy.Poly(rest[::-1], sympy.Symbol("t")), int(first) - 1)
    function, degree = getattr(sympy, operation), sympy.pi / 180
    if operation in ("sin", "cos", "tan"):
        return function(first * degree, evaluate=False)
    return function(first, evaluate=False) / degree


def by_sympy(expressions, target):
    """The target's values, or `None` if sympy gives up or takes too long."""
    signal.setitimer(signal.ITIMER_REAL, SYMPY_SECONDS)
    try:
        return [root.get(target, target) for root in sympy.solve(expressions, dict=True)]
    except (TooSlow, NotImplementedError):
        return None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def give_up(*_):
    raise TooSlow


def main(split, every):
    signal.signal(signal.SIGALRM, give_up)
    times, agreeing, cut_short = [], 0, 0
    for goal in solved_goals(problem_folders(split)[::every]):
        algebra, target = goal.hologram.algebra, goal.variable
        equations = [c.polynomial for c in algebra.conditions if c.sign == "="]
        symbols = [
            sympy.Symbol(f"v{index}", **{"positive" if allowed.positive else "real": True})
            for index, allowed in enumerate(algebra.ranges)
        ]
        expressions = [
            sum(to_sympy(factor) * sympy.prod(symbols[v] for v in m) for m, factor in e.items())
            for e in equations
        ]
        start = time.perf_counter()
        value = by_our_algebra(equations, algebra, target)
        middle = time.perf_counter()
        if value is not None:
            roots = by_sympy([e for e in expressions if e != 0], symbols[target])
            times.append((middle - start, time.perf_counter() - middle))
            cut_short += roots is None
            agreeing += any(
                r.is_real and r.is_number and math.isclose(r, value) for r in roots or ()
            )
    ours, theirs = map(sum, zip(*times, strict=True))
    print(f"{len(times)} systems; sympy agrees on {agreeing} and is cut short on {cut_short}")
    print(f"algebra {ours:.3f} s, sympy.solve {theirs:.1f} s: {theirs / ours:.0f} times as fast")
    print(f"on the median system, {median(b / a for a, b in times):.0f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
