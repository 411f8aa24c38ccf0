"""The part of a run that a conclusion needs."""

from functools import cached_property
from typing import TypeVar

from hgrdsl.runtime.algebra.records import Condition
from hgrdsl.runtime.hologram.givens import Stated
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.firing import Firing
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import head_of
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, is_layout
from hgrdsl.runtime.primitives.values import UNKNOWN, points_of
from hgrdsl.runtime.provenance import Reason, ancestry

R = TypeVar("R", bound=Reason)


class Proof:
    def __init__(self, hologram: Hologram, conclusion: Reason) -> None:
        self.hologram = hologram
        self.conclusion = conclusion
        self.reasons = ancestry(conclusion)

    @cached_property
    def firings(self) -> list[Firing]:
        return sorted((r for r in self.reasons if isinstance(r, Firing)), key=lambda f: f.order)

    @cached_property
    def measures(self) -> set[int]:
        """The measures and unknowns in its equations."""
        variables = [v for r in self.reasons if isinstance(r, Condition) for v in r.variables]
        return self.hologram.expressions.underlying(variables)

    def points(self) -> set[int]:
        quantities = (self.hologram.quantities.meanings[variable] for variable in self.measures)
        figures = [quantity.of for quantity in quantities if quantity.kind != UNKNOWN]
        return points_of(figures + [tuple(firing.binding.values()) for firing in self.firings])

    @cached_property
    def depth(self) -> int:
        """That of its most advanced theorem, and at least that of a polynomial one."""
        return max([1, *(firing.theorem.depth for firing in self.firings)])

    @cached_property
    def givens(self) -> set[Given]:
        return {reason.given for reason in self.reasons if isinstance(reason, Stated)}

    @cached_property
    def equalities(self) -> set[Given]:
        """The givens that speak of numbers."""
        return {given for given in self.givens if head_of(given.statement) in COMPARISONS}

    @cached_property
    def stated(self) -> set[int]:
        """The measures whose values are given outright."""
        return {
            reason.variables[0]
            for reason in self.reasons
            if isinstance(reason, Condition)
            and len(reason.variables) == 1
            and isinstance(reason.source, Stated)
            and reason.source.given in self.equalities
        }

    def reasons_of(self, kind: type[R]) -> list[R]:
        return [reason for reason in self.reasons if isinstance(reason, kind)]

    def principal_givens(self) -> list[str]:
        """The givens that it uses, less those that only lay out the figure."""
        principal = [g for g in self.givens if g.assumed or not is_layout(g.statement)]
        return sorted({given.text for given in (principal if self.equalities else self.givens)})
