"""The checked tree that theorems and problems are both made of.

A term is a name (`str`), an exact constant (`Fraction`), a `Call` or a `Loop`. Relations, figures,
measures, functions, operators and comparisons are all calls; `vocabulary` tells them apart.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias


class Call(NamedTuple):
    head: str
    args: tuple[Term, ...] = ()


class Named(Call):
    """An expression that its author has named. It equals the plain call; only text shows the name.

    So whatever computes needs to know nothing of names, and may drop them.
    """

    name: Term
    """A `let`'s name, or the call of an author's measure."""

    def __new__(cls, head: str, args: tuple[Term, ...], name: Term) -> Named:
        term = super().__new__(cls, head, args)
        term.name = name
        return term

    def __getnewargs__(self) -> tuple[str, tuple[Term, ...], Term]:
        return self.head, self.args, self.name


class Run(NamedTuple):
    """`A, B in p`: names for each run of consecutive corners of a polygon."""

    corners: tuple[str, ...]
    polygon: Term


class Loop(NamedTuple):
    """`body for runs`. Several polygons are walked in step."""

    body: Term
    runs: tuple[Run, ...]


Term: TypeAlias = str | Fraction | Call | Loop


def call(head: str, *args: Term) -> Call:
    return Call(head, args)


def named(name: Term, expression: Term) -> Term:
    """A bare number or unknown reads best as it is."""
    return Named(*expression, name) if isinstance(expression, Call) else expression


def head_of(term: Term) -> str | None:
    return term.head if isinstance(term, Call) else None


def calls_in(term: Term) -> Iterator[Call]:
    """Every call in the term, outermost first."""
    pending = [term]
    while pending:
        part = pending.pop()
        if isinstance(part, Call):
            yield part
            pending += part.args[::-1]
        elif type(part) is Loop:
            pending += (*(run.polygon for run in part.runs[::-1]), part.body)


def repeated_name(args: Iterable[Term]) -> str | None:
    """The first that stands twice among the arguments themselves."""
    names = [arg for arg in args if isinstance(arg, str)]
    return next((name for name in names if names.count(name) > 1), None)


def names_in(*terms: Term) -> tuple[str, ...]:
    """The free names of the terms, in order of first use."""
    names: dict[str, None] = {}
    pending = list(terms[::-1])
    while pending:
        term = pending.pop()
        if isinstance(term, str):
            names[term] = None
        elif isinstance(term, Call):
            pending += term.args[::-1]
        elif type(term) is Loop:
            local = {corner for run in term.runs for corner in run.corners}
            pending += (name for name in names_in(term.body)[::-1] if name not in local)
            pending += (run.polygon for run in term.runs[::-1])
    return tuple(names)


def rename_heads(term: Term, renaming: Mapping[str, str]) -> Term:
    if isinstance(term, Call):
        args = tuple(rename_heads(arg, renaming) for arg in term.args)
        plain = Call(renaming.get(term.head, term.head), args)
        return named(rename_heads(term.name, renaming), plain) if isinstance(term, Named) else plain
    return Loop(rename_heads(term.body, renaming), term.runs) if isinstance(term, Loop) else term


def rename(term: Term, renaming: Mapping[str, str]) -> Term:
    """Replaces names throughout, a loop's own included."""
    if isinstance(term, str):
        return renaming.get(term, term)
    if isinstance(term, Call):
        return Call(term.head, tuple(rename(arg, renaming) for arg in term.args))
    if isinstance(term, Loop):
        runs = tuple(
            Run(tuple(renaming.get(name, name) for name in corners), rename(polygon, renaming))
            for corners, polygon in term.runs
        )
        return Loop(rename(term.body, renaming), runs)
    return term
