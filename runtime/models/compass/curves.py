"""Lines and circles for a batch of figures, and where they meet. NaN stands for nowhere."""

from typing import NamedTuple, TypeAlias

import numpy as np

from hgrdsl.runtime.models.scene import Array
from hgrdsl.runtime.primitives.plane import Circle, cross

_TOUCHING = 1e-14
"""A square root would turn a rounding error of this size into two points that look distinct."""


class Straight(NamedTuple):
    point: Array
    direction: Array
    """Of length 1."""


Curve: TypeAlias = Straight | Circle


def unit(vector: Array) -> Array:
    return np.asarray(vector / abs(vector))


def bisector(a: Array, b: Array) -> Straight:
    return Straight((a + b) / 2, 1j * unit(b - a))


def at_ratio(a: Array, b: Array, ratio: float) -> Curve:
    """The points that are `ratio` times as far from `a` as from `b`."""
    if ratio == 1:
        return bisector(a, b)
    return Circle((a - ratio**2 * b) / (1 - ratio**2), abs((a - b) * ratio / (1 - ratio**2)))


def seeing(a: Array, b: Array, turn: Array) -> Circle:
    """The points from which the line to `b` is the line to `a`, turned by the phase of `turn`."""
    center = (a + b) / 2 + 0.5j * (b - a) * turn.real / turn.imag
    return Circle(center, abs(a - center))


def meeting(one: Curve, other: Curve) -> list[Array]:
    if isinstance(one, Circle):
        if isinstance(other, Straight):
            return meeting(other, one)
        # The smaller circle goes first, which keeps the digits of a thin triangle.
        swap = one.radius > other.radius
        near, far = (np.where(swap, *pair) for pair in _both_ways(other.center, one.center))
        small, large = (np.where(swap, *pair) for pair in _both_ways(other.radius, one.radius))
        gap, along = abs(far - near), unit(far - near)
        foot = ((gap - large) * (gap + large) + small**2) / (2 * gap)
        return meeting(Straight(near + foot * along, 1j * along), Circle(near, small))
    if isinstance(other, Straight):
        reach = cross(other.point - one.point, other.direction)
        sine = cross(one.direction, other.direction)
        return [one.point + one.direction * reach / np.where(abs(sine) < 1e-9, np.nan, sine)]
    center = (other.center - one.point) * one.direction.conjugate()
    room = 1 - (center.imag / other.radius) ** 2
    touching = abs(room) < _TOUCHING
    half = other.radius * np.sqrt(np.where(touching, 0, room))
    reaches = center.real + half, np.where(touching, np.nan, center.real - half)
    return [one.point + one.direction * reach for reach in reaches]


def _both_ways(a: Array, b: Array) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    return (a, b), (b, a)
