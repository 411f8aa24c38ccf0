"""Weighs what each label may say and describe, and assigns those that give measures."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.image.candidates import Subject, Survey
from hgrdsl.readers.image.claims import Claims, Naming
from hgrdsl.readers.image.detection import network
from hgrdsl.readers.image.dimensions import spanned
from hgrdsl.readers.image.figure import Figure
from hgrdsl.readers.image.glance import Glance
from hgrdsl.readers.image.hints import Hints
from hgrdsl.readers.image.labels import Label
from hgrdsl.runtime.ir.terms import Call, names_in

_MOST_READINGS = 5
_AS_STATED = 200
"""How much likelier a label is to repeat what the text states, than to say the same of another."""
_UNUSABLE_READING = 0.1
"""A reading that is neither a name nor a measure is seldom the right one."""
_STRANGE_UNKNOWN = 0.25
_STRANGE_NAME = 0.15
"""For a prime or a subscript, where the text has none."""
_TAKEN = 1e-3
_NEEDED = 0.95


class Attached(NamedTuple):
    label: Label
    subject: Subject
    chance: float
    """Of both the reading and the assignment."""


Options = list[Attached]
"""For one piece of print, the likeliest first."""


def options_in(glance: Glance, hints: Hints, networks: Path) -> list[Options]:
    survey = Survey(glance, hints)
    texts = Counter(label.text for label in glance.likeliest)
    found, repeated = [], {text for text, count in texts.items() if count > 1}
    for readings in (_with_twins(own, hints) for own in glance.prints):
        offers: list[Attached] = []
        for label in (
            label
            for label in readings[:_MOST_READINGS]
            if label.confidence > 0.004 or label is readings[0]
        ):
            subjects, features = survey.candidates(label)
            scores = network(networks / "judge.onnx").run(None, {"features": features})[0][:, 0]
            weights = np.exp(scores - scores.max())
            chances = dict(zip(subjects, weights / weights.sum(), strict=True))
            if (
                label.value
                and not label.in_degrees
                and (span := spanned(glance.figure, label.tips))
            ):
                chances = {subject: 0.03 * chance for subject, chance in chances.items()} | {
                    span: 1
                }
            if label.text not in repeated:
                chances = _as_the_text_needs(label, chances, hints, texts)
            prior = label.confidence * _plausibility(label, hints)
            offers += (
                Attached(label, subject, prior * chance) for subject, chance in chances.items()
            )
        found.append(_normalised(offers))
    return found


def _with_twins(readings: list[Label], hints: Hints) -> list[Label]:
    """In many typefaces a capital I and a small l are one shape."""
    is_a_line = "l" in hints.lines and "I" not in hints.points
    return [replace(one, text="l") if is_a_line and one.text == "I" else one for one in readings]


def _as_the_text_needs(
    label: Label, chances: dict[Subject, float], hints: Hints, texts: Collection[str]
) -> dict[Subject, float]:
    """The text speaks of an angle with this number, or of this unknown, and no other print can."""
    unknown = label.text.lower()
    is_only_here = sum(unknown in text.lower() for text in texts) == 1
    if label.angle_number in hints.angles:
        kinds = ["angle"]
    elif unknown in hints.unknowns and is_only_here and label.name not in hints.points:
        kinds = [] if hints.states_anything else ["segment", "angle", "arc"]
    else:
        return chances
    total = sum(chance for subject, chance in chances.items() if subject.kind in kinds)
    if not 0 < total < _NEEDED:
        return chances
    scales = {True: _NEEDED / total, False: (1 - _NEEDED) / (1 - total)}
    return {subject: chance * scales[subject.kind in kinds] for subject, chance in chances.items()}


def _plausibility(label: Label, hints: Hints) -> float:
    if label.name and len(label.name) > 1 and not label.letter:
        return (
            1 if any(len(name) > 1 for name in hints.points) or not hints.points else _STRANGE_NAME
        )
    if label.name or label.letter or label.is_exercise_number:
        return 1
    unknowns = {*re.findall(r"(?<![\\a-z])[a-z](?![a-z])", label.value or "")}
    return (
        _STRANGE_UNKNOWN ** len(unknowns - hints.unknowns - {*"xyz"})
        if label.value
        else _UNUSABLE_READING
    )


def _normalised(offers: Iterable[Attached]) -> Options:
    """Readings that come to the same, such as x and X, pool their chances."""
    alike: defaultdict[Hashable, list[Attached]] = defaultdict(list)
    for offer in offers:
        label, kind = offer.label, offer.subject.kind
        meanings = {
            "point": label.name,
            "line": label.letter,
            "nothing": label.quantity and label.text,
        }
        is_a_number = kind == "angle" and label.angle_number
        alike[offer.subject, meanings.get(kind, (label.value, is_a_number))].append(offer)
    total = sum(offer.chance for group in alike.values() for offer in group) or 1
    pooled = (
        max(group, key=lambda offer: offer.chance)._replace(
            chance=float(sum(o.chance for o in group) / total)
        )
        for group in alike.values()
    )
    return sorted(pooled, key=lambda offer: -offer.chance)


def attach(
    options: Sequence[Options], figure: Figure, claims: Claims, naming: Naming
) -> list[Options]:
    """For prints that name no point. It is greedy, by chance: a subject takes one value."""

    def weight(offer: Attached) -> float:
        if offer.subject.kind == "point":
            return _TAKEN
        stated = (
            size for measure, size in claims.sizes if _is_of(measure, offer.subject, figure, naming)
        )
        return _AS_STATED if any(size == offer.label.number for size in stated) else 1

    waiting = [
        _normalised(offer._replace(chance=offer.chance * weight(offer)) for offer in own)
        for own in options
    ]
    settled: list[Options] = []
    while waiting:
        waiting.sort(key=lambda own: own[0].chance)
        settled.append(best := waiting.pop())
        waiting = [
            _normalised(
                o._replace(chance=o.chance * (_TAKEN if is_taken(o, best[0]) else 1)) for o in own
            )
            for own in waiting
        ]
    return sorted(
        settled, key=lambda own: (own[0].label.box.centre.imag, own[0].label.box.centre.real)
    )


def is_taken(offer: Attached, by: Attached) -> bool:
    # An angle may have both a number and a size.
    is_other_sort = offer.subject.kind == "angle" and offer.label.in_degrees != by.label.in_degrees
    return offer.subject == by.subject and offer.subject.kind != "nothing" and not is_other_sort


def _is_of(measure: Call, subject: Subject, figure: Figure, naming: Naming) -> bool:
    if not naming.keys() >= {*(names := names_in(measure))}:
        return False
    points = [naming[name] for name in names]
    if (measure.head, subject.kind) != ("angle", "angle"):
        return subject.kind == "segment" and {*points} == {*subject.points}
    ours, theirs = (
        {figure.ray_end(own[1], end) for end in own[::2]} for own in (subject.points, points)
    )
    return subject.points[1] == points[1] and ours == theirs
