"""The algebra's work grows gently, is bounded where it cannot be interrupted, and else is polled."""

import cProfile
import random
import subprocess
import sys
import tracemalloc
from fractions import Fraction

import pytest
from helpers import EMPTY, problem_of, solve_text

import hgrdsl
from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
from hgrdsl.runtime.algebra.numbers import bits, divide, sqrt
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.variables import REAL, Rank
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.text.numbers import exact_text


def chain(count, order, given_last):
    links = [f"x{i + 1} = x{i} + 1" for i in range(count)]
    order(links)
    start, end = ("x0", f"x{count}")[:: -1 if given_last else 1]
    return problem_of(f"given {{ {'; '.join(links)}; 2 * {start} = 0 }} find {end}")


def calls_and_memory(problem):
    profile = cProfile.Profile()
    tracemalloc.start()
    try:
        solution = profile.runcall(hgrdsl.solve, problem, EMPTY, timeout=None)
        memory = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return solution, sum(entry.callcount for entry in profile.getstats()), memory


@pytest.mark.parametrize(
    ("order", "given_last"), [(list, False), (random.Random(0).shuffle, True)], ids=["up", "mixed"]
)
def test_a_chain_of_givens_grows_linearly(order, given_last):
    _, few_calls, little_memory = calls_and_memory(chain(200, order, given_last))
    solution, calls, memory = calls_and_memory(chain(800, order, given_last))
    assert (solution.value, len(solution.givens)) == (-800 if given_last else 800, 801)
    assert calls < 4 * few_calls
    assert memory < 5 * little_memory


def test_a_long_chain_blames_only_the_links_between_its_ends():
    algebra, links = Algebra(), {i: Reason() for i in range(1, 5000)}
    for _ in range(5000):
        algebra.new_variable(REAL, Rank.UNKNOWN)
    for i in random.Random(0).sample(list(links), len(links)):
        algebra.state({(i,): 1, (i + 1,): -1, (): 1}, "=", links[i])
    [why] = algebra.entails({(1000,): 1, (4000,): -1, (): 3000}, "=").grounds()
    assert {ground.source for ground in why.grounds()} == {links[i] for i in range(1000, 4000)}


def shared(depth):
    """Its text doubles at each step."""
    value = functions.evaluate("sin", 1)
    for _ in range(depth):
        value = divide(value + 3, value + 2)
    return value


def test_a_formula_of_exponential_size_is_compared_and_written():
    huge = shared(400)
    assert huge + 1 - huge - 1 == 0
    assert compare(huge + Fraction(1, 10**100), huge) == 1
    assert compare(huge, shared(400)) in (0, None)
    assert float(exact_text(huge)) == pytest.approx(float(huge))


@pytest.mark.parametrize("depth", [49, 74, 600])
@pytest.mark.parametrize("step", ["sqrt({})", "sin({})", "1 / ({})"])
def test_a_deep_formula_stays_within_the_stack(step, depth):
    links = "; ".join(f"x{i + 1} = {step.format(f'x{i} + {i + 1}')}" for i in range(depth))
    solution = solve_text(f"given {{ x0 = sin(1); {links} }} find x{depth}", EMPTY, timeout=60)
    assert solution.status == "solved"


def test_repeated_squaring_does_not_fill_the_memory():
    value = 1 + divide(sqrt(2), 10**30)
    for _ in range(60):
        value = value * value
    assert float(value) == pytest.approx(1 + 2**60 * 2**0.5 / 10**30, rel=1e-15)
    assert bits(value) < 1


def test_a_polynomial_with_huge_coefficients_is_not_factored():
    assert real_roots([3**2000 + n for n in range(13)]) is None


@pytest.mark.parametrize(
    "compute", [lambda: shared(3), lambda: real_roots([-1, -1, 0, 0, 0, 0, 0, 1])]
)
def test_arithmetic_obeys_the_deadline_in_force(compute):
    with Deadline(-1).in_force(), pytest.raises(OutOfTimeError):
        compute()
    assert compute()


def test_writing_an_answer_never_runs_out_of_time():
    answer = functions.evaluate("tan", functions.evaluate("asin", Fraction(3, 5)))
    with Deadline(-1).in_force():
        assert exact_text(answer) == "tan(asin(3/5))"
    assert exact_text(answer) == "3/4"


def test_neither_roots_nor_short_forms_need_sympy():
    code = """if True:
        import sys
        from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
        from hgrdsl.runtime.text.numbers import exact_text
        [x] = real_roots([-1, -1, 0, 1])
        print(exact_text(x * x * x - x), "sympy" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "1",
        "False",
    ]
