"""Turns statements into the strokes and marks that show them."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from hgrdsl.reports.pictures.picture import Corner, Picture, Stroke, distance, unit
from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in
from hgrdsl.runtime.ir.unfolding import CENTER_OF
from hgrdsl.runtime.ir.vocabulary import record_of
from hgrdsl.runtime.primitives.records import FigureForm, Measure, Relation
from hgrdsl.runtime.primitives.registry import FIGURES, MEASURES, RELATIONS

Placed: TypeAlias = Mapping[str, Any]
"""Where each name is. A circle stands at its centre, and a polygon is its corners."""
Fact: TypeAlias = tuple[Call, Placed]

_ON_STROKE = 0.03
"""A drawing by hand may have a point this far off its line, as a share of the line's length."""


def facts_in(terms: Iterable[Term], placed: Placed) -> Iterator[Fact]:
    """The statements that surely hold, each with the positions of its names."""
    for term in terms:
        if isinstance(term, Loop):
            for turn in unroll(term.runs, placed, figure):
                yield from facts_in([term.body], turn)
        elif isinstance(term, Call) and term.head == "and":
            yield from facts_in(term.args, placed)
        elif isinstance(term, Call) and term.head not in ("or", "not"):
            yield term, placed


def figure(term: Term, placed: Placed) -> Any:
    """`None` for a point that is not placed, such as one that could not be constructed."""
    if isinstance(term, Call):
        parts = tuple(figure(arg, placed) for arg in term.args)
        return parts[0] if term.head == CENTER_OF else parts
    return placed.get(term) if isinstance(term, str) else None


def strokes_of(fact: Call, placed: Placed) -> Iterator[Stroke]:
    for part in calls_in(fact):
        if record := _drawable(part):
            strokes = list(record.strokes(*figure(part, placed)))
            if all(isinstance(end, complex) for stroke in strokes for end in stroke):
                yield from strokes


def _drawable(part: Call) -> Relation | Measure | FigureForm | None:
    if part.head in RELATIONS:
        return record_of(part, RELATIONS)
    return record_of(part, MEASURES) if part.head in MEASURES else FIGURES.get(part.head)


def uncovered(strokes: Iterable[Stroke], drawn: Iterable[Stroke] = ()) -> list[Stroke]:
    """The strokes, less those that lie along longer ones."""
    kept, drawn = list[Stroke](), list(drawn)
    for stroke in sorted(strokes, key=lambda stroke: -abs(stroke[0] - stroke[1])):
        if not any(covers(other, stroke) for other in drawn + kept):
            kept.append(stroke)
    return kept


def covers(drawn: Stroke, stroke: Stroke) -> bool:
    return all(distance(end, *drawn) <= _ON_STROKE * abs(drawn[0] - drawn[1]) for end in stroke)


def right_angles(facts: Iterable[Fact]) -> list[Corner]:
    corners: list[Corner] = []
    for fact, placed in facts:
        match fact:
            case Call("=", (Call("angle") as angle, Fraction() as size)) if size == 90:
                corner = figure(angle, placed)
            case Call("perpendicular"):
                corner = _meeting(*figure(fact, placed))
            case _:
                continue
        if not any(_same_crossing(corner, other) for other in corners):
            corners.append(corner)
    return corners


def mark(picture: Picture, facts: list[Fact]) -> None:
    picture.right_angles = right_angles(facts)
    for fact, placed in facts:
        match fact:
            case Call("=", (Call("length", (_, _)), Call("length", (_, _)))):
                pair = figure(fact, placed)
                if not uncovered(pair, picture.segments + picture.added):
                    _unite(picture.equal_segments, *pair)
            case Call("=", (Call("angle"), Call("angle"))):
                _unite(picture.equal_angles, *figure(fact, placed))
            case Call("parallel"):
                _unite(picture.parallels, *(_whole(s, picture) for s in figure(fact, placed)))
    arms = [(arm, foot) for a, foot, b in picture.right_angles for arm in (a, b)]
    picture.added += uncovered(arms, picture.segments + picture.added)


def _meeting(one: Stroke, other: Stroke) -> Corner:
    (a, b), (c, d) = one, other
    turn = ((b - a).conjugate() * (d - c)).imag
    foot = a + (b - a) * ((c - a).conjugate() * (d - c)).imag / turn if turn else a
    first, second = (max(ends, key=lambda end: abs(end - foot)) for ends in (one, other))
    return first, foot, second


def _same_crossing(one: Corner, other: Corner) -> bool:
    """Two lines cross at four right angles, and one mark will do."""
    turn = unit(one[0] - one[1]) / unit(other[0] - other[1])
    return abs(one[1] - other[1]) < _ON_STROKE * abs(one[0] - one[1]) and (turn**4).real > 0.9


def _whole(stroke: Stroke, picture: Picture) -> Stroke:
    return next((drawn for drawn in picture.segments if covers(drawn, stroke)), stroke)


def _unite(groups: list[list[Any]], *members: tuple[complex, ...]) -> None:
    """Puts things in one group. A segment or an angle may be written either way round."""
    tidy = [min(m, m[::-1], key=lambda way: (way[0].real, way[0].imag)) for m in members]
    joined = [group for group in groups if any(member in group for member in tidy)]
    groups[:] = [group for group in groups if group not in joined]
    groups.append(list(dict.fromkeys([*(member for group in joined for member in group), *tidy])))
