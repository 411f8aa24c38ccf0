"""Assigns each right-angle mark, tick, arc and arrowhead to a part of the figure."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from hgrdsl.readers.drawing.tolerances import (
    EQUAL_ANGLES_DEGREES,
    MOST_MARKED_RATIO,
    PARALLEL_MARKS_DEGREES,
    SQUARE_MARK_DEGREES,
)
from hgrdsl.readers.released.image.candidates import Subject
from hgrdsl.readers.released.image.figure import Corner, Figure
from hgrdsl.readers.released.image.shapes import Kind, Symbol, degrees_between, off_middle

_MARK_ON_STROKE = 7


class Marked(NamedTuple):
    symbol: Symbol
    subject: Subject


def marks_on(figure: Figure, symbols: list[Symbol]) -> list[Marked]:
    finders = {
        Kind.RIGHT_ANGLE: _right_angles,
        Kind.TICK: _ticked,
        Kind.PARALLEL: _arrowed,
        Kind.ARC: _arced,
    }
    marked: dict[tuple[Kind, Subject], Marked] = {}
    for symbol in symbols:
        options = finders[symbol.kind](figure, symbol) if symbol.kind in finders else ()
        for _, subject in sorted(options)[:1]:
            earlier = marked.setdefault((symbol.kind, subject), Marked(symbol, subject)).symbol
            if symbol.kind is Kind.PARALLEL and 5 < abs(earlier.centre - symbol.centre) < 16:
                twice = earlier._replace(
                    strokes=max(earlier.strokes, 2)
                )  # each head was seen apart
                marked[symbol.kind, subject] = Marked(twice, subject)
    return list(marked.values())


def without_pointers(
    figure: Figure, marks: list[Marked], sizes: Mapping[Subject, float | None]
) -> list[Marked]:
    """Many authors draw an arc in every angle that has a size written in it, and mean no more.

    Arcs on two such angles equate them only if they are drawn equal, and no two numbers differ.
    """
    arcs = [m for m in marks if m.symbol.kind is Kind.ARC and m.symbol.strokes == 1]
    labelled = [mark for mark in arcs if mark.subject in sizes]
    drawn = [figure.sweep(Corner(*mark.subject.points)) for mark in labelled]
    numbers = {sizes[mark.subject] for mark in labelled} - {None}
    only_point = len(numbers) > 1 or (
        len(drawn) > 1 and max(drawn) - min(drawn) > EQUAL_ANGLES_DEGREES
    )
    return [mark for mark in marks if not (only_point and mark in labelled)]


def alike_pairs(figure: Figure, marks: list[Marked]) -> Iterator[tuple[Marked, Marked]]:
    """The pairs that bear one kind of mark, unless the drawing contradicts it."""
    groups: defaultdict[tuple[Kind, int], list[Marked]] = defaultdict(list)
    for mark in marks:
        # Direction separates families of parallels more reliably than the count of arrowheads.
        strokes = 0 if mark.symbol.kind is Kind.PARALLEL else mark.symbol.strokes
        groups[mark.symbol.kind, strokes].append(mark)
    for (kind, _), group in groups.items():
        for index, mark in enumerate(group if kind is not Kind.RIGHT_ANGLE else ()):
            alike = (other for other in group[:index] if _look_alike(figure, other, mark))
            if other := next(alike, None):
                yield other, mark


def _look_alike(figure: Figure, one: Marked, other: Marked) -> bool:
    if one.subject.kind != other.subject.kind:
        return False
    pair = one.subject.points, other.subject.points
    if one.subject.kind != "segment":
        first, second = (figure.sweep(Corner(*points)) for points in pair)
        return abs(first - second) < 20
    a, b = (figure.segment(*points) for points in pair)
    if one.symbol.kind is Kind.PARALLEL:
        return (
            abs(90 - degrees_between(a.end - a.start, b.end - b.start))
            > 90 - PARALLEL_MARKS_DEGREES
        )
    return abs(math.log(a.length / b.length)) < math.log(MOST_MARKED_RATIO)


def _right_angles(figure: Figure, mark: Symbol) -> Iterator[tuple[float, Subject]]:
    for corner, _ in figure.corners():
        size, reach = figure.sweep(corner), abs(mark.centre - figure.points[corner.vertex])
        off = off_middle(figure.sweep(corner, mark.centre), size)
        if abs(size - 90) < SQUARE_MARK_DEGREES and reach < 24:
            # Near the vertex, the direction of the mark's centre says little.
            yield (
                reach / 8 + abs(size - 90) / 4 + off * min(reach, 8) / 200,
                Subject("angle", corner),
            )


def _ticked(figure: Figure, mark: Symbol) -> Iterator[tuple[float, Subject]]:
    for line in figure.lines:
        for i, j in combinations(range(len(line)), 2):
            segment = figure.segment(line[i], line[j])
            if (gap := segment.gap(mark.centre)) < _MARK_ON_STROKE:
                off = abs(segment.frame(mark.centre).real / segment.length - 0.5)
                yield (
                    gap / 10 + 4 * off + 0.45 * (j > i + 1),
                    Subject("segment", (line[i], line[j])),
                )
    for ring in figure.rings:
        if (gap := ring.circle.gap(mark.centre)) < _MARK_ON_STROKE and len(ring.rim) > 1:
            for first, second in zip(ring.rim, ring.rim[1:] + ring.rim[:1], strict=True):
                corner = Corner(first, ring.centre, second)
                if figure.sweep(corner, mark.centre) < figure.sweep(corner):
                    yield gap / 10 + 0.5, Subject("arc", corner)


def _arrowed(figure: Figure, mark: Symbol) -> Iterator[tuple[float, Subject]]:
    for line, stroke in zip(figure.lines, figure.strokes(), strict=True):
        if (gap := stroke.gap(mark.centre)) < _MARK_ON_STROKE:
            yield gap, Subject("segment", (line[0], line[-1]))


def _arced(figure: Figure, mark: Symbol) -> Iterator[tuple[float, Subject]]:
    for corner, within in figure.corners():
        size, reach = figure.sweep(corner), abs(mark.centre - figure.points[corner.vertex])
        off = off_middle(figure.sweep(corner, mark.centre), size)
        if reach < 45 and off < size / 2 + 8:
            yield reach / 25 + 2 * off / max(size, 10) + 0.3 * within, Subject("angle", corner)
