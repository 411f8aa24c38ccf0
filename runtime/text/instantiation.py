"""Puts a theorem's terms on a problem's own points."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from hgrdsl.runtime.hologram.figures import (
    CHORD,
    MAJOR,
    MINOR,
    Arc,
    Binding,
    Figure,
    Sector,
    unroll,
)
from hgrdsl.runtime.ir.terms import Call, Loop, Term, call

Places: TypeAlias = Mapping[str, Term]
"""A binding whose figures are written with the problem's names."""

_ARC_HEADS = {MINOR: "minor_arc", MAJOR: "major_arc"}


def term_of(value: Figure, names: Sequence[str]) -> Term:
    if isinstance(value, int):
        return names[value]
    if isinstance(value, Sector):
        head = "circular_segment" if value.closed_by == CHORD else "sector"
        return call(head, term_of(value.arc, names))
    if isinstance(value, Arc):
        points = [names[point] for point in (value.start, value.through, value.end) if point >= 0]
        head = _ARC_HEADS.get(value.through, "arc")
        return call(head, *min(points, points[::-1]), names[value.circle])
    head = {2: "segment", 3: "triangle"}.get(len(value), "polygon")
    return Call(head, tuple([names[point] for point in value]))


def places_of(binding: Binding, names: Sequence[str]) -> dict[str, Term]:
    return {name: term_of(value, names) for name, value in binding.items()}


def concrete(term: Term, places: Places) -> Term:
    """The term at these places, with its loops written out."""
    if isinstance(term, str):
        return places.get(term, term)
    if isinstance(term, Loop):
        turns = unroll(term.runs, places, _corners)
        return Call("and", tuple([concrete(term.body, turn) for turn in turns]))
    if not isinstance(term, Call):
        return term
    if term.head == "sides":
        return Fraction(len(_corners(term.args[0], places)))
    if term.head == "sum":
        return reduce(lambda total, part: call("+", total, part), _corners(term.args[0], places))
    return Call(term.head, tuple([concrete(arg, places) for arg in term.args]))


def _corners(term: Term, places: Places) -> tuple[Term, ...]:
    whole = concrete(term, places)
    assert isinstance(whole, Call)
    return whole.args
