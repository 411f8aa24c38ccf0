"""Weighs the contradictions that a run met: which are rounding, and which touch the answer."""

import math
from functools import cached_property

from hgrdsl.runtime.algebra.numbers import Irrational, Number
from hgrdsl.runtime.algebra.polynomials import variables_of
from hgrdsl.runtime.algebra.records import Clash, Condition
from hgrdsl.runtime.hologram.build import Stated
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.proof import Proof

_MOST_ROUNDING = 0.025
"""No value counts as rounded by more than this fraction, however few its digits."""
_INHERITED_ROUNDING = 0.01
_MOST_WEIGHED = 12


class Contradiction:
    def __init__(self, hologram: Hologram, clash: Clash) -> None:
        self.proof = Proof(hologram, clash.reason)
        self._hologram = hologram
        self._clash = clash

    @cached_property
    def within_rounding(self) -> bool:
        """Whether rounding the values in the failed equation could account for its failing."""
        polynomial, linear = self._clash.polynomial, self._hologram.algebra.linear
        if polynomial is None:
            return False
        residue = linear.expand(polynomial)[0]
        if any(residue):
            return False
        values = {v: linear.values[v] for v in variables_of(polynomial) if v in linear.values}
        slack = sum(
            abs(float(factor) * math.prod(float(values[v]) for v in monomial))
            * sum(_relative_rounding(values[v]) for v in monomial)
            for monomial, factor in polynomial.items()
            if values.keys() >= set(monomial)
        )
        return abs(float(residue.get((), 0))) <= slack * (1 + 1e-9)

    def undermines(self, proof: Proof) -> bool:
        """Whether it is about the proof's measures alone, or gives a derived one a second value."""
        shared = self.proof.measures & proof.measures
        if self.within_rounding or not shared:
            return False
        return shared == self.proof.measures or not shared <= _stated_outright(proof)

    def text(self) -> str:
        givens = "; ".join(f"`{given}`" for given in self.proof.givens())
        titles = dict.fromkeys(firing.theorem.title for firing in self.proof.firings)
        how = f" (by: {', '.join(titles)})" if titles else ""
        extent = " within their rounding" if self.within_rounding else ""
        return f"these givens clash{extent}: {givens}{how}"


def contradictions(hologram: Hologram) -> list[Contradiction]:
    """The earliest ones. Later ones mostly repeat them along other routes."""
    return [Contradiction(hologram, clash) for clash in hologram.algebra.clashes[:_MOST_WEIGHED]]


def _stated_outright(proof: Proof) -> set[int]:
    return {
        reason.variables[0]
        for reason in proof.reasons
        if isinstance(reason, Condition)
        and isinstance(reason.source, Stated)
        and len(reason.variables) == 1
    }


def _relative_rounding(value: Number) -> float:
    """Half a unit in the last decimal place, as a fraction of the value."""
    if value and not isinstance(value, Irrational):
        for places in range(4):
            if 10**places % value.denominator == 0:
                return min(0.5 / 10**places / abs(float(value)), _MOST_ROUNDING)
    return _INHERITED_ROUNDING
