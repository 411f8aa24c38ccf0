"""Renders random figures in many styles, so that every stroke, mark and leader has a label.

The marks and the text need not be true of the figure: the detector only learns how they look.
"""

import cmath
from itertools import combinations
from pathlib import Path
from random import Random
from string import ascii_uppercase

import matplotlib
import numpy as np

from hgrdsl.readers.image.shapes import Circle, Kind, Segment, Symbol, degrees_between, unit
from hgrdsl.vision.training.canvas import Canvas, Colour, arc
from hgrdsl.vision.training.example import Example, with_crossings
from hgrdsl.vision.training.scenes import Scene, random_scene

_FONT_NAMES = (
    *("DejaVuSans", "DejaVuSans-Oblique", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSerif-Italic"),
    *("STIXGeneral", "STIXGeneralItalic", "STIXGeneralBol"),
)
_FONTS = [str(Path(matplotlib.get_data_path()) / f"fonts/ttf/{name}.ttf") for name in _FONT_NAMES]
_BLACK, _BLUE, _PINK = (25, 25, 25), (0, 115, 185), (235, 20, 130)
_TEXTS = ("{n}", "{d}", "{d}", "{v}", "{n}°", "{n}°", "{v}°", "{n}.{d}", "{d}{v} + {n}", "{n} cm")
_RARER_TEXTS = ("({d}{v} − {n})°", "{d}√{d}", "{d}{v}", "{v} − {d}", "{n} in.", "{d}{v}°")


def synthetic_example(seed: int) -> Example:
    random = Random(seed)
    return _Painter(random_scene(random), random).paint()


class _Painter:
    def __init__(self, scene: Scene, random: Random) -> None:
        self.random = random
        self.scene, size = _fitted(scene, random.uniform(170, 260), random.uniform(22, 42))
        paper = random.choice([(255, 255, 255)] * 5 + [self._colour(225, 255)])
        self.canvas = Canvas(size, paper)
        self.colour = random.choice([_BLACK, _BLACK, _BLUE, self._colour(0, 170)])
        self.mark_colour = random.choice([_PINK, _BLACK, self.colour, self._colour(0, 220)])
        self.width = random.uniform(0.7, 2.3)
        self.font, self.font_height = random.choice(_FONTS), random.uniform(10, 19)
        strokes = self.scene.segments + self.scene.rays
        ends = [end for side in self.scene.segments for end in side]
        ends += [ray.end for ray in self.scene.rays] + self.scene.dots
        points = with_crossings(ends, strokes, self.scene.circles, 5)
        self.example = Example(self.canvas.pixels(), points, strokes, self.scene.circles)

    def paint(self) -> Example:
        random, example = self.random, self.example
        self._figure()
        pieces = [piece for piece in self._pieces() if piece.length > 28]
        for piece in random.sample(pieces, min(len(pieces), random.choice((0, 1, 2, 4)))):
            random.choice((self._ticks, self._ticks, self._parallel_mark))(piece)
        self._angle_marks()
        if pieces and random.random() < 0.35:
            self._dimension(random.choice(pieces))
        for _ in range(random.choice((0, 1, 1, 2))):
            anchor = random.choice([*example.points, *((a + b) / 2 for a, b in pieces)])
            self._leader(anchor + cmath.rect(random.choice((2, 4, 14)), random.uniform(0, 7)))
        for point in example.points if random.random() < 0.7 else ():
            self._label_near(point, random.choice(ascii_uppercase) + "'" * (random.random() < 0.04))
        anchors = [*example.points, *((a + b) / 2 for a, b in pieces)]
        for anchor in random.sample(anchors, min(len(anchors), random.randint(1, 7))):
            self._label_near(anchor, self._value())
        example.pixels = self.canvas.pixels()
        return example

    def _figure(self) -> None:
        random, scene, canvas = self.random, self.scene, self.canvas
        shaded = scene.outline or [p for circle in scene.circles[:1] for p in arc(*circle)]
        if shaded and random.random() < 0.25:
            canvas.fill(shaded, self._colour(140, 245))
        for circle in scene.circles:
            canvas.path(arc(*circle), self.colour, self.width)
        for index, segment in enumerate(scene.segments):
            if index >= len(scene.outline) > 0 and random.random() < 0.35:
                canvas.dashes(segment, self.mark_colour, self.width, random.uniform(2.5, 6))
            else:
                canvas.path(segment, self.colour, self.width)
        head = random.choice((0, 1, 1, 1)) * random.uniform(7, 11)
        for start, end in scene.rays:
            canvas.path([start, end - unit(end - start) * head / 2], self.colour, self.width)
            canvas.arrowhead(end, end - start, head, self.colour)
        dotted = self.example.points if random.random() < 0.25 and not scene.rays else scene.dots
        radius, colour = self.width + random.uniform(1, 2.2), random.choice((_BLACK, self.colour))
        for dot in dotted:
            canvas.fill(arc(dot, radius), colour)

    def _pieces(self) -> list[Segment]:
        pieces: list[Segment] = []
        for stroke in self.scene.segments + self.scene.rays:
            on = (point for point in self.example.points if stroke.gap(point) < 1)
            stops = sorted(on, key=lambda point: abs(point - stroke.start))
            pieces += map(Segment, stops, stops[1:])
        return pieces

    def _ticks(self, piece: Segment) -> None:
        strokes, along = self.random.choice((1, 1, 2, 2, 3, 4)), unit(piece.end - piece.start)
        across, spacing = along * 1j * self.random.uniform(3.5, 6.5), self.random.uniform(2.8, 4.2)
        middle = (piece.start + piece.end) / 2
        for index in range(strokes):
            at = middle + along * spacing * (index - (strokes - 1) / 2)
            self.canvas.path([at - across, at + across], self.mark_colour, min(self.width, 1.4))
        self.example.symbols.append(
            Symbol(Kind.TICK, middle, (1 + 1j) * (16 + 2 * strokes), strokes)
        )

    def _parallel_mark(self, piece: Segment) -> None:
        strokes, size = self.random.choice((1, 1, 2, 2, 3)), self.random.uniform(6.5, 11)
        along, middle = unit(piece.end - piece.start) * size, (piece.start + piece.end) / 2
        is_open = self.random.random() < 0.4
        for index in range(strokes):
            tip = middle + along * (index - strokes / 2 + 1) * (0.6 if is_open else 0.85)
            if is_open:
                wings = [tip - along * (0.7 + 0.5j), tip, tip - along * (0.7 - 0.5j)]
                self.canvas.path(wings, self.mark_colour, min(self.width, 1.5))
            else:
                self.canvas.arrowhead(tip, along, size, self.mark_colour)
        box = (1 + 1j) * (12 + 5 * strokes)
        self.example.symbols.append(Symbol(Kind.PARALLEL, middle, box, strokes))

    def _angle_marks(self) -> None:
        random, width = self.random, min(self.width, 1.4)
        pieces = [way for a, b in self._pieces() for way in ((a, b), (b, a)) if abs(a - b) > 22]
        corners = [(a, b - a, d - c) for (a, b), (c, d) in combinations(pieces, 2) if a == c]
        side, arcs = random.uniform(6, 12), random.choice((0, 0.15, 0.4))
        for vertex, one, other in random.sample(corners, len(corners)):
            degrees, one, other = degrees_between(one, other), unit(one), unit(other)
            if any(symbol.gap(vertex + (one + other) * 6) < 8 for symbol in self.example.symbols):
                continue
            if abs(degrees - 90) < 1 and random.random() < 0.6:
                square = [vertex + arm * side for arm in (one, one + other, other)]
                self.canvas.path(square, self.mark_colour, width)
                middle, box = vertex + (one + other) * side / 2, (1 + 1j) * (side + 10)
                self.example.symbols.append(Symbol(Kind.RIGHT_ANGLE, middle, box))
            elif 22 < degrees < 150 and random.random() < arcs:
                strokes, radius = random.choice((1, 1, 2, 2, 3)), random.uniform(10, 19)
                for index in range(strokes):
                    curve = arc(
                        vertex, radius + 3 * index, cmath.phase(one), cmath.phase(other / one)
                    )
                    self.canvas.path(curve, self.mark_colour, width)
                middle = (curve[0] + 2 * curve[32] + curve[-1]) / 4
                box = (1 + 1j) * (abs(curve[0] - curve[-1]) * 0.7 + 10)
                self.example.symbols.append(Symbol(Kind.ARC, middle, box, strokes))

    def _dimension(self, piece: Segment) -> None:
        along = unit(piece.end - piece.start)
        out = along * self.random.choice((1j, -1j)) * self.random.uniform(10, 20)
        middle, broken = (piece.start + piece.end) / 2 + out, self.random.random() < 0.75
        symbol = self._label(self._value(), middle + (0 if broken else unit(out) * 11))
        if symbol is None:
            return
        for end in piece:
            self.canvas.path([end + unit(out) * 3, end + out + unit(out) * 5], _BLACK, 0.7)
            shaft = [p for p in np.linspace(middle, end + out, 40) if not broken or symbol.gap(p)]
            self._arrow(shaft)

    def _leader(self, tip: complex) -> None:
        for _ in range(6):
            centre = tip + cmath.rect(self.random.uniform(28, 60), self.random.uniform(0, 7))
            if symbol := self._label(self._value(), centre):
                bend = self.random.choice((0, self.random.uniform(-0.5, 0.5)))
                control, t = centre + (tip - centre) * complex(0.5, bend), np.linspace(0, 1, 40)
                curve = (1 - t) ** 2 * centre + 2 * t * (1 - t) * control + t**2 * tip
                self._arrow([point for point in curve if symbol.gap(point)])
                return

    def _arrow(self, shaft: list[complex]) -> None:
        if len(shaft) > 5:
            self.canvas.path(shaft[:-2], _BLACK, self.random.uniform(0.5, 1.2))
            self.canvas.arrowhead(
                shaft[-1], shaft[-1] - shaft[-5], self.random.uniform(4, 9), _BLACK
            )
            self.example.leaders.append(shaft)

    def _label_near(self, anchor: complex, text: str) -> None:
        size = self.canvas.text_size(text, self.font, self.font_height)
        for attempt in range(10):
            way, gap = cmath.rect(1, self.random.uniform(0, 7)), 4 + 1.5 * attempt
            offset = complex(way.real * (size.real / 2 + gap), way.imag * (size.imag / 2 + gap))
            if self._label(text, anchor + offset):
                return

    def _label(self, text: str, centre: complex) -> Symbol | None:
        """Writes the text, unless it would touch something or fall off the page."""
        size = self.canvas.text_size(text, self.font, self.font_height)
        tight, example = Symbol(Kind.TEXT, centre, size), self.example
        low, high = tight.corners
        room = self.canvas.size - high
        traces = [np.linspace(*stroke, int(stroke.length / 4) + 2) for stroke in example.segments]
        traces += [
            np.array(path) for path in (*(arc(*c) for c in example.circles), *example.leaders)
        ]
        offsets = np.concatenate(traces) - centre
        touching = (abs(offsets.real) < size.real / 2 + 2) & (abs(offsets.imag) < size.imag / 2 + 2)
        if (
            min(low.real, low.imag, room.real, room.imag) < 1
            or touching.any()
            or any(s._replace(size=s.size + size).gap(centre) < 1 for s in example.symbols)
        ):
            return None
        self.canvas.text(text, centre, self.font, self.font_height, _BLACK)
        example.symbols.append(tight._replace(size=size + (0.35 + 0.5j) * self.font_height))
        return example.symbols[-1]

    def _value(self) -> str:
        random = self.random
        form = random.choice(random.choice((_TEXTS, _TEXTS, _RARER_TEXTS)))
        return form.format(
            n=random.randint(10, 130), d=random.randint(1, 9), v=random.choice("xxyzabh")
        )

    def _colour(self, low: int, high: int) -> Colour:
        red, green, blue = (self.random.randint(low, high) for _ in range(3))
        return red, green, blue


def _fitted(scene: Scene, span: float, margin: float) -> tuple[Scene, complex]:
    """The scene in pixels, and the size of a page for it."""
    ends = [end for stroke in scene.segments + scene.rays for end in stroke]
    extent = np.array(ends + [point for circle in scene.circles for point in arc(*circle)])
    low = complex(extent.real.min(), extent.imag.min())
    size = complex(extent.real.max(), extent.imag.max()) - low
    scale = span / max(size.real, size.imag)

    def moved(point: complex) -> complex:
        return (point - low) * scale + (1 + 1j) * margin

    def strokes(segments: list[Segment]) -> list[Segment]:
        return [Segment(moved(a), moved(b)) for a, b in segments if abs(a - b) * scale > 6]

    circles = [Circle(moved(centre), radius * scale) for centre, radius in scene.circles]
    dots, outline = ([*map(moved, points)] for points in (scene.dots, scene.outline))
    fitted = Scene(strokes(scene.segments), strokes(scene.rays), circles, dots, outline)
    return fitted, size * scale + (2 + 2j) * margin
