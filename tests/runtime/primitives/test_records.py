"""Every record is held to what it declares, so a new one is tested as soon as it is registered."""

import cmath
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hgrdsl.runtime.ir.terms import Call
from hgrdsl.runtime.ir.vocabulary import cues, formula_of
from hgrdsl.runtime.models.conditions import Conditions
from hgrdsl.runtime.models.evaluation import Calculator
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.primitives.records import Measure, Relation
from hgrdsl.runtime.primitives.registry import BUILT_IN, FIGURES, MEASURES, register
from hgrdsl.runtime.primitives.signatures import Sort, takes


def records(kind):
    found = [r for overloads in BUILT_IN.values() for r in overloads if isinstance(r, kind)]
    return pytest.mark.parametrize("record", found, ids=lambda r: f"{r.name}({r.signature})")


def arguments(record, seed, scale=1, lift=complex):
    """Figures in general position, turned and moved along with the scale."""
    chance = random.Random(seed)

    def move(z):
        return lift((z + scale - 1) * cmath.rect(scale, scale - 1))

    def make(sort):
        if sort in (Sort.LINE, Sort.POLYGON):
            return tuple(make(Sort.POINT) for _ in range(2 if sort is Sort.LINE else 4))
        at = complex(chance.gauss(0, 1), chance.gauss(0, 1))
        if sort is Sort.POINT:
            return move(at)
        circle = Circle(move(at), 1.5 * scale)
        ends = [move(at + cmath.rect(1.5, chance.uniform(0, 6))) for _ in range(2)]
        arc = FIGURES["minor_arc"].meaning(*ends, circle)
        return {Sort.CIRCLE: circle, Sort.ARC: arc, Sort.SECTOR: FIGURES["sector"].meaning(arc)}[
            sort
        ]

    return [make(sort) for sort in record.signature.sorts]


def batch(z):
    return np.array([z])


@records(Measure)
@pytest.mark.parametrize("seed", range(3))
def test_a_measure_has_its_unit_and_symmetries_on_one_figure_and_on_a_batch(record, seed):
    figures = arguments(record, seed)
    size = record.meaning(*figures)
    assert size > 0 or (record.signed and size < 0)
    assert MEASURES[record.name].taking(figures) is record
    moved = record.meaning(*arguments(record, seed, 3))
    assert (moved == pytest.approx(size * 3 ** record.unit.value[0])) != record.anchored
    if record.formula:
        names = [f"P{index}" for index in range(len(figures))]
        formula = formula_of(Call(record.name, tuple(names)))
        placement = dict(zip(names, figures, strict=True))
        assert Calculator().amount(formula, placement).value == pytest.approx(size)
    assert record.meaning(*arguments(record, seed, lift=batch)) == pytest.approx(size)
    for order in record.symmetries(len(figures)):
        assert record.meaning(*(figures[i] for i in order)) == pytest.approx(size)


@records(Relation)
def test_what_a_relation_demands_is_free_of_units_and_never_nothing(record):
    def demands(scale):
        conditions = Conditions(np.array([float(scale)]), draws=np.zeros(1, int))
        record.meaning(conditions, *arguments(record, 0, scale, batch))
        squares = sum(zero**2 for zero in conditions.zeros)
        return np.hstack([squares, *conditions.positives, *conditions.clearances])

    assert demands(3) == pytest.approx(demands(1))
    assert demands(1).any() or record.name in ("axes", "point", "points", "circle", *cues())


def test_a_record_that_lacks_a_field_or_repeats_another_is_refused():
    with pytest.raises(TypeError, match="meaning"):
        Relation(name="concyclic", signature=takes("point point point point..."), help="")
    with pytest.raises(TypeError, match="conflicts"):
        register(replace(MEASURES["radius"].first, signature=takes("point")))


def test_one_record_is_all_that_a_new_primitive_needs(tmp_path):
    script = Path(__file__).with_name("new_primitives.py")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "all hold\n"), run.stderr
