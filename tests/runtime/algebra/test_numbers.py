import math
from fractions import Fraction

import pytest
import sympy
from helpers import problem_of
from hypothesis import given
from hypothesis import strategies as st

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.algebra.certified.balls import enclosure, precision
from hgrdsl.runtime.algebra.numbers import PI, Formula, divide, power, sqrt
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.text.numbers import exact_text, to_term

fractions = st.fractions(-20, 20, max_denominator=6)
leaves = st.one_of(
    fractions.map(lambda f: (f, sympy.Rational(f))),
    fractions.map(abs).map(lambda f: (sqrt(f), sympy.sqrt(sympy.Rational(f)))),
    st.just((PI, sympy.pi)),
    st.integers(1, 89).map(lambda d: (functions.evaluate("sin", d), sympy.sin(sympy.rad(d)))),
)


def combine(parts):
    operator, (a, sympy_a), (b, sympy_b) = parts
    if operator == "/" and b:
        return divide(a, b), sympy_a / sympy_b
    if operator == "*":
        return a * b, sympy_a * sympy_b
    return (a + b, sympy_a + sympy_b) if operator == "+" else (a - b, sympy_a - sympy_b)


numbers = st.recursive(
    leaves,
    lambda inner: st.tuples(st.sampled_from("+-*/"), inner, inner).map(combine),
    max_leaves=6,
)


@given(numbers)
def test_arithmetic_agrees_with_sympy(pair):
    ours, theirs = pair
    with precision(512):
        digits = enclosure(ours, 512).mid().str(60, radius=False)
    assert abs(sympy.Float(digits, 60) - theirs.evalf(50)) < 1e-35
    assert float(ours) == pytest.approx(float(theirs), abs=1e-9)


@given(numbers)
def test_exact_text_reads_back_as_the_same_number(pair):
    number = pair[0]
    for term in (problem_of(f"find {exact_text(number)}").target, to_term(number)):
        assert float(constant_value(term)) == pytest.approx(float(number), abs=1e-9)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (sqrt(108), "6*sqrt(3)"),
        (sqrt(2) * sqrt(8), "4"),
        (divide(1, sqrt(2)), "sqrt(2)/2"),
        (divide(1, sqrt(3) - 1), "1/2 + sqrt(3)/2"),
        (sqrt(7 + 4 * sqrt(3)), "2 + sqrt(3)"),
        (25 * PI - 50, "25*pi - 50"),
        (divide(7, 2 * PI), "7/(2*pi)"),
        (functions.evaluate("tan", 120), "-sqrt(3)"),
        (180 - functions.evaluate("asin", Fraction(5, 6)), "180 - asin(5/6)"),
        (functions.evaluate("tan", functions.evaluate("asin", Fraction(3, 5))), "3/4"),
    ],
)
def test_exact_text(number, text):
    assert exact_text(number) == text


def test_a_surd_is_never_taken_for_a_nearby_rational():
    assert sqrt(2) - Fraction(14142135623730951, 10**16)


def test_a_formula_near_a_rational_is_not_printed_as_it():
    almost = functions.evaluate("cos", Fraction(1, 10**5))
    assert isinstance(almost, Formula)
    assert exact_text(almost) == "cos(1/100000)"


def test_a_sine_has_two_angles_and_a_cosine_one():
    assert functions.preimages("sin", Fraction(1, 2)) == [30, 150]
    assert functions.preimages("cos", Fraction(-1, 2)) == [120]
    assert functions.preimages("tan", -1) == [135]
    assert functions.preimages("sin", 2) == []
    assert math.isclose(functions.preimages("cos", Fraction(1, 3))[0], 70.5287793655)


@pytest.mark.parametrize(
    "compute",
    [
        lambda: divide(1, 0),
        lambda: sqrt(-1),
        lambda: power(9, 9**9),
        lambda: functions.evaluate("tan", 90),
    ],
)
def test_what_has_no_value_raises(compute):
    with pytest.raises(UndefinedError):
        compute()
