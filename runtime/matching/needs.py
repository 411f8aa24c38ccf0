"""Follows which needs of plans a hologram meets, so that other plans are never polled."""

from collections.abc import Hashable

from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.plan import Need, Ratio, rough
from hgrdsl.runtime.ir.theorem import Pool

_LAST_PLACES = (1 - 1e-12, 1 + 1e-12)
"""A quotient of floats may round either way."""


class Needs:
    def __init__(self, hologram: Hologram, pool: Pool) -> None:
        self._hologram, self._pool = hologram, pool
        self._constants: set[Need] = set()
        self._changes_read = 0
        self._multiples: dict[Hashable, set[float]] = {(): {180.0, 360.0}}
        """By direction, since only variables that move together can be in a fixed ratio."""

    def met(self) -> set[Need]:
        algebra = self._hologram.algebra
        changed, self._changes_read = algebra.changes[self._changes_read :], len(algebra.changes)
        values = {rough(algebra.values[v]) for v in changed if v in algebra.values}
        self._constants |= self._pool.needs & values
        for variable in changed if self._pool.needs_ratios else ():
            self._note_ratios(variable)
        return self._constants | self._hologram.facts.populated()

    def _note_ratios(self, variable: int) -> None:
        direction, scale, offset, _ = self._hologram.algebra.shape(variable)
        multiple, others = float(scale or offset), self._multiples.setdefault(direction, {1.0})
        if multiple and multiple not in others:
            others.add(multiple)
            ratios = (r for other in others for r in (multiple / other, other / multiple))
            found = {Ratio(rough(ratio * nudge)) for ratio in ratios for nudge in _LAST_PLACES}
            self._constants |= self._pool.needs & found
