"""Carries out an order of steps, and says how well the figures stand for all that there are."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.ir.terms import Call, calls_in
from hgrdsl.runtime.models.compass.loci import Loci
from hgrdsl.runtime.models.compass.ordering import Order, Step, ordered
from hgrdsl.runtime.models.compass.population import Population
from hgrdsl.runtime.models.compass.reduction import Circles, cases_of
from hgrdsl.runtime.models.compass.scaling import UNIT, in_open_units
from hgrdsl.runtime.models.conditions import Conditions
from hgrdsl.runtime.models.sampler import Figures, joined
from hgrdsl.runtime.models.scene import SCALE, Array, Placement, Scene
from hgrdsl.runtime.models.starts import random_scales
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import FEWEST_FOR_CONSENSUS, LEAST_CLEARANCE

_MOST_CASES = 9
_ORDERS_TRIED = 24
_ORDERS_CARRIED_OUT = 3
_WIDER = 8
"""How many times more figures are tried, where too few different ones came through."""
_SAMPLED = 160
_MET = 1e-7
"""Looser than a model must be, so that a thin figure with few digits left is still noticed."""

Preference: TypeAlias = Callable[[Placement, str], Array]
"""Which figures to keep, if there are any, now that the named point is placed."""


class Built(NamedTuple):
    figures: Figures
    """They may still miss statements that no step could use."""
    is_fair: bool
    """Whether they are varied, and no kind of figure was lost for want of such a step."""
    is_exhaustive: bool
    """Whether they are all the figures that there are, but for moving and turning."""


class _Plan(NamedTuple):
    order: Order
    points: Sequence[str]
    statements: Sequence[Call]
    circles: Circles
    is_scaled_last: bool


class _Try(NamedTuple):
    plan: _Plan
    built: Built
    is_sound: bool
    """Whether the figures would be fair, if only they were varied enough."""


class Builder:
    def __init__(
        self,
        scene: Scene,
        hints: Sequence[Call],
        preference: Preference,
        deadline: Deadline,
    ) -> None:
        """`hints` are equations that follow from the scene's statements."""
        self._scene = scene
        self._hints = hints
        self._preference = preference
        self._deadline = deadline

    def build(self, random: Generator) -> Built:
        cases = list(islice(cases_of([*self._scene.statements, *self._hints]), _MOST_CASES + 1))
        with np.errstate(all="ignore"):
            built = [self._case(case, random) for case in cases[:_MOST_CASES]]
        is_whole = len(cases) <= _MOST_CASES
        return Built(
            joined([each.figures for each in built]),
            is_whole and all(each.is_fair for each in built),
            is_whole and all(each.is_exhaustive for each in built),
        )

    def _case(self, statements: Sequence[Call], random: Generator) -> Built:
        circles = Circles(self._scene.named(Sort.CIRCLE), statements)
        plans = self._plans(statements, circles)
        tried = [self._carry_out(next(plans), random)]
        if tried[0].built.is_fair:
            return tried[0].built
        if not self._scene.anchored and (counted := in_open_units(statements)):
            plans = chain(plans, self._plans(counted, circles, UNIT))
        for plan in sorted(plans, key=lambda plan: plan.order.freedom)[:_ORDERS_CARRIED_OUT]:
            tried.append(self._carry_out(plan, random))
            if tried[-1].built.is_fair:
                return tried[-1].built
        best = min(tried, key=lambda each: (not each.is_sound, each.plan.order.freedom))
        if best.is_sound:
            return self._carry_out(best.plan, random, _WIDER).built
        return best.built

    def _plans(self, statements: Sequence[Call], circles: Circles, *unit: str) -> Iterator[_Plan]:
        loci = Loci(statements, circles).of
        centers, radii = ([parts[i] for parts in circles.parts.values()] for i in (0, 1))
        points = list(dict.fromkeys(self._scene.named(Sort.POINT) + centers))
        numbers = [*self._scene.named(Sort.NUMBER), *radii, *unit]
        for seed in range(_ORDERS_TRIED):
            self._deadline.check()
            steps, freedom = ordered(loci, points, numbers, seed)
            if Step(UNIT, ()) not in steps:
                order = Order(steps, freedom - len(unit))
                yield _Plan(order, points, statements, circles, is_scaled_last=bool(unit))

    def _carry_out(self, plan: _Plan, random: Generator, breadth: int = 1) -> _Try:
        order, points, statements, circles, is_scaled_last = plan
        sizes = None if is_scaled_last else np.exp(random_scales(self._scene, 40, random))
        population = Population(circles.parts, sizes, random, breadth)
        if self._scene.anchored:
            population.anchor()
        used = {locus.source for step in order.steps for locus in step.loci}
        waiting = {statement: circles.needed_for(statement) for statement in statements}
        placed, is_fair = set[str](), True
        for step in order.steps:
            self._deadline.check()
            placed.add(step.name)
            if step.name in points:
                population.place_point(step)
                *others, newest = population.positions()
                gaps = abs(np.reshape(others, (-1, len(newest))) - newest)
                is_fair &= population.keep((gaps > LEAST_CLEARANCE * population.span()).all(axis=0))
            else:
                population.place_scalar(step)
            ready = [statement for statement, needs in waiting.items() if needs <= placed]
            for statement in ready:
                del waiting[statement]
            is_fair &= _screen(population, ready, used)
            if step.name in points:
                is_fair &= population.keep(self._preference(population.placement(), step.name))
            population.thin()
        is_exhaustive = is_fair and population.is_rigid and population.is_whole
        if not is_exhaustive:
            population.thin(_SAMPLED)
        if is_scaled_last:
            population.rescale(UNIT)
        is_varied = is_exhaustive or population.variety >= FEWEST_FOR_CONSENSUS
        built = Built(self._figures(population, random), is_fair and is_varied, is_exhaustive)
        return _Try(plan, built, is_fair)

    def _figures(self, population: Population, random: Generator) -> Figures:
        scene, placement, scale = self._scene, population.placement(), population.span()
        rows = np.empty((len(population), scene.width))
        rows[:, SCALE] = np.log(scale)
        for name, columns in scene.columns.items():
            value, sort = placement[name], scene.sorts[name]
            if sort is Sort.NUMBER:
                rows[:, columns.start] = np.arcsinh(value) / 3
            else:
                point, *radius = value if sort is Sort.CIRCLE else [value]
                rows[:, columns] = np.transpose([point.real, point.imag, *radius] / scale)
        sources = np.tile(np.arange(scene.width), (len(rows), 1))
        figures = Figures(scene, np.nan_to_num(rows), sources, np.zeros(len(rows), int))
        if any(part.head == "or" for statement in scene.statements for part in calls_in(statement)):
            figures.draws[:] = _draw_that_fits(figures, random)
        return figures


def _screen(population: Population, ready: Sequence[Call], used: set[Call | None]) -> bool:
    """Keeps the figures that meet the statements, and says whether that was fair.

    An equation that no step used may fail in a sampled figure, and yet hold in one near it.
    """
    if not ready:
        return True
    placement, span, count = population.placement(), population.span(), len(population)
    meant, spare = (Conditions(span, np.zeros(count, int)) for _ in range(2))
    for statement in ready:
        (meant if statement in used else spare).add(statement, placement)
    sound = np.ones(count, bool)
    for conditions in (meant, spare):
        for demand in (*conditions.positives, *conditions.clearances):
            sound &= demand > LEAST_CLEARANCE
        for demand in conditions.not_negatives:
            sound &= demand > -_MET
    for demand in meant.zeros:
        sound &= abs(demand) < _MET
    met = sound.copy()
    for demand in spare.zeros:
        met &= abs(demand) < _MET
    population.keep(met if met.any() else sound)
    return bool(met.any() and (population.is_rigid or (met == sound).all()))


def _draw_that_fits(figures: Figures, random: Generator) -> int:
    """One that picks the branches of each `or` that the figures were built on."""
    copies = figures[[0] * 8 * _MOST_CASES]
    copies.draws[:] = random.integers(2**31 - 1, size=len(copies))
    return int(copies.draws[copies.quality()[0].argmin()])
