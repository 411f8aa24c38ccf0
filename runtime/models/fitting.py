"""Builds figures to scale from a problem's givens."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.evaluation import Calculator
from hgrdsl.runtime.models.sampler import Figures, joined, sample
from hgrdsl.runtime.models.scene import Array, Scene
from hgrdsl.runtime.models.starts import random_starts
from hgrdsl.runtime.primitives.plane import cross
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.margins import PLAIN_TURN_SINE

_STARTS = 96
_WANTED = 40
_ROUNDS = 3


def figures_to_scale(setup: Setup) -> tuple[list[dict[str, Position]], list[float]]:
    """The points of figures that fit the givens, and what the target comes to in each.

    For a claim, that is how far it is from holding.
    """
    problem, pool = setup.problem, setup.pool
    figures, target = fitting_figures(setup), setup.resolved.target
    assert target is not None
    placement, points = figures.placement(), figures.scene.named(Sort.POINT)
    with np.errstate(all="ignore"):
        if problem.claim:
            conditions = Conditions(span_of(placement) + np.zeros(len(figures)))
            conditions.add(written_out([target], pool.definitions)[0], placement)
            targets = conditions.error()
        else:
            targets = Calculator().amount(target, placement).value + np.zeros(len(figures))
    kept = np.flatnonzero(np.isfinite(targets))
    places = [{n: (placement[n][i].real, placement[n][i].imag) for n in points} for i in kept]
    return places, targets[kept].tolist()


def fitting_figures(setup: Setup) -> Figures:
    """Figures that fit the givens, and follow the drawing's sides as well as any can."""
    problem, pool, resolved = setup.problem, setup.pool, setup.resolved
    terms = dict.fromkeys([*(statement for statement, _ in resolved.statements), *resolved.implied])
    scene = Scene(resolved.sorts, written_out(terms, pool.definitions))
    points = scene.named(Sort.POINT)
    drawn = {
        name: complex(*problem.positions[name]) for name in points if name in problem.positions
    }
    random, batches = np.random.default_rng(0), []
    for _ in range(_ROUNDS):
        starts = _near_drawing(random_starts(scene, _STARTS, random), scene, drawn, random)
        batches.append(sample(scene, starts, random, setup.deadline))
        if sum(map(len, batches)) >= _WANTED:
            break
    figures = joined(batches)
    if len(figures):
        likeness = _likeness(figures, drawn, setup.build().hologram)
        figures = figures[likeness == likeness.max()]
    return figures


def _near_drawing(
    starts: Array, scene: Scene, drawn: Mapping[str, complex], random: Generator
) -> Array:
    if len(drawn) < 3:
        return starts
    at = np.array(list(drawn.values()))
    at = (at - at.mean()) / (at.std() or 1) * 1.4
    noise = random.choice([0.03, 0.1, 0.3], len(starts))
    for name, point in zip(drawn, at, strict=True):
        column = scene.columns[name].start
        starts[:, column] = point.real + noise * starts[:, column]
        starts[:, column + 1] = point.imag + noise * starts[:, column + 1]
    return starts


def _likeness(figures: Figures, drawn: Mapping[str, complex], hologram: Hologram) -> Array:
    """How many of the drawing's plain corners each figure turns the same way."""
    placement, votes = figures.placement(), np.zeros(len(figures))
    for vertex, others in hologram.facts.lines.neighbours.items():
        for one, other in combinations(others, 2):
            a, o, b = (hologram.names[point] for point in (one, vertex, other))
            if drawn.keys() >= {a, o, b}:
                u, v = drawn[a] - drawn[o], drawn[b] - drawn[o]
                if abs(turn := (u.conjugate() * v).imag) > PLAIN_TURN_SINE * abs(u * v):
                    votes += np.sign(
                        turn * cross(placement[a] - placement[o], placement[b] - placement[o])
                    )
    return np.abs(votes)
