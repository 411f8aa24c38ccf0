"""Plane geometry on complex numbers. Angles are in degrees."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

Figure = Mapping[str, complex]
"""Points by name. If there is a point O, it is the centre of the circle w, which goes through A."""

FLAT = 1e-11
"""A relative distance below this is the noise of floating point."""


def polar(radius: float, degrees: float) -> complex:
    return cmath.rect(radius, math.radians(degrees))


def cross(u: complex, v: complex) -> float:
    return u.real * v.imag - u.imag * v.real


def dot(u: complex, v: complex) -> float:
    return u.real * v.real + u.imag * v.imag


def along(a: complex, b: complex, share: float) -> complex:
    return a + share * (b - a)


def foot(p: complex, a: complex, b: complex) -> complex:
    return along(a, b, dot(p - a, b - a) / abs(b - a) ** 2)


def meet(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the lines ab and cd cross."""
    return along(a, b, cross(c - a, d - c) / cross(b - a, d - c))


def angle(a: complex, b: complex, c: complex) -> float:
    return abs(math.degrees(cmath.phase((a - b) / (c - b))))


def bend(a: complex, b: complex, c: complex) -> float:
    """A triangle's least height over its longest side, positive if it runs counterclockwise."""
    return cross(b - a, c - a) / max(abs(a - b), abs(b - c), abs(c - a)) ** 2


def sides(ring: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return zip(ring, [*ring[1:], ring[0]], strict=True)


def area(ring: Sequence[complex]) -> float:
    return abs(sum(cross(a - ring[0], b - ring[0]) for a, b in sides(ring))) / 2


def perimeter(ring: Sequence[complex]) -> float:
    return sum(abs(a - b) for a, b in sides(ring))


def is_polygon(ring: Sequence[complex]) -> bool:
    """Whether the ring has no straight corner and does not cross itself."""
    if any(abs(bend(ring[i - 2], ring[i - 1], ring[i])) < FLAT for i in range(len(ring))):
        return False
    return not any(
        cross(b - a, c - a) * cross(b - a, d - a) < 0
        and cross(d - c, a - c) * cross(d - c, b - c) < 0
        for (a, b), (c, d) in combinations(sides(ring), 2)
        if len({a, b, c, d}) == 4
    )
