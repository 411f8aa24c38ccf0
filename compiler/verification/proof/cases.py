"""A case of a proof: the coordinates of its figure, and the signs that were chosen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hgrdsl.compiler.verification.proof.formulas import Signs
from hgrdsl.compiler.verification.proof.rationals import Rational, Symbol
from hgrdsl.runtime.primitives.plane import Circle, Real, Sweep
from hgrdsl.runtime.primitives.reals import Condition, Reals, Vector
from hgrdsl.runtime.primitives.signatures import Sort

WIDTHS = {Sort.POINT: 2, Sort.CIRCLE: 3, Sort.ARC: 5}
"""x and y; then a circle's radius, squared; then a vector whose bearing is an arc's measure."""
MOTION = "the axes"
"""Where a theorem speaks of coordinates, four more numbers shift, turn and scale its figure."""


@dataclass(frozen=True)
class Case:
    coordinates: Mapping[str, tuple[Rational, ...]]
    """None has a denominator that the choices allow to be zero."""
    loose: tuple[tuple[Symbol, Symbol, Symbol], ...]
    """For each point that is still anywhere: x, y, and a spare symbol to put it on a curve."""
    choices: tuple[tuple[Rational, Signs], ...] = ()

    def choosing(self, value: Rational, signs: Signs) -> Case:
        return replace(self, choices=(*self.choices, (value, signs)))

    def moved(self, coordinates: Sequence[Rational]) -> tuple[Rational, ...]:
        if not (motion := self.coordinates.get(MOTION)):
            return tuple(coordinates)
        at = Vector(*motion[:2]) + Vector(*motion[2:]) * Vector(*coordinates[:2])
        return at.real, at.imag, *coordinates[2:]

    def given(self, values: Mapping[Symbol, Rational]) -> list[Case]:
        """The case with these put in, unless they break a choice by making a denominator zero."""
        try:
            coordinates = {
                name: tuple(each.given(values) for each in own)
                for name, own in self.coordinates.items()
            }
            choices = tuple((value.given(values), signs) for value, signs in self.choices)
        except ZeroDivisionError:
            return []
        choices = tuple(choice for choice in choices if not _is_plainly_met(*choice))
        loose = tuple(point for point in self.loose if values.keys().isdisjoint(point))
        return [Case(coordinates, loose, choices)]


def _is_plainly_met(value: Rational, signs: Signs) -> bool:
    return 0 in signs and value.numerator.is_zero()


def is_proper(reals: Reals, coordinates: Iterable[Real]) -> Condition:
    """That they stand for a figure: a circle has a size, and an arc is no point."""
    match list(coordinates):
        case [_, _, square]:
            return reals.positive(square)
        case [_, _, square, x, y]:
            return reals.positive(square) & (~reals.zero(y) | reals.positive(-x))
    return reals.all(())


def figure_at(reals: Reals, x: Real, y: Real, *others: Real) -> Any:
    if not others:
        return Vector(x, y)
    circle = Circle(Vector(x, y), reals.sqrt(others[0]))
    return Sweep(circle, reals.bearing(Vector(*others[1:])), None) if others[1:] else circle
