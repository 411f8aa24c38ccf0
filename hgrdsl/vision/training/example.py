"""An image with what is known to be in it."""

from dataclasses import dataclass, field
from itertools import combinations

from hgrdsl.readers.image.shapes import Circle, Pixels, Segment, Symbol, degrees_between


@dataclass
class Example:
    pixels: Pixels
    points: list[complex] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    circles: list[Circle] = field(default_factory=list)
    symbols: list[Symbol] = field(default_factory=list)
    leaders: list[list[complex]] = field(default_factory=list)
    """The shaft of each arrow from a label, from tail to tip."""
    unlabelled: Pixels | None = None
    """Marks the ink that the labels do not explain, from which nothing is learnt."""


def with_crossings(
    points: list[complex], segments: list[Segment], circles: list[Circle], apart: float
) -> list[complex]:
    """Every place where strokes plainly cross is a point, whether or not anyone named it."""
    crossings = [
        at
        for one, other in combinations(segments, 2)
        if 12 < degrees_between(one.end - one.start, other.end - other.start) < 168
        and (at := one.meeting(other)) is not None
        and one.gap(at) + other.gap(at) < 1
    ]
    crossings += (
        at
        for circle in circles
        for segment in segments
        if abs(segment.frame(circle.centre).imag) < 0.93 * circle.radius
        for at in circle.crossings(segment)
    )
    kept: list[complex] = []
    for point in points + crossings:
        if all(abs(point - other) > apart for other in kept):
            kept.append(point)
    return kept
