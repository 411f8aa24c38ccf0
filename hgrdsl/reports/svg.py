"""Draws a figure as SVG, with a textbook's marks."""

import cmath
import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

Stroke = tuple[complex, complex]
Corner = tuple[complex, complex, complex]

_SIZE = 300
_MARGIN = 26
_LABEL_DISTANCE = 14
_MARK = 9


@dataclass
class Picture:
    """Positions are complex numbers, with y running up."""

    points: dict[str, complex] = field(default_factory=dict)
    segments: list[Stroke] = field(default_factory=list)
    added: list[Stroke] = field(default_factory=list)
    """Drawn dashed."""
    circles: list[tuple[complex, float]] = field(default_factory=list)
    arcs: list[tuple[complex, float, float, float]] = field(default_factory=list)
    """Centre and radius, then the start and the sweep in degrees."""
    right_angles: list[Corner] = field(default_factory=list)
    equal_segments: list[list[Stroke]] = field(default_factory=list)
    equal_angles: list[list[Corner]] = field(default_factory=list)
    parallels: list[list[Stroke]] = field(default_factory=list)


def picture_svg(picture: Picture, title: str, caption: str = "") -> str:
    canvas = _Canvas(picture)
    body = "".join(canvas.elements())
    lines = textwrap.wrap(caption, 52)
    body += "".join(
        f'<text x="8" y="{canvas.height + 10 + 14 * row:.0f}" font-size="11" stroke="none" '
        f'fill="currentColor">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    width = max(canvas.width, _SIZE + 2 * _MARGIN) if lines else canvas.width
    height = canvas.height + 14 * len(lines) + 6 * bool(lines)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'role="img" width="{width:.0f}" height="{height:.0f}" fill="none" stroke="currentColor" '
        f'stroke-width="1.4" stroke-linecap="round" font-family="sans-serif">'
        f"<title>{escape(title)}</title>{body}</svg>"
    )


class _Canvas:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        extent = [
            *picture.points.values(),
            *(p for s in picture.segments + picture.added for p in s),
        ]
        extent += (
            centre + radius * 1j**turn for centre, radius in picture.circles for turn in range(4)
        )
        xs, ys = [p.real for p in extent or [0j]], [p.imag for p in extent or [0j]]
        self._corner = complex(min(xs), max(ys))
        self._scale = _SIZE / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
        self.width = (max(xs) - min(xs)) * self._scale + 2 * _MARGIN
        self.height = (max(ys) - min(ys)) * self._scale + 2 * _MARGIN

    def elements(self) -> Iterator[str]:
        picture = self._picture
        for centre, radius in picture.circles:
            yield _circle(self._at(centre), radius * self._scale)
        for centre, radius, start, sweep in picture.arcs:
            yield _arc(
                self._at(centre), radius * self._scale, -start - sweep, sweep, ' stroke-width="4"'
            )
        yield from (_path(*map(self._at, stroke)) for stroke in picture.segments)
        yield from (
            _path(*map(self._at, s), style=' stroke-dasharray="5 4"') for s in picture.added
        )
        yield '<g stroke="#c2410c" stroke-width="1.2">'
        yield from self._marks()
        yield '</g><g fill="currentColor" stroke="none" font-size="15" text-anchor="middle">'
        yield from self._labels()
        yield "</g>"

    def _at(self, point: complex) -> complex:
        return (point - self._corner).conjugate() * self._scale + _MARGIN * (1 + 1j)

    def _marks(self) -> Iterator[str]:
        picture = self._picture
        for a, vertex, b in (map(self._at, corner) for corner in picture.right_angles):
            u, v = _unit(a - vertex) * _MARK, _unit(b - vertex) * _MARK
            yield _path(vertex + u, vertex + u + v, vertex + v)
        for count, group in enumerate(picture.equal_segments, 1):
            for a, b in (map(self._at, stroke) for stroke in group):
                for spot in _spots((a + b) / 2, _unit(b - a) * 4, count):
                    yield _path(spot - 5j * _unit(b - a), spot + 5j * _unit(b - a))
        for count, group in enumerate(picture.parallels, 1):
            onward = _unit(self._at(group[0][1]) - self._at(group[0][0]))
            for a, b in (map(self._at, stroke) for stroke in group):
                for spot in _spots(0.65 * a + 0.35 * b, onward * 5, count):
                    yield _path(spot - onward * (5 + 4j), spot, spot - onward * (5 - 4j))
        for count, corners in enumerate(picture.equal_angles, 1):
            for index, (a, vertex, b) in enumerate(map(self._at, corner) for corner in corners):
                sweep = cmath.phase(_unit(b - vertex) / _unit(a - vertex))
                start = cmath.phase((a if sweep > 0 else b) - vertex)
                for ring in range(count):
                    radius = 17 + 3 * ring + 3 * (index % 2)
                    yield _arc(vertex, radius, math.degrees(start), math.degrees(abs(sweep)))

    def _labels(self) -> Iterator[str]:
        """Puts each name where it is farthest from the ink and from other names."""
        picture = self._picture
        spots: dict[tuple[int, int], list[str]] = {}
        for name, point in picture.points.items():
            spots.setdefault((round(self._at(point).real), round(self._at(point).imag)), []).append(
                name
            )
        strokes = [(self._at(a), self._at(b)) for a, b in picture.segments + picture.added]
        taken = [complex(*spot) for spot in spots]
        middle = complex(self.width, self.height) / 2

        def room(place: complex) -> float:
            gaps = [_distance(place, *stroke) for stroke in strokes] + [
                abs(place - t) for t in taken
            ]
            gaps += (abs(abs(place - self._at(c)) - r * self._scale) for c, r in picture.circles)
            return min(gaps) + abs(place - middle) / 50

        for spot, names in spots.items():
            around = (
                complex(*spot) + cmath.rect(_LABEL_DISTANCE, n * math.pi / 12) for n in range(24)
            )
            taken.append(place := max(around, key=room))
            yield _circle(complex(*spot), 2.5)
            label = escape("=".join(names))
            yield f'<text x="{place.real:.1f}" y="{place.imag + 5:.1f}">{label}</text>'


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def _spots(middle: complex, step: complex, count: int) -> list[complex]:
    return [middle + step * (index - (count - 1) / 2) for index in range(count)]


def _distance(point: complex, a: complex, b: complex) -> float:
    along = min(1, max(0, ((point - a) / (b - a)).real)) if a != b else 0
    return abs(point - a - along * (b - a))


def _path(*points: complex, style: str = "") -> str:
    return f'<path d="M{"L".join(f"{p.real:.1f} {p.imag:.1f}" for p in points)}"{style}/>'


def _circle(centre: complex, radius: float) -> str:
    return f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{radius:.1f}"/>'


def _arc(centre: complex, radius: float, start: float, sweep: float, style: str = "") -> str:
    a, b = (centre + cmath.rect(radius, math.radians(angle)) for angle in (start, start + sweep))
    shape = f"A{radius:.1f} {radius:.1f} 0 {int(sweep > 180)} 1"
    return f'<path d="M{a.real:.1f} {a.imag:.1f}{shape} {b.real:.1f} {b.imag:.1f}"{style}/>'
