"""Finds angles that the drawing shows to be wrongly annotated, and what they probably mean.

The position may be the error instead, so a problem is first tried just as it is stated.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from hgrdsl.readers.drawing.sketch import NamedSketch, Names
from hgrdsl.readers.drawing.tolerances import NOT_SQUARE_DEGREES, SQUARE_DEGREES
from hgrdsl.readers.formal.context import Circles, split_points
from hgrdsl.runtime.ir.terms import Call, Term, call, names_in


class AngleError(NamedTuple):
    text: str
    """The form as it was written."""
    doubt: str
    meant: Call


def angle_errors(
    forms: Mapping[str, Term], lines: Sequence[str], sketch: NamedSketch, circles: Circles
) -> Iterator[AngleError]:
    ink = [call("segment", *pair) for pair in map(split_points, lines) if len(pair) == 2]
    ink += (Call("between", triple) for triple in sketch.written("between"))
    drawn = NamedSketch(ink, sketch.positions)
    for text, form in forms.items():
        match form:
            case Call("Perpendicular", (Call("Line") as one, Call("Line") as other)):
                yield from _misplaced_right_angle(text, names_in(one), names_in(other), sketch)
            case Call("Equals", (Call("MeasureOf", (Call("Angle", (_, _, _) as points),)), size)):
                yield from _misnamed_angle(text, tuple(map(str, points)), size, drawn, circles)


def _misplaced_right_angle(
    text: str, one: Names, other: Names, sketch: NamedSketch
) -> Iterator[AngleError]:
    """A mark with a third ray running through it is often attributed to that ray."""
    if len({*one} & {*other}) != 1 or len({*one, *other}) != 3:
        return
    [vertex], (a, b) = {*one} & {*other}, sorted({*one} ^ {*other})
    size = sketch.drawn_angle(a, vertex, b)
    if size is None or abs(size - 90) <= NOT_SQUARE_DEGREES:
        return
    square = [
        (first[0], vertex, second[0])
        for first, second in combinations(sketch.rays(vertex), 2)
        if {a, b} & {*first, *second}
        and abs((sketch.drawn_angle(first[0], vertex, second[0]) or 0) - 90) <= SQUARE_DEGREES
    ]
    if len(square) == 1:
        doubt = f"it is drawn at {size:.0f}°, and ∠{''.join(square[0])} is drawn square"
        yield AngleError(text, doubt, call("RightAngle", Call("Angle", square[0])))


def _misnamed_angle(
    text: str, points: Names, size: Term, drawn: NamedSketch, circles: Circles
) -> Iterator[AngleError]:
    """An angle that is not drawn, where one is that differs in order or in one letter."""
    a, vertex, b = points
    if circles.about(vertex) and {a, b} <= {*drawn.positions}:
        return  # an arc's label is written as its central angle, with no radii drawn
    if a != b and drawn.joined(a, vertex) and drawn.joined(vertex, b):
        return
    known = {point for point in points if point in drawn.positions}
    fits = [
        (first[0], corner, second[0])
        for corner in drawn.points
        if len(known) == 3 or corner == vertex or vertex not in known
        for first, second in combinations(drawn.rays(corner), 2)
        if len(known) == sum(bool(known & {*part}) for part in (first, [corner], second)) > 1
        and corner not in drawn.inside(first[0], second[0])
    ]
    if len(fits) == 1:
        doubt = f"∠{''.join(points)} is not drawn, and ∠{''.join(fits[0])} is"
        yield AngleError(text, doubt, call("Equals", Call("Angle", fits[0]), size))
