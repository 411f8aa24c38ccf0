"""The candidates that a label might describe, each with its feature vector."""

import cmath
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from statistics import median
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.image.faces import arc_path
from hgrdsl.readers.image.figure import Corner, Ring
from hgrdsl.readers.image.glance import Glance
from hgrdsl.readers.image.hints import Hints
from hgrdsl.readers.image.labels import Label
from hgrdsl.readers.image.pens import Pens
from hgrdsl.readers.image.shapes import Field, Kind, Segment, Symbol, off_middle, trace, unit

SUBJECT_KINDS = ("nothing", "point", "segment", "angle", "reflex", "arc", "line")
_MEASUREMENTS = 19
_FEATURE_UNIT = 20
_REACH = 75
_MOST_OF_A_KIND = 14


class Subject(NamedTuple):
    """An angle or an arc runs clockwise from its first point, round its second, to its third.

    Beside the kinds that the judge knows, a dimension line may give a `height`, of the first point
    over the line through the others, or the `diameter` of the circle about a point.
    """

    kind: str
    points: tuple[int, ...] = ()


class Survey:
    def __init__(self, glance: Glance, hints: Hints) -> None:
        sighting, figure, _ = glance
        self._arc_marks = [symbol.centre for symbol in sighting.symbols if symbol.kind is Kind.ARC]
        self._ticks = [symbol.centre for symbol in sighting.symbols if symbol.kind is Kind.TICK]
        self._figure, self._labels, self._hints = figure, glance.likeliest, hints
        curves = (curve.path() for ring in figure.rings for curve in ring.curves)
        self._pens = Pens(sighting.view, [*map(trace, figure.strokes()), *curves])
        self._looks: dict[Segment, list[float]] = {}
        self._corners = [*figure.corners(), *((corner, 0) for corner in figure.reflex_corners())]
        self._strokes = figure.strokes()

    def candidates(self, label: Label) -> tuple[list[Subject], Field]:
        """A label with a leader is judged as if it stood at the arrow's tip."""
        box = label.box
        if label.tips:
            box = box._replace(centre=sum(label.tips) / len(label.tips), size=0j)
        subjects, rows, own = [Subject("nothing")], [[0.0] * (_MEASUREMENTS + 2)], self._own(label)
        finders = (self._points, self._segments, self._angles, self._arcs, self._lines)
        for finder in finders if not label.quantity else ():
            found = sorted(finder(label, box), key=lambda pair: pair[1][0])[:_MOST_OF_A_KIND]
            for subject, row in found:
                lead = row[0] - found[0][1][0]
                subjects.append(subject)
                rows.append([*row, *[0] * (_MEASUREMENTS - len(row)), lead, lead < 0.05])
        kinds = [[subject.kind == kind for kind in SUBJECT_KINDS] for subject in subjects]
        features = np.column_stack([np.array(rows).clip(-6, 6), kinds, [own] * len(rows)])
        return subjects, features.astype(np.float32)

    def _own(self, label: Label) -> list[float]:
        text, hints, number = label.text, self._hints, label.number
        plain = {other.text for other in self._labels if other.text.isdecimal()}
        counts_up = text.isdecimal() and all(str(n) in plain for n in range(1, int(text[:2])))
        return [
            *(label.in_degrees, bool(label.unit), len(label.tips) == 1, len(label.tips) == 2),
            *(label.name is not None, text.isupper(), text.islower(), text.isdecimal()),
            *(text.lower() in "cosuvwxyzpk", text.lower() in "xyz", text in "lmnpqrst"),
            *(label.name in hints.points, text.lower() in hints.unknowns, text in hints.angles),
            *(bool(hints.angles), counts_up and ("2" in plain or bool(hints.angles))),
            *(number is None and label.name is None, (number or 0) > 20, text.startswith("(")),
            any(other.in_degrees for other in self._labels if other.box != label.box),
            sum(bool(other.name) for other in self._labels) / max(len(self._figure.points), 1),
            3 * (label.height - 1),
            *(label.letter in hints.lines, bool(hints.lines), text in "αβθ", (number or 0) > 180),
            *(
                hints.states_sizes,
                label.angle_number is not None,
                text in ("1", "2"),
                bool(self._arc_marks),
            ),
        ]

    def _points(self, label: Label, box: Symbol) -> Iterator[tuple[Subject, list[float]]]:
        figure = self._figure
        for index, at in enumerate(figure.points if label.name else ()):
            if (gap := box.gap(at)) < _REACH:
                others = (o for o in self._labels if o.box != label.box and o.name and not o.tips)
                rival = min((other.box.gap(at) for other in others), default=_REACH)
                row = [
                    gap / _FEATURE_UNIT,
                    abs(at - box.centre) / _FEATURE_UNIT,
                    (rival - gap) / _FEATURE_UNIT,
                ]
                row += [figure.certainty[index], *(len(figure.rays(index)) == n for n in (0, 1, 2))]
                row += [any(ring.centre == index for ring in figure.rings)]
                row += [any(index in ring.rim for ring in figure.rings)]
                row += [sum(index in line for line in figure.lines) == 1, self._crossed(box, at)]
                yield Subject("point", (index,)), row

    def _segments(self, label: Label, box: Symbol) -> Iterator[tuple[Subject, list[float]]]:
        figure = self._figure
        for line in figure.lines if label.value and not label.in_degrees else ():
            for i, j in combinations(range(len(line)), 2):
                segment = figure.segment(line[i], line[j])
                foot, middle = segment.nearest(box.centre), sum(segment) / 2
                if box.gap(foot) > _REACH:
                    continue
                place = segment.frame(box.centre)
                off = abs(place.real - segment.length / 2)
                sides = [
                    segment.frame(figure.points[ray]).imag * place.imag
                    for point in line[i + 1 : j]
                    for ray in figure.rays(point)
                    if ray not in line
                ]
                row = [
                    (box.gap(foot) + off / 2) / _FEATURE_UNIT,
                    box.gap(foot) / _FEATURE_UNIT,
                    off / _FEATURE_UNIT,
                ]
                row += [4 * off / segment.length, math.log(segment.length / 80), j - i - 1]
                row += [any(side > 0 for side in sides), any(side < 0 for side in sides)]
                row += [self._crossed(box, foot), self._off_scale(label, segment.length)]
                row += [sum(len(figure.rays(line[end])) == 1 for end in (i, j))]
                row += [
                    min(box.gap(end) for end in segment) / _FEATURE_UNIT
                    - box.gap(middle) / _FEATURE_UNIT
                ]
                behind = box.centre + 200 * unit(box.centre - foot)
                row += [min(self._crossed(box, behind), 1), self._is_upright(line)]
                row += [*self._look_of(segment), self._weak_ends(line[i], line[j])]
                if len(label.tips) == 2:
                    low, high = sorted(segment.frame(tip).real for tip in label.tips)
                    row.append((abs(low) + abs(high - segment.length)) / _FEATURE_UNIT)
                yield Subject("segment", (line[i], line[j])), row

    def _angles(self, label: Label, box: Symbol) -> Iterator[tuple[Subject, list[float]]]:
        figure = self._figure
        for corner, within in self._corners if label.value and not label.unit else ():
            vertex, size = figure.points[corner.vertex], figure.sweep(corner)
            off = off_middle(figure.sweep(corner, box.centre), size)
            if (gap := box.gap(vertex)) > 2.6 * _REACH or off > size / 2 + 60 * (
                gap < 1.3 * _REACH
            ):
                continue
            reach = abs(box.centre - vertex)
            arms = [
                figure.segment(corner.vertex, figure.ray_end(corner.vertex, end))
                for end in corner[::2]
            ]
            gaps = [box.gap(arm.nearest(box.centre)) / _FEATURE_UNIT for arm in arms]
            row = [
                gap / _FEATURE_UNIT + off / max(size, 15),
                gap / _FEATURE_UNIT,
                reach / _FEATURE_UNIT,
                off / 30,
            ]
            row += [2 * off / max(size, 5), size / 90, within, min(gaps), max(gaps)]
            row += [self._crossed(box, vertex), _off_size(label, size)]
            row += [reach / max(min(arm.length for arm in arms), 1)]
            marks = (at for at in self._arc_marks if abs(at - vertex) < min(reach + 8, 45))
            row += [any(off_middle(figure.sweep(corner, at), size) < size / 3 for at in marks)]
            # Outside a corner, a label is far more often one that found no room inside.
            if size < 180 or (label.number > 180 if label.number else row[-1]):
                yield Subject("angle" if size < 180 else "reflex", corner), row

    def _lines(self, label: Label, box: Symbol) -> Iterator[tuple[Subject, list[float]]]:
        figure = self._figure
        for line in figure.lines if label.letter else ():
            stroke = figure.segment(line[0], line[-1])
            end = min(line[0], line[-1], key=lambda point: box.gap(figure.points[point]))
            if (gap := box.gap(figure.points[end])) < _REACH:
                row = [gap / _FEATURE_UNIT, box.gap(stroke.nearest(box.centre)) / _FEATURE_UNIT]
                row += [sum(len(figure.rays(point)) == 1 for point in own) for own in ([end], line)]
                row += [gap / stroke.length, any(end in ring.rim for ring in figure.rings)]
                yield Subject("line", (line[0], line[-1])), row

    def _arcs(self, label: Label, box: Symbol) -> Iterator[tuple[Subject, list[float]]]:
        for ring in self._figure.rings if label.value else ():
            centre, radius = ring.circle
            foot = centre + cmath.rect(radius, cmath.phase(box.centre - centre))
            is_near = box.gap(foot) < _REACH * 0.8 and ring.is_drawn_at(foot)
            for corner, within in _arcs_of(ring) if is_near else ():
                start = self._figure.points[corner.first]
                size, at = (
                    self._figure.bearing(ring.centre, towards, start)
                    for towards in (self._figure.points[corner.second], box.centre)
                )
                if (off := off_middle(at, size)) < size / 2 + 15:
                    row = [
                        box.gap(foot) / _FEATURE_UNIT + off / 40,
                        box.gap(foot) / _FEATURE_UNIT,
                        off / 30,
                    ]
                    row += [2 * off / max(size, 5), size / 90, within, _off_size(label, size)]
                    row += [abs(box.centre - centre) > radius, self._crossed(box, foot)]
                    row += [sum(not self._figure.rays(end) for end in corner[::2])]
                    row += [self._pens.oddity(arc_path(self._figure, ring, *corner[::2]))]
                    yield Subject("arc", corner), row

    def _look_of(self, segment: Segment) -> list[float]:
        """Books pick out what is measured with dashes or with a colour."""
        if segment not in self._looks:
            path, middle = trace(segment), sum(segment) / 2
            is_ticked = any(abs(tick - middle) < 0.15 * segment.length for tick in self._ticks)
            self._looks[segment] = [self._pens.is_dashed(path), self._pens.oddity(path), is_ticked]
        return self._looks[segment]

    def _weak_ends(self, *ends: int) -> int:
        """How many are only where its line crosses a circle."""
        figure = self._figure
        return sum(
            len(figure.rays(end)) == 2 and sum(end in line for line in figure.lines) == 1
            for end in ends
        )

    def _is_upright(self, line: list[int]) -> bool:
        """Whether it ends square on the middle of another, as an altitude does."""
        figure = self._figure
        return any(
            abs(figure.sweep(corner) - 90) < 4 and len(figure.rays(end)) > 2
            for corner, _ in self._corners
            for end in (line[0], line[-1])
            if corner.vertex == end and {*corner[::2]} & {*line}
        )

    def _crossed(self, box: Symbol, goal: complex) -> int:
        """How many strokes lie between a label and a place."""
        way = Segment(box.centre, goal)
        places = [
            at
            for stroke in self._strokes
            if (at := way.meeting(stroke)) is not None and way.gap(at) + stroke.gap(at) < 0.1
        ]
        places += (at for ring in self._figure.rings for at in ring.circle.crossings(way))
        return sum(abs(at - goal) > 5 for at in places)

    def _off_scale(self, label: Label, length: float) -> float:
        """Drawings are roughly to scale, which helps to tell a whole segment from its part."""
        scales = [scale for other, scale in self._scales if other.box != label.box]
        if not scales or not label.number or label.in_degrees:
            return 0
        return 3 * abs(math.log(label.number / length) - median(scales)) - 1

    @cached_property
    def _scales(self) -> list[tuple[Label, float]]:
        lines = self._figure.lines
        segments = [self._figure.segment(*pair) for line in lines for pair in combinations(line, 2)]
        scales = []
        for label in self._labels if segments else ():
            if label.number and not label.in_degrees and not label.tips and not label.quantity:
                gaps = [label.box.gap(sum(segment) / 2) for segment in segments]
                scales.append((label, math.log(label.number / segments[np.argmin(gaps)].length)))
        return scales


def _off_size(label: Label, degrees: float) -> float:
    return abs(label.number - degrees) / 20 - 1 if label.number and label.number > 16 else 0


def _arcs_of(ring: Ring) -> Iterator[tuple[Corner, int]]:
    for start, first in enumerate(ring.rim):
        for within in range(min(len(ring.rim) - 1, 4)):
            yield Corner(first, ring.centre, ring.rim[(start + within + 1) % len(ring.rim)]), within
