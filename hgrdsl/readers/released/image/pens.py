"""Tells the figure's own strokes from the thin black ones of arrows and dimension lines."""

from typing import Any, NamedTuple

import numpy as np

from hgrdsl.readers.released.image import layers
from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.shapes import Circle, Segment, sampled, trace, unit

_ACROSS = np.arange(-9, 10) / 3
_COLOURED = 55


class Pen(NamedTuple):
    weight: float
    """The ink across a stroke, in pixels of full darkness."""
    tint: float


class Pens:
    def __init__(self, sighting: Sighting, strokes: list[Segment], circles: list[Circle]) -> None:
        self._sighting = sighting
        turn = np.exp(2j * np.pi * np.arange(90) / 90)
        pens = [(self._pen(centre + radius * turn, turn), 6 * radius) for centre, radius in circles]
        pens += ((self._pen_of(stroke), stroke.length) for stroke in strokes)
        pens.sort()
        # Annotations may be as long as the figure, but they are never the heavier half.
        reach = np.cumsum([length for _, length in pens])
        self.usual = pens[int(np.searchsorted(reach, 0.65 * reach[-1]))][0] if pens else Pen(0, 0)

    @property
    def is_coloured(self) -> bool:
        return self.usual.tint > _COLOURED

    def is_annotation(self, stroke: Segment, loose: list[complex]) -> bool:
        """`loose` are those of its ends that meet nothing."""
        pen, along = self._pen_of(stroke), trace(stroke)
        leader, line = (
            sampled(self._sighting.maps[k], along) for k in (layers.LEADER, layers.LINE)
        )
        if pen.tint > _COLOURED:
            return False
        lightness = pen.weight / (self.usual.weight or 1)
        reach = unit(stroke.end - stroke.start) * np.arange(-9, 10)
        arrows = self._sighting.maps[layers.LEADER]
        if any(sampled(arrows, end + reach).mean() > 0.12 for end in loose):
            return True
        is_like_an_arrow = bool(loose) or leader.max() > 0.5
        return bool(
            leader.mean() > 0.6 * line.mean()
            or (is_like_an_arrow and lightness < (0.95 if self.is_coloured else 0.68))
        )

    def is_dashed(self, stroke: Segment) -> bool:
        """Whether ink runs along it, with no more than short gaps."""
        way = unit(stroke.end - stroke.start) * 1j
        inked = self._across(self._sighting.darkness, trace(stroke), way * 0.55).max(axis=1) > 0.22
        gaps = np.diff(np.flatnonzero([True, *inked, True]))
        return bool(inked.mean() > 0.45 and gaps.max() <= 8)

    def _pen_of(self, stroke: Segment) -> Pen:
        return self._pen(trace(stroke), unit(stroke.end - stroke.start) * 1j)

    def _pen(self, along: Any, normals: Any) -> Pen:
        darkness, tint = (
            self._across(field, along, normals)
            for field in (self._sighting.darkness, self._sighting.tint)
        )
        darkest = tint[np.arange(len(tint)), darkness.argmax(axis=1)]
        weights = darkness.sum(axis=1) / 3
        inked = weights >= min(0.25, weights.max())
        return Pen(float(np.median(weights[inked])), float(np.median(darkest[inked])))

    def _across(self, field: Any, along: Any, normals: Any) -> Any:
        places = along[:, None] + np.reshape(normals, (-1, 1)) * _ACROSS
        return sampled(field, self._sighting.in_detail(places))
