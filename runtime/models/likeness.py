"""How far figures agree with a sketch in which way each triple of points turns."""

from itertools import combinations

import numpy as np

from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import cross
from hgrdsl.runtime.thresholds.margins import PLAIN_DEGREES, TYPED_TURN_DEGREES

_FLAT = 1e-5
"""A triple with a smaller sine than this is collinear in a model, and takes no side."""
_STEERED_SINE = 0.02


class Likeness:
    def __init__(self, hologram: Hologram, pictured: bool) -> None:
        positions, lines = hologram.sketch.positions, hologram.facts.lines
        shown = Drawing(positions, PLAIN_DEGREES if pictured else TYPED_TURN_DEGREES)
        plain, points = Drawing(positions, PLAIN_DEGREES), sorted(positions)
        triples = [t for t in combinations(points, 3) if shown.turn(*t) and not lines.collinear(*t)]
        self.has_turns = bool(triples)
        self._names = [hologram.names[point] for point in points]
        self._corners = np.searchsorted(points, np.array(triples, int).reshape(-1, 3)).T
        self._signs = np.array([shown.turn(*triple) for triple in triples], float)[:, None]
        self._plain = np.array([bool(plain.turn(*triple)) for triple in triples], bool)

    def shortfall(self, placement: Placement) -> Array:
        """Zero where every plain turn is as drawn. It steers figures."""
        if not self.has_turns:
            return np.zeros(1)
        return np.asarray((_STEERED_SINE - self._sines(placement)[self._plain]).clip(0).sum(axis=0))

    def best_of(self, figures: Figures) -> tuple[Figures, bool]:
        """Those that differ least from the sketch or its mirror image, and whether not at all."""
        if not self.has_turns or not len(figures):
            return figures, True
        sines = self._sines(figures.placement())
        weights = np.where(self._plain, 1000, 1)[:, None]
        misses = np.minimum(*((weights * (way * sines < -_FLAT)).sum(axis=0) for way in (1, -1)))
        return figures[misses == misses.min()], bool(misses.min() == 0)

    def _sines(self, placement: Placement) -> Array:
        """For each triple and figure, the sine of its widest angle; negative if not as drawn."""
        a, b, c = np.stack([placement[name] for name in self._names])[self._corners]
        ab, bc, ca = abs(b - a), abs(c - b), abs(a - c)
        two_shortest = ab * bc * ca / np.maximum(np.maximum(ab, bc), ca)
        return np.asarray(np.nan_to_num(self._signs * cross(b - a, c - a) / two_shortest))
