"""Chooses the order in which to place things, so that as little as possible is left to chance.

Each needless freedom leaves over a statement that the figure will not meet.
"""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from hgrdsl.runtime.models.compass.loci import Locus


class Step(NamedTuple):
    name: str
    loci: tuple[Locus, ...]
    """Two fix a point, and one fixes a number or a direction."""


class Order(NamedTuple):
    steps: list[Step]
    freedom: int
    """How many numbers are chosen by chance."""


def ordered(
    loci: Mapping[str, Sequence[Locus]], points: Sequence[str], numbers: Sequence[str], seed: int
) -> Order:
    """Places whatever is fixed, and then a point that is least free. The seed breaks ties."""
    random, freedom = Random(seed), 0
    waiting = list(points)
    random.shuffle(waiting)
    scalars = [name for name in dict.fromkeys([*numbers, *loci]) if name not in points]
    found: dict[str, Step] = {}
    known: set[str] = set()
    while True:
        scalars = _fix_scalars(scalars, loci, found, known)
        if not waiting:
            break
        step = Step(waiting[0], ())
        for point in waiting:
            if len(usable := _independent(loci.get(point, ()), known)) > len(step.loci):
                step = Step(point, usable)
                if len(usable) == 2:
                    break
        found[step.name], freedom = step, freedom + 2 - len(step.loci)
        known.add(step.name)
        waiting.remove(step.name)
    free = [name for name in numbers if name not in known]
    found |= {name: Step(name, ()) for name in free}
    wanted = [name for name in found if name in points or name in numbers]
    return Order(_just_in_time(wanted, found), freedom + len(free))


def _fix_scalars(
    scalars: list[str], loci: Mapping[str, Sequence[Locus]], found: dict[str, Step], known: set[str]
) -> list[str]:
    """Returns those that are still open."""
    while True:
        for name in scalars:
            for locus in loci.get(name, ()):
                if locus.needs <= known:
                    found[name] = Step(name, (locus,))
                    known.add(name)
                    break
        if known.isdisjoint(scalars):
            return scalars
        scalars = [name for name in scalars if name not in known]


def _independent(loci: Sequence[Locus], known: Collection[str]) -> tuple[Locus, ...]:
    """Up to two, and lines before circles, since lines meet only once."""
    usable = sorted((locus for locus in loci if locus.needs.issubset(known)), key=_roundness)
    for index, first in enumerate(usable):
        for second in usable[index + 1 :]:
            if first.anchors.isdisjoint(second.anchors):
                return first, second
    return tuple(usable[:1])


def _roundness(locus: Locus) -> bool:
    return locus.is_round


def _just_in_time(wanted: Sequence[str], found: Mapping[str, Step]) -> list[Step]:
    """A direction has alternatives that only a point can tell apart, so it waits for one."""
    steps: dict[str, Step] = {}

    def take(name: str) -> None:
        if name not in steps:
            for needed in sorted(need for locus in found[name].loci for need in locus.needs):
                take(needed)
            steps[name] = found[name]

    for name in wanted:
        take(name)
    return list(steps.values())
