"""Picks the models that are easiest to read, and stands them upright."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term, calls_in, names_in
from hgrdsl.runtime.models.conditions import span_of
from hgrdsl.runtime.models.sampler import Figures, joined
from hgrdsl.runtime.models.scene import Array, Placement, points_in
from hgrdsl.runtime.primitives.plane import RADIAN, cross
from hgrdsl.runtime.primitives.signatures import Sort, sides_of

_FLAT = 1e-5
_PLAINLY_UNEQUAL = 12 / RADIAN
"""Angles that differ by this much are not taken for equal, nor for right."""
_PLAINLY_OPEN = 35 / RADIAN
_CLEAR_ENOUGH = 0.45
_MOST_COMPARED = 7
_MOST_RINGS = 3
_REACHES = (0.4, 0.2, 0.1)
_MOVES = 48
_RINGS = ("triangle", "polygon")


def arrangements(figures: Figures) -> list[Figures]:
    """The clearest figure for each way in which the points turn, and the best of them first."""
    figures = figures[np.argsort(-clarity(figures), kind="stable")]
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


def clarity(figures: Figures) -> Array:
    """Higher for figures that are well spread and convex, with nothing special by accident.

    What the statements force is the same in every figure, and so sways nothing.
    """
    placement, scene = figures.placement(), figures.scene
    points = [point for value in placement.values() for point in points_in(value)]
    rings = [[placement[name] for name in ring] for ring in _rings(scene.statements, placement)]
    with np.errstate(all="ignore"):
        triples = [_ordinariness(each) for each in combinations(points[:_MOST_COMPARED], 3)]
        shapes = [_plainness(ring) if len(ring) == 3 else _convexity(ring) for ring in rings]
    means = (
        np.nan_to_num(marks).mean(axis=0) for marks in (triples, shapes[:_MOST_RINGS]) if marks
    )
    apart = (figures.sources == np.arange(scene.width)).all(axis=1)
    return np.asarray(np.minimum(figures.quality()[1], _CLEAR_ENOUGH) + sum(means) + 0.5 * apart)


def posed(figures: Figures, deadline: Deadline) -> Figures:
    """The clearest figure, moved about within its statements for as long as that helps."""
    random, best = np.random.default_rng(0), figures[[int(clarity(figures).argmax())]]
    for reach in _REACHES:
        moved = best[[0] * _MOVES]
        moved = replace(moved, rows=moved.rows + reach * random.normal(size=moved.rows.shape))
        figures = joined([best, moved.solved(deadline).sound()])
        best = figures[[int(clarity(figures).argmax())]]
    return best


def upright(figure: Figures) -> dict[str, Position]:
    """The points of one figure, turned and not mirrored, so that it stands on its base."""
    placement = figure.placement()
    points = {name: complex(placement[name][0]) for name in sorted(figure.scene.named(Sort.POINT))}
    if figure.scene.anchored:
        return {name: (at.real, at.imag) for name, at in points.items()}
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
    """From 0 to 1, for how plainly a triangle is acute and scalene."""
    angles = np.sort(abs(_angles(corners)), axis=0)
    differences = [*np.diff(angles, axis=0), abs(angles[2] - np.pi / 2)]
    marks = [np.minimum(difference / _PLAINLY_UNEQUAL, 1) for difference in differences]
    is_acute = angles[2] < np.pi / 2
    return np.asarray((sum(marks) + 2 * np.minimum(angles[0] / _PLAINLY_OPEN, 1) + is_acute) / 6)


def _convexity(corners: Sequence[Array]) -> Array:
    angles = _angles(corners)
    is_convex = abs(np.sign(angles).sum(axis=0)) == len(corners)
    openness = np.minimum(abs(angles), np.pi - abs(angles)).min(axis=0) / _PLAINLY_OPEN
    slant = abs(abs(angles + np.roll(angles, 1, axis=0)) - np.pi)  # none where sides are parallel
    marks = np.minimum(openness, 1) + np.minimum(slant / _PLAINLY_OPEN, 1).mean(axis=0)
    return np.asarray((2 * is_convex + marks) / 4)


def _angles(corners: Sequence[Array]) -> Array:
    at = np.array(corners)
    return np.asarray(np.angle((np.roll(at, 1, axis=0) - at) / (np.roll(at, -1, axis=0) - at)))


def _ordinariness(corners: Sequence[Array]) -> Array:
    at = np.array(corners)
    ratios = (np.roll(at, 1, axis=0) - at) / (np.roll(at, -1, axis=0) - at)
    openness = abs(np.sin(np.angle(ratios))) / 2
    marks = [abs(np.cos(np.angle(ratios))), abs(np.log(abs(ratios))), openness, openness]
    return np.asarray(np.nan_to_num(np.minimum(marks, 0.25)).mean(axis=(0, 1)) * 4)
