"""Finds the points of a diagram that a text speaks of without naming them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hgrdsl.compiler.loading import bundled_pool
from hgrdsl.readers.drawing.sketch import NamedSketch
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Term, calls_in, names_in, rename, rename_heads
from hgrdsl.runtime.ir.theorem import BUNDLED
from hgrdsl.runtime.ir.unfolding import written_out

_IN_LINE = ("between", "collinear", "on_line")


def tied_to_the_diagram(givens: Sequence[Given], diagram: Problem) -> list[Given]:
    """A point on two of its lines is the one that is drawn where they meet, and not a second."""
    names = {*names_in(*(given.statement for given in givens))} - diagram.positions.keys()
    if not names or not diagram.positions:
        return list(givens)
    sketch = NamedSketch((given.statement for given in diagram.givens), diagram.positions)
    rows, renaming = _rows(given.statement for given in givens), {}
    for name in names - {*sketch.points}:
        pairs = (sorted(row - {name}) for row in rows if name in row)
        lines = {frozenset(sketch.line(*pair[:2])) for pair in pairs if len(pair) > 1}
        if len(lines) > 1 and len(shared := frozenset.intersection(*lines)) == 1:
            [renaming[name]] = shared
    renamed = (replace(given, statement=rename(given.statement, renaming)) for given in givens)
    return [given for given in renamed if not _is_empty(given.statement)]


def _rows(statements: Iterable[Term]) -> list[set[str]]:
    with off_the_clock():
        known = bundled_pool().definitions
    definitions = {name: own for name, own in known.items() if own.formula is None}
    heads = {BUNDLED + name: name for name in definitions}
    meanings = written_out(
        [rename_heads(statement, heads) for statement in statements], definitions
    )
    return [
        {*names_in(part)} for term in meanings for part in calls_in(term) if part.head in _IN_LINE
    ]


def _is_empty(statement: Term) -> bool:
    """As it is to say that F lies on the line FG."""
    return any(part.head in _IN_LINE and len(names_in(part)) < 3 for part in calls_in(statement))
