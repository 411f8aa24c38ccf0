"""Picks the models that are easiest to read, and stands them upright."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term, calls_in, names_in
from hgrdsl.runtime.models.conditions import span_of
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import RADIAN, cross, least
from hgrdsl.runtime.primitives.signatures import Sort, sides_of

_FLAT = 1e-5
_PLAINLY_UNEQUAL = 12 / RADIAN
"""Angles that differ by this much are not taken for equal, nor for right."""
_PLAINLY_OPEN = 35 / RADIAN
_PLAINLY_APART = 0.4
_MOST_TRIANGLES = 3
_RINGS = ("triangle", "polygon")


def arrangements(figures: Figures) -> list[Figures]:
    """The most legible figure for each way in which the points turn, and the best of them first."""
    figures = figures[np.argsort(-legibility(figures), kind="stable")]
    placement, names = figures.placement(), figures.scene.named(Sort.POINT)
    if len(names) < 3:
        return [figures[[0]]]
    corners = np.array(list(combinations(range(len(names)), 3))).T
    a, b, c = np.stack([placement[name] for name in names])[corners]
    areas = cross(b - a, c - a) / span_of(placement) ** 2
    turns = np.sign(areas) * (abs(areas) > _FLAT)
    turns *= turns[abs(turns).argmax(axis=0), np.arange(len(figures))]  # a mirror image is the same
    _, firsts = np.unique(turns, axis=1, return_index=True)
    return [figures[[int(index)]] for index in sorted(firsts)]


def legibility(figures: Figures) -> Array:
    """High where points lie apart, rings are convex, and no triangle looks special by chance."""
    placement, scene = figures.placement(), figures.scene
    points = [placement[name] for name in scene.named(Sort.POINT)]
    gaps = [abs(a - b) for a, b in combinations(points, 2)]
    nearest = least([np.ones(len(figures)), *(gaps / span_of(placement) / _PLAINLY_APART)])
    rings = _rings(scene.statements, placement)
    triangles = [ring for ring in rings if len(ring) == 3][:_MOST_TRIANGLES]
    with np.errstate(all="ignore"):
        shapes = [_plainness([placement[name] for name in ring]) for ring in triangles]
        shapes += (_convexity([placement[name] for name in r]) for r in rings if len(r) > 3)
    return np.asarray(np.nan_to_num(2 * nearest + sum(shapes) / max(len(shapes), 1) * 3))


def upright(figure: Figures) -> dict[str, Position]:
    """The points of one figure, turned and not mirrored, so that it stands on its base."""
    placement = figure.placement()
    points = {name: complex(placement[name][0]) for name in sorted(figure.scene.named(Sort.POINT))}
    turn = levelling(points, figure.scene.statements)
    turned = {name: at * turn for name, at in points.items()}
    corner = complex(min(z.real for z in turned.values()), min(z.imag for z in turned.values()))
    return {name: ((at - corner).real, (at - corner).imag) for name, at in turned.items()}


def levelling(points: Mapping[str, complex], statements: Sequence[Term]) -> complex:
    """The turn that lays a long stroke flat, with the whole figure above it if that can be."""
    calls = [part for statement in statements for part in calls_in(statement)]
    strokes = [side for ring in _rings(statements, points) for side in sides_of(ring)]
    for part in calls:
        if part.head in ("segment", "between", "length") and len(ends := names_in(part)) > 1:
            strokes.append((ends[0], ends[-1]))
    parallels = [{*names_in(line)} for p in calls if p.head == "parallel" for line in p.args]
    best, best_turn = (False, False, 0.0), 1 + 0j
    for a, b in strokes:
        if {a, b} <= points.keys() and (length := abs(points[b] - points[a])):
            turn = ((points[b] - points[a]) / length).conjugate()
            heights = [((at - points[a]) * turn).imag / length for at in points.values()]
            is_outermost = min(heights) > -_FLAT or max(heights) < _FLAT
            merit = (is_outermost, {a, b} in parallels, float(f"{length:.6g}"))
            if merit > best:
                best, best_turn = merit, turn if sum(heights) >= 0 else -turn
    return best_turn


def _rings(statements: Sequence[Term], placed: Placement) -> list[tuple[str, ...]]:
    parts = (part for statement in statements for part in calls_in(statement))
    rings = (names_in(part) for part in parts if part.head in _RINGS)
    return [ring for ring in dict.fromkeys(rings) if len(ring) > 2 and placed.keys() >= {*ring}]


def _plainness(corners: Sequence[Array]) -> Array:
    """From 0 to 1. What the givens force is the same in every figure, and so sways nothing."""
    angles = np.sort(abs(_angles(corners)), axis=0)
    differences = [*np.diff(angles, axis=0), abs(angles[2] - np.pi / 2)]
    marks = [np.minimum(difference / _PLAINLY_UNEQUAL, 1) for difference in differences]
    is_acute = angles[2] < np.pi / 2
    return np.asarray((sum(marks) + 2 * np.minimum(angles[0] / _PLAINLY_OPEN, 1) + is_acute) / 6)


def _convexity(corners: Sequence[Array]) -> Array:
    angles = _angles(corners)
    is_convex = abs(np.sign(angles).sum(axis=0)) == len(corners)
    openness = np.minimum(abs(angles), np.pi - abs(angles)).min(axis=0) / _PLAINLY_OPEN
    return np.asarray((2 * is_convex + np.minimum(openness, 1)) / 3)


def _angles(corners: Sequence[Array]) -> Array:
    at = np.array(corners)
    return np.asarray(np.angle((np.roll(at, 1, axis=0) - at) / (np.roll(at, -1, axis=0) - at)))
