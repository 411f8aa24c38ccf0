"""The families of figures: a construction from free parameters, and what it makes true.

A construction returns its points in the order of the family's names. It may give a figure that
breaks the statements, as when a foot falls outside its side; such a figure is thrown away.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import length_hint

from benchmarks.soundness.geometry import Figure, along, foot, meet, polar

Points = Sequence[complex]


class Dials:
    """Hands a construction its parameters, each mapped from 0 to 1 onto the range asked for."""

    def __init__(self, parameters: Iterable[float], sign: int) -> None:
        self._parameters = iter(parameters)
        self._sign = sign

    def __call__(self, low: float, high: float) -> float:
        return low + (high - low) * next(self._parameters)

    def small(self, low: float, high: float) -> float:
        return math.exp(self(math.log(low), math.log(high)))

    def near(self, centre: float, low: float, high: float) -> float:
        """Just above the centre or just below it, as the figure's sign says."""
        return centre + self._sign * self.small(low, high)


@dataclass(frozen=True)
class Family:
    name: str
    points: str
    statements: tuple[str, ...]
    construct: Callable[[Dials], Points]
    freedom: int
    always_given: tuple[str, ...]
    """Measures that every problem states. One that depends on the others must be their sum."""

    def figure(self, parameters: Iterable[float], sign: int) -> Figure:
        return dict(zip(self.points, self.construct(Dials(parameters, sign)), strict=True))


FAMILIES: list[Family] = []
Construction = Callable[[Dials], Points]


def family(points: str, *lines: str, given: str = "") -> Callable[[Construction], Construction]:
    def register(construct: Construction) -> Construction:
        supply = repeat(0.5, 100)
        construct(Dials(supply, 1))
        freedom = 100 - length_hint(supply)
        statements = tuple(statement for line in lines for statement in line.split("; "))
        always = tuple(given.split("; ")) if given else ()
        FAMILIES.append(Family(construct.__name__, points, statements, construct, freedom, always))
        return construct

    return register


def _joined(pairs: str) -> str:
    return "; ".join(f"segment({pair[0]}, {pair[1]})" for pair in pairs.split())


def _circle(points: str) -> str:
    return "; ".join(["center(O, w)", *(f"on({point}, w)" for point in points)])


def _corner(t: Dials, at_b: float) -> Points:
    return polar(t(8, 25), at_b), 0j, complex(t(8, 25))


def _triangle(t: Dials) -> Points:
    return _corner(t, t(25, 130))


def _round(t: Dials, *degrees: float) -> Points:
    """A circle's centre, its point A, and further points at these angles from A."""
    radius = t(6, 20)
    return [0j, *(polar(radius, turn) for turn in (0, *degrees))]


def _spokes(t: Dials, *degrees: float) -> Points:
    return [polar(t(5, 18), turn) for turn in (0, *degrees)]


ABC = "triangle(A, B, C)"
ABCD = "polygon(A, B, C, D)"
CEVIAN = f"{ABC}; between(B, D, C); segment(A, D)"
ALTITUDE = "perpendicular(segment(A, D), segment(B, C))"
DIAGONALS = "between(A, E, C); between(B, E, D)"
BASES = "parallel(segment(A, B), segment(C, D))"

# Triangles


@family("ABC", ABC)
def triangle(t: Dials) -> Points:
    return _triangle(t)


@family("ABCD", CEVIAN)
def cevian(t: Dials) -> Points:
    a, b, c = _triangle(t)
    return a, b, c, along(b, c, t(0.15, 0.85))


@family("ABCDEF", CEVIAN, "between(A, E, B); between(A, F, D); between(C, F, E)")
def two_cevians(t: Dials) -> Points:
    a, b, c, d = cevian(t)
    e = along(a, b, t(0.2, 0.8))
    return a, b, c, d, e, meet(a, d, c, e)


@family("ABCD", CEVIAN, "bisects(D, B, A, C)")
def bisector(t: Dials) -> Points:
    a, b, c = _triangle(t)
    return a, b, c, along(b, c, abs(a - b) / (abs(a - b) + abs(a - c)))


@family("ABCD", CEVIAN, ALTITUDE)
def foot_inside(t: Dials) -> Points:
    a, b, c = _corner(t, t(30, 80))
    return a, b, c, foot(a, b, c)


@family("ABCD", ABC, "between(D, B, C); segment(A, D)", ALTITUDE)
def foot_outside(t: Dials) -> Points:
    a, b, c = _corner(t, t(100, 150))
    return a, b, c, foot(a, b, c)


@family("ABCD", CEVIAN, "length(A, B) = length(A, C)")
def isosceles(t: Dials) -> Points:
    half = t(4, 16)
    return complex(half, t(5, 22)), 0j, complex(2 * half), complex(2 * half * t(0.1, 0.9))


@family("ABCD", CEVIAN, "angle(B, A, C) = 90", ALTITUDE)
def right_triangle(t: Dials) -> Points:
    b, c = complex(t(6, 25)), t(6, 25) * 1j
    return 0j, b, c, foot(0j, b, c)


@family("ABCMN", ABC, "midpoint(M, A, B); midpoint(N, A, C)", _joined("MN BN"))
def midpoints(t: Dials) -> Points:
    a, b, c = _triangle(t)
    return a, b, c, (a + b) / 2, (a + c) / 2


@family("ABCDE", ABC, "between(A, D, B); between(A, E, C); parallel(segment(D, E), segment(B, C))")
def parallel_cut(t: Dials) -> Points:
    a, b, c = _triangle(t)
    share = t(0.2, 0.8)
    return a, b, c, along(a, b, share), along(a, c, share)


@family("ABCDE", DIAGONALS, BASES)
def hourglass(t: Dials) -> Points:
    a, b = _spokes(t, t(30, 140))
    ratio = t(0.4, 1.8)
    return a, b, -ratio * a, -ratio * b, 0j


# Quadrilaterals and rings


@family("ABCD", "parallelogram(A, B, C, D)")
def parallelogram(t: Dials) -> Points:
    d, a, b = _corner(t, t(40, 140))
    return a, b, b + d, d


@family("ABCDE", "parallelogram(A, B, C, D)", DIAGONALS)
def parallelogram_diagonals(t: Dials) -> Points:
    a, b, c, d = parallelogram(t)
    return a, b, c, d, (a + c) / 2


@family("ABCD", "trapezoid(A, B, C, D)", BASES)
def trapezoid(t: Dials) -> Points:
    d, a, b = _corner(t, t(40, 130))
    return a, b, d + t(4, 20), d


@family("ABCDE", "kite(A, B, C, D); length(A, B) = length(A, D)", DIAGONALS)
def kite(t: Dials) -> Points:
    b = t(4, 14) * 1j
    return complex(-t(3, 12)), b, complex(t(6, 22)), -b, 0j


@family("ABCDE", ABCD, DIAGONALS)
def convex_diagonals(t: Dials) -> Points:
    turn = t(40, 140)
    return *_spokes(t, turn, 180, 180 + turn), 0j


@family("ABCD", ABCD)
def concave(t: Dials) -> Points:
    return *_spokes(t, t(105, 150), -t(105, 150)), 0j


@family("ABCD", _joined("AB BC CD DA BD"))
def concave_unnamed(t: Dials) -> Points:
    return concave(t)


@family("ABCDE", "polygon(A, B, C, D, E)")
def concave_pentagon(t: Dials) -> Points:
    return *_spokes(t, t(60, 100), t(140, 180), t(210, 290)), 0j


@family("ABCD", _joined("AB BC CD DA"))
def crossed_ring(t: Dials) -> Points:
    turn = t(40, 140)
    return _spokes(t, 180, turn, 180 + turn)


@family("ABCD", _joined("BC DA"), BASES)
def crossed_parallels(t: Dials) -> Points:
    a, b, c, d = trapezoid(t)
    return a, b, d, c


# Circles


@family("OABM", _circle("AB"), "midpoint(M, A, B)", _joined("OA OM"))
def chord(t: Dials) -> Points:
    o, a, b = _round(t, t(40, 160))
    return o, a, b, (a + b) / 2


@family("OABCDE", _circle("ABCD"), DIAGONALS, _joined("AB CD"))
def crossing_chords(t: Dials) -> Points:
    o, a, b, c, d = _round(t, t(40, 100), t(130, 210), t(240, 320))
    return o, a, b, c, d, meet(a, c, b, d)


@family("OABC", _circle("ABC"), _joined("OA OB CA CB"))
def central_angle(t: Dials) -> Points:
    turn = t(50, 300)
    return _round(t, turn, turn + (360 - turn) * t(0.2, 0.8))


@family("OABCD", _circle("ABCD"), _joined("CA CB DA DB"))
def same_segment(t: Dials) -> Points:
    return _round(t, t(50, 150), t(175, 245), t(265, 335))


@family("OABCD", _circle("ABCD"), _joined("AB BC CD DA"))
def cyclic_ring(t: Dials) -> Points:
    return same_segment(t)


@family("OABCDP", _circle("ABCD"), "between(P, A, B); between(P, D, C); segment(A, C)")
def secants(t: Dials) -> Points:
    o, a, b, c, d = _round(t, t(70, 120), t(200, 250), t(305, 335))
    return o, a, b, c, d, meet(a, b, c, d)


@family("OABP", _circle("AB"), "tangent(P, A, w); tangent(P, B, w)", _joined("OA OB AB"))
def tangents(t: Dials) -> Points:
    o, a, b = _round(t, t(60, 145))
    return o, a, b, 2 * a * b / (a + b)


@family("OABCP", _circle("ABC"), "tangent(P, A, w); between(P, B, C)", _joined("AB AC"))
def tangent_and_secant(t: Dials) -> Points:
    o, a, b, c = _round(t, t(40, 85), t(130, 230))
    return o, a, b, c, meet(a, a + 1j, b, c)


# Nearly degenerate


@family("ABC", ABC)
def nearly_flat_triangle(t: Dials) -> Points:
    return _corner(t, t.near(180, 0.1, 3))


@family("ABCD", CEVIAN)
def nearly_right(t: Dials) -> Points:
    d = complex(t(5, 15))
    return d + polar(t(8, 22), t.near(90, 0.1, 3)), 0j, d + t(5, 15), d


@family("ABCD", ABCD, "segment(A, C)")
def nearly_straight_corner(t: Dials) -> Points:
    a, b, c = nearly_flat_triangle(t)
    return a, b, c, polar(t(8, 20), t(50, 130))


@family("ABCD", ABCD)
def nearly_parallelogram(t: Dials) -> Points:
    a, b, c, d = parallelogram(t)
    return a, b, d + (c - d) * polar(t.near(1, 0.002, 0.05), t.near(0, 0.1, 3)), d


@family("ABC", ABC, "length(A, B) = length(A, C)")
def sliver(t: Dials) -> Points:
    side = t(20, 200)
    return 0j, complex(side), polar(side, t.small(0.002, 3))


@family("ABC", ABC, "angle(A, B, C) = 90")
def right_sliver(t: Dials) -> Points:
    leg = t(20, 200)
    return complex(leg), 0j, leg * t.small(5e-5, 0.05) * 1j


@family("OABC", _circle("ABC"), ABC, _joined("OA OB"))
def nearly_diameter(t: Dials) -> Points:
    return _round(t, t.near(180, 0.1, 7), t(220, 320))


@family("OABCD", _circle("ABCD"), "between(A, O, B)", _joined("AC BC CD AD"))
def chord_near_centre(t: Dials) -> Points:
    turn = t(25, 155)
    return _round(t, 180, turn, turn + t.near(180, 0.1, 3))


@family("ABCD", ABC, "segment(A, D)")
def nearly_on_line(t: Dials) -> Points:
    a, b, c = _triangle(t)
    return a, b, c, c * complex(t(0.25, 0.75), t.near(0, 0.001, 0.02))


@family("OABCD", _circle("ABC"), _joined("OA OD CA CB DA DB"))
def nearly_on_circle(t: Dials) -> Points:
    o, a, b, c, d = same_segment(t)
    return o, a, b, c, d * t.near(1, 0.001, 0.03)


@family("OAP", _circle("A"), _joined("OA AP OP"))
def nearly_tangent(t: Dials) -> Points:
    o, a = _round(t)
    return o, a, a + polar(t(8, 25), t.near(90, 0.1, 3))


# Collinear as a consequence, and never called so


@family("OABC", _circle("ABC"), "perpendicular(segment(C, A), segment(C, B))", _joined("OA OB AB"))
def unstated_diameter(t: Dials) -> Points:
    return _round(t, 180, t(30, 150))


@family("ABCD", _joined("AB BC AC DA DB DC"), given="length(A, B); length(B, C); length(A, C)")
def straight_by_lengths(t: Dials) -> Points:
    return *_corner(t, 180), polar(t(8, 20), t(40, 140))


@family("ABCD", _joined("AB BC DA DB DC"), "angle(A, B, D) + angle(D, B, C) = 180")
def straight_by_angles(t: Dials) -> Points:
    return straight_by_lengths(t)


@family("ABCDE", "parallelogram(A, B, C, D); midpoint(E, A, C)", _joined("BE DE"))
def unstated_diagonal(t: Dials) -> Points:
    return parallelogram_diagonals(t)
