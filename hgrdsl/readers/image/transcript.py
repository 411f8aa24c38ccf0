"""Converts a diagram to the keys of a JSON problem."""

import cmath
import math
from collections.abc import Iterator
from itertools import count, product
from statistics import mode
from typing import Any

from hgrdsl.readers.formal.context import split_points
from hgrdsl.readers.image.attachment import Attached
from hgrdsl.readers.image.candidates import Subject
from hgrdsl.readers.image.diagram import Diagram
from hgrdsl.readers.image.figure import Corner
from hgrdsl.readers.image.labels import Label
from hgrdsl.readers.image.marks import Marked, alike_pairs, unlike_pairs
from hgrdsl.readers.image.phrasing import Phrasing
from hgrdsl.readers.image.regions import Shape, degrees_of
from hgrdsl.readers.image.shapes import Kind, degrees_between, unit
from hgrdsl.readers.json_keys import ASSUMED_KEY

DOUBTFUL = 0.75
"""A label that is read or placed with less confidence is only assumed, with a warning."""
UNUSABLE = 0.45
"""One below this is left out."""
_AS_DRAWN = 2
"""In degrees."""
_TOUCHING = 0.04
"""As a share of the radius."""


def transcribe(diagram: Diagram, with_appearances: bool = True) -> tuple[dict[str, Any], list[str]]:
    """The problem's keys, and warnings."""
    scribe = _Scribe(diagram)
    scribe.write()
    figure, names = diagram.figure, diagram.names.of_points
    return {
        "diagram_logic_form": scribe.forms,
        ASSUMED_KEY: scribe.assumed + [*scribe.appearances()] * with_appearances,
        "line_instances": [names[line[0]] + names[line[-1]] for line in figure.lines],
        "circle_instances": sorted({names[ring.centre] for ring in figure.rings}),
        "point_positions": {
            name: [round((at := diagram.sighting.in_image(place)).real, 1), round(at.imag, 1)]
            for name, place in sorted(scribe.places.items())
        },
    }, scribe.warnings


class _Scribe:
    def __init__(self, diagram: Diagram) -> None:
        self.forms: list[str] = []
        self.assumed: list[str] = []
        self.warnings: list[str] = []
        self.places = dict(zip(diagram.names.of_points, diagram.figure.points, strict=True))
        self._diagram, self._figure = diagram, diagram.figure
        self._say = Phrasing(diagram.figure, diagram.names.of_points)

    def write(self) -> None:
        self._names()
        self._measures()
        self._marks()
        self.forms += self._regions()
        self.forms += self._say.incidences()

    def _names(self) -> None:
        diagram = self._diagram
        printed = {subject.points[0]: label for label, subject, _ in diagram.name_labels}
        for (name, point, _), chance in diagram.names.chances.items():
            if (label := printed.get(point)) is None:
                self.warnings.append(
                    f"no label says {name}; it is taken for the point that fits the text"
                )
            elif label.name != name and label.confidence > DOUBTFUL:
                self.warnings.append(
                    f"the label `{label.text}` is taken for {name}, to fit the text"
                )
            elif chance < DOUBTFUL:
                self.warnings.append(f"the name {name} is doubtful")

    def _measures(self) -> None:
        units = [
            label.unit
            for label, subject, _ in self._diagram.labels
            if label.unit and subject.points
        ]
        for found in (found for found in self._diagram.labels if found.label.text):
            label = found.label
            if units and label.unit and label.unit != mode(units):
                self.warnings.append(f"left out `{label.text}`: other labels are in {mode(units)}")
            elif found.chance < UNUSABLE or not (form := self._statement(found)):
                self.warnings.append(f"could not use the label `{label.text}`")
            elif found.subject.kind == "line":
                self.forms += [form] * (
                    label.letter in self._diagram.hints.lines and found.chance > DOUBTFUL
                )
            elif found.chance < DOUBTFUL:
                self.warnings.append(f"`{form}` is a doubtful reading")
                self.assumed.append(form)
            else:
                self.forms.append(form)

    def _statement(self, found: Attached) -> str | None:
        (label, subject, _), say = found, self._say
        if label.value and label.quantity == "A":
            return self._area(label)
        if label.value and len(ends := split_points(label.quantity)) == 2:
            return f"Equals(LengthOf(Line({', '.join(ends)})), {label.value})"
        match subject.kind:
            case "nothing" | "point":
                return None
            case "line":
                return f"Equals(Line({label.letter}), Line({say.names(*subject.points)}))"
            case "angle" if label.angle_number:
                return f"Equals({say.measure(subject)}, MeasureOf(angle {label.angle_number}))"
            case "arc" if label.unit:
                return f"Equals(LengthOf({say.subject(subject)}), {label.value})"
            case "arc" if say.could_be_mistaken(subject, label.number):
                arc = self._arc_through_its_middle(*subject.points)
                return f"Equals(MeasureOf({arc}), {label.value})"
            case "height":
                return f"Equals(LengthOf({self._height(*subject.points)}), {label.value})"
        return f"Equals({say.measure(subject)}, {label.value})"

    def _height(self, top: int, start: int, end: int) -> str:
        """Adds its foot to the figure."""
        base, names = self._figure.segment(start, end), self._diagram.names.of_points
        along = base.frame(self._figure.points[top]).real
        foot = self._added(base.start + along * unit(base.end - base.start))
        order = sorted([(0.0, names[start]), (base.length, names[end]), (along, foot)])
        first, middle, last = (name for _, name in order)
        self.forms.append(f"PointLiesOnLine({middle}, Line({first}, {last}))")
        self.forms.append(f"Perpendicular(Line({names[top]}, {foot}), Line({first}, {last}))")
        return f"Line({names[top]}, {foot})"

    def _arc_through_its_middle(self, first: int, centre: int, second: int) -> str:
        say, (start, origin) = self._say, self._figure.segment(first, centre)
        half = math.radians(degrees_of(Corner(first, centre, second), self._figure)) / 2
        middle = self._added(origin + (start - origin) * cmath.rect(1, half))
        self.forms.append(f"PointLiesOnCircle({middle}, {say.circle_through(centre, first)})")
        return f"Arc({say.names(first)}, {middle}, {say.names(second)})"

    def _added(self, place: complex) -> str:
        name = next(name for number in count(1) if (name := f"P{number}") not in self.places)
        self.places[name] = place
        return name

    def _area(self, label: Label) -> str | None:
        """As in `A = 50 in²`, which stands in or beside its polygon."""

        def gap(corners: tuple[int, ...]) -> float:
            return abs(
                sum(self._figure.points[p] for p in corners) / len(corners) - label.box.centre
            )

        corners = min(self._figure.outlines(), key=gap, default=None)
        return (
            corners and f"Equals({self._say.area([(1, Shape('Polygon', corners))])}, {label.value})"
        ) or None

    def _marks(self) -> None:
        marks, paired, say = self._diagram.marks, set[Marked](), self._say
        for one, other in alike_pairs(self._figure, marks):
            paired |= {one, other}
            if one.symbol.kind is Kind.PARALLEL:
                self._state(
                    f"Parallel({say.subject(one.subject)}, {say.subject(other.subject)})",
                    one,
                    other,
                )
            else:
                self._state(
                    f"Equals({say.measure(one.subject)}, {say.measure(other.subject)})", one, other
                )
        for one, other in unlike_pairs([mark for mark in marks if mark not in paired]):
            paired |= {one, other}
            self.assumed.append(f"Equals({say.measure(one.subject)}, {say.measure(other.subject)})")
        for mark in marks:
            if mark.symbol.kind is Kind.RIGHT_ANGLE:
                self._state(f"RightAngle({say.subject(mark.subject)})", mark)
            elif mark not in paired and mark.symbol.kind is not Kind.ARC and mark.is_sure:
                where = say.subject(mark.subject)
                self.warnings.append(f"the {mark.symbol.kind} mark on {where} has no partner")

    def _state(self, form: str, *marks: Marked) -> None:
        (self.forms if all(mark.is_sure for mark in marks) else self.assumed).append(form)

    def _regions(self) -> Iterator[str]:
        for colour, (areas, boundary) in self._diagram.regions.items():
            if (
                areas
                and len(areas[0]) == 1
                and (shape := areas[0][0][1]).kind in ("Polygon", "Circle")
            ):
                yield f"{colour}({self._say.shape(shape)})"
                areas = [own for own in areas[1:] if len(shape.points) > 4]
            else:
                yield f"Equals(PerimeterOf({colour}(Shape($))), {self._say.length(boundary)})"
            yield from (
                f"Equals(AreaOf({colour}(Shape($))), {self._say.area(own)})" for own in areas
            )

    def appearances(self) -> Iterator[str]:
        yield from self._tangents()
        if self._diagram.hints.asks_of_a_region:
            yield from self._square_and_parallel()

    def _tangents(self) -> Iterator[str]:
        """A tangent runs beside its circle, so the point that they share is often seen far off."""
        for ring, line in product(self._figure.rings, self._figure.lines):
            (centre, radius), shared = ring.circle, {*line} & {*ring.rim}
            frame = self._figure.segment(line[0], line[-1]).frame
            if len(shared) == 1 and abs(abs(frame(centre).imag) / radius - 1) < _TOUCHING:
                [point] = shared
                if abs(frame(self._figure.points[point]).real - frame(centre).real) > radius / 7:
                    circle = self._say.circle_through(ring.centre, point)
                    yield f"Tangent(Line({self._say.names(line[0], line[-1])}), {circle})"

    def _square_and_parallel(self) -> Iterator[str]:
        """In a figure to be measured, authors leave right angles and parallel sides unmarked."""
        figure, say = self._figure, self._say
        seen = {
            m.subject.points[1] for m in self._diagram.marks if m.symbol.kind is Kind.RIGHT_ANGLE
        }
        for corner, _ in figure.corners():
            if abs(figure.sweep(corner) - 90) < _AS_DRAWN and corner.vertex not in seen:
                seen.add(corner.vertex)
                yield f"RightAngle({say.subject(Subject('angle', corner))})"
        for a, b, c, d in (corners for corners in self._filled_polygons() if len(corners) == 4):
            for one, other in ((a, b), (d, c)), ((b, c), (a, d)):
                ways = (figure.points[end] - figure.points[start] for start, end in (one, other))
                if degrees_between(*ways) < _AS_DRAWN:
                    yield f"Parallel(Line({say.names(*one)}), Line({say.names(*other)}))"

    def _filled_polygons(self) -> list[tuple[int, ...]]:
        sums = (terms for region in self._diagram.regions.values() for terms in region[0])
        return sorted(
            {shape.points for terms in sums for _, shape in terms if shape.kind == "Polygon"}
        )
