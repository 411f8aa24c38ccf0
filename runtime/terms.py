"""The checked tree that theorems and problems are both made of.

A term is a name (`str`), an exact constant (`Fraction`), a `Call` or a `Loop`. Relations,
figures, measures, functions, operators and comparisons are all calls; `vocabulary` lists the heads.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

MOST_NESTING = 100
MOST_DIGITS = 40


class Call(NamedTuple):
    head: str
    args: tuple[Term, ...] = ()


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


def head_of(term: Term) -> str | None:
    return term.head if isinstance(term, Call) else None


def calls_in(term: Term) -> Iterator[Call]:
    """Every call in the term, outermost first."""
    if isinstance(term, Call):
        yield term
        for arg in term.args:
            yield from calls_in(arg)
    elif isinstance(term, Loop):
        yield from calls_in(term.body)
        for run in term.runs:
            yield from calls_in(run.polygon)


def names_in(*terms: Term) -> tuple[str, ...]:
    """The free names of the terms, in order of first use."""
    names: list[str] = []
    for term in terms:
        if isinstance(term, str):
            names.append(term)
        elif isinstance(term, Call):
            names += names_in(*term.args)
        elif isinstance(term, Loop):
            local = {corner for run in term.runs for corner in run.corners}
            names += names_in(*(run.polygon for run in term.runs))
            names += (name for name in names_in(term.body) if name not in local)
    return tuple(dict.fromkeys(names))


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
