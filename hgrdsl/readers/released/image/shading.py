"""Says which parts of the figure are filled with colour, as sums and differences of its shapes."""

import cmath
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import cv2
import numpy as np

from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.figure import Corner, Figure, Ring
from hgrdsl.readers.released.image.images import ink, resized
from hgrdsl.readers.released.image.shapes import pixel
from hgrdsl.runtime.primitives.signatures import sides_of

_HUES = {"Green": (35, 85), "Blue": (86, 130)}
_LEAST_TINT = 22
_MOST_SHADED_PARTS = 7
_MOST_TRIED_POLYGONS = 80
_MOST_MISFIT = 0.06


class Region(NamedTuple):
    kind: str
    """`Polygon`, `Circle`, `Sector`, or `Segment` of a circle."""
    points: tuple[int, ...]
    ring: Ring | None = None


Sum = list[tuple[int, Region]]
"""Regions, each with its sign."""


def outlines(figure: Figure) -> list[Region]:
    """The boundary of each separate piece that is a polygon."""
    found, seen = [], set[int]()
    for start in sorted(range(len(figure.points)), key=lambda point: figure.points[point].real):
        if start not in seen and len(rays := figure.rays(start)) > 1:
            path = [start, rays[0]]
            while path[-1] != start and len(path) <= 2 * len(figure.points):
                rays = figure.rays(path[-1])
                path.append(rays[(rays.index(path[-2]) + 1) % len(rays)])
            pending = [start]
            while pending:
                seen.add(point := pending.pop())
                pending += (ray for ray in figure.rays(point) if ray not in seen)
            if len(set(path)) == len(path) - 1 > 2:
                found.append(Region("Polygon", _corners(path[:-1], figure)))
    return found


class Fills:
    def __init__(self, sighting: Sighting, figure: Figure) -> None:
        view = resized(sighting.detail, 1 / sighting.zoom)
        self._figure = figure
        self._clear = cv2.dilate((ink(view, 9) > 0.12).astype(np.uint8), np.ones((3, 3))) == 0
        for stroke in figure.strokes():
            self._clear &= ~self._mask([*stroke], thickness=5)
        tinted = np.abs(view.astype(int) - view[0, 0]).max(axis=2) > _LEAST_TINT
        hue, saturation, _ = cv2.split(cv2.cvtColor(view, cv2.COLOR_RGB2HSV))
        self._fills = {"Shaded": tinted} | {
            colour: tinted & (saturation > 25) & (low <= hue) & (hue <= high)
            for colour, (low, high) in _HUES.items()
        }
        self._fills["Red"] = tinted & (saturation > 25) & ((hue < 12) | (hue > 150))

    def described(self, colour: str) -> Sum:
        """Nothing, unless a few of the figure's shapes account for just the filled pixels."""
        wanted = self._fills[colour][self._clear].astype(np.int8)
        if wanted.sum() < 150:
            return []
        regions = list(self._regions())
        masks = np.array([self._area(region)[self._clear] for region in regions], np.int8)
        starts = np.argsort([np.abs(mask - wanted).sum() for mask in masks], kind="stable")[:1]
        covers = sorted(
            (i for i, m in enumerate(masks) if (m < wanted).sum() < 0.03 * wanted.sum()),
            key=lambda i: masks[i].sum(),
        )
        sums = [_completed(int(first), masks, wanted) for first in (*starts, *covers[:4])]
        fitting = [terms for terms, misfit in sums if misfit < _MOST_MISFIT * wanted.sum()]
        return [(sign, regions[index]) for sign, index in min(fitting, key=len, default=[])]

    def _regions(self) -> Iterator[Region]:
        figure = self._figure
        for ring in figure.rings:
            yield Region("Circle", (ring.centre,), ring)
            joined = [point for point in ring.rim if figure.joins(point, ring.centre)]
            for first, second in ((a, b) for a in ring.rim for b in ring.rim if a != b):
                corner = Corner(first, ring.centre, second)
                if figure.bearing(ring.centre, figure.points[second], figure.points[first]) < 183:
                    yield from [Region("Sector", corner, ring)] * ({first, second} <= {*joined})
                    yield from [Region("Segment", corner, ring)] * figure.joins(first, second)
        yield from outlines(figure)
        yield from (
            Region("Polygon", cycle) for cycle in islice(figure.polygons(), _MOST_TRIED_POLYGONS)
        )

    def _area(self, region: Region) -> Any:
        places = [self._figure.points[point] for point in region.points]
        if region.ring is None:
            return self._mask(places)
        centre, radius = region.ring.circle
        start, end = (cmath.phase(place - centre) for place in (places[0], places[-1]))
        sweep = 2 * np.pi if region.kind == "Circle" else (end - start) % (2 * np.pi)
        rim = centre + radius * np.exp(1j * np.linspace(start, start + sweep, 60))
        return self._mask([*rim, *[centre] * (region.kind == "Sector")])

    def _mask(self, path: list[complex], thickness: int = 0) -> Any:
        mask, vertices = np.zeros(self._clear.shape, np.uint8), [np.array(list(map(pixel, path)))]
        if thickness:
            return cv2.polylines(mask, vertices, False, 1, thickness) > 0
        return cv2.fillPoly(mask, vertices, 1) > 0


def _completed(first: int, masks: Any, wanted: Any) -> tuple[list[tuple[int, int]], int]:
    """Greedily adds or subtracts the best region, and counts the pixels still wrong."""
    terms, rest = [(1, first)], wanted - masks[first]
    while len(terms) < _MOST_SHADED_PARTS:
        misfits = np.array([np.abs(rest - sign * masks).sum(axis=1) for sign in (1, -1)])
        side, index = np.unravel_index(misfits.argmin(), misfits.shape)
        if misfits.min() > np.abs(rest).sum() - 0.02 * wanted.sum():
            break
        terms.append((1 - 2 * int(side), int(index)))
        rest = rest - terms[-1][0] * masks[index]
    return terms, int(np.abs(rest).sum())


def _corners(path: list[int], figure: Figure) -> tuple[int, ...]:
    turns = zip(sides_of(tuple(path[-1:] + path[:-1])), path[1:] + path[:1], strict=True)
    return tuple(b for (a, b), c in turns if not any({a, b, c} <= {*line} for line in figure.lines))
