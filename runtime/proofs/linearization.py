"""All the equations of a run, reduced to what matters for choosing among them.

The run has found the values, so nothing needs solving again. An equation is taken by its gradient
there, over the variables that the givens leave free. That tells which unknowns it really involves.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.algebra.combination import Combination
from hgrdsl.runtime.algebra.elimination import ONE, Elimination, Form, form_of
from hgrdsl.runtime.algebra.numbers import Formula
from hgrdsl.runtime.algebra.polynomials import Polynomial, degree
from hgrdsl.runtime.algebra.records import Condition
from hgrdsl.runtime.hologram.givens import Stated
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.provenance import EVIDENT, Reason

Work: TypeAlias = frozenset[Firing | Concluded]
"""Firings and equations of theirs, along with all others that they rest on."""
Slopes: TypeAlias = dict[int, float]

NEGLIGIBLE = 1e-9


def work_in(reasons: Iterable[Reason]) -> Work:
    return frozenset([reason for reason in reasons if isinstance(reason, Firing | Concluded)])


def effort(work: Work) -> int:
    """Two steps of cost 1 weigh a little less than one of cost 5.

    A set's order follows memory addresses, so a sum of floats would break ties by chance.
    """
    costs = [item.theorem.cost for item in work if isinstance(item, Firing)]
    awkward = sum(item.is_awkward for item in work if isinstance(item, Concluded))
    return len(work) + sum(13 + 7 * cost if cost else 6 for cost in costs) + 30 * awkward


class Entry(NamedTuple):
    slopes: Slopes
    condition: Condition | None
    """`None` for the tie between an angle and its sine, or the like."""

    @property
    def source(self) -> Reason:
        return self.condition.source if self.condition else EVIDENT

    @property
    def is_linear(self) -> bool:
        return self.condition is not None and degree(self.condition.polynomial) <= 1


class Linearization:
    def __init__(self, hologram: Hologram) -> None:
        self.algebra = algebra = hologram.algebra
        self.best: Mapping[int, Work] = {}
        """The cheapest derivation known for each free variable's value."""
        self._givens = Elimination()
        self._work: dict[Reason, Work] = {}
        for condition in algebra.conditions:
            if isinstance(source := condition.source, Concluded):
                values = map(algebra.values.get, condition.variables)
                source.is_awkward = source.firing.theorem.depth == 0 and Formula in map(
                    type, values
                )
        self._equations = []
        for condition in algebra.conditions:
            free = condition.source is EVIDENT or isinstance(condition.source, Stated)
            if condition.sign == "=" and free and degree(condition.polynomial) <= 1:
                self._take_as_given(condition.polynomial)
            elif condition.sign == "=":
                self._equations.append(condition)

    def entries(self, among: Work | None = None) -> Iterator[Entry]:
        """With `among`, theorems' other equations are passed over."""
        for condition in self._equations:
            source = condition.source
            if among is None or source in among or not isinstance(source, Concluded):
                yield Entry(self.freed(self._gradient(condition.polynomial)), condition)
        for link in self.algebra.links.values():
            yield Entry(self.freed({link.argument: 1, link.result: math.pi}), None)

    def freed(self, slopes: Slopes) -> Slopes:
        freed: Slopes = {}
        for variable, slope in slopes.items():
            for free, factor in self._givens.rows.get(variable, {variable: 1}).items():
                freed[free] = freed.get(free, 0) + slope * float(factor)
        return {free: slope for free, slope in freed.items() if abs(slope) > NEGLIGIBLE}

    def work_for(self, reason: Reason) -> Work:
        """What a reason rests on. Where it needs values, their best derivations may stand in."""
        pending = [reason]
        while pending:
            last = pending.pop()
            grounds = [] if last in self._work else list(last.grounds())
            if missing := [ground for ground in grounds if ground not in self._work]:
                pending += (last, *missing)
            elif last not in self._work:
                work = work_in([last]).union(*(self._work[ground] for ground in grounds))
                if isinstance(last, Combination) and len(work) > 1 and self.best:
                    work = min(work, self.best_for(last.form) or work, key=effort)
                self._work[last] = work
        return self._work[reason]

    def best_for(self, form: Form) -> Work | None:
        free = self.freed({v: float(factor) for v, factor in form.items() if v != ONE})
        known = self.best.keys() >= free.keys()
        return Work().union(*(self.best[variable] for variable in free)) if known else None

    def prefer(self, best: Mapping[int, Work]) -> None:
        self.best = best
        self._work.clear()

    def holds(self, entry: Entry) -> bool:
        """Whether it agrees with the values found. One that clashed does not."""
        return not entry.condition or self.algebra.may_vanish(entry.condition.polynomial)

    def _take_as_given(self, polynomial: Polynomial) -> None:
        form, ranks = form_of(polynomial), self.algebra.ranks
        form.pop(ONE, None)
        if reduced := self._givens.reduce(form):
            pivot = max(reduced, key=lambda variable: (ranks[variable], variable))
            self._givens.store(self._givens.rows_after(reduced, pivot))

    def _gradient(self, polynomial: Polynomial) -> Slopes:
        """Empty if it depends on a value that was not found."""
        values, slopes = self.algebra.values, Slopes()
        for monomial, factor in polynomial.items():
            for index, variable in enumerate(monomial):
                slope = float(factor)
                for other in monomial[:index] + monomial[index + 1 :]:
                    if other not in values:
                        return {}
                    slope *= float(values[other])
                slopes[variable] = slopes.get(variable, 0) + slope
        return slopes
