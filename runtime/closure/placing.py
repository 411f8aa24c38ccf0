"""Finds where atoms put a new point: each equation that has it gives a line or a circle.

The other points are arrays, with an entry for each figure of a batch or each instance of a rule.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from hgrdsl.runtime.closure.atoms import (
    ANGLE,
    UNIT,
    Atom,
    Equation,
    Quantity,
    Relation,
    Scale,
    equations_of,
)
from hgrdsl.runtime.closure.figure import SHARP, Precision, offset_of
from hgrdsl.runtime.models.compass.curves import Curve, Straight, at_ratio, meeting, seeing
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import Circle


def loci(point: str, atoms: Iterable[Atom], at: Placement) -> Iterator[list[Curve]]:
    """For each equation that ties the point to placed ones, its alternatives."""
    for atom in (atom for atom in atoms if point in atom.points):
        if isinstance(atom, Relation):
            atom = Relation(atom.head, (*(p for p in atom.points if p != point and p in at), point))
            if len(atom.points) < 3:
                continue
        for equation in equations_of(atom):
            if {*equation.points} - at.keys() == {point} and (found := _locus(point, equation, at)):
                yield found


def can_place(point: str, atoms: Sequence[Atom]) -> bool:
    """Whether they put it on two lines or circles. Any places for the others will tell."""
    others = {name for atom in atoms for name in atom.points} - {point}
    at = {name: np.array([number + 1j * number**2]) for number, name in enumerate(sorted(others))}
    with np.errstate(all="ignore"):
        return len(list(loci(point, atoms, at))) > 1


def crossings(one: Sequence[Curve], other: Sequence[Curve]) -> list[Array]:
    return [point for pair in product(one, other) for point in meeting(*pair)]


def hold(atoms: Iterable[Atom], at: Placement, span: Any, precision: Precision = SHARP) -> Any:
    holds: Any = True
    for equation in (equation for atom in atoms for equation in equations_of(atom)):
        holds = holds & (abs(excess_of(equation, at, span)) < precision.equal)
    return holds


def excess_of(equation: Equation, at: Placement, span: Any) -> Any:
    scale = equation.scale
    excess = sum(times * _value(scale, q, at) for q, times in equation.terms) - offset_of(equation)
    if equation.is_modular:
        return excess - np.rint(excess)
    return excess / span ** max(0, scale - Scale.RATIOS)


def _locus(point: str, equation: Equation, at: Placement) -> list[Curve]:
    scale, arms = equation.scale, Counter[str]()
    rest: Any = offset_of(equation)
    for quantity, times in equation.terms:
        if point not in quantity[1:]:
            rest = rest - times * _value(scale, quantity, at)
        elif len(others := {*quantity[1:]} - {point}) == 1 and len(quantity) == 3:
            arms[others.pop()] += times
        else:
            return []
    match scale, [(at[other], times) for other, times in arms.items() if times]:
        case Scale.ANGLES, [(a, times)]:
            turns = ((rest + half) / times for half in range(abs(times)))
            return [Straight(a, np.exp(1j * np.pi * turn) + 0 * a) for turn in turns]
        case Scale.ANGLES, [(a, times), (b, other)] if times == -other:
            turns = ((rest + half) / other for half in range(abs(other)))
            return [seeing(a, b, np.exp(1j * np.pi * turn)) for turn in turns]
        case Scale.RATIOS, [(a, times)]:
            return [Circle(a, np.exp(rest / times) + 0 * a.real)]
        case Scale.RATIOS, [(a, times), (b, other)] if times == -other and np.ndim(rest) == 0:
            return [at_ratio(a, b, math.exp(rest / times))]
    return []


def _value(scale: Scale, quantity: Quantity, at: Placement) -> Any:
    kind, *names = quantity
    if kind == UNIT:
        return float(scale is not Scale.RATIOS)
    if kind == ANGLE:
        a, vertex, b = (at[name] for name in names)
        return abs(np.angle((a - vertex) / (b - vertex))) / np.pi
    step = at[names[1]] - at[names[0]]
    if scale is Scale.ANGLES:
        return np.angle(step) / np.pi
    if scale is Scale.SQUARES:
        return abs(step * (at[names[-1]] - at[names[-2]]))
    return np.log(abs(step)) if scale is Scale.RATIOS else abs(step)
