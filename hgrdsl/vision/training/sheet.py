"""A figure that is being rendered, with the labels of all that is on it so far."""

import cmath
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.image.shapes import Segment, trace, unit
from hgrdsl.readers.image.strokes import merged
from hgrdsl.vision.training.canvas import Canvas
from hgrdsl.vision.training.example import Example, with_crossings
from hgrdsl.vision.training.scenes import Scene
from hgrdsl.vision.training.style import Style


class Wedge(NamedTuple):
    """It opens clockwise, from one unit direction through so many radians."""

    vertex: complex
    first: complex
    sweep: float

    def towards(self, share: float) -> complex:
        return self.first * cmath.rect(1, share * self.sweep)


class Sheet:
    def __init__(self, scene: Scene, style: Style, random: Random) -> None:
        self.style, self.random = style, random
        low, size = scene.extent()
        scale = style.span / max(size.real, size.imag)
        margin = style.em * random.uniform(1.1, 2.2 if style.is_scan else 3.5) * (1.25 + 1j)
        self.scene = scene = scene.mapped(scale, margin - low * scale)
        self.canvas = Canvas(size * scale + 2 * margin, style.paper, style.is_jagged)
        strokes = merged([s for s in scene.segments + scene.rays if s.length > 3], off=0.3)
        ends = [end for stroke in strokes + scene.segments for end in stroke] + scene.dots
        ends += [end for curve in scene.curves for end in curve.ends]
        points = with_crossings(ends, strokes, scene.curves, 2.5)
        self.example = Example(np.zeros(0, np.uint8), points, strokes, scene.curves)
        self.inked = np.concatenate([*map(trace, strokes), *(c.path(200) for c in scene.curves)])
        """Points along the strokes, which labels avoid."""

    @cached_property
    def rows(self) -> list[list[complex]]:
        """The points of each maximal straight line, in order."""
        rows = (
            sorted(
                (p for p in self.example.points if line.gap(p) < 0.7),
                key=lambda p: abs(p - line.start),
            )
            for line in self.example.segments
        )
        return [row for row in rows if len(row) > 1]

    @cached_property
    def pieces(self) -> list[Segment]:
        return [piece for row in self.rows for piece in map(Segment, row, row[1:])]

    def wedges_at(self, vertex: complex) -> list[Wedge]:
        """Between each ray and the next."""
        ends = [b if a == vertex else a for a, b in self.pieces if vertex in (a, b)]
        rays = sorted((unit(end - vertex) for end in ends), key=cmath.phase)
        return [
            Wedge(vertex, ray, cmath.phase(following / ray) % cmath.tau or cmath.tau)
            for ray, following in zip(rays, rays[1:] + rays[:1], strict=True)
        ]
