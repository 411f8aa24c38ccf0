"""An equation in the form that the runtime fills in."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property

from hgrdsl.runtime.algebra.numbers import Number, divide
from hgrdsl.runtime.ir.bindings import prepared_figures
from hgrdsl.runtime.ir.terms import Call, Run, Term, calls_in, names_in
from hgrdsl.runtime.ir.vocabulary import WHOLE, formula_of
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.primitives.values import Binding, Row

SIGNS = {"=": "=", "<": ">", "<=": ">=", "!=": "!=", WHOLE: "whole"}
"""What a comparison says of its right side less its left."""
_Reading = tuple[str, Callable[[Binding], Row]]


@dataclass(frozen=True)
class Template:
    """An equation or inequality, lowered to `polynomial sign 0` over its atoms."""

    statement: Call
    runs: tuple[Run, ...]
    """If there are any, it holds once for each run of corners."""
    sign: str
    atoms: tuple[Term, ...]
    terms: tuple[tuple[Number, tuple[int, ...]], ...]
    """Each is a coefficient, and the positions of the atoms that it multiplies."""

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, since closures cannot be pickled."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def fixed_value(self) -> Number | None:
        """If it says that one measure equals a constant, that constant."""
        factors = {positions: factor for factor, positions in self.terms}
        is_plain = self.sign == "=" and not self.runs and factors.keys() == {(), (0,)}
        return divide(-factors[()], factors[0,]) if is_plain and _reading(self.atoms[0]) else None

    @property
    def fixed_ratio(self) -> Number | None:
        """If it says that one measure is a constant times another, that constant."""
        factors = {positions: factor for factor, positions in self.terms}
        is_plain = self.sign == "=" and not self.runs and factors.keys() == {(0,), (1,)}
        is_plain = is_plain and all(map(_reading, self.atoms))
        return divide(-factors[1,], factors[0,]) if is_plain else None

    @cached_property
    def tangent_arguments(self) -> tuple[Term, ...]:
        return self._operands("tan", 0)

    @cached_property
    def divisors(self) -> tuple[Term, ...]:
        """The polynomial has these cleared, so it does not show where they leave it no value."""
        return self._operands("/", 1)

    def _operands(self, head: str, index: int) -> tuple[Term, ...]:
        loops = (part for part in calls_in(self.statement) if part.head == "sum")
        looped = {part for loop in loops for part in calls_in(loop)}
        parts = (p for p in calls_in(self.statement) if p.head == head and p not in looped)
        return tuple(dict.fromkeys(p.args[index] for p in parts if names_in(p.args[index])))

    @cached_property
    def readings(self) -> tuple[tuple[Term, _Reading | None], ...]:
        """Each atom, and if it is a plain measure, its kind and what gives its figures."""
        return tuple((atom, _reading(atom)) for atom in self.atoms)


def _reading(atom: Term) -> _Reading | None:
    if isinstance(atom, Call) and atom.head in MEASURES and not formula_of(atom):
        return atom.head, prepared_figures(atom)
    return None
