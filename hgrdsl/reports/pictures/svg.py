"""Draws a picture as SVG.

It reads well alone. In a page, what belongs to a step has a `data-step` or `data-from` list of
step numbers, by which the page's style shows and hides it.
"""

import textwrap
from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from hgrdsl.reports.escaping import escape
from hgrdsl.reports.pictures import lettering
from hgrdsl.reports.pictures.picture import Bow, Corner, Layer, Picture, Stroke, bow_of, unit

Points = TypeVar("Points", Stroke, Corner)

_MARGIN = 8
_SQUARE = 10
_ANGLE_RADIUS = 17
_NAME_SIZE, _VALUE_SIZE, _CAPTION_SIZE = 15, 13, 11
_MARKS = 'class="marks" stroke="#c2410c" stroke-width="1.2"'
_LETTERS = 'stroke="none" text-anchor="middle"'
_DASHED = ' stroke-dasharray="6 4"'


def picture_svg(picture: Picture, title: str, caption: str = "", size: int = 300) -> str:
    canvas = _Canvas(picture, size)
    body = "".join(canvas.elements())
    low, high = canvas.bounds()
    for line in textwrap.wrap(caption, 52):
        high = complex(max(high.real, low.real + size + 60), high.imag + _CAPTION_SIZE + 3)
        body += (
            f'<text x="{low.real + 8:.0f}" y="{high.imag - 6:.0f}" font-size="{_CAPTION_SIZE}" '
            f'stroke="none" fill="currentColor">{escape(line)}</text>'
        )
    width, height = f"{(high - low).real:.0f}", f"{(high - low).imag:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="{low.real:.0f} {low.imag:.0f} {width} {height}" fill="none" '
        f'stroke="currentColor" stroke-width="1.4" stroke-linecap="round" font-family="sans-serif">'
        f"<title>{escape(title)}</title>{body}</svg>"
    )


class _Canvas:
    """Works in pixels with y up, and turns it over only in writing."""

    def __init__(self, picture: Picture, size: int) -> None:
        self._picture = picture
        self._sheet = lettering.Sheet()
        extent = [
            *picture.points.values(),
            *(p for s in picture.segments + picture.added for p in s),
        ]
        extent += (circle.at(turn / 4) for circle in picture.circles.values() for turn in range(4))
        low, high = _box(extent or [0j])
        self._origin = (low + high) / 2
        self._scale = size / (max((high - low).real, (high - low).imag) or 1)
        self._extent = [self._at(low), self._at(high)]

    def bounds(self) -> tuple[complex, complex]:
        corners = (
            label.at + sign * label.reach for label in self._sheet.labels for sign in (1, -1)
        )
        low, high = _box([point.conjugate() for point in (*self._extent, *corners)])
        return low - _MARGIN * (1 + 1j), high + _MARGIN * (1 + 1j)

    def elements(self) -> Iterator[str]:
        picture, count = self._picture, len(self._picture.layers)
        since = {n: " ".join(map(str, range(n, count + 1))) for n in range(1, count + 1)}
        for number, layer in enumerate(picture.layers, 1):
            yield f'<g data-step="{number}" visibility="hidden">{"".join(self._lit(layer))}</g>'
        yield from (self._arc(self._bow(circle)) for circle in picture.circles.values())
        yield from (self._arc(self._bow(arc), ' stroke-width="4"') for arc in picture.arcs)
        yield from (self._line(*self._all(stroke)) for stroke in picture.segments)
        yield from (self._line(*self._all(stroke), style=_DASHED) for stroke in picture.added)
        for number, layer in enumerate(picture.layers, 1):
            drawn = [self._line(*self._all(stroke), style=_DASHED) for stroke in layer.added]
            drawn += map(self._square, layer.right_angles)
            yield f'<g data-from="{since[number]}">{"".join(drawn)}</g>' * bool(drawn)
        yield f"<g {_MARKS}>{''.join(self._marks())}</g>"
        for point in picture.points.values():
            self._sheet.ink(*(self._at(point) + 3 * 1j**turn for turn in range(5)))
        angles = self._angles()
        # A numbered angle has no arc, which tells its number from a size.
        arcs = [self._arc(bow) for bow, text in angles if not text.isdecimal()]
        yield f"<g {_MARKS}>{''.join(arcs)}</g>"
        yield f'<g fill="currentColor" font-size="{_NAME_SIZE}" {_LETTERS}>'
        new = {name: n for n, layer in enumerate(picture.layers, 1) for name in layer.new_points}
        for names, drawn_point in self._points():
            step = new.get(names[0])
            yield f'<g data-from="{since[step]}">{drawn_point}</g>' if step else drawn_point
        yield from self._circle_names()
        yield f'</g><g class="values" fill="#1d4ed8" font-size="{_VALUE_SIZE}" {_LETTERS}>'
        yield from self._values(angles)
        yield "</g>"

    def _at(self, point: complex) -> complex:
        return (point - self._origin) * self._scale

    def _all(self, points: Points) -> Points:
        return tuple(map(self._at, points))  # type: ignore[return-value]

    def _bow(self, bow: Bow) -> Bow:
        return bow._replace(centre=self._at(bow.centre), radius=bow.radius * self._scale)

    def _line(self, *points: complex, style: str = "") -> str:
        self._sheet.ink(*points)
        return _path(*points, style=style)

    def _arc(self, bow: Bow, style: str = "") -> str:
        self._sheet.ink(*(bow.at(step / 48) for step in range(49)))
        return f'<path d="{_arc_path(bow)}"{style}/>'

    def _square(self, corner: Corner) -> str:
        a, vertex, b = self._all(corner)
        u, v = unit(a - vertex) * _SQUARE, unit(b - vertex) * _SQUARE
        return self._line(vertex + u, vertex + u + v, vertex + v)

    def _lit(self, layer: Layer) -> Iterator[str]:
        for corner in layer.angles:
            bow = bow_of(self._all(corner), 30)
            yield f'<path class="wedge" d="{_arc_path(bow)}L{_xy(bow.centre)}Z"/>'
        yield from (_path(*self._all(stroke)) for stroke in layer.segments)
        yield from (f'<path d="{_arc_path(self._bow(arc))}"/>' for arc in layer.arcs)
        yield from (_dot(self._at(point), 6) for point in dict.fromkeys(layer.points))

    def _marks(self) -> Iterator[str]:
        picture = self._picture
        yield from map(self._square, picture.right_angles)
        for count, group in enumerate(picture.equal_segments, 1):
            for a, b in map(self._all, group):
                for spot in _spots(self._free_spot(a, b, 0.5), unit(b - a) * 4, count):
                    yield self._line(spot - 5j * unit(b - a), spot + 5j * unit(b - a))
        for count, group in enumerate(picture.parallels, 1):
            lead = unit(group[0][1] - group[0][0])
            for a, b in map(self._all, group):
                onward = unit(b - a) * (1 if (unit(b - a) / lead).real > 0 else -1)
                for spot in _spots(self._free_spot(a, b, 0.68), onward * 6, count):
                    yield self._line(spot - onward * (7 + 5j), spot, spot - onward * (7 - 5j))
        for count, corners in enumerate(picture.equal_angles, 1):
            for corner in corners:
                bow = bow_of(self._all(corner), 22)
                yield self._arc(bow)
                for share in _spots(0.5, min(0.2, 11 / (bow.sweep or 1)), count):
                    way = unit(bow.at(share.real) - bow.centre)
                    yield self._line(bow.centre + 18 * way, bow.centre + 26 * way)

    def _free_spot(self, a: complex, b: complex, share: float) -> complex:
        """A place along a stroke that keeps clear of the points on it."""
        spots = (a + (b - a) * (share + shift) for shift in (0, 0.08, -0.08, 0.16, -0.16, -0.36))
        points = [self._at(point) for point in self._picture.points.values()]
        return max(spots, key=lambda spot: min([24, *(abs(spot - point) for point in points)]))

    def _angles(self) -> list[tuple[Bow, str]]:
        """The narrowest first. An angle that holds another has its arc further out."""
        marked = [(bow_of(self._all(c), _ANGLE_RADIUS), text) for c, text in self._picture.angles]
        return [
            (bow._replace(radius=bow.radius + 9 * sum(_holds(bow, b) for b, _ in marked)), text)
            for bow, text in sorted(marked, key=lambda pair: pair[0].sweep)
        ]

    def _values(self, angles: list[tuple[Bow, str]]) -> Iterator[str]:
        picture = self._picture
        for bow, text in angles:
            reach = lettering.reach_of(text, _VALUE_SIZE)
            options = chain(lettering.within(bow, reach), lettering.outside(bow, reach))
            yield self._text(text, _VALUE_SIZE, options)
            if leader := lettering.leader(self._sheet.labels[-1], bow):
                yield self._line(*leader, style=f" {_MARKS}")
        for arc, text in picture.arc_measures:
            places = lettering.within(self._bow(arc), lettering.reach_of(text, _VALUE_SIZE))
            yield self._text(text, _VALUE_SIZE, places)
        for stroke, text in picture.lengths:
            places = lettering.beside(self._all(stroke), lettering.reach_of(text, _VALUE_SIZE), 0)
            yield self._text(text, _VALUE_SIZE, places)

    def _points(self) -> Iterator[tuple[list[str], str]]:
        spots: dict[complex, list[str]] = {}
        for name, point in self._picture.points.items():
            at = self._at(point)
            spots.setdefault(complex(round(at.real), round(at.imag)), []).append(name)
        for spot, names in spots.items():
            text = "=".join(names)
            if stated := self._picture.coordinates.get(names[0]):
                text += f"({stated.get('x', '…')}, {stated.get('y', '…')})"
            places = lettering.around(spot, lettering.reach_of(text, _NAME_SIZE), 0)
            yield names, _dot(spot, 2.5) + self._text(text, _NAME_SIZE, places)

    def _circle_names(self) -> Iterator[str]:
        """A circle that is called after its centre, as `⊙O` is, needs no label."""
        for name, circle in self._picture.circles.items():
            if name.isidentifier():
                places = lettering.along(self._bow(circle), lettering.reach_of(name, _NAME_SIZE))
                yield f'<g font-style="italic">{self._text(name, _NAME_SIZE, places)}</g>'

    def _text(self, text: str, size: int, places: Iterator[tuple[complex, float]]) -> str:
        at = self._sheet.letter(text, lettering.reach_of(text, size), places).at
        return f'<text x="{at.real:.1f}" y="{0.36 * size - at.imag:.1f}">{escape(text)}</text>'


def _holds(outer: Bow, inner: Bow) -> bool:
    inside = (inner.start + inner.sweep / 2 - outer.start) % 360 < outer.sweep
    return outer.centre == inner.centre and inner.sweep < outer.sweep and inside


def _box(points: list[complex]) -> tuple[complex, complex]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _spots(middle: complex, step: complex, count: int) -> list[complex]:
    return [middle + step * (index - (count - 1) / 2) for index in range(count)]


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {-point.imag:.1f}"


def _path(*points: complex, style: str = "") -> str:
    return f'<path d="M{"L".join(map(_xy, points))}"{style}/>'


def _dot(centre: complex, radius: float) -> str:
    return f'<circle cx="{centre.real:.1f}" cy="{-centre.imag:.1f}" r="{radius}"/>'


def _arc_path(bow: Bow) -> str:
    """In two halves, as one command cannot draw a whole circle."""
    half = f"A{bow.radius:.1f} {bow.radius:.1f} 0 0 0 "
    return f"M{_xy(bow.at(0))}{half}{_xy(bow.at(0.5))}{half}{_xy(bow.at(1))}"
