"""Assumes library definitions where a drawing has the features that the library lists for them.

A feature is only a measurement. Which definition it suggests, and how the assumption is worded, is
in `theorems/appearances.json`.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import hgrdsl.theorems
from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.drawing.sketch import NamedSketch, Names
from hgrdsl.readers.drawing.tolerances import (
    LICENSED_SQUARE_TO_RADIUS_DEGREES,
    SQUARE_TO_RADIUS_DEGREES,
)
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED


class _Rule(NamedTuple):
    assume: str
    """The definition to assume."""
    where_drawn: str
    """The feature to look for."""
    text: str
    """The wording of the assumption, with the feature's names in braces."""
    of_stated: str = ""
    """For a feature of polygons: the definition that picks the polygons to look at."""
    unless_stated: str = ""
    """A definition that, if it is stated of the same figure, leaves nothing to assume."""


class _Scope(NamedTuple):
    sketch: NamedSketch
    drawing: Ruler
    polygons: list[Names]
    licensed: bool


class _Occurrence(NamedTuple):
    arguments: list[tuple[Term, ...]]
    """Those of each statement to assume."""
    names: dict[str, str]


def assumed_definitions(sketch: NamedSketch, drawing: Ruler, licensed: bool) -> Iterator[Given]:
    def uses(definition: str) -> list[Names]:
        return sketch.written(BUNDLED + definition) + sketch.written(definition)

    for rule in _rules():
        scope = _Scope(sketch, drawing, uses(rule.of_stated), licensed)
        stated = set(uses(rule.unless_stated))
        for arguments, names in _FEATURES[rule.where_drawn](scope):
            if stated.isdisjoint(names_in(*args) for args in arguments):
                text = rule.text.format_map(names)
                for args in arguments:
                    yield Given(Call(BUNDLED + rule.assume, args), text, assumed=True)


@cache
def _rules() -> list[_Rule]:
    path = Path(hgrdsl.theorems.__file__).with_name("appearances.json")
    return [_Rule(**fields) for fields in json.loads(path.read_bytes())]


def _lines_square_to_radius(scope: _Scope) -> Iterator[_Occurrence]:
    """The arguments are another point of the line, its one point on the circle, and the circle."""
    sketch = scope.sketch
    tilt = SQUARE_TO_RADIUS_DEGREES * scope.drawing.slack
    if scope.licensed:
        tilt = LICENSED_SQUARE_TO_RADIUS_DEGREES
    for centre, circle in sketch.written("center"):
        for line in sketch.lines():
            if len(shared := sketch.rim(circle).intersection(line)) != 1:
                continue
            [point] = shared
            others = [other for other in line if other != point]
            angles = (sketch.drawn_angle(centre, point, other) or 0 for other in others)
            if min(abs(angle - 90) for angle in angles) <= tilt:
                yield _Occurrence(
                    [(other, point, circle) for other in others],
                    {"line": line[0] + line[-1], "point": point, "circle": circle},
                )


def _points_equidistant_from_corners(scope: _Scope) -> Iterator[_Occurrence]:
    """The arguments are the point and the polygon."""
    for corners in scope.polygons:
        for point in scope.drawing.positions:
            if scope.drawing.is_centre(point, corners):
                yield _Occurrence(
                    [(point, Call("polygon", corners))],
                    {"point": point, "polygon": "".join(corners)},
                )


_FEATURES: dict[str, Callable[[_Scope], Iterator[_Occurrence]]] = {
    "line_square_to_radius": _lines_square_to_radius,
    "point_equidistant_from_corners": _points_equidistant_from_corners,
}
