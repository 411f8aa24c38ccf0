"""Finds dashed lines by their dashes, where the detector has missed them."""

import cv2
import numpy as np

from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.shapes import (
    Circle,
    Kind,
    Segment,
    degrees_between,
    dots_in,
    paint,
)

_MOST_DASHES = 80
_FEWEST_DASHES = 3
_NO_DASHES = (Kind.TEXT, Kind.TICK)


def dashed_lines(sighting: Sighting, known: list[Segment | Circle]) -> list[Segment]:
    rows: list[list[Segment]] = []
    for dash in sorted(_dashes(sighting, known), key=lambda dash: -dash.length)[:_MOST_DASHES]:
        near = [row for row in rows if any(_follows(dash, other) for other in row)]
        rows = [row for row in rows if row not in near] + [[dash, *(d for r in near for d in r)]]
    ends = ([end for dash in row for end in dash] for row in rows if len(row) >= _FEWEST_DASHES)
    return [max((Segment(a, b) for a in own for b in own), key=lambda s: s.length) for own in ends]


def _dashes(sighting: Sighting, known: list[Segment | Circle]) -> list[Segment]:
    zoom, mask = sighting.zoom, (sighting.darkness > 0.25).astype(np.uint8)
    paint(mask, known, 0, round(4 * zoom), zoom)
    _, blots, bounds, _ = cv2.connectedComponentsWithStats(mask)
    symbols, dashes = [symbol for symbol in sighting.symbols if symbol.kind in _NO_DASHES], []
    for index, (left, top, width, height, area) in enumerate(bounds[1:1000], 1):
        if area > 3 * zoom**2 and max(width, height) < 24 * zoom:
            dots = dots_in(blots[top : top + height, left : left + width] == index)
            middle, spread = dots.mean(), ((dots - dots.mean()) ** 2).mean()
            half = np.sqrt(3 * spread) / zoom
            centre = (middle + complex(left, top) - 1 - 1j) / zoom
            is_slim = abs(spread) > 0.72 * (abs(dots - middle) ** 2).mean()
            if is_slim and all(box._replace(size=box.size * 0.7).gap(centre) for box in symbols):
                dashes.append(Segment(complex(centre - half), complex(centre + half)))
    return dashes


def _follows(dash: Segment, other: Segment) -> bool:
    turn = degrees_between((dash.end - dash.start) ** 2, (other.end - other.start) ** 2) / 2
    is_in_line = abs(other.frame((dash.start + dash.end) / 2).imag) < 1.8
    return (
        turn < 9 + 50 / min(dash.length, other.length)
        and is_in_line
        and min(map(other.gap, dash)) < 1.4 * max(dash.length, 6)
    )
