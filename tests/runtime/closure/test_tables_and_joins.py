from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from hgrdsl.runtime.closure.atoms import equations_of
from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.closure.incidences import Incidences
from hgrdsl.runtime.closure.matching import Matcher
from hgrdsl.runtime.closure.rules import rules_of
from hgrdsl.runtime.closure.table import PRIME, Table, as_fraction
from hgrdsl.runtime.deadline import Deadline

ROWS = st.lists(st.integers(-2, 2), min_size=5, max_size=5)


@given(st.lists(ROWS, max_size=5), ROWS)
def test_a_table_and_its_hashes_entail_just_the_span_of_its_rows(rows, query):
    table = Table()
    for row in rows:
        table.add(enumerate(row))
    follows = sympy.Matrix([*rows, query]).rank() == sympy.Matrix(rows).rank() == len(table)
    assert (not table.reduced(enumerate(query))) == follows
    assert (np.dot(query, table.hashes()[:5]) % PRIME == 0) == follows


def test_a_copy_of_a_table_goes_its_own_way():
    table = Table()
    table.add([(0, 1), (1, -1)])
    other = table.copy()
    other.add([(0, 1), (2, -1)])
    assert other.hashes()[1] == other.hashes()[2]
    assert table.hashes()[1] != table.hashes()[2]


@given(st.integers(-9999, 9999), st.integers(1, 9999))
def test_a_fraction_comes_back_from_its_residue(top, bottom):
    assert as_fraction(top * pow(bottom, -1, PRIME)) == Fraction(top, bottom)


def test_lines_merge_on_two_points_and_say_why():
    lines = Incidences(2, site=[0, 1, 2, 3, 4, 5, 0])
    for name, points in {
        "first": (0, 1, 2),
        "aside": (0, 1, 4),
        "second": (1, 2, 3),
        "double": (0, 6, 5),
    }.items():
        lines.add(points, name)
    lines.add((0, 6, 1), "same site")
    assert lines.reasons_for((0, 2, 3), lines.stated) == ["first", "second"]
    assert not lines.holds((0, 1, 5))


@pytest.mark.parametrize(
    "name",
    ["angles_on_a_chord", "midline", "mirrored_by_angles", "similar_by_sides", "third_bisector"],
)
def test_joins_find_what_trying_every_tuple_finds(name, pool):
    figure = Figure(dict(zip("ABCDEFG", [0, 4, 3j, 2, 1.5j, 4 + 3j, 1 + 1j], strict=True)))
    rule = rules_of(pool).of(pool.by_name[name])
    tuples = np.array(list(product(range(len(figure)), repeat=len(rule.names)))).T
    at = dict(zip(rule.names, tuples, strict=True))
    passes = [figure.satisfies(each, at) for atom in rule.premises for each in equations_of(atom)]
    passes += (figure.shows(test, at, is_visual) for test, is_visual in rule.tests)
    passes += (at[one] != at[other] for one, other in rule.apart)

    def classes(rows):
        bindings = [dict(zip(rule.names, row, strict=True)) for row in rows.T.tolist()]
        telling = [b for b in bindings if not all(a.at(b).is_empty for a in rule.conclusions)]
        return [
            min(tuple(b[n] for n in order) for order in rule.theorem.symmetries) for b in telling
        ]

    found = classes(Matcher(figure, (), Deadline()).instances(rule))
    assert sorted(found) == sorted({*classes(tuples[:, np.all(passes, axis=0)])}) != []
