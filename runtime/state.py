"""A hologram under way: applies theorems to it, and records why each new fact holds."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from hgrdsl.runtime.constraints import entailed
from hgrdsl.runtime.construction import construct
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.hologram.figures import Binding, points_of, unroll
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

    @property
    def is_close_call(self) -> bool:
        return not all(plainly_true(self.hologram, t, self.binding) for t in self.theorem.visual)

    @property
    def may_be_misled(self) -> bool:
        """Whether a drawing that is not to scale could have made it fire wrongly."""
        return self.theorem.trusts_drawn_sizes or self.is_close_call

    def grounds(self) -> Iterable[Reason]:
        # A fact keeps its first reason, so those of the pattern can be looked up late.
        premises = (entailed(self.hologram, p, self.binding, set()) for p in self.theorem.premises)
        return [*filter(None, premises), *self.constraints]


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
        for match in matches:
            hologram.deadline.check()
            if within is None or points_of(match) <= within:
                self._fire(theorem, dict(zip(theorem.plan.names, match, strict=True)))
        if hologram.version == version:
            return False
        hologram.settle()
        self.applied.append(theorem)
        return True

    def _fire(self, theorem: Theorem, binding: Binding) -> None:
        hologram = self.hologram
        reasons = []
        for constraint in theorem.constraints:
            if (reason := entailed(hologram, constraint, binding, set())) is None:
                return
            reasons.append(reason)
        if theorem.constructed:
            made = construct(hologram, theorem, binding, self.pool)
            if made is None:
                return
            binding, reasons = made.binding, reasons + made.reasons
        self.fired.add(theorem)
        firing = Firing(theorem, binding, reasons, hologram, len(self.firings))
        self.firings.append(firing)
        try:
            for statement in theorem.expansion:
                hologram.state(statement, binding, firing)
            for template in theorem.templates:
                for turn in unroll(template.runs, binding):
                    polynomial = hologram.expressions.fill(template, turn)
                    conclusion = Concluded(firing, template, turn)
                    hologram.algebra.state(polynomial, template.sign, conclusion)
        except (UndefinedError, OverflowError):
            # The theorem says nothing where its expressions have no value.
            return
