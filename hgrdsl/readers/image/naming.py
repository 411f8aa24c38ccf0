"""Names the points, so that both the labels and the text are borne out as far as they can be."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.image.attachment import Attached, Options
from hgrdsl.readers.image.candidates import Subject
from hgrdsl.readers.image.claims import Claims
from hgrdsl.readers.image.figure import Figure

_BEAM = 150
_MOST_GUESSED = 4
# These are chances, and then costs, which are their negative logarithms.
_MISREAD, _STRAY_PRINT = 0.002, 0.004
_UNPLACED, _UNLABELLED = 3.0, 2.0
_FARTHEST = 45
_SURE_GUESS = 0.6


class Named(NamedTuple):
    name: str
    point: int
    source: int | None
    """The index of the print that gives the name, if one does."""


class Names(NamedTuple):
    chances: dict[Named, float]
    of_points: list[str]
    """For each point. One with no label has a numbered name, which no text can mean by accident."""

    @property
    def naming(self) -> dict[str, int]:
        return {named.name: named.point for named in self.chances}


_Beam = list[tuple[float, tuple[Named, ...]]]


def point_names(
    figure: Figure, options: Sequence[Options], claims: Claims, mentioned: frozenset[str]
) -> Names:
    beam: _Beam = [(_UNPLACED * len(mentioned), ())]
    for source, own in enumerate(options):
        beam = _grown(beam, *_offers(source, own, figure, mentioned), mentioned)
    beam = _tested(beam, figure, claims)
    missing = [name for name in claims.points if name in mentioned - {n.name for n in beam[0][1]}]
    for name in missing if len(missing) <= _MOST_GUESSED else ():
        guesses = {Named(name, point, None): _UNLABELLED for point in range(len(figure.points))}
        untested = _tested(beam[: _BEAM // 3], figure, claims, undo=True)
        beam = _tested(_grown(untested, guesses, 0, mentioned, width=20 * _BEAM), figure, claims)[
            :_BEAM
        ]
    chances = {named: _chance(named, beam) for named in beam[0][1]}
    chances = {
        n: chance for n, chance in chances.items() if n.source is not None or chance > _SURE_GUESS
    }
    return Names(chances, _with_spare_names(chances, figure, mentioned))


def _offers(
    source: int, options: Options, figure: Figure, mentioned: frozenset[str]
) -> tuple[dict[Named, float], float]:
    """The cost of each way in which a print may name a point, and the cost of its naming none."""
    as_a_name = [offer for offer in options if offer.subject.kind == "point"]
    letters: defaultdict[str, float] = defaultdict(float)
    places: defaultdict[int, float] = defaultdict(float)
    for label, subject, chance in as_a_name:
        letters[str(label.name)] += chance
        places[subject.points[0]] += chance
    total, label = sum(places.values()), options[0].label
    # Neither network is trusted so far that the text could not overrule it.
    share = max(total, 0.05 * (len(label.text) < 3 and label.confidence < 0.9))
    gaps = {point: label.box.gap(at) for point, at in enumerate(figure.points)}
    costs = {
        Named(name, point, source): -math.log(chance)
        for name in sorted({*letters, *mentioned})
        for point, gap in gaps.items()
        if gap < _FARTHEST or places[point] > 0.01
        if (
            chance := share
            * (
                letters[name] / (total or 1)
                + _MISREAD * (name in mentioned) * (1 if total > 0.05 else 50)
            )
            * (places[point] / (total or 1) + 0.15 * math.exp(-gap / 12))
        )
        > 1e-5
    }
    return costs, -math.log(max(1 - total, 0) + _STRAY_PRINT)


def _grown(
    beam: _Beam,
    offers: dict[Named, float],
    passing: float,
    mentioned: frozenset[str],
    width: int = _BEAM,
) -> _Beam:
    grown = [(cost + passing, chosen) for cost, chosen in beam]
    for cost, chosen in beam:
        names, points = {n.name for n in chosen}, {n.point for n in chosen}
        grown += (
            (cost + extra - _UNPLACED * (offer.name in mentioned), (*chosen, offer))
            for offer, extra in offers.items()
            if offer.name not in names and offer.point not in points
        )
    return sorted(grown, key=lambda entry: entry[0])[:width]


def _tested(beam: _Beam, figure: Figure, claims: Claims, undo: bool = False) -> _Beam:
    """With how badly each naming fits the text added to its cost, or taken off again."""
    misfits = claims.misfits(figure, [{n.name: n.point for n in chosen} for _, chosen in beam])
    costs = np.array([cost for cost, _ in beam]) + misfits * (-1 if undo else 1)
    return [(float(costs[index]), beam[index][1]) for index in np.argsort(costs, kind="stable")]


def _chance(named: Named, beam: _Beam) -> float:
    weights = [(math.exp(beam[0][0] - cost), chosen) for cost, chosen in beam]
    agreeing = (weight for weight, chosen in weights if any(n[:2] == named[:2] for n in chosen))
    return sum(agreeing) / sum(weight for weight, _ in weights)


def _with_spare_names(
    named: Iterable[Named], figure: Figure, mentioned: frozenset[str]
) -> list[str]:
    names = {point: name for name, point, _ in named}
    taken = {*names.values(), *mentioned}
    spare = (name for number in count(1) if (name := f"P{number}") not in taken)
    points = range(len(figure.points))
    in_reading_order = sorted(
        points, key=lambda p: (figure.points[p].imag // 12, figure.points[p].real)
    )
    names |= {point: next(spare) for point in in_reading_order if point not in names}
    return [names[point] for point in points]


def as_attached(names: Names, options: Sequence[Options]) -> list[Attached]:
    return [
        Attached(options[source][0].label, Subject("point", (point,)), chance)
        for (_, point, source), chance in names.chances.items()
        if source is not None
    ]
