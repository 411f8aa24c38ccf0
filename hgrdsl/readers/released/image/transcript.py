"""Converts a diagram to the keys of a JSON problem."""

from collections.abc import Iterator
from statistics import mode
from typing import Any

from hgrdsl.readers.formal.context import split_points
from hgrdsl.readers.released.image.candidates import Subject
from hgrdsl.readers.released.image.diagram import Diagram
from hgrdsl.readers.released.image.figure import Corner, Ring
from hgrdsl.readers.released.image.labels import Label
from hgrdsl.readers.released.image.marks import alike_pairs
from hgrdsl.readers.released.image.shading import Region, outlines
from hgrdsl.readers.released.image.shapes import Kind

DOUBTFUL = 0.75
"""A label that is read or placed with less confidence gets a warning."""
UNUSABLE = 0.4
"""One below this is left out too."""
_MOST_NUMBERED_ANGLES = 20


def transcribe(diagram: Diagram) -> tuple[dict[str, Any], list[str]]:
    """The problem's keys, and warnings."""
    scribe, names = _Scribe(diagram), diagram.names
    places = map(diagram.sighting.in_image, diagram.figure.points)
    return {
        "diagram_logic_form": [
            *scribe.measures(),
            *scribe.marks(),
            *scribe.fills(),
            *scribe.incidences(),
        ],
        "line_instances": [names[line[0]] + names[line[-1]] for line in diagram.figure.lines],
        "circle_instances": sorted({names[ring.centre] for ring in diagram.figure.rings}),
        "point_positions": {
            name: [round(at.real, 1), round(at.imag, 1)]
            for name, at in sorted(zip(names, places, strict=True))
        },
    }, scribe.warnings


class _Scribe:
    def __init__(self, diagram: Diagram) -> None:
        self.warnings: list[str] = []
        self._diagram, self._figure = diagram, diagram.figure

    def incidences(self) -> Iterator[str]:
        for first, *inner, last in self._figure.lines:
            for point in inner:
                yield f"PointLiesOnLine({self._names(point)}, Line({self._names(first, last)}))"
        for ring in self._figure.rings:
            yield self._circle(ring)
            yield from (
                f"PointLiesOnCircle({self._names(p)}, {self._circle(ring)})" for p in ring.rim
            )

    def marks(self) -> Iterator[str]:
        marks, paired = self._diagram.marks, set()
        for one, other in alike_pairs(self._figure, marks):
            paired |= {one, other}
            if one.symbol.kind is Kind.PARALLEL:
                yield f"Parallel({self._object(one.subject)}, {self._object(other.subject)})"
            else:
                yield f"Equals({self._measure(one.subject)}, {self._measure(other.subject)})"
        for mark in marks:
            if mark.symbol.kind is Kind.RIGHT_ANGLE:
                yield f"RightAngle({self._object(mark.subject)})"
            elif mark not in paired and mark.symbol.kind is not Kind.ARC:
                where = self._object(mark.subject)
                self.warnings.append(f"the {mark.symbol.kind} mark on {where} has no partner")

    def fills(self) -> Iterator[str]:
        for colour, parts in self._diagram.fills.items():
            if len(parts) == 1 and parts[0][1].kind == "Polygon":
                yield f"{colour}({self._region(parts[0][1])})"
            elif parts:
                terms = (f"{'+-'[sign < 0]} AreaOf({self._region(part)})" for sign, part in parts)
                yield f"Equals(AreaOf({colour}(Shape($))), {' '.join(terms).removeprefix('+ ')})"

    def measures(self) -> Iterator[str]:
        units = [label.unit for label, _, _ in self._diagram.labels if label.unit]
        for found in self._diagram.labels:
            label, subject, _ = found
            form = self._statement(label, subject) if found.confidence >= UNUSABLE else None
            if subject.kind == "point":
                if found.confidence < DOUBTFUL:
                    self.warnings.append(f"the name {self._names(*subject.points)} is doubtful")
            elif label.unit and label.unit != mode(units):
                self.warnings.append(f"left out `{label.text}`: other labels are in {mode(units)}")
            elif form is None:
                self.warnings.append(f"could not use the label `{label.text}`")
            else:
                self.warnings += [f"`{form}` is a doubtful reading"] * (found.confidence < DOUBTFUL)
                yield form

    def _statement(self, label: Label, subject: Subject) -> str | None:
        if label.value and label.quantity == "A":
            return self._area(label)
        if label.value and len(ends := split_points(label.quantity)) == 2:
            return f"Equals(LengthOf(Line({', '.join(ends)})), {label.value})"
        if subject.kind in ("nothing", "point"):
            return None
        is_number = label.text.isdigit() and int(label.text) <= _MOST_NUMBERED_ANGLES
        if subject.kind == "angle" and is_number:
            return f"Equals({self._measure(subject)}, MeasureOf(angle {label.text}))"
        if subject.kind == "arc" and label.unit:
            return f"Equals(LengthOf({self._object(subject)}), {label.value})"
        return f"Equals({self._measure(subject)}, {label.value})"

    def _area(self, label: Label) -> str | None:
        """As in `A = 50 in²`, which stands in or beside its polygon."""

        def gap(shape: Region) -> float:
            return abs(
                sum(self._figure.points[p] for p in shape.points) / len(shape.points)
                - label.box.centre
            )

        shape = min(outlines(self._figure), key=gap, default=None)
        return shape and f"Equals(AreaOf({self._region(shape)}), {label.value})"

    def _region(self, region: Region) -> str:
        if region.ring and region.kind == "Circle":
            return self._circle(region.ring)
        return f"{region.kind}({self._names(*region.points)})"

    def _measure(self, subject: Subject) -> str:
        return (
            f"{'LengthOf' if subject.kind == 'segment' else 'MeasureOf'}({self._object(subject)})"
        )

    def _object(self, subject: Subject) -> str:
        if subject.kind != "arc":
            head = "Line" if subject.kind == "segment" else "Angle"
            return f"{head}({self._names(*subject.points)})"
        first, centre, second = corner = Corner(*subject.points)
        rim = next(r.rim for r in self._figure.rings if r.centre == centre and first in r.rim)
        following = rim[(rim.index(first) + 1) % len(rim)]
        if following != second:
            return f"Arc({self._names(first, following, second)})"
        arc = f"Arc({self._names(first, second)})"
        return f"Major({arc})" if self._figure.sweep(corner) > 186 else arc

    def _circle(self, ring: Ring) -> str:
        concentric = [other for other in self._figure.rings if other.centre == ring.centre]
        label = f", radius_{concentric.index(ring)}" * (len(concentric) > 1)
        return f"Circle({self._names(ring.centre)}{label})"

    def _names(self, *points: int) -> str:
        return ", ".join(self._diagram.names[point] for point in points)
