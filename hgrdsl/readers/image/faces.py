"""The faces into which a figure's strokes cut the page, and which of them are filled."""

import cmath
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np

from hgrdsl.readers.image.figure import Figure, Ring
from hgrdsl.readers.image.pens import Pens, normals
from hgrdsl.readers.image.shapes import Curve, Pixels, Segment, pixel, sampled, trace

_HUES = {"Green": (35, 85), "Blue": (86, 130), "Red": (150, 192)}
_LEAST_TINT = 14
_LEAST_FACE = 25
"""In pixels. A smaller one is a crack between strokes that should have met."""
_BESIDE = 3.5


class Edge(NamedTuple):
    """A stroke between neighbouring points. An arc runs clockwise; with no ends it is whole."""

    ends: tuple[int, ...]
    ring: Ring | None
    path: Any


Area = frozenset[int]
"""A set of faces."""


class Faces:
    def __init__(self, figure: Figure, view: Pixels) -> None:
        self._view, self.edges = view, list(_edges(figure))
        walls = np.zeros(view.shape[:2], np.uint8)
        for edge in self.edges:
            cv2.polylines(walls, [_vertices(edge.path)], False, 1, 2)
        count, numbered, bounds, _ = cv2.connectedComponentsWithStats(1 - walls, connectivity=4)
        self._numbered: Any = numbered
        self._sizes = bounds[:, cv2.CC_STAT_AREA]
        self._outside = int(numbered[0, 0])
        self.bounded = frozenset(
            face
            for face in range(1, count)
            if face != self._outside and self._sizes[face] >= _LEAST_FACE
        )

    def size(self, area: Iterable[int]) -> int:
        return int(self._sizes[list(area)].sum())

    def within(self, outline: Iterable[complex]) -> Area | None:
        """`None` if the outline cuts through a face."""
        mask = cv2.fillPoly(np.zeros(self._view.shape[:2], np.uint8), [_vertices(outline)], 1) > 0
        shares = np.bincount(self._numbered[mask], minlength=len(self._sizes)) / np.maximum(
            self._sizes, 1
        )
        is_cut = any(0.12 < shares[face] < 0.88 for face in self.bounded)
        spills = shares[self._outside] * self._sizes[self._outside] > 0.03 * mask.sum()
        return (
            None
            if is_cut or spills
            else frozenset(face for face in self.bounded if shares[face] > 0.5)
        )

    def filled(self, colour: str) -> Area:
        """`Shaded` is any colour but the paper's, or hatching."""
        found = set()
        for face, shade in self._shades.items():
            [[[hue, saturation, _]]] = cv2.cvtColor(shade[None, None], cv2.COLOR_RGB2HSV).astype(
                int
            )
            low, high = _HUES.get(colour, (0, 0))
            is_of_hue = saturation > 25 and (hue - low) % 180 <= high - low
            is_tinted = abs(shade.astype(int) - self._view[0, 0]).max() > _LEAST_TINT
            found |= {face} if is_tinted and (is_of_hue or colour not in _HUES) else set()
        return frozenset(found)

    def enclosed(self) -> Area:
        """Those that solid strokes enclose. Dashed ones may stand outside the figure."""
        outer, pens = {self._outside}, Pens(self._view, ())
        dashed = [edge for edge in self.edges if pens.is_dashed(edge.path)]
        for _ in dashed:
            outer.update(*(sides for sides in map(self.beside, dashed) if outer & {*sides}))
        return self.bounded - outer

    def beside(self, edge: Edge) -> tuple[int, int]:
        """The faces on its two sides. The first is on the right, looking along it."""
        across = _BESIDE * normals(edge.path)
        sides = (sampled(self._numbered, edge.path + way * across).astype(int) for way in (1, -1))
        right, left = (int(np.bincount(side, side > 0).argmax()) for side in sides)
        return right, left

    @cached_property
    def _shades(self) -> dict[int, Pixels]:
        """Blurred, so that hatching counts as a tint. The median keeps labels from doing so."""
        blurred, shades = cv2.blur(self._view, (7, 7)), {}
        depth = cv2.distanceTransform((self._numbered > 0).astype(np.uint8), cv2.DIST_L2, 3)
        for face in self.bounded:
            own = self._numbered == face
            inner = own & (depth >= min(6, 0.7 * depth[own].max()))
            is_narrow = depth[own].max() < 7
            shades[face] = np.percentile(
                (self._view if is_narrow else blurred)[inner], 65, axis=0
            ).astype(np.uint8)
        return shades


def arc_path(figure: Figure, ring: Ring, first: int, second: int) -> Any:
    start, end = (
        cmath.phase(figure.points[point] - ring.circle.centre) for point in (first, second)
    )
    curve = Curve(ring.circle, start, (end - start) % cmath.tau or cmath.tau, ring.curves[0].oval)
    return np.array([figure.points[first], *curve.path()[1:-1], figure.points[second]])


def _edges(figure: Figure) -> Iterator[Edge]:
    for ends in (pair for line in figure.lines for pair in pairwise(line)):
        yield Edge(ends, None, trace(Segment(*(figure.points[end] for end in ends))))
    for ring in figure.rings:
        if len(ring.rim) < 2:
            yield Edge((), ring, ring.curves[0].path())
        for ends in pairwise(ring.rim + ring.rim[:1]) if len(ring.rim) > 1 else ():
            if ring.is_drawn_at((path := arc_path(figure, ring, *ends))[len(path) // 2]):
                yield Edge(ends, ring, path)


def _vertices(path: Iterable[complex]) -> Any:
    return np.array([*map(pixel, path)])
