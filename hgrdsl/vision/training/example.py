"""An image with what is known to be in it."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from hgrdsl.readers.image import layers
from hgrdsl.readers.image.images import resized
from hgrdsl.readers.image.shapes import (
    Circle,
    Curve,
    Kind,
    Pixels,
    Segment,
    Symbol,
    degrees_between,
    rescaled,
)


class Writing(NamedTuple):
    """A label, in the recogniser's alphabet, and what it describes."""

    box: Symbol
    text: str
    kind: str = ""
    """That of a `Subject`, or nothing if it is not known."""
    places: tuple[complex, ...] = ()


@dataclass
class Example:
    pixels: Pixels
    points: list[complex] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    symbols: list[Symbol] = field(default_factory=list)
    writings: list[Writing] = field(default_factory=list)
    leaders: list[list[complex]] = field(default_factory=list)
    """The shaft of each arrow from a label, from tail to tip."""
    unlabelled: Pixels | None = None
    """Marks the ink that the labels do not explain, from which nothing is learnt."""
    has_all_marks: bool = True
    """Whether its marks and arrows are labelled, and not only its text."""
    forms: list[str] = field(default_factory=list)
    """The logic forms of the text that goes with it."""

    @property
    def text_height(self) -> float | None:
        heights = [symbol.size.imag for symbol in self.symbols if symbol.kind is Kind.TEXT]
        return median(heights) if heights else None

    def scaled(self, scale: float) -> "Example":
        def moved(point: complex) -> complex:
            return complex(rescaled(point, scale))

        def boxed(symbol: Symbol) -> Symbol:
            return symbol._replace(centre=moved(symbol.centre), size=symbol.size * scale)

        def curved(curve: Curve) -> Curve:
            return curve._replace(
                circle=Circle(moved(curve.circle.centre), curve.circle.radius * scale)
            )

        mask = self.unlabelled
        return replace(
            self,
            pixels=resized(self.pixels, scale),
            unlabelled=None
            if mask is None
            else np.asarray(cv2.resize(mask, None, None, scale, scale)),
            points=[*map(moved, self.points)],
            segments=[Segment(*map(moved, segment)) for segment in self.segments],
            curves=[*map(curved, self.curves)],
            symbols=[*map(boxed, self.symbols)],
            writings=[
                writing._replace(box=boxed(writing.box), places=(*map(moved, writing.places),))
                for writing in self.writings
            ],
            leaders=[[*map(moved, shaft)] for shaft in self.leaders],
        )


def shrunk(example: Example) -> Example:
    """To near the size of its crops, which would otherwise skip pixels."""
    scale = 1.25 * layers.view_scale(max(example.pixels.shape), example.text_height)
    return example.scaled(scale) if scale < 1 else example


def with_crossings(
    points: list[complex], segments: list[Segment], curves: list[Curve], apart: float
) -> list[complex]:
    """Every place where strokes plainly cross is a point, whether or not anyone named it."""
    crossings = [
        at
        for one, other in combinations(segments, 2)
        if 8 < degrees_between(one.end - one.start, other.end - other.start) < 172
        and (at := one.meeting(other)) is not None
        and one.gap(at) + other.gap(at) < 1
    ]
    crossings += (
        at
        for curve in curves
        for segment in segments
        if abs(segment.frame(curve.circle.centre).imag) < 0.96 * curve.circle.radius
        for at in curve.circle.crossings(segment)
        if curve.gap(at) < 1
    )
    crossings += (
        at
        for one, other in combinations(curves, 2)
        for at in one.circle.meetings(other.circle, slack=0.5)
        if one.gap(at) + other.gap(at) < 2
    )
    kept: list[complex] = []
    for point in points + crossings:
        if all(abs(point - other) > apart for other in kept):
            kept.append(point)
    return kept
