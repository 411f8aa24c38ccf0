"""How far figures agree with a sketch in which way each triple of points turns."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.terms import calls_in, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.models.sampler import Figures, Push
from hgrdsl.runtime.models.scene import Array, Placement, Scene
from hgrdsl.runtime.primitives.plane import cross
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.margins import PLAIN_DEGREES, TYPED_TURN_DEGREES

_FLAT = 1e-5
"""A triple with a smaller sine than this is collinear in a model, and takes no side."""
_STEERED_SINE = 0.02
_MOST_STEERED = 12
_PLAIN_WEIGHT = 1000
"""One plain turn counts for more than all the narrow ones."""


class Likest(NamedTuple):
    figures: Figures
    faithful: bool
    """Whether they have all the sides that the sketch shows."""
    has_flatter: bool
    """Whether others were as like it, and were left out for flattening angles that are compared."""


class Likeness:
    def __init__(self, hologram: Hologram, scene: Scene, pictured: bool) -> None:
        points = scene.named(Sort.POINT)  # the first that the hologram numbers
        positions, lines = hologram.sketch.positions, hologram.facts.lines
        shown = Drawing(positions, PLAIN_DEGREES if pictured else TYPED_TURN_DEGREES)
        plain = Drawing(positions, PLAIN_DEGREES)
        drawn = combinations([point for point in range(len(points)) if point in positions], 3)
        compared = (
            tuple(sorted(hologram.numbers[name] for name in corner))
            for corner in _compared_angles(scene)
        )
        triples: list[tuple[int, ...]] = [triple for triple in drawn if shown.turn(*triple)]
        triples += (triple for triple in dict.fromkeys(compared) if not shown.shows(*triple))
        triples = [triple for triple in triples if not lines.collinear(*triple)]
        self._points = points
        self._ways = (1,) if hologram.quantities.has_signs else (1, -1)
        self._corners = np.array(triples, int).reshape(-1, 3).T
        self._signs = np.array([shown.turn(*triple) or 0 for triple in triples], float)[:, None]
        self._signs *= -1 if hologram.sketch.y_down else 1
        self._weights = np.array([_PLAIN_WEIGHT if plain.turn(*t) else 1 for t in triples])[:, None]

    def likest(self, figures: Figures) -> Likest:
        """Those that differ least from the sketch, or from its mirror image.

        Equal angles are trivially so in a flat figure, which is not what anyone means by them.
        """
        if not len(self._signs) or not len(figures):
            return Likest(figures, faithful=True, has_flatter=False)
        sines = self._sines(figures.placement(), slice(None))
        wrong_turns = (self._weights * (way * self._signs * sines < -_FLAT) for way in self._ways)
        misses = np.min([turns.sum(axis=0) for turns in wrong_turns], axis=0)
        flat = abs(sines) < _FLAT
        misses = misses + (self._weights * flat * abs(self._signs)).sum(axis=0)
        best, flat_count = misses == misses.min(), flat.sum(axis=0)
        kept = best & (flat_count == flat_count[best].min())
        wrong = (self._signs * sines)[:, kept.argmax()]
        flattened = (self._weights[flat[:, kept.argmax()]] == _PLAIN_WEIGHT).any()
        faithful = not flattened and not ((wrong < -_FLAT).any() and (wrong > _FLAT).any())
        return Likest(figures[kept], faithful, has_flatter=bool((best & ~kept).any()))

    def agreeing(self, placement: Placement, newest: str) -> Array:
        """Which partly built figures turn at the newest point as the sketch plainly does."""
        placed = np.array([name in placement for name in self._points])
        is_newest = np.array([name == newest for name in self._points])
        due = placed[self._corners].all(axis=0) & is_newest[self._corners].any(axis=0)
        due = np.flatnonzero(due & (self._weights[:, 0] == _PLAIN_WEIGHT))
        if not len(due):
            return np.ones(1, bool)
        filled = {name: placement.get(name, placement[newest]) for name in self._points}
        return np.asarray((self._signs[due] * self._sines(filled, due) > _FLAT).all(axis=0))

    def steering(self, figures: Figures) -> Push:
        """What is zero where the turns are as drawn that these figures most often get wrong."""
        sines = self._signs * self._sines(figures.placement(), slice(None))
        wrong = (sines < -_FLAT).mean(axis=1)
        worst = np.argsort(-wrong, kind="stable")[: min(_MOST_STEERED, np.count_nonzero(wrong))]
        return lambda placement, _: np.asarray(
            (_STEERED_SINE - self._signs[worst] * self._sines(placement, worst)).clip(0).sum(axis=0)
        )

    def _sines(self, placement: Placement, triples: Array | slice) -> Array:
        """For each triple and figure, the signed sine of its widest angle."""
        a, b, c = np.stack([placement[name] for name in self._points])[self._corners[:, triples]]
        ab, bc, ca = abs(b - a), abs(c - b), abs(a - c)
        two_shortest = ab * bc * ca / np.maximum(np.maximum(ab, bc), ca)
        return np.asarray(np.nan_to_num(cross(b - a, c - a) / two_shortest))


def distortions(drawn: Array, placed: Array) -> Array:
    """How far each column of points is from the drawn ones, at its best size and turn: 0 to 1."""
    overlaps = abs((_shape(drawn[:, None]).conj() * _shape(placed)).sum(axis=0))
    return np.asarray(np.sqrt(1 - np.nan_to_num(overlaps).clip(0, 1) ** 2))


def _shape(points: Array) -> Array:
    """Each column is a figure, which is centred and brought to the size 1."""
    centred = points - points.mean(axis=0)
    return np.asarray(centred / (np.linalg.norm(centred, axis=0) + np.finfo(float).tiny))


def _compared_angles(scene: Scene) -> Iterator[tuple[str, ...]]:
    for part in (part for statement in scene.statements for part in calls_in(statement)):
        quantities = quantities_in(part) if part.head == "=" else []
        corners = [names_in(each) for each in quantities if head_of(each) == "angle"]
        if len(corners) > 1:
            yield from (c for c in corners if len(c) == 3 and {*scene.named(Sort.POINT)} >= {*c})
