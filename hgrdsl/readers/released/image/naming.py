"""Gives every point a name."""

from itertools import count

from hgrdsl.readers.released.image.attachment import Attached
from hgrdsl.readers.released.image.candidates import Hints
from hgrdsl.readers.released.image.figure import Figure


def point_names(figure: Figure, labels: list[Attached], hints: Hints) -> list[str]:
    """A point with no label gets a numbered name, which no text can mean by accident."""
    named: dict[int, str] = {}
    for label, subject, _ in sorted(labels, key=lambda found: -found.chance):
        if subject.kind == "point" and label.name and label.name not in named.values():
            named.setdefault(subject.points[0], label.name)
    taken = {*named.values(), *hints.points}
    spare = (name for number in count(1) if (name := f"P{number}") not in taken)
    in_reading_order = sorted(
        range(len(figure.points)),
        key=lambda p: (figure.points[p].imag // 12, figure.points[p].real),
    )
    named |= {point: next(spare) for point in in_reading_order if point not in named}
    return [named[point] for point in range(len(figure.points))]
