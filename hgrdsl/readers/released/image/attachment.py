"""Assigns each label to the point, segment, angle or arc that it describes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.released.image.candidates import Hints, Subject, Survey
from hgrdsl.readers.released.image.detection import network
from hgrdsl.readers.released.image.figure import Figure
from hgrdsl.readers.released.image.labels import Label

JUDGE = Path(__file__).with_name("judge.onnx")


class Attached(NamedTuple):
    label: Label
    subject: Subject
    chance: float

    @property
    def confidence(self) -> float:
        """Combined over the reading of its text and its assignment."""
        return min(self.chance, self.label.confidence)


def attach(figure: Figure, labels: list[Label], hints: Hints) -> list[Attached]:
    """Greedy, by confidence. A point takes one name, and a figure one value."""
    survey, options = Survey(figure, labels, hints), {}
    for label in labels:
        subjects, features = survey.candidates(label)
        scores = network(JUDGE).run(None, {"features": features})[0][:, 0]
        options[label] = dict(zip(subjects, np.exp(scores - scores.max()), strict=True))
    attached = []
    while options:
        offers = (
            Attached(label, subject, float(weight / sum(own.values())))
            for label, own in options.items()
            for subject, weight in own.items()
        )
        attached.append(best := max(offers, key=lambda offer: offer.chance))
        del options[best.label]
        for label, own in options.items():
            for subject in own:
                if _is_taken(label, subject, best):
                    own[subject] *= 1e-3
    return sorted(attached, key=lambda found: labels.index(found.label))


def _is_taken(label: Label, subject: Subject, by: Attached) -> bool:
    if subject.kind == by.subject.kind == "point" and label.name == by.label.name:
        return True
    # An angle may have both a number and a size.
    is_other_sort = subject.kind == "angle" and label.in_degrees != by.label.in_degrees
    return subject == by.subject and subject.kind != "nothing" and not is_other_sort
