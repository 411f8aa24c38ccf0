"""A verdict is only as good as the polynomial meanings, so each is held to the numeric one.

Figures lie on a small grid, where points often fall on one line or circle.
"""

import random
from fractions import Fraction

import numpy as np
import pytest

from hgrdsl.compiler.verification.proof.angles import UntranslatableError
from hgrdsl.compiler.verification.proof.knowledge import Knowledge
from hgrdsl.compiler.verification.proof.long_numbers import LongReals
from hgrdsl.compiler.verification.proof.rationals import Ring
from hgrdsl.compiler.verification.proof.symbolic import SymbolicReals
from hgrdsl.compiler.verification.proof.translation import Translator
from hgrdsl.runtime.ir.terms import call, calls_in
from hgrdsl.runtime.models.conditions import Conditions
from hgrdsl.runtime.models.evaluation import Calculator
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.primitives.reals import NoValueError, Vector
from hgrdsl.runtime.primitives.records import Measure, Relation, VisualTest
from hgrdsl.runtime.primitives.registry import BUILT_IN
from hgrdsl.runtime.primitives.signatures import Sort

GRID = {f"{x} {y}": (x, y) for x in range(-2, 3) for y in range(-2, 3)}
ON_W = [name for name, (x, y) in GRID.items() if x * x + y * y == 5]
CIRCLES = {"w": (0, 0, 5), "v": (1, 0, 2)}
FLOATS = {name: np.array([complex(*at)]) for name, at in GRID.items()}
FLOATS |= {name: Circle(np.array([complex(x, y)]), r**0.5) for name, (x, y, r) in CIRCLES.items()}


def translators():
    for reals in (LongReals(), SymbolicReals(Ring(0, 10**8), Knowledge())):
        placed = {name: Vector(*map(reals.number, at)) for name, at in GRID.items()}
        for name, (x, y, square) in CIRCLES.items():
            placed[name] = Circle(placed[f"{x} {y}"], reals.sqrt(reals.number(square)))
        yield Translator(reals, placed)


def records(*kinds):
    found = [r for overloads in BUILT_IN.values() for r in overloads if isinstance(r, kinds)]
    return pytest.mark.parametrize("record", found, ids=lambda r: f"{r.name}({r.signature})")


def use_of(record, chance):
    corners = chance.choice([3, 4, 5])
    extra = chance.randrange(3) * record.signature.open_ended
    sorts = record.signature.sorts_for(len(record.signature.sorts) + extra)
    points = iter(chance.sample(list(GRID), len(GRID)))

    def figure(sort):
        match sort:
            case Sort.POINT:
                return next(points)
            case Sort.CIRCLE:
                return chance.choice(list(CIRCLES))
            case Sort.LINE:
                return call("segment", *chance.sample(list(GRID), 2))
            case Sort.POLYGON:
                return call("polygon", *(next(points) for _ in range(corners)))
            case Sort.ARC:
                form = chance.choice(["minor_arc", "major_arc", "arc"])
                return call(form, *chance.sample(ON_W, 2 + (form == "arc")), "w")
        return call(chance.choice(["sector", "circular_segment"]), figure(Sort.ARC))

    args = list(map(figure, sorts))
    if getattr(record, "pairs_corners", False) and chance.random() < 0.5:
        args[1] = call("polygon", *(" ".join(name.split()[::-1]) for name in args[0].args))
    return call(record.name, *args)


@records(Relation, VisualTest)
def test_a_relation_holds_where_its_numeric_meaning_does(record):
    chance, seen = random.Random(0), set()
    for _ in range(150):
        statement = use_of(record, chance)
        conditions = Conditions(np.ones(1), draws=np.zeros(1, int))
        add = conditions.add if isinstance(record, Relation) else conditions.add_visual
        add(statement, FLOATS)
        holds = bool(conditions.error() < 1e-9 and conditions.clearance() > 1e-9)
        seen.add(holds)
        for translator in translators():
            assert translator.reals.holds(translator.premise(statement)) == holds, statement
    assert True in seen


@records(Measure)
def test_a_measure_has_its_numeric_value(record):
    chance, (long, _) = random.Random(0), translators()
    for _ in range(60):
        measure = use_of(record, chance)
        value = Calculator().amount(measure, FLOATS).value
        assert float(long.number(measure)) == pytest.approx(np.ravel(value)[0], abs=1e-9), measure


@records(Relation, Measure)
def test_only_what_is_signed_changes_in_a_mirror(record):
    chance, (long, _) = random.Random(0), translators()
    mirror = Translator(long.reals, dict(long.placement))
    mirror.placement |= {name: long.placement[name].conjugate() for name in GRID}
    for use in (use_of(record, chance) for _ in range(0 if record.signed else 40)):
        if isinstance(record, Measure):
            assert abs(long.number(use) - mirror.number(use)) < 1e-50
        else:
            assert long.premise(use).is_met == mirror.premise(use).is_met


def angle_sum(chance):
    angles = [BUILT_IN[name][-1] for name in ("angle", "signed_angle", "directed_angle", "measure")]
    total = Fraction(chance.choice([0, 15, 36, 90, -120, 225, 360]))
    for _ in range(chance.randint(1, 3)):
        factor = Fraction(chance.choice([-2, -1, 1, 1, 2, 0.5]))
        total = call("+", total, call("*", factor, use_of(chance.choice(angles), chance)))
    return total


def length_sum(chance):
    a, b, c = (use_of(BUILT_IN[n][0], chance) for n in ("length", "length", "distance"))
    return call(chance.choice("+-*/"), call("sqrt", call("abs", call("-", a, b))), c)


def ratio(chance):
    return call(chance.choice(["sin", "cos", "tan"]), use_of(BUILT_IN["angle"][0], chance))


def inverse(chance):
    return call(chance.choice(["asin", "acos", "atan"]), Fraction(chance.randint(-4, 4), 4))


def sine_of_a_sum(chance):
    return call(chance.choice(["sin", "cos"]), angle_sum(chance))


@pytest.mark.parametrize("side", [angle_sum, length_sum, ratio, inverse, sine_of_a_sum])
def test_symbolic_comparisons_agree_with_floats(side):
    chance, decided = random.Random(1), 0
    for _ in range(60):
        left, right = side(chance), Fraction(1, 2) if side is sine_of_a_sum else side(chance)
        calculator = Calculator()
        with np.errstate(all="ignore"):
            gap = calculator.amount(call("-", right, left), FLOATS).value
        for translator in translators():
            try:
                found = [translator.conclusion(call(sign, left, right)) for sign in "=<"]
            except NoValueError:
                assert calculator.singular or "/" in {
                    part.head for part in calls_in(call("", left, right))
                }
            except UntranslatableError:
                continue
            else:
                decided += 1
                assert list(map(translator.reals.holds, found)) == [abs(gap) < 1e-7, gap > 1e-7]
    assert decided > 90
