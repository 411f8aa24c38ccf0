"""Judges the contradictions that a run met: which are rounding, and which touch the answer.

Textbook figures often carry sides and angles that cannot all hold, while each question on them
needs only a few. So a clash overturns an answer only if it makes its figure impossible, if it lies
within the proof's own givens, or if reasoning as elementary as the proof's gives one of its
measures a second value.
"""

import math
from functools import cached_property

from hgrdsl.runtime.algebra.numbers import Irrational, Number
from hgrdsl.runtime.algebra.polynomials import variables_of
from hgrdsl.runtime.algebra.records import Clash, Condition
from hgrdsl.runtime.algebra.tolerance import Tolerance
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.theorem import DEFAULT_COST
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.thresholds.budgets import MOST_CLASHES_JUDGED


class Contradiction:
    def __init__(
        self, hologram: Hologram, clash: Clash, earlier: "list[Contradiction]", tolerance: Tolerance
    ) -> None:
        self._earlier = list(earlier)
        self._tolerance = tolerance
        self.proof = Proof(hologram, clash.reason)
        self._hologram = hologram
        self._clash = clash

    @cached_property
    def within_rounding(self) -> bool:
        """Along a longer route the same rounding can look larger, so the first verdict stands."""
        ours = self.proof.equalities
        same = (other for other in self._earlier if other.proof.equalities == ours)
        return any(other.within_rounding for other in same) or self._is_slight()

    def _is_slight(self) -> bool:
        """Whether the rounding of the stated values could account for it, to first order."""
        polynomial, algebra = self._clash.polynomial, self._hologram.algebra
        if polynomial is None or any(residue := algebra.reduced(polynomial)):
            return self._clash.slight
        values, most = algebra.values, self._tolerance.value
        stated = {v: min(_rounding(values[v]), most) for v in self.proof.stated if v in values}
        errors = {v: stated.get(v, sum(stated.values())) for v in variables_of(polynomial)}
        slack = sum(
            abs(float(factor) * math.prod(float(values[v]) for v in monomial))
            * sum(errors[v] for v in monomial)
            for monomial, factor in polynomial.items()
            if values.keys() >= set(monomial)
        )
        return abs(float(residue.get((), 0))) <= slack * (1 + 1e-9)

    @property
    def is_firm(self) -> bool:
        """Whether the givens are to blame, rather than rounding or a drawing that is off scale."""
        misled = any(firing.may_be_misled for firing in self.proof.firings)
        return not misled and not self.within_rounding

    @property
    def is_impossible(self) -> bool:
        """Whether elementary steps put a measure out of range, or break an inequality."""
        theorems = (firing.theorem for firing in self.proof.firings)
        elementary = all(t.cost <= DEFAULT_COST or t.only_bounds for t in theorems)
        out_of_bounds = self._clash.polynomial is None and bool(self.proof.equalities)
        return out_of_bounds and elementary and self.is_firm

    def undermines(self, proof: Proof, sought: set[int]) -> bool:
        ours = self.proof
        if self.is_impossible and not ours.points().isdisjoint(proof.points()):
            return True
        if not ours.measures:
            return not ours.givens.isdisjoint(proof.givens)
        if ours.measures.isdisjoint(proof.measures) or self.within_rounding:
            return False
        if not self.is_firm:
            # The givens may only refute what was read from the drawing. That matters if the proof
            # read it too, or is a far longer way round, where a false figure may give any value.
            shared = all(f in proof.firings for f in ours.firings if f.may_be_misled)
            return shared or len(proof.firings) > 2 * len(ours.firings)
        failed = [reason for reason in ours.reasons if isinstance(reason, Condition)][-1]
        within = self._hologram.expressions.underlying(failed.variables) <= proof.measures
        if (within and ours.cost <= proof.cost) or ours.measures <= proof.measures:
            return True
        if ours.equalities <= proof.equalities:
            return True
        contested = ours.measures & proof.measures - (proof.stated - sought)
        return bool(contested) and ours.cost <= proof.cost

    def text(self) -> str:
        givens = "; ".join(f"`{text}`" for text in self.proof.principal_givens())
        titles = dict.fromkeys(firing.theorem.title for firing in self.proof.firings)
        how = f" (by: {', '.join(titles)})" if titles else ""
        if self.within_rounding:
            return f"these givens clash within their rounding: {givens}{how}"
        return f"these givens clash{'' if self.is_firm else ' with the drawing'}: {givens}{how}"


def contradictions(hologram: Hologram, tolerance: Tolerance) -> list[Contradiction]:
    """The earliest ones."""
    found: list[Contradiction] = []
    for clash in hologram.clashes()[:MOST_CLASHES_JUDGED]:
        found.append(Contradiction(hologram, clash, found, tolerance))
    return found


def _rounding(value: Number) -> float:
    """Half a unit in the last decimal place, as a fraction of the value. Others are exact."""
    if value and not isinstance(value, Irrational):
        for places in range(10):
            if 10**places % value.denominator == 0:
                return 0.5 * 0.1**places / abs(float(value))
    return 0
