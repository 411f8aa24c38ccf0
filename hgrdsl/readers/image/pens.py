"""How a stroke is drawn: dashed or solid, and in the figure's usual colour or another."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from hgrdsl.readers.image.images import ink
from hgrdsl.readers.image.shapes import Pixels, sampled

_ACROSS = np.arange(-2.5, 3, 0.5)
_LEAST_DARKNESS = 0.15


class Pens:
    """A path is an array of places."""

    def __init__(self, view: Pixels, strokes: Iterable[Any]) -> None:
        self._view, self._darkness, self._strokes = view, ink(view, 9), list(strokes)

    def is_dashed(self, path: Any) -> bool:
        """Or not drawn at all. At a small size the gaps are only paler than the dashes."""
        levels = sampled(self._darkness, self._darkest_along(path))
        is_pale = levels < max(0.6 * float(np.percentile(levels, 75)), _LEAST_DARKNESS)
        gaps = np.count_nonzero(np.diff(is_pale.astype(int)) == 1)
        return bool(is_pale.mean() > 0.7 or gaps >= max(2, len(levels) / 30))

    def oddity(self, path: Any) -> float:
        """From 0 to 1, how far its colour is from the usual one."""
        return float(min(abs(self._tint(self._darkest_along(path)) - self._usual).max() / 80, 1))

    @cached_property
    def _usual(self) -> Any:
        return self._tint(np.concatenate([*map(self._darkest_along, self._strokes)]))

    def _tint(self, places: Any) -> Any:
        colours = np.stack([sampled(self._view[..., band], places) for band in range(3)], 1)
        return np.median(colours - colours.mean(axis=1, keepdims=True), axis=0)

    def _darkest_along(self, path: Any) -> Any:
        """One place for each pixel of its length. A fitted path may run a little off its ink."""
        steps = np.concatenate([[0], np.cumsum(abs(np.diff(path)))])
        path = np.interp(np.linspace(0, steps[-1], int(steps[-1]) + 2), steps, path)
        band = path + _ACROSS[:, None] * normals(path)
        levels = sampled(self._darkness, band.ravel()).reshape(band.shape)
        return band[levels.argmax(axis=0), np.arange(len(path))]


def normals(path: Any) -> Any:
    steps = np.gradient(path)
    return 1j * steps / np.maximum(abs(steps), 1e-9)
