"""An equation in the form that the runtime fills in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.ir.terms import Call, Run, Term
from hgrdsl.runtime.vocabulary import MEASURES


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

    @cached_property
    def pickers(self) -> tuple[Callable[[Any], Any] | None, ...]:
        """For each atom that is a length or an angle, what takes its points from a binding."""
        return tuple(
            itemgetter(*atom.args)
            if isinstance(atom, Call) and len(atom.args) > 1 and atom.head in MEASURES
            else None
            for atom in self.atoms
        )
