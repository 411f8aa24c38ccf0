"""A hologram under way: applies theorems to it, and records why each new fact holds."""

from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, field

from hgrdsl.runtime.constraints import entailed
from hgrdsl.runtime.construction import construct
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.hologram.figures import Binding, Row, points_of, unroll
from hgrdsl.runtime.hologram.visual import plainly_true
from hgrdsl.runtime.matcher import Matcher
from hgrdsl.runtime.reasons import Reason
from hgrdsl.runtime.template import Template
from hgrdsl.runtime.theorem import Pool, Theorem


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
        claim = hologram.target if hologram.target_variable is None else None
        self.plain = pool.plain if claim is None else pool.plain_for(claim)
        self.applied: list[Theorem] = []
        """The applications that changed the state."""
        self.firings: list[Firing] = []
        self.fired: set[Theorem] = set()
        self._matchers: dict[Theorem, Matcher] = {}

    def apply(self, theorem: Theorem, within: Set[int] | None = None) -> bool:
        """Fires all new matches of a theorem, and says whether that taught anything.

        With `within`, matches that reach beyond those points and circles are passed over for good.
        """
        hologram = self.hologram
        matcher = self._matchers.get(theorem)
        if matcher is None:
            matcher = self._matchers[theorem] = Matcher(theorem.plan, hologram)
        matches = matcher.poll()
        if not matches:
            return False
        version = hologram.version
        found = [
            self._with_reasons(theorem, match)
            for match in matches
            if within is None or points_of(match) <= within
        ]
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
