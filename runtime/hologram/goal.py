"""What a problem asks, and how far a hologram has got with it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.formulas import Formulas
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.provenance import Joint, Reason


class Goal(Forkable):
    def __init__(
        self, hologram: Hologram, target: Term | None, parameters: Sequence[str] = ()
    ) -> None:
        """The target is an expression, or an `and` of statements. With none, nothing reaches it.

        With `parameters`, what is wanted is a formula in those unknowns.
        """
        self.parameters = {name: hologram.expressions.variable(name, {}) for name in parameters}
        self.hologram = hologram
        self.target = target
        self.claim = target if isinstance(target, Call) and target.head == "and" else None
        self.variable: int | None = None
        """That of the expression to find."""
        self._quantities: list[int] = []
        if target is not None:
            variable, numbers = hologram.expressions.variable, hologram.numbers
            self.variable = None if self.claim else variable(target, numbers)
            self._quantities = [variable(quantity, numbers) for quantity in quantities_in(target)]
        parts = [part for part in (self.claim.args if self.claim else ()) if head_of(part) == "="]
        self._differences = {
            part: hologram.expressions.variable(call("-", *part.args), hologram.numbers)
            for part in parts
            if isinstance(part, Call) and _letters_in(part)
        }
        """For each equation of the claim that has unknowns, what is to be zero."""

    def answer(self) -> Number | None:
        """The value that was asked for. Where a formula was, there is none."""
        if self.variable is None or self.parameters:
            return None
        return self.hologram.algebra.values.get(self.variable)

    def formula(self, variable: int | None = None) -> Term | None:
        """The target, or another variable, in terms of the parameters."""
        found = self._derived(self.variable if variable is None else variable)
        return None if found is None else found[0]

    def reached(self) -> Reason | None:
        """Why the target has a value or a formula, or the claim holds."""
        if self.claim:
            reasons = list(takewhile(bool, map(self._proved, self.claim.args)))
            return Joint(*filter(None, reasons)) if len(reasons) == len(self.claim.args) else None
        if self.parameters:
            found = self._derived(self.variable)
            return None if found is None else found[1]
        if self.variable is None or self.variable not in self.hologram.algebra.values:
            return None
        return self.hologram.algebra.why(self.variable)

    @property
    def rests_on_formulas(self) -> bool:
        """Whether a claim with unknowns needs more than the algebra's own entailment."""
        hologram = self.hologram
        return not all(entailed(hologram, p, hologram.numbers, set()) for p in self._differences)

    def sought(self) -> set[int]:
        """The measures and unknowns in the target."""
        return self.hologram.expressions.underlying(self._quantities)

    def is_unconstrained(self) -> bool:
        """Whether the target is an unknown that no given speaks of. No theorem can speak of it."""
        target = self.target
        return isinstance(target, str) and target not in names_in(*self.hologram.comparisons)

    def divides_by_zero(self) -> bool:
        """Whether the target does, with what is known by now."""
        hologram = self.hologram
        quotients = (part for part in calls_in(self.target or "") if part.head == "/")
        divisors = (hologram.expressions.quotient(q.args[1], hologram.numbers) for q in quotients)
        return any(not hologram.algebra.reduced(top) for top, _ in divisors)

    def _proved(self, part: Term) -> Reason | None:
        """A claim is worth more algebra than a theorem's constraint is."""
        hologram, algebra = self.hologram, self.hologram.algebra
        if reason := entailed(hologram, part, hologram.numbers, set()):
            return reason
        assert isinstance(part, Call)
        if part in self._differences:
            letters = {name: hologram.expressions.variable(name, {}) for name in _letters_in(part)}
            found = Formulas(algebra, letters).of(self._differences[part])
            return found[1] if found and found[0] == 0 else None
        with suppress(UndefinedError, OverflowError):
            if part.head in ("<", "<="):
                return algebra.bounded(*hologram.expressions.comparison(part, hologram.numbers)[:2])
        return None

    def _derived(self, variable: int | None) -> tuple[Term, Reason] | None:
        if variable is None or not self.parameters:
            return None
        hologram, target = self.hologram, self.target if variable == self.variable else None
        quotient = (
            None if target is None else hologram.expressions.quotient(target, hologram.numbers)
        )
        return Formulas(hologram.algebra, self.parameters).of(variable, quotient)


def _letters_in(term: Term) -> list[str]:
    return [quantity for quantity in quantities_in(term) if isinstance(quantity, str)]
