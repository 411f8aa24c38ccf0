"""One theorem at one place, as the reason for what it concludes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.entailment import entailed, refuted
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.visual import all_layouts_show, looks_true, why_given
from hgrdsl.runtime.ir.bindings import figures, unroll
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.terms import Term, call, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, is_numeric_function
from hgrdsl.runtime.primitives.registry import MEASURES, VISUAL_TESTS
from hgrdsl.runtime.primitives.values import Binding, points_of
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
                        if has_no_value(hologram, template, turn):
                            continue
                        self.conclusions.append(conclusion := Concluded(self, template, turn))
                        hologram.algebra.state(polynomial, template.sign, conclusion)

    @property
    def is_close_call(self) -> bool:
        tests = self.theorem.visual
        return not all(looks_true(self.hologram, t, self.binding, close_calls=False) for t in tests)

    @property
    def may_be_misled(self) -> bool:
        """Whether a drawing that is not to scale could have made it fire wrongly."""
        return self.is_close_call or any(True for _ in self.tests_of_size())

    def tests_of_size(self) -> Iterator[Term]:
        """The visual tests that go by drawn sizes, which the sketch need not have right.

        Sizes also decide where a constructed point falls.
        """
        hologram = self.hologram
        for test in self.theorem.visual:
            points = points_of(tuple(self.binding[name] for name in names_in(test)))
            compares = any(part.head in COMPARISONS for part in calls_in(test))
            if compares or points & hologram.constructed:
                yield from [test] * (not all_layouts_show(hologram, test, self.binding))

    def is_forced(self, test: Term) -> bool:
        """Whether what is known entails a visual test. It names no new measure."""
        find, binding = self.hologram.quantities.find, self.binding
        parts = list(calls_in(test))
        if any(part.head in VISUAL_TESTS or part.head in ("~=", "not") for part in parts):
            return False
        measures = (part for part in parts if part.head in MEASURES)
        known = all(
            binding.keys() >= {*names_in(part)} and find(part.head, figures(part, binding))
            for part in measures
        )
        plain = not any(is_numeric_function(part.head) for part in parts)
        return known and plain and entailed(self.hologram, test, binding, set()) is not None

    def grounds(self) -> Iterable[Reason]:
        # A fact keeps its first reason, so those of the pattern can be looked up late.
        if self._grounds is None:
            found = (entailed(self.hologram, p, self.binding, set()) for p in self.theorem.premises)
            given = (why_given(self.hologram, test, self.binding) for test in self.theorem.visual)
            self._grounds = [*filter(None, (*found, *given)), *self.constraints]
        return self._grounds


@dataclass(eq=False, slots=True)
class Concluded(Reason):
    """One equation of a firing."""

    firing: Firing
    template: Template
    binding: Binding
    is_awkward: bool = False
    """Whether it turns out to add values such as cos⁻¹(17/32), which a solution had best avoid."""

    def grounds(self) -> Iterable[Reason]:
        return (self.firing,)

    @property
    def is_undefined(self) -> bool:
        """Whether it has turned out to have no value, so that it should not have been stated."""
        return has_no_value(self.firing.hologram, self.template, self.binding)

    @property
    def may_be_undefined(self) -> bool:
        """Whether it takes the tangent of an angle that may be right."""
        hologram = self.firing.hologram
        return self.is_undefined or not all(
            refuted(hologram, call("=", angle, Fraction(90)), self.binding)
            for angle in self.template.tangent_arguments
        )


def has_no_value(hologram: Hologram, template: Template, binding: Binding) -> bool:
    values = hologram.algebra.values
    for angle in template.tangent_arguments:
        degrees = values.get(hologram.expressions.variable(angle, binding))
        try:
            functions.evaluate("tan", degrees or 0)
        except UndefinedError:
            return True
    for divisor in template.divisors:
        top = hologram.expressions.quotient(divisor, binding)[0]
        if hologram.algebra.may_vanish(top) and hologram.algebra.entails(top, "="):
            return True
    return False


def fix_grounds(firings: Iterable[Firing]) -> None:
    """Call before lines merge. After that, a premise may be found under a later reason."""
    for firing in firings:
        firing.grounds()
