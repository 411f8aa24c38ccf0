"""Judges the contradictions that a run met: which are rounding, and which touch the answer.

Textbook figures often carry sides and angles that cannot all hold, while each question on them
needs only a few. So a clash overturns an answer only if it makes its figure impossible, if it lies
within the proof's own givens, or if reasoning as elementary as the proof's gives one of its
measures a second value. No cost has a say in that.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from hgrdsl.runtime.algebra.polynomials import variables_of
from hgrdsl.runtime.algebra.records import Clash, Condition
from hgrdsl.runtime.algebra.tolerance import Tolerance
from hgrdsl.runtime.hologram.entailment import entailed, refuted
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.polygons import Presumed
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.inference.root_choice import Chosen, Supposed
from hgrdsl.runtime.ir.terms import Term, calls_in, head_of, names_in
from hgrdsl.runtime.primitives.registry import VISUAL_TESTS
from hgrdsl.runtime.primitives.values import Binding
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.provenance import Assumed, Joint, Reason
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
        values, rounding_of = algebra.values, self._tolerance.rounding_of
        stated = {v: rounding_of(values[v]) for v in self.proof.stated if v in values}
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
        return not self._may_be_misled and not self.within_rounding

    @cached_property
    def _may_be_misled(self) -> bool:
        proof = self.proof
        return (
            any(firing.may_be_misled for firing in proof.firings)
            or any(not isinstance(root, Supposed) for root in proof.reasons_of(Chosen))
            or bool(proof.reasons_of(Assumed) or proof.hologram.facts.lines.drawn_orders)
            or any(p.narrowly or len(p.corners) > 3 for p in proof.reasons_of(Presumed))
            or any(conclusion.may_be_undefined for conclusion in proof.reasons_of(Concluded))
        )

    @property
    def proves_givens_wrong(self) -> bool:
        """A triangle that nobody named or drew may be flat, and so be what is wrong."""
        return self.is_firm and not self.proof.reasons_of(Presumed)

    @property
    def rests_on_decimals(self) -> bool:
        """A long decimal may be rounded by less than any model could show."""
        calls = (call for given in self.proof.equalities for call in calls_in(given.statement))
        return any(isinstance(n, Fraction) and n.denominator > 1 for c in calls for n in c.args)

    @property
    def refutes_supposition(self) -> bool:
        return bool(self.proof.reasons_of(Supposed)) and not self.within_rounding

    @property
    def is_impossible(self) -> bool:
        """Whether elementary steps put a measure out of range, or break an inequality."""
        theorems = (firing.theorem for firing in self.proof.firings)
        elementary = all(t.depth <= 1 or t.only_bounds for t in theorems)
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
        if (within and ours.depth <= proof.depth) or ours.measures <= proof.measures:
            return True
        if ours.equalities <= proof.equalities:
            return True
        contested = ours.measures & proof.measures - (proof.stated - sought)
        return bool(contested) and ours.depth <= proof.depth

    def text_of_theorems(self, as_drawn: bool = True) -> str:
        """For where a figure fits the givens, `as_drawn` or not, so that they are not to blame."""
        titles = ", ".join(dict.fromkeys(firing.theorem.title for firing in self.proof.firings))
        if not titles:
            return "the givens hold only in a degenerate figure, such as one with an angle of 0°"
        if as_drawn and self.proves_givens_wrong:
            return f"the givens can all hold, and these theorems clash on them: {titles}"
        return f"the givens can all hold, but not in the figure as it was taken (by: {titles})"

    def text(self, rounded: bool = False) -> str:
        """`rounded` is for where a model has shown that rounding explains it."""
        proof = self._with_line_merges()
        givens = "; ".join(f"`{text}`" for text in proof.principal_givens())
        titles = dict.fromkeys(firing.theorem.title for firing in proof.firings)
        how = f" (by: {', '.join(titles)})" if titles else ""
        if not givens:
            return f"these theorems clash, whatever is given: {', '.join(titles)}"
        if rounded or self.within_rounding:
            return f"these givens clash within their rounding: {givens}{how}"
        return f"these givens clash{'' if self.is_firm else ' with the drawing'}: {givens}{how}"

    def _with_line_merges(self) -> Proof:
        """Merged lines decide which angles are one, and no equation's reason records that."""
        merges = self._hologram.facts.why_merged(self.proof.points())
        return Proof(self._hologram, Joint(self.proof.conclusion, *merges))


def contradictions(hologram: Hologram, setup: Setup) -> list[Contradiction]:
    """The earliest ones. An equation that has turned out to have no value clashes with nothing."""
    found: list[Contradiction] = []
    for clash in [*_unmet_alternatives(hologram, setup), *hologram.clashes()][:MOST_CLASHES_JUDGED]:
        contradiction = Contradiction(hologram, clash, found, setup.tolerance)
        if not any(c.is_undefined for c in contradiction.proof.reasons_of(Concluded)):
            found.append(contradiction)
    return found


def has_open_alternatives(hologram: Hologram, setup: Setup) -> bool:
    """Whether a named shape has an `or` in its definition, none of whose branches is known."""
    return any(
        not entailed(hologram, *found[:2], set()) for found in _alternatives(hologram, setup)
    )


def _unmet_alternatives(hologram: Hologram, setup: Setup) -> Iterator[Clash]:
    """Nothing follows from an `or` in a definition, so no theorem would find that it fails."""
    for alternatives, binding, reason in _alternatives(hologram, setup):
        if why_not := refuted(hologram, alternatives, binding):
            yield Clash(Joint(why_not, Condition({}, "!=", reason)))


def _alternatives(hologram: Hologram, setup: Setup) -> Iterator[tuple[Term, Binding, Reason]]:
    for relation, values, reason in hologram.facts.log:
        recognized = isinstance(reason, Firing) and reason.theorem.definition == relation
        if not recognized and (definition := setup.pool.definitions.get(relation)):
            binding = dict(zip(definition.parameters, values, strict=True))
            for item in definition.body:
                if head_of(item) == "or" and _is_about(item, binding):
                    yield item, binding, reason


def _is_about(item: Term, binding: Binding) -> bool:
    visual = any(part.head in VISUAL_TESTS for part in calls_in(item))
    return not visual and binding.keys() >= {*names_in(item)}
