"""Zero, not zero, or undecided: on numbers, and through a whole solve."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import pairwise

import flint
import mpmath
import pytest
from helpers import EMPTY, library_of, problem_of, solve_text

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.algebra.comparison import compare, key_of
from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
from hgrdsl.runtime.algebra.numbers import PI, divide, sqrt
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.variables import REAL, Range, Rank
from hgrdsl.runtime.errors import UndecidedError, UndefinedError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.provenance import Reason, ancestry
from hgrdsl.runtime.text.numbers import exact_text

TINY = [f"0.{'0' * (places - 1)}1" for places in (12, 15, 30, 38)]
THIRD = "(3 * sin(asin(1/3) / 3) - 4 * sin(asin(1/3) / 3)^3)"
"""It is 1/3, by an identity that the zero test cannot prove."""


def number(text):
    return constant_value(problem_of(f"find {text}").target)


IDENTITIES = [
    ("tan(asin(3/5))", "3/4"),
    ("sin(37)^2 + cos(37)^2", "1"),
    ("sin(0.0001)^2 + cos(0.0001)^2", "1"),
    ("sin(52.37) * cos(11.1) + cos(52.37) * sin(11.1)", "sin(63.47)"),
    ("cos(20) * cos(40) * cos(80)", "1/8"),
    ("cos(36)", "(1 + sqrt(5)) / 4"),
    ("cos(360/7) + cos(720/7) + cos(1080/7)", "-1/2"),
    ("tan(22.5)", "sqrt(2) - 1"),
    ("asin(sin(52.3))", "52.3"),
    ("acos(cos(200.5))", "159.5"),
    ("asin(3/5)", "acos(4/5)"),
    ("atan(1/2) + atan(1/3)", "45"),
    ("4 * atan(1/5) - atan(1/239)", "45"),
    ("acos(3/4) + acos(9/16) + acos(1/8)", "180"),
    ("sin(180 - acos(sin(1) / 3))", "sqrt(1 - sin(1)^2 / 9)"),
    ("tan(acos(1/3) / 2)", "sqrt(2) / 2"),
    ("pi * sqrt(7) * asin(3/5) / 180", "sqrt(7) * atan(3/4) * pi / 180"),
    ("pi * sin(10) / (pi + 1)", "cos(80) - cos(80) / (1 + pi)"),
    ("sqrt(2) + sqrt(3) + sqrt(5) + sqrt(7) + sqrt(11)", "sqrt(11) + sqrt(7) + sqrt(5 + 2 * sqrt(6)) + sqrt(5)"),
    ("sqrt(10^20 + 1) * sqrt(4 * 10^20 + 4)", "2 * 10^20 + 2"),
    ("(2^(1/3) + 1) * (2^(2/3) - 2^(1/3) + 1)", "3"),
    ("250^(1/3)", "5 * 2^(1/3)"),
    ("2^(1/3) * 2^(1/6)", "4^(1/4)"),
    ("(7 + 5 * sqrt(2))^(1/3)", "1 + sqrt(2)"),
    ("(32 * sin(1))^(1/5) * 3^(1/5)", "2 * (3 * cos(89))^(1/5)"),
    ("sin(sqrt(2)) * 2^pi", "2^pi * sin(2 / sqrt(2))"),
    ("asin(5 * sin(41.3) / sqrt(74 - 70 * cos(41.3)))", "acos((98 - 70 * cos(41.3)) / (14 * sqrt(74 - 70 * cos(41.3))))"),
]  # fmt: skip


@pytest.mark.parametrize(("left", "right"), IDENTITIES)
def test_an_identity_is_proved_and_its_near_misses_are_refuted(left, right):
    left, right = number(left), number(right)
    assert left - right == 0
    assert key_of(left) == key_of(right)
    assert hash(key_of(left)) == hash(key_of(right)) or float(left) > 1e10
    for miss in (Fraction(1, 10**15), Fraction(-1, 10**30), Fraction(1, 10**200)):
        assert float(left + miss - right) == pytest.approx(float(miss), rel=1e-13, abs=0)
        assert key_of(left + miss) != key_of(right)


def random_pair(rng, depth):
    """A number, and the same by mpmath. The few leaves make parts cancel often."""
    if not depth:
        leaf = rng.choice([1, 2, 3, 37, 53, Fraction(3, 5), Fraction(4, 5), Fraction(1, 10**20)])
        return (PI, +mpmath.pi) if rng.random() < 0.1 else (leaf, mpmath.mpf(1) * leaf)
    (a, x), (b, y) = random_pair(rng, depth - 1), random_pair(rng, rng.randrange(depth))
    match rng.choice(
        ["+", "-", "-", "*", "/", "sqrt", "sin", "cos", "tan", "asin", "acos", "atan"]
    ):
        case "+":
            return a + b, x + y
        case "-":
            return a - b, x - y
        case "*":
            return a * b, x * y
        case "/":
            return divide(a, b), x / y
        case "sqrt":
            return sqrt(a), mpmath.sqrt(abs(x))
        case "sin" | "cos" | "tan" as name:
            return functions.evaluate(name, a), getattr(mpmath, name)(mpmath.radians(x))
        case name:
            return functions.evaluate(name, a), mpmath.degrees(getattr(mpmath, name)(x).real)


@pytest.mark.parametrize("seed", range(4))
def test_signs_and_floats_agree_with_mpmath(seed):
    rng, pairs = random.Random(seed), []
    with mpmath.workdps(1000):
        while len(pairs) < 300:
            try:
                ours, theirs = random_pair(rng, rng.randint(1, 4))
            except UndefinedError:
                continue
            assert abs(float(ours) - theirs) <= 1e-13 * abs(theirs) + mpmath.mpf("1e-400")
            pairs.append((ours, theirs))
        pairs.sort(key=lambda pair: pair[1])
        for (a, x), (b, y) in pairwise(pairs):
            assert compare(a, b) in (0 if y - x < mpmath.mpf("1e-400") else -1, None)


@pytest.mark.parametrize("seed", range(20))
def test_a_triangle_solved_by_two_routes_agrees(seed):
    rng = random.Random(seed)
    a, b = sorted(rng.sample(range(2, 40), 2))
    angle = f"{rng.randrange(100, 1700) / 10}"
    c = f"sqrt({a * a + b * b} - {2 * a * b} * cos({angle}))"
    by_sines = f"asin({a} * sin({angle}) / {c})"
    by_cosines = f"acos(({a * a} + {c}^2 - {b * b}) / ({2 * a} * {c}))"
    assert number(f"{by_sines} + {by_cosines} + {angle}") - 180 == 0
    assert number(f"{a} * cos({by_cosines}) + {b} * cos({by_sines})") - number(c) == 0


def test_a_surd_that_nearly_cancels_has_its_sign_and_its_digits():
    with mpmath.workdps(200):
        assert float(number("(sqrt(2) - 1)^101")) == float((mpmath.sqrt(2) - 1) ** 101)
    assert float(sqrt(2) - Fraction(14142135623730951, 10**16)) < 0
    assert float(PI - Fraction(3141592653589793238462643383279502884197, 10**39)) > 0


@pytest.mark.parametrize("tiny", TINY)
def test_an_angle_near_a_special_one_is_not_it(tiny):
    assert compare(number(f"sin(30 + {tiny})"), Fraction(1, 2)) == 1
    assert compare(number(f"asin(1 - {tiny})"), 90) == -1
    assert compare(number(f"acos(1/2 + {tiny})"), 60) == -1
    assert float(number(f"tan(90 + {tiny})")) < 0
    assert len(functions.preimages("sin", 1 - Fraction(tiny))) == 2
    assert functions.preimages("sin", 1 + Fraction(tiny)) == []
    assert not Range(0, 180).admits(180 + Fraction(tiny) * sqrt(2))
    assert not Range(0).admits(-Fraction(tiny))


@pytest.mark.parametrize("tiny", TINY)
def test_roots_that_nearly_meet_stay_apart(tiny):
    gap, middle = Fraction(tiny), number("sin(37)")
    assert len(real_roots([middle * middle - gap * gap, -2 * middle, 1])) == 2
    assert real_roots([middle * middle + gap * gap, -2 * middle, 1]) == []
    assert len(real_roots([middle * middle, -2 * middle, 1])) == 1
    low, high, _ = real_roots([-2 * gap * gap, 4 * gap, -2, 0, 0, 1])
    assert compare(low, high) == -1
    solution = solve_text(f"given {{ (x - 1) * (x - 1 - {tiny}) = 0 }} find x", EMPTY)
    assert solution.status == "ambiguous"


def test_a_root_satisfies_its_polynomial():
    for x in real_roots([441, -193, -10, 5]):
        assert 5 * x * x * x - 10 * x * x - 193 * x + 441 == 0


@pytest.mark.parametrize("tiny", TINY)
def test_claims_at_the_edge(tiny):
    def verdict(claim):
        givens = f"x = sin(37); y = cos(53) + {tiny}; z = cos(53)"
        solution = solve_text(f"given {{ {givens} }} prove {claim}", EMPTY)
        return "false" if "is false" in (solution.message or "") else solution.status

    assert {verdict(claim) for claim in ("x = z", "x < y", "x <= z", "x >= z")} == {"solved"}
    assert {verdict(claim) for claim in ("x = y", "x >= y", "x < z")} == {"false"}


def test_a_hypotenuse_is_longer_than_a_leg(pool):
    givens = "triangle(A, B, C); length(A, B) = 1; angle(A, B, C) = 90; angle(B, A, C) = 0.0001"
    solution = solve_text(f"given {{ {givens} }} prove length(A, C) = length(A, B)", pool)
    assert solution.status == "stuck"
    assert "the claim is false" in solution.message


def test_a_sliver_has_its_third_side(pool):
    givens = "triangle(A, B, C); length(A, B) = 6371; length(A, C) = 6371; angle(B, A, C) = 0.0005"
    solution = solve_text(f"given {{ {givens} }} find length(B, C)", pool)
    assert solution.value == pytest.approx(0.0555974633221, rel=1e-11)
    assert not solution.warnings


@pytest.mark.parametrize(
    ("angle", "status"), [("90.000000000001", "stuck"), ("asin(3/5) + asin(4/5)", "solved")]
)
def test_only_a_right_angle_is_perpendicular(angle, status):
    givens = f"segment(A, B); segment(B, C); angle(A, B, C) = {angle}"
    claim = "perpendicular(segment(A, B), segment(B, C))"
    assert solve_text(f"given {{ {givens} }} prove {claim}", EMPTY).status == status


def test_an_undecided_number_is_neither_zero_nor_not():
    assert compare(number(THIRD), Fraction(1, 3)) is None
    assert key_of(number(THIRD)) != key_of(Fraction(1, 3))
    assert "asin" in exact_text(number(THIRD))
    with pytest.raises(UndecidedError):
        number(THIRD) - Fraction(1, 3)


@pytest.mark.parametrize(
    ("givens", "goal", "status"),
    [
        (f"x = {THIRD}", "prove x = 1/3", "stuck"),
        (f"x = {THIRD}", "prove x < 1/3", "stuck"),
        (f"x = {THIRD}", "prove x >= 1/3", "stuck"),
        (f"x = {THIRD}", "find x - 1/3", "stuck"),
        ("x = 1", f"find {THIRD} - 1/3", "stuck"),
        ("x = 1", f"prove {THIRD} = 1/3", "stuck"),
        (f"x = {THIRD} - 1/3", "find x", "stuck"),
        (f"x = 1 / ({THIRD} - 1/3)", "find x", "stuck"),
        (f"x * {THIRD} = x / 3", "find x", "stuck"),
        (f"sin(x) = 3 * {THIRD}", "find x", "stuck"),
        (f"length(A, B) = {THIRD} - 1/3; segment(B, C)", "find length(B, C)", "stuck"),
        (f"x = {THIRD} - 1/3; y = 2", "find y", "solved"),
        (f"x = {THIRD}; 3 * x = 1; y = x + 1", "find y", "solved"),
        (f"x = {THIRD}; x * x = 1/9; x <= 1/3", "find x", "solved"),
        (f"angle(A, B, C) = 540 * {THIRD}", "find angle(A, B, C)", "solved"),
    ],
)
def test_the_undecided_proves_nothing_and_clashes_with_nothing(givens, goal, status):
    solution = solve_text(f"given {{ {givens} }} {goal}", EMPTY)
    assert (solution.status, solution.warnings) == (status, ())
    assert "false" not in (solution.message or "")


def test_an_undecided_equation_leaves_the_others_of_its_firing():
    equations = "length(A, B) = length(B, C); length(A, C) = 7"
    pool = library_of(
        f"theorem t {{ pattern {{ triangle(A, B, C) }} equations {{ {equations} }} }}"
    ).pool
    givens = f"triangle(A, B, C); length(A, B) = 21 * {THIRD}; length(B, C) = 7"
    solution = solve_text(f"given {{ {givens} }} find length(A, C)", pool)
    assert (solution.value, solution.warnings) == (7, ())


def test_an_undecided_equation_changes_nothing():
    algebra = Algebra()
    x, y, z = (algebra.new_variable(REAL, rank) for rank in (Rank.DERIVED, *[Rank.BASIC] * 2))
    algebra.state({(x,): -1, (y,): 1, (): number(THIRD)}, "=", first := Reason())
    before = algebra.version, algebra.normal_form(x), algebra.normal_form(y)
    algebra.state({(y,): 3, (): 1}, "=", Reason())
    assert (algebra.version, algebra.normal_form(x), algebra.normal_form(y)) == before
    algebra.state({(y,): 1, (z,): 1}, "=", second := Reason())
    why = algebra.entails({(x,): -1, (z,): -1, (): number(THIRD)}, "=")
    assert [reason for reason in ancestry(why) if type(reason) is Reason] == [first, second]


def test_numbers_pickle_however_deep():
    deep = step = number("sin(1)")
    for _ in range(3000):
        deep += step
    for original in (deep, number("pi + sqrt(2)"), *real_roots([-1, -1, 0, 1])):
        copy = pickle.loads(pickle.dumps(original))
        assert (float(copy), exact_text(copy)) == (float(original), exact_text(original))


def test_threads_and_a_host_keep_their_precision():
    def difference(places):
        return float(number("sin(37)") + Fraction(1, 10**places) - number("cos(53)"))

    places = range(10, 250, 10)
    with flint.ctx.workprec(20), ThreadPoolExecutor(4) as threads:
        assert list(threads.map(difference, places)) == [float(f"1e-{n}") for n in places]
        assert flint.ctx.prec == 20
