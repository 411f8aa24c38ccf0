"""One theorem at one place, as the reason for what it concludes."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.visual import looks_true
from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.primitives.values import Binding
from hgrdsl.runtime.provenance import Reason


@dataclass(eq=False, slots=True)
class Firing(Reason):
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
        tests = self.theorem.visual
        return not all(looks_true(self.hologram, t, self.binding, close_calls=False) for t in tests)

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
