"""An equation in the form that the runtime fills in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from hgrdsl.runtime.algebra.numbers import Number, divide
from hgrdsl.runtime.ir.terms import Call, Run, Term, calls_in, names_in
from hgrdsl.runtime.ir.vocabulary import WHOLE, formula_of
from hgrdsl.runtime.primitives.registry import MEASURES

SIGNS = {"=": "=", "<": ">", "<=": ">=", "!=": "!=", WHOLE: "whole"}
"""What a comparison says of its right side less its left."""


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

    @property
    def fixed_value(self) -> Number | None:
        """If it says that one measure equals a constant, that constant."""
        factors = {positions: factor for factor, positions in self.terms}
        is_plain = self.sign == "=" and not self.runs and factors.keys() == {(), (0,)}
        atom = self.atoms[0] if is_plain else None
        if isinstance(atom, Call) and atom.head in MEASURES and not formula_of(atom):
            return divide(-factors[()], factors[0,])
        return None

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
    def pickers(self) -> tuple[Callable[[Any], Any] | None, ...]:
        """For each atom that is a measure of bare names, what takes them from a binding."""
        return tuple(map(_picker, self.atoms))


def _picker(atom: Term) -> Callable[[Any], Any] | None:
    if not isinstance(atom, Call) or atom.head not in MEASURES:
        return None
    # Given one key, `itemgetter` would return no tuple.
    several_names = len(atom.args) > 1 and all(isinstance(arg, str) for arg in atom.args)
    return itemgetter(*atom.args) if several_names else None
