"""Separates the characters of each label from the strokes that run past it."""

from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np

from hgrdsl.readers.released.image import layers
from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.figure import Figure
from hgrdsl.readers.released.image.shapes import Field, Symbol, dots_in, paint, sampled

_MOST_BLOTS = 1500


class Glyph(NamedTuple):
    """One connected component of ink. Its bounds are in the sighting's `detail`."""

    left: int
    top: int
    darkness: Field
    tint: float
    """How far its colour is from grey."""

    @property
    def width(self) -> int:
        return int(self.darkness.shape[1])

    @property
    def height(self) -> int:
        return int(self.darkness.shape[0])

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height


def glyphs_of(boxes: list[Symbol], sighting: Sighting, figure: Figure) -> list[list[Glyph]]:
    """For each box, from left to right. A box that holds only specks gets none."""
    found: list[list[Glyph]] = [[] for _ in boxes]
    loose = []
    for glyph, is_free in _blots(sighting, figure) if boxes else ():
        fits = [_fit(glyph, box, sighting.zoom) for box in boxes]
        if max(fits) > (0.62 if is_free else 0.85):
            found[int(np.argmax(fits))].append(glyph)
        else:
            loose.append(glyph)
    heights = [max((glyph.height for glyph in glyphs), default=0) for glyphs in found]
    usual = median([*filter(None, heights)] or [0])
    for glyphs, height in zip(found, heights, strict=True):
        if height < 0.48 * usual:
            loose += glyphs
            glyphs.clear()
    # The boxes are not exact, and often cut off a bracket, a degree sign or half a fraction.
    for glyph in sorted(loose, key=lambda glyph: glyph.height / glyph.width):
        for glyphs in [own for own in found if own and _belongs(glyph, own)][:1]:
            glyphs.append(glyph)
    return [sorted(_of_one_colour(glyphs), key=lambda glyph: glyph.left) for glyphs in found]


def _blots(sighting: Sighting, figure: Figure) -> Iterator[tuple[Glyph, bool]]:
    """Each with whether it stands free of the figure's strokes."""
    zoom, darkness = sighting.zoom, sighting.darkness
    inked = darkness > 0.42 * np.percentile(darkness[darkness >= min(0.1, darkness.max())], 90)
    band = np.zeros(inked.shape, np.uint8)
    paint(band, [*figure.strokes(), *figure.tracing.circles], 1, round(4 * zoom), zoom)
    strokes = band > 0
    count, numbered = cv2.connectedComponents(inked.astype(np.uint8))
    blots: Any = numbered
    covered, whole = (np.bincount(blots[mask], minlength=count) for mask in (strokes, inked))
    joined = ((covered > 48 * zoom**2) | (covered > 0.6 * whole))[blots] & inked
    # A character may touch a stroke. What is left of it must then look like print, and not a mark.
    tint, arrows = sighting.tint, sighting.maps[layers.LEADER]
    for mask, is_free in ((inked & ~joined, True), (joined & (tint < 60) & ~strokes, False)):
        _, blots, bounds, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        for index, (left, top, width, height, area) in enumerate(bounds[1:_MOST_BLOTS], 1):
            window = np.s_[top : top + height, left : left + width]
            own = blots[window] == index
            is_ring = max(width, height) < 7 * zoom and min(width, height) > 2.5 * zoom
            is_arrow = sampled(arrows, (dots_in(own) + complex(left, top)) / zoom).mean() > 0.3
            if area > zoom**2 * 0.6 and not is_arrow and (is_free or is_ring or height >= 6 * zoom):
                halo = darkness[window] * cv2.dilate(own.astype(np.uint8), np.ones((3, 3)))
                yield Glyph(int(left), int(top), halo, float(np.median(tint[window][own]))), is_free


def _belongs(glyph: Glyph, others: list[Glyph]) -> bool:
    size = max(other.height for other in others)
    top, bottom = min(other.top for other in others), max(other.bottom for other in others)
    if glyph.height > 1.5 * size or glyph.width > 1.5 * size:
        return False
    for bar in (other for other in others if other.width > 2.5 * other.height):
        gap = max(glyph.top - bar.bottom, bar.top - glyph.bottom)
        if bar.left < (glyph.left + glyph.right) / 2 < bar.right and gap < 0.45 * size:
            return True
    if glyph.width > 2.5 * glyph.height:  # a bar, over a denominator or under a numerator
        stacked = (
            other for other in others if glyph.left < (other.left + other.right) / 2 < glyph.right
        )
        return any(max(glyph.top - o.bottom, o.top - glyph.bottom) < 0.3 * size for o in stacked)
    gap = min(max(glyph.left - other.right, other.left - glyph.right) for other in others)
    in_row = glyph.top > top - 0.35 * size and glyph.bottom < bottom + 0.35 * size
    is_degree = glyph.left > others[0].left and glyph.bottom < top + 0.6 * size
    is_bracket = (
        glyph.height > 0.85 * size and glyph.width < 0.45 * glyph.height and len(others) > 2
    )
    return in_row and gap < 0.3 * size and (is_degree or is_bracket)


def _of_one_colour(glyphs: list[Glyph]) -> list[Glyph]:
    """Leaves out the pieces of coloured marks that stray into black print."""
    least = min((glyph.tint for glyph in glyphs), default=0)
    return [glyph for glyph in glyphs if glyph.tint < least + 90]


def picture_of(glyphs: list[Glyph]) -> Field:
    left, top = min(g.left for g in glyphs), min(g.top for g in glyphs)
    right, bottom = max(g.right for g in glyphs), max(g.bottom for g in glyphs)
    picture = np.zeros((bottom - top, right - left), np.float32)
    for glyph in glyphs:
        window = picture[
            glyph.top - top : glyph.bottom - top, glyph.left - left : glyph.right - left
        ]
        np.maximum(window, glyph.darkness, out=window)
    return np.asarray(picture / picture.max(), np.float32)


def _fit(glyph: Glyph, box: Symbol, zoom: float) -> float:
    """How much of the glyph is in the box, less a little for being far from its centre."""
    low, high = (corner * zoom for corner in box._replace(size=box.size + 3 + 1j).corners)
    across = max(0, min(glyph.right, high.real) - max(glyph.left, low.real)) / glyph.width
    down = max(0, min(glyph.bottom, high.imag) - max(glyph.top, low.imag)) / glyph.height
    middle = complex(glyph.left + glyph.right, glyph.top + glyph.bottom) / 2 / zoom - box.centre
    return across * down - 0.1 * abs(
        complex(middle.real / box.size.real, middle.imag / box.size.imag)
    )
