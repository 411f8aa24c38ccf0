"""An equation in the form that the runtime fills in."""

from dataclasses import dataclass

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.terms import Call, Run, Term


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
