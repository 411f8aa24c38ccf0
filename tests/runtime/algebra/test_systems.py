import random
from fractions import Fraction

import pytest
from flint import arb

from hgrdsl.runtime.algebra.certified.balls import precision
from hgrdsl.runtime.algebra.certified.radicals import guessed
from hgrdsl.runtime.algebra.systems.equations import Algebraic
from hgrdsl.runtime.algebra.systems.newton import certified, sharpen
from hgrdsl.runtime.algebra.systems.planning import Planner
from hgrdsl.runtime.algebra.systems.ring import BITS, IntractableError, Ring, dyadic
from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.algebra.systems.tower import Tower
from hgrdsl.runtime.text.numbers import exact_text


@pytest.fixture(autouse=True)
def _precise():
    with precision(2 * BITS):
        yield


def system(near, polynomials):
    ring = Ring(len(near) + 16)
    symbols = [ring.symbol(dyadic(float(value))) for value in near]
    equations = [Algebraic(p, None) for p in polynomials(*(ring[symbol] for symbol in symbols))]
    return ring, equations, symbols


def first_of(near, polynomials, budget=10**7):
    ring, equations, symbols = system(near, polynomials)
    assert sharpen(ring, equations, symbols)
    ring.budget = budget
    for part in Planner(equations, set(symbols), ring).parts_for(symbols[0]):
        return Solution(ring, Tower(ring), part, symbols[0]).value
    raise IntractableError


@pytest.mark.parametrize("seed", range(12))
def test_a_planted_root_is_found_exactly(seed):
    chance = random.Random(seed)
    root = [Fraction(chance.randint(1, 30), chance.randint(1, 4)) for _ in range(3)]
    rows = [[chance.randint(-5, 5) for _ in range(6)] for _ in range(3)]

    def polynomials(x, y, z):
        def form(row, x, y, z):
            return sum(c * m for c, m in zip(row, (x * x, y * y, x * z, x, y, z), strict=True))

        sizes = [form(row, *root) for row in rows]
        return [
            form(r, x, y, z) * s.denominator - s.numerator for r, s in zip(rows, sizes, strict=True)
        ]

    assert first_of(root, polynomials) == root[0]


@pytest.mark.parametrize(
    ("near", "exact"), [(3.1, "sqrt(2) + sqrt(3)"), (-0.3, "sqrt(2) - sqrt(3)")]
)
def test_the_approximation_only_picks_the_root(near, exact):
    assert exact_text(first_of([near], lambda x: [x**4 - 10 * x**2 + 1])) == exact


def test_a_target_may_be_fixed_while_the_rest_moves():
    circle = lambda t, x, y: [x * x + y * y - 4, t - (x - 2) ** 2 - (x + 2) ** 2 - 2 * y * y]  # noqa: E731
    assert first_of([16, 1.2, 1.6], circle) == 16


def test_a_target_that_moves_is_refused():
    with pytest.raises(IntractableError):
        first_of([1.2, 1.6], lambda x, y: [x * x + y * y - 4])


def test_equations_with_no_solution_nearby_are_not_sharpened():
    ring, equations, symbols = system([1.4142135], lambda x: [x * x - 2, 10**7 * x - 14142135])
    assert not sharpen(ring, equations, symbols)


def test_a_double_root_is_not_certified():
    ring, equations, symbols = system([1], lambda x: [(x - 1) ** 2])
    with pytest.raises(IntractableError):
        certified(ring, equations, symbols, {})


def test_a_guess_needs_far_more_digits_than_it_has():
    assert exact_text(guessed((5 + 2 * arb(2).sqrt()).sqrt())[1]) == "sqrt(5 + 2*sqrt(2))"
    assert guessed(arb.pi()) is None
    assert guessed(arb(2).sqrt() + arb(2) ** -200) is None
