"""A hologram under way: applies theorems to it, and records why each new fact holds."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.forking import forked
from hgrdsl.runtime.hologram.figures import Binding, Row, unroll
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.visual import plainly_true
from hgrdsl.runtime.inference.constructions import construct
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.theorem import DEFAULT_COST, Pool, Theorem
from hgrdsl.runtime.matching.focus import FIRST_FOCUS, points_by_relevance
from hgrdsl.runtime.matching.guards import entailed
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.provenance import Reason


@dataclass(eq=False, slots=True)
class Firing(Reason):
    """One theorem, at one place in the figure."""

    theorem: Theorem
    binding: Binding
    constraints: list[Reason]
    hologram: Hologram
    order: int
    conclusions: "list[Concluded]" = field(default_factory=list)
    _grounds: list[Reason] | None = None

    def conclude(self, wanted: Callable[[Template, Binding], bool] = lambda *_: True) -> None:
        """Adds the theorem's expansion and the wanted equations. Call `settle` after a batch."""
        hologram = self.hologram
        # The theorem says nothing where its expressions have no value.
        with suppress(UndefinedError, OverflowError):
            for statement in self.theorem.expansion:
                hologram.state(statement, self.binding, self)
            for template in self.theorem.templates:
                for turn in unroll(template.runs, self.binding):
                    if wanted(template, turn):
                        polynomial = hologram.expressions.fill(template, turn)
                        self.conclusions.append(conclusion := Concluded(self, template, turn))
                        hologram.algebra.state(polynomial, template.sign, conclusion)

    @property
    def is_close_call(self) -> bool:
        return not all(plainly_true(self.hologram, t, self.binding) for t in self.theorem.visual)

    @property
    def may_be_misled(self) -> bool:
        """Whether a drawing that is not to scale could have made it fire wrongly."""
        return self.theorem.trusts_drawn_sizes or self.is_close_call

    def grounds(self) -> Iterable[Reason]:
        # A fact keeps its first reason, so those of the pattern can be looked up late.
        if self._grounds is None:
            found = (entailed(self.hologram, p, self.binding, set()) for p in self.theorem.premises)
            self._grounds = [*filter(None, found), *self.constraints]
        return self._grounds


@dataclass(eq=False, slots=True)
class Concluded(Reason):
    """One equation of a firing."""

    firing: Firing
    template: Template
    binding: Binding

    def grounds(self) -> Iterable[Reason]:
        return (self.firing,)


class State:
    def __init__(self, hologram: Hologram, pool: Pool) -> None:
        self.hologram = hologram
        self.pool = pool
        self.applied: list[Theorem] = []
        """The applications that changed the state."""
        self.tried = 0
        self.work_at_first_construction: int | None = None
        self.firings: list[Firing] = []
        self.fired: set[Theorem] = set()
        self._matchers: dict[Theorem, Matcher] = {}
        self._stocked: set[str] | None = None
        self._viable: list[Theorem] = []
        self._out_of_focus: list[int] = []

    def forked(self, deadline: Deadline) -> "State":
        """An independent copy, under a deadline of its own. Its matchers start afresh."""
        fork = State(forked(self.hologram, deadline), self.pool)
        fork.applied, fork.firings, fork.fired = [*self.applied], [*self.firings], {*self.fired}
        fork.tried = self.tried
        return fork

    def viable(self) -> list[Theorem]:
        """The plain theorems whose patterns use only relations of which there are facts."""
        if self._stocked != (stocked := self.hologram.facts.stocked()):
            self._stocked = stocked
            claim = self.hologram.target if self.hologram.target_variable is None else None
            plain = self.pool.plain if claim is None else self.pool.plain_for(claim)
            self._viable = [theorem for theorem in plain if theorem.plan.relations <= stocked]
        return self._viable

    def narrow(self) -> None:
        """Matches from now on only where the target is likely to need it."""
        points = points_by_relevance(self.hologram)
        self._out_of_focus = points[FIRST_FOCUS:]
        if len(points[:FIRST_FOCUS]) < len(self.hologram.facts.table("point").rows):
            self.hologram.facts.set_focus(points[:FIRST_FOCUS])

    def widen(self) -> bool:
        """Doubles the focus, and says whether there was any more to take in."""
        focus, rest = self.hologram.facts.focus, self._out_of_focus
        if focus is None or not rest:
            return False
        self._out_of_focus = rest[len(focus) :]
        self.hologram.facts.set_focus([*focus, *rest[: len(focus)]])
        return True

    def affordable(self) -> list[Theorem]:
        """Dear theorems wait while a large figure has more to offer to the cheap ones."""
        size = len(self.hologram.facts.focus or ()) if self._out_of_focus else 0
        if size <= FIRST_FOCUS:
            return self.viable()
        dearest = DEFAULT_COST + (size <= 2 * FIRST_FOCUS)
        return [theorem for theorem in self.viable() if theorem.cost <= dearest]

    def apply(self, theorem: Theorem, where: Callable[[Row], bool] | None = None) -> bool:
        """Fires all new matches of a theorem, and says whether that taught anything.

        With `where`, the matches that fail it are passed over for good.
        """
        hologram = self.hologram
        self.tried += 1
        matcher = self._matchers.get(theorem)
        if matcher is None:
            matcher = self._matchers[theorem] = Matcher(theorem.plan, hologram)
        matches = matcher.poll()
        if not matches:
            return False
        version = hologram.version
        found = [self._with_reasons(theorem, match) for match in filter(where, matches)]
        if theorem.proving:
            # A fact keeps its first reason, so the match that rests on least goes first.
            found.sort(key=lambda entry: sum(reason.bulk() for reason in entry[1] if reason))
        for binding, reasons in found:
            hologram.deadline.check()
            if all(reasons):
                self._fire(theorem, binding, list(filter(None, reasons)))
        if hologram.version == version:
            return False
        hologram.settle()
        self.applied.append(theorem)
        return True

    def _with_reasons(self, theorem: Theorem, match: Row) -> tuple[Binding, list[Reason | None]]:
        self.hologram.deadline.check()
        binding = dict(zip(theorem.plan.names, match, strict=True))
        return binding, [entailed(self.hologram, c, binding, set()) for c in theorem.constraints]

    def _fire(self, theorem: Theorem, binding: Binding, reasons: list[Reason]) -> None:
        hologram = self.hologram
        if theorem.constructed:
            made = construct(hologram, theorem, binding, self.pool)
            if made is None:
                return
            binding, reasons = made.binding, reasons + made.reasons
        self.fired.add(theorem)
        firing = Firing(theorem, binding, reasons, hologram, len(self.firings))
        self.firings.append(firing)
        firing.conclude()
