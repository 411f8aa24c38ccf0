"""Prefers the reading of a diagram whose givens, with the text's, have a model like the picture."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from hgrdsl.readers.formal.reader import AS_READ
from hgrdsl.readers.image.attachment import is_taken
from hgrdsl.readers.image.diagram import Diagram
from hgrdsl.readers.image.transcript import DOUBTFUL, UNUSABLE
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.fitting import resemblance

Posing = Callable[[Diagram], Setup]

_MOST_TRIES, _MOST_REMOVALS = 6, 10
_SURE = 0.9
_LEAST_ALTERNATIVE = 0.003
_ROUNDING = 0.03
"""A model may miss a textbook's givens by this much."""
# Costs are negative logarithms of chances.
_NO_MODEL = 7.0
_DISTORTION = 2.0
"""It is small because textbooks are seldom to scale."""


class _Removal(NamedTuple):
    chance: float
    """That what is removed was read rightly."""
    rest: Diagram
    what: str


def reconciled(diagram: Diagram, posed: Posing) -> tuple[Diagram, list[str]]:
    """The reading, and a warning for anything that is left out of it."""
    others = list(islice(_other_readings(diagram), _MOST_TRIES))
    removals = _removals(diagram) if diagram.hints.states_anything else []
    if not (others or removals) or _misfit(posed(diagram)) < _NO_MODEL:
        return diagram, []
    costs = [(_misfit(posed(other)) - math.log(odds), other) for odds, other in others]
    cost, best = min(costs, key=lambda pair: pair[0], default=(_NO_MODEL, diagram))
    if cost < _NO_MODEL:
        return best, []
    mending = (one for one in removals[:_MOST_REMOVALS] if _misfit(posed(one.rest)) < _NO_MODEL)
    # Of several sure labels that clash, there is no telling which is at fault.
    if (first := next(mending, None)) and (first.chance < _SURE or not next(mending, None)):
        return first.rest, [f"left out {first.what}: it contradicts the text"]
    return diagram, []


def _other_readings(diagram: Diagram) -> Iterator[tuple[float, Diagram]]:
    """Each differs in one label, which is then in doubt. It comes with its odds."""
    offers = [
        (option.chance / own[0].chance, index, option)
        for index, own in enumerate(diagram.options)
        for option in own[1:]
        if option.chance > _LEAST_ALTERNATIVE
        if option.subject.kind not in ("nothing", "point", "line")
        if not any(is_taken(option, other[0]) for other in diagram.options if other is not own)
    ]
    for odds, index, option in sorted(offers, key=lambda offer: -offer[0]):
        yield odds, diagram.taking(index, option._replace(chance=(DOUBTFUL + UNUSABLE) / 2))


def _removals(diagram: Diagram) -> list[_Removal]:
    """Of each label that gives a size, and each mark, the least sure first."""
    options, found = diagram.options, []
    for index, (label, subject, chance) in enumerate(diagram.labels):
        is_a_number = subject.kind == "angle" and label.angle_number
        if subject.kind not in ("nothing", "point", "line") and (
            not is_a_number or label.angle_number in diagram.hints.angles
        ):
            other = replace(diagram, options=options[:index] + options[index + 1 :])
            found.append(_Removal(chance, other, f"the label `{label.text}`"))
    for mark in diagram.marks:
        if mark.is_sure:
            other = replace(diagram, seen_marks=[m for m in diagram.seen_marks if m != mark])
            found.append(
                _Removal(0.5 + 0.6 * mark.symbol.score, other, f"a {mark.symbol.kind} mark")
            )
    return sorted(found, key=lambda one: one.chance)


def _misfit(setup: Setup) -> float:
    read = [text for text in setup.problem.assumptions if text.endswith(AS_READ)]
    try:
        error, distortion = resemblance(setup.assuming(read))
    except ProblemError:
        return _NO_MODEL
    return _NO_MODEL if error > _ROUNDING else _DISTORTION * distortion + error / _ROUNDING
