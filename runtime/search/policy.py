"""Policies, which choose what to try next. The loop does the applying."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.vocabulary import specialized_measures
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.search.offers import Construction, Offer

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Situation:
    """What a policy may look at."""

    goal: Goal
    view: View
    theorems: Sequence[Theorem]
    applied: Sequence[Theorem]
    """The applications that have changed the state so far, in order."""
    constructions: Sequence[Theorem] = ()
    """These add to the figure. They may be ranked now, or else come when nothing follows."""

    def graph(self) -> "nx.Graph[str]":
        """The hologram as it stands, in networkx."""
        from hgrdsl.runtime.hologram.graph import to_networkx

        return to_networkx(self.goal, self.view.tables)


@runtime_checkable
class Policy(Protocol):
    """It may also have `construct`, as `HeuristicPolicy` has. Without that, the prover chooses."""

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        """The theorems to try, best first.

        The loop tries them until one yields something new, and then asks again. If none does, it
        takes the theorems to be exhausted.
        """
        ...


class HeuristicPolicy:
    """Tries cheap theorems first; at equal cost, proving and property theorems take turns.

    Theorems about areas, perimeters or reflex angles come last while nothing has spoken of one.
    """

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        unmentioned = specialized_measures() - situation.goal.hologram.quantities.kinds
        last_was_proving = bool(situation.applied) and situation.applied[-1].proving
        return list(_cheapest_first(tuple(situation.theorems), unmentioned, last_was_proving))

    def construct(self, offer: Offer) -> Iterable[Construction]:
        """The auxiliary points to try together next. With none, the prover stops adding points."""
        return offer.suggested()


@lru_cache(maxsize=512)
def _cheapest_first(
    theorems: tuple[Theorem, ...], unmentioned: frozenset[str], last_was_proving: bool
) -> list[Theorem]:
    return sorted(
        theorems,
        key=lambda t: (
            not unmentioned.isdisjoint(t.measures),
            t.cost,
            t.proving == last_was_proving,
        ),
    )


class StructuralPolicy:
    """Tries theorems in an order that follows from what they say, and not from their costs.

    Where givens clash, the route decides the verdict. This route is the same for every user.
    """

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        unmentioned = specialized_measures() - situation.goal.hologram.quantities.kinds
        return sorted(
            situation.theorems,
            key=lambda t: (not unmentioned.isdisjoint(t.measures), structural_order(t)),
        )


def structural_order(theorem: Theorem) -> tuple[int, int, str]:
    """Simple equations, and then few premises, come first."""
    premises = len(theorem.premises) + len(theorem.constraints) + len(theorem.visual)
    return max(theorem.depth, 1), premises + theorem.depth, theorem.name


@dataclass(frozen=True)
class Favouring:
    """Gives one theorem the first try, so that no other does its work for it."""

    theorem: Theorem

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        if self.theorem in situation.theorems:
            yield self.theorem
        yield from HeuristicPolicy().rank(situation)
