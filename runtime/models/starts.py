"""Random starting figures, and nudges towards the special cases that chance never hits."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.ir.constants import constant_value, is_undecided
from hgrdsl.runtime.ir.terms import calls_in, names_in
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.models.scene import SCALE, Array, Placement, Scene, points_in
from hgrdsl.runtime.primitives.plane import signed_angle
from hgrdsl.runtime.primitives.records import Unit
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.primitives.signatures import Sort

_SPECIAL_ANGLES = (90, 90, 90, 180, 180, 0, 60, 120, 135, 160, 175, 4)
_SPECIAL_RATIOS = (1, 1, 1, 2, 12)
_MOST_COINCIDENCES = 2000


def random_starts(scene: Scene, count: int, random: Generator) -> Array:
    rows = random.normal(size=(count, scene.width))
    rows[:, SCALE] = random_scales(scene, count, random)
    for name in scene.named(Sort.CIRCLE):
        rows[:, scene.columns[name][:2]] *= 0.4
        rows[:, scene.columns[name][2]] = random.uniform(0.5, 1.6, count)
    for ring in _rings(scene):
        # Random corners almost never make a simple polygon, but ones in order round a centre do.
        gaps = random.gamma(random.choice([1.0, 3, 20], (count, 1)), size=(count, len(ring)))
        bearings = (
            2
            * np.pi
            * (gaps.cumsum(axis=1) / gaps.sum(axis=1, keepdims=True) + random.random((count, 1)))
        )
        dents = random.choice([0, 0.3, 0.95], (count, 1)) * random.random(bearings.shape)
        corners = 1.4 * (1 - dents) * np.exp(1j * bearings * random.choice([-1, 1], (count, 1)))
        shaped = random.random((count, 1)) < (0.5 if len(ring) == 4 else 0.9)
        for offset, part in enumerate((corners.real, corners.imag)):
            columns = [column + offset for column in ring]
            rows[:, columns] = np.where(shaped, part, rows[:, columns])
    heights = [
        c for name in scene.named(Sort.POINT, Sort.POLYGON) for c in scene.columns[name][1::2]
    ]
    rows[:, heights] *= random.choice([1, 1, 1, 0.3], (count, 1))
    return rows


def regular_starts(scene: Scene, count: int, random: Generator) -> tuple[Array, list[int]]:
    """Starts with regular polygons, where inequalities are tight; and the other columns."""
    rows, free = random_starts(scene, count, random), {*range(scene.width)}
    others = [c for name in scene.named(Sort.POINT, Sort.CIRCLE) for c in scene.columns[name][:2]]
    rows[::2, others] = 0
    for ring in _rings(scene, fewest_corners=3):
        if free.issuperset(ring):
            senses = random.choice([-1, 1], (count, 1))
            corners = np.exp(2j * np.pi * senses * np.arange(len(ring)) / len(ring))
            heights = [column + 1 for column in ring]
            rows[:, ring], rows[:, heights] = corners.real, corners.imag
            free -= {*ring, *heights}
    return rows, sorted(free)


def random_scales(scene: Scene, count: int, random: Generator) -> Array:
    """The logarithms of sizes for figures."""
    scales = random.uniform(-4, 7, count)
    if lengths := list(_stated_lengths(scene)):
        scales = np.log(random.choice(lengths, count)) + random.normal(-0.5, 0.7, count)
    return scales


def _stated_lengths(scene: Scene) -> Iterator[float]:
    """The sizes that the statements set, near which a figure had better start."""
    for part in (part for statement in scene.statements for part in calls_in(statement)):
        if part.head in COMPARISONS:
            for side, other in (part.args, part.args[::-1]):
                heads = {inner.head for inner in calls_in(side)}
                units = {MEASURES[head].first.unit for head in heads & MEASURES.keys()}
                if units & {Unit.LENGTH, Unit.AREA} and "/" not in heads and not names_in(other):
                    size = 0 if is_undecided(other) else abs(float(constant_value(other)))
                    yield from [size ** (0.5 if Unit.AREA in units or "^" in heads else 1)] * bool(
                        size
                    )


def _rings(scene: Scene, fewest_corners: int = 4) -> Iterator[list[int]]:
    """The x columns of the corners of each polygon."""
    for name in scene.named(Sort.POLYGON):
        yield list(scene.columns[name][::2])
    parts = (part for statement in scene.statements for part in calls_in(statement))
    for names in dict.fromkeys(
        names_in(part) for part in parts if part.head in ("triangle", "polygon", "mentioned")
    ):
        if len(names) >= fewest_corners and all(name in scene.columns for name in names):
            yield [scene.columns[name].start for name in names]


def coincidences(scene: Scene) -> Array:
    """For each way that names may coincide, the column that each column takes its value from."""
    partitions: list[list[list[str]]] = [[]]
    for name in (name for name in scene.sorts if any(name in pair for pair in scene.overlaps)):
        grown = [[*groups, [name]] for groups in partitions] + [
            [[*group, name] if group is joined else group for group in groups]
            for groups in partitions
            for joined in groups
            if all(frozenset((name, other)) in scene.overlaps for other in joined)
            and len(scene.columns[name]) == len(scene.columns[joined[0]])
        ]
        partitions = grown[:_MOST_COINCIDENCES]
    sources = np.tile(np.arange(scene.width), (len(partitions), 1))
    for row, groups in zip(sources, partitions, strict=True):
        for first, *others in groups:
            for name in others:
                row[scene.columns[name]] = scene.columns[first]
    return sources


class Nudges:
    """One extra demand for each figure: a special angle, or a special ratio of two lengths."""

    def __init__(self, count: int, random: Generator) -> None:
        self.active = random.random(count) < 0.55
        self._picks = random.random((count, 3))
        self._on_angle = random.random(count) < 0.7
        self._angles = np.radians(random.choice(_SPECIAL_ANGLES, count))
        self._angles *= random.choice([-1, 1], count)
        self._ratios = random.choice(_SPECIAL_RATIOS, count)

    def residual(self, placement: Placement, index: Array) -> Array:
        points = [point for value in placement.values() for point in points_in(value)]
        if len(points) < 3 or not self.active[index].any():
            return np.zeros(len(index))
        stacked, total = np.stack(points), len(points)
        picks, each = self._picks[index], np.arange(len(index))
        first = (picks[:, 0] * total).astype(int)
        second = 1 + (picks[:, 1] * (total - 1)).astype(int)
        third = 1 + (second + (picks[:, 2] * (total - 2)).astype(int)) % (total - 1)
        vertex, a, b = (stacked[(first + shift) % total, each] for shift in (0, second, third))
        turn = np.sin((signed_angle(a, vertex, b) - self._angles[index]) / 2)
        stretch = np.log(np.abs(a - vertex) / np.abs(b - vertex) / self._ratios[index])
        nudge = np.where(self._on_angle[index], turn, stretch)
        return np.where(self.active[index] & np.isfinite(nudge), nudge, 0)
