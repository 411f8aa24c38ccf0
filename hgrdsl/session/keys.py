"""A value that states share when they know the same, in whatever order they learnt it."""

from collections.abc import Hashable

from hgrdsl.runtime.algebra.comparison import key_of
from hgrdsl.runtime.algebra.elimination import ONE, Form
from hgrdsl.runtime.algebra.numbers import divide
from hgrdsl.runtime.algebra.polynomials import Polynomial, accumulate
from hgrdsl.runtime.certifying.names import variable_names
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.vocabulary import cues
from hgrdsl.runtime.provenance import EVIDENT

_SPOKEN_OF = ("arc_of", "mentioned")
"""Like cues, these say nothing of the figure."""


def key_of_state(hologram: Hologram) -> Hashable:
    facts, algebra, names = hologram.facts, hologram.algebra, variable_names(hologram)
    relations = {relation for relation, _, _ in facts.log} - {*cues(), *_SPOKEN_OF, "concyclic"}
    rows = frozenset(
        (relation, row) for relation in relations for row in facts.table(relation).rows
    )
    lines = frozenset(
        min(tuple(points), tuple(points[::-1])) for points in facts.lines.points.values()
    )
    circles = frozenset(map(frozenset, facts.circles.rows(4, frozenset())))

    def named(polynomial: Polynomial) -> Hashable:
        terms = polynomial.items()
        return frozenset((tuple(sorted(names[v] for v in m)), key_of(c)) for m, c in terms)

    values = algebra.values.keys()
    bounds = (c for c in algebra.conditions if c.sign != "=" and not values >= {*c.variables})
    others = (c for c in (*algebra.waiting, *bounds) if c.source is not EVIDENT)
    return (
        tuple(hologram.names),
        rows,
        lines,
        circles,
        frozenset(facts.polygons.named),
        frozenset((c.sign, named(c.polynomial)) for c in others),
        frozenset(
            named({(v,) * (v != ONE): c for v, c in row.items()})
            for row in _echelon(hologram, names)
        ),
    )


def _echelon(hologram: Hologram, names: list[str]) -> list[Form]:
    """The linear equations among measures, in the one reduced form that their names fix."""
    meanings, rows = hologram.quantities.meanings, dict[int, Form]()
    for form, _ in hologram.algebra.linear_equations:
        row = dict(form)
        for pivot in row.keys() & rows.keys():
            accumulate(row, rows[pivot], -row[pivot])
        pivot = max(row.keys() - {ONE}, key=lambda v: (v not in meanings, names[v]))
        row = {variable: divide(factor, row[pivot]) for variable, factor in row.items()}
        for other in (other for other in rows.values() if pivot in other):
            accumulate(other, row, -other[pivot])
        rows[pivot] = row
    return [row for pivot, row in rows.items() if pivot in meanings]
