"""Reads an image from end to end."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hgrdsl.readers.image.attachment import Attached, Options, attach, options_in
from hgrdsl.readers.image.claims import Claims
from hgrdsl.readers.image.detection import SHIPPED, Sighting
from hgrdsl.readers.image.faces import Faces
from hgrdsl.readers.image.figure import Figure
from hgrdsl.readers.image.glance import Glance
from hgrdsl.readers.image.hints import Hints
from hgrdsl.readers.image.marks import Marked, marks_on, without_pointers
from hgrdsl.readers.image.naming import Names, as_attached, point_names
from hgrdsl.readers.image.regions import OpenBoundaryError, Region, region_of
from hgrdsl.runtime.errors import ProblemError


@dataclass(frozen=True)
class Diagram:
    sighting: Sighting
    figure: Figure
    hints: Hints
    names: Names
    name_labels: list[Attached]
    options: list[Options]
    """For each print that names no point. The first option is the one that is taken."""
    seen_marks: list[Marked]
    regions: dict[str, Region]
    """For each colour that the text speaks of, what is filled with it."""

    @property
    def labels(self) -> list[Attached]:
        return [own[0] for own in self.options]

    @cached_property
    def marks(self) -> list[Marked]:
        angles = (found for found in self.labels if found.subject.kind == "angle")
        sizes = {
            subject: None if label.angle_number else label.number for label, subject, _ in angles
        }
        return without_pointers(self.figure, self.seen_marks, sizes)

    def taking(self, index: int, option: Attached) -> "Diagram":
        """With another reading of one print."""
        own = [option, *(other for other in self.options[index] if other is not option)]
        return replace(self, options=[*self.options[:index], own, *self.options[index + 1 :]])


def read_diagram(glance: Glance, hints: Hints, claims: Claims, networks: Path = SHIPPED) -> Diagram:
    sighting, figure, _ = glance
    if not figure.lines and not figure.rings:
        raise ProblemError("no line or circle was found in the image")
    options = options_in(glance, hints, networks)
    names = point_names(figure, options, claims, hints.points)
    sources = {named.source for named in names.chances}
    others = attach(
        [own for index, own in enumerate(options) if index not in sources],
        figure,
        claims,
        names.naming,
    )
    marks, regions = marks_on(figure, sighting.symbols), _regions(sighting, figure, hints)
    return Diagram(
        sighting, figure, hints, names, as_attached(names, options), others, marks, regions
    )


def _regions(sighting: Sighting, figure: Figure, hints: Hints) -> dict[str, Region]:
    """With no colour named, "the figure" is what is filled, or else what solid strokes enclose."""
    regions = {}
    if hints.colours or hints.asks_of_a_region:
        faces = Faces(figure, sighting.view)
        for colour in sorted(hints.colours) or ["Shaded"]:
            with suppress(OpenBoundaryError):
                if area := faces.filled(colour) or (not hints.colours and faces.enclosed()):
                    regions[colour] = region_of(area, faces, figure)
    return regions
