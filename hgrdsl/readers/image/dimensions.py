"""Finds what a dimension line measures, which need not be a drawn segment."""

from collections.abc import Iterator
from itertools import product

from hgrdsl.readers.image.candidates import Subject
from hgrdsl.readers.image.figure import Figure
from hgrdsl.readers.image.shapes import Segment

_LEVEL_WITH_A_TIP = 6.5
_MOST_SLOPE = 0.07


def spanned(figure: Figure, tips: tuple[complex, ...]) -> Subject | None:
    options = _options(figure, Segment(*tips)) if len(tips) == 2 else ()
    return min(options, default=(0, None))[1]


def _options(figure: Figure, span: Segment) -> Iterator[tuple[float, Subject]]:
    """Each with a cost, which is mostly its distance from the dimension line."""
    framed = [span.frame(point) for point in figure.points]
    ends = [
        [index for index, at in enumerate(framed) if abs(at.real - along) < _LEVEL_WITH_A_TIP]
        for along in (0, span.length)
    ]
    for a, b in product(*ends):
        step = framed[b] - framed[a]
        if a != b and abs(step.imag) < 2 + _MOST_SLOPE * step.real:
            miss = abs(framed[a].real) + abs(framed[b].real - span.length)
            pair = next(
                (sorted((a, b), key=line.index) for line in figure.lines if {a, b} <= {*line}), None
            )
            # What is no corner is more likely the end of one of the dimension's own strokes.
            strays = sum(not _is_a_corner(figure, point) for point in (a, b))
            yield (
                abs(framed[a].imag) + 4 * miss + (0 if pair else 100 + 400 * strays),
                Subject("segment", (*(pair or (a, b)),)),
            )
    for ring in figure.rings:
        centre, radius = framed[ring.centre], ring.circle.radius
        if (
            max(abs(centre.real - radius), abs(centre.real + radius - span.length))
            < _LEVEL_WITH_A_TIP
        ):
            yield abs(centre.imag) + 60, Subject("diameter", (ring.centre,))
    for near, far in (ends, ends[::-1]):
        for line, top in product(figure.lines, far):
            if {line[0], line[-1]} <= {*near}:
                yield abs(framed[top].imag) + 400, Subject("height", (top, line[0], line[-1]))


def _is_a_corner(figure: Figure, point: int) -> bool:
    rings = (ring for ring in figure.rings if point in (*ring.rim, ring.centre))
    return sum(point in line for line in figure.lines) + 2 * any(rings) > 1
