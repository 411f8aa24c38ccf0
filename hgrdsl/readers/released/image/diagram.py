"""Reads an image from end to end."""

from dataclasses import dataclass

from hgrdsl.readers.released.image.attachment import Attached, attach
from hgrdsl.readers.released.image.candidates import Hints
from hgrdsl.readers.released.image.detection import Sighting, sight
from hgrdsl.readers.released.image.figure import Figure, figure_in
from hgrdsl.readers.released.image.images import decode
from hgrdsl.readers.released.image.labels import labels_in
from hgrdsl.readers.released.image.marks import Marked, marks_on, without_pointers
from hgrdsl.readers.released.image.naming import point_names
from hgrdsl.readers.released.image.shading import Fills, Sum
from hgrdsl.runtime.errors import ProblemError

MOST_IMAGE_POINTS = 60
MOST_SYMBOLS = 100


@dataclass(frozen=True)
class Diagram:
    sighting: Sighting
    figure: Figure
    labels: list[Attached]
    marks: list[Marked]
    names: list[str]
    """For each point of the figure."""
    fills: dict[str, Sum]
    """For each colour that the text speaks of, what is filled with it."""


def read_diagram(image: bytes, hints: Hints) -> Diagram:
    sighting = sight(decode(image))
    figure = figure_in(sighting)
    if not figure.lines and not figure.rings:
        raise ProblemError("no line or circle was found in the image")
    if len(figure.points) > MOST_IMAGE_POINTS or len(sighting.symbols) > MOST_SYMBOLS:
        limits = f"{MOST_IMAGE_POINTS} points and {MOST_SYMBOLS} labels and marks"
        raise ProblemError(f"the image is too crowded: the limits are {limits}")
    labels = attach(figure, labels_in(sighting, figure), hints)
    sizes = {subject: label.number for label, subject, _ in labels if label.in_degrees}
    marks = without_pointers(figure, marks_on(figure, sighting.symbols), sizes)
    colours = sorted(hints.colours) or ["Shaded"] * hints.asks_of_a_region
    fills = {colour: Fills(sighting, figure).described(colour) for colour in colours}
    return Diagram(sighting, figure, labels, marks, point_names(figure, labels, hints), fills)
