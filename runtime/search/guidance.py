"""Lets a policy guide the prover, as far as it has the methods for that."""

from collections.abc import Iterable, Sequence
from itertools import islice

from hgrdsl.runtime.closure.atoms import Atom
from hgrdsl.runtime.closure.auxiliary import Candidate
from hgrdsl.runtime.closure.exploration import Batch, Guide
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.closure.saturation import Closure
from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.search.offers import Construction, Offer
from hgrdsl.runtime.search.policy import Policy


class PolicyGuide(Guide):
    def __init__(self, policy: Policy) -> None:
        self._construct = getattr(policy, "construct", Offer.suggested)
        self._order = getattr(policy, "_order_closure", super().order)
        self.has_declined = False
        """Whether the policy has picked none of the points on offer."""

    def points(self, batch: Batch) -> Sequence[Candidate]:
        chosen = self._construct(Offer(batch))
        taken = list(islice(chosen, batch.size)) if isinstance(chosen, Iterable) else [chosen]
        for each in taken:
            if not isinstance(each, Construction) or each.source is not batch.candidates:
                what = (
                    "a policy's `construct` must give constructions of the offer that it was passed"
                )
                raise ArgumentError(f"{what}, and gave {each!r}")
        self.has_declined = not taken
        return [each.candidate for each in taken]

    def order(self, closure: Closure, goal: Sequence[Atom], may_pause: bool) -> Iterable[Rule]:
        return self._order(closure, goal, may_pause)
