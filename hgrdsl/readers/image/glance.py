"""The first look at an image: its figure and its print, not yet tied together."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from hgrdsl.readers.image.detection import SHIPPED, Sighting, sight
from hgrdsl.readers.image.figure import Figure
from hgrdsl.readers.image.labels import Label, labels_in
from hgrdsl.readers.image.shapes import Pixels
from hgrdsl.readers.image.tracing import figure_in
from hgrdsl.runtime.errors import ProblemError

MOST_IMAGE_POINTS = 60
MOST_SYMBOLS = 100
_CROWDED = (
    "the image is too crowded: the limits are "
    f"{MOST_IMAGE_POINTS} points and {MOST_SYMBOLS} labels and marks"
)


class Glance(NamedTuple):
    sighting: Sighting
    figure: Figure
    prints: list[list[Label]]
    """For each piece of print, its readings, the likeliest first."""

    @property
    def likeliest(self) -> list[Label]:
        return [readings[0] for readings in self.prints]


def glance_at(pixels: Pixels, known_points: Collection[str], networks: Path = SHIPPED) -> Glance:
    sighting = sight(pixels, networks)
    if len(sighting.symbols) > MOST_SYMBOLS:
        raise ProblemError(_CROWDED)
    prints = labels_in(pixels, sighting, networks)
    names = [label.box for label, *_ in prints if label.is_surely_a_name(known_points)]
    figure = figure_in(sighting, names)
    if len(figure.points) > MOST_IMAGE_POINTS:
        raise ProblemError(_CROWDED)
    return Glance(sighting, figure, prints)
