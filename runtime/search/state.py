"""A search under way: applies theorems to a hologram, and records why each new fact holds."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import replace
from typing import Any

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.forking import forked
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.setup import Setup, extend
from hgrdsl.runtime.inference.constructions import construct, room_for_points
from hgrdsl.runtime.inference.firing import Firing, fix_grounds
from hgrdsl.runtime.ir.plan import Need
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.ir.theorem import DEFAULT_COST, Theorem
from hgrdsl.runtime.ir.vocabulary import specialized_measures
from hgrdsl.runtime.matching.focus import Focus
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.matching.needs import Needs
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.primitives.values import Binding, Row
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.thresholds.budgets import CONSTRUCTION_BUDGET, FIRST_FOCUS, SWEEP_BUDGET


class State:
    def __init__(self, setup: Setup, start: tuple[Goal, View, Focus] | None = None) -> None:
        """`start` is for a fork, which goes on from a copy."""
        if start is None:
            view = View((goal := setup.build()).hologram, setup.deadline)
            start = goal, view, Focus(view)
        self.setup, self.pool, self.deadline = setup, setup.pool, setup.deadline
        self.goal, self.view, self.focus = start
        self.hologram = self.goal.hologram
        self.applied: list[Theorem] = []
        """The applications that changed the state."""
        self.tried = 0
        self.firings: list[Firing] = []
        self.fired: set[Theorem] = set()
        self._version_at_first_construction: int | None = None
        self._matchers: dict[Theorem, Matcher] = {}
        self._needs = Needs(self.hologram, self.pool)
        self._known: set[Need] | None = None
        self._viable: list[Theorem] = []

    def forked(self, deadline: Deadline) -> "State":
        """An independent copy, under a deadline of its own. Its matchers start afresh."""
        parts: list[Any] = forked([self.goal, self.view, self.focus], [(self.deadline, deadline)])
        fork = State(replace(self.setup, deadline=deadline), (parts[0], parts[1], parts[2]))
        fork.applied, fork.firings, fork.fired = [*self.applied], [*self.firings], {*self.fired}
        fork.tried = self.tried
        return fork

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_matchers": {}}

    def extend(self, more: Problem) -> None:
        """Takes in further givens, points, and a new target if there is one."""
        fix_grounds(self.firings)
        self.setup = self.setup.extended(more, self.hologram.numbers)
        more = replace(more, positions=self.setup.problem.positions)
        self.goal = extend(self.goal, more, self.pool, self.deadline)
        self._known = None

    def aim_at(self, target: Term | None, parameters: Sequence[str]) -> None:
        self.goal, self._known = Goal(self.hologram, target, parameters), None

    def viable(self) -> list[Theorem]:
        """The plain theorems that need only relations with facts, and values that something has."""
        if self._known != (known := self._needs.met()):
            self._known, claim = known, self.goal.claim
            self._viable = (
                self.pool.plain_on(known)
                if claim is None
                else [t for t in self.pool.plain_for(claim) if t.plan.needs <= known]
            )
        return self._viable

    def affordable(self) -> list[Theorem]:
        """Costly theorems wait while a large figure has more to offer to the cheap ones."""
        if self.focus.is_sweeping and self.hologram.version > SWEEP_BUDGET * len(
            self.hologram.names
        ):
            self.focus.end_sweep()
        if self.focus.is_sweeping:
            unspoken = specialized_measures() - self.hologram.quantities.kinds
            cheap = (theorem for theorem in self.viable() if theorem.cost <= DEFAULT_COST)
            return [theorem for theorem in cheap if unspoken.isdisjoint(theorem.measures)]
        size = self.focus.size if self.focus.is_growing else 0
        if size <= FIRST_FOCUS:
            return self.viable()
        highest_cost = DEFAULT_COST + (size <= 2 * FIRST_FOCUS)
        return [theorem for theorem in self.viable() if theorem.cost <= highest_cost]

    def constructions(self) -> tuple[Sequence[Theorem], Sequence[Theorem]]:
        """The theorems that add to the figure, in two tiers. Asking for them starts their budget.

        Circles come last under any policy, since their arcs can use that budget up.
        """
        if self._version_at_first_construction is None:
            self._version_at_first_construction = self.hologram.version
        first = self.pool.constructions_of_points
        return first, [theorem for theorem in self.pool.constructions if theorem not in first]

    @property
    def is_over_budget(self) -> bool:
        start = self._version_at_first_construction
        return start is not None and self.hologram.version - start > CONSTRUCTION_BUDGET

    def budgets_spent(self) -> list[str]:
        """What may have kept the search from going further."""
        constructing = self._version_at_first_construction is not None and self.pool.constructions
        spent = {
            "facts after the first construction": self.is_over_budget,
            "constructed points": constructing and room_for_points(self.hologram) <= 0,
            "unnamed polygons": self.view.tables.cut_short,
        }
        return [what for what, is_spent in spent.items() if is_spent]

    def apply(
        self,
        theorem: Theorem,
        where: Callable[[Row], bool] | None = None,
        avoiding: Set[int] = frozenset(),
    ) -> bool:
        """Fires all new matches of a theorem, and says whether that taught anything.

        With `where`, the matches that fail it are passed over for good. If all those on some
        points fail it, `avoiding` them saves work.
        """
        self.tried += 1
        matcher = self._matchers.get(theorem)
        if matcher is None:
            matcher = self._matchers[theorem] = Matcher(theorem.plan, self.view)
        matches = matcher.poll(avoiding)
        return bool(matches) and self.fire(theorem, filter(where, matches))

    def fire(self, theorem: Theorem, matches: Iterable[Row]) -> bool:
        hologram = self.hologram
        version = hologram.version
        found = [self._with_reasons(theorem, match) for match in matches]
        if theorem.proving:
            # A fact keeps its first reason, so the match that rests on least goes first.
            found.sort(key=lambda entry: sum(reason.bulk() for reason in entry[1] if reason))
        for binding, reasons in found:
            self.deadline.check()
            if all(reasons):
                self._fire(theorem, binding, list(filter(None, reasons)))
        if hologram.version == version:
            return False
        hologram.settle()
        self.applied.append(theorem)
        return True

    def _with_reasons(self, theorem: Theorem, match: Row) -> tuple[Binding, list[Reason | None]]:
        self.deadline.check()
        binding = dict(zip(theorem.plan.names, match, strict=True))
        return binding, [entailed(self.hologram, c, binding, set()) for c in theorem.constraints]

    def _fire(self, theorem: Theorem, binding: Binding, reasons: list[Reason]) -> None:
        if theorem.constructed:
            points = [row[0] for row in self.view.tables.table("point").rows]
            made = construct(self.hologram, theorem, binding, self.setup, points)
            if made is None:
                return
            binding, reasons = made.binding, reasons + made.reasons
        self.fired.add(theorem)
        firing = Firing(theorem, binding, reasons, self.hologram, len(self.firings))
        self.firings.append(firing)
        if theorem.merges_lines:
            fix_grounds(self.firings)
        firing.conclude()
