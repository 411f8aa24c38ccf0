"""Checks a clause's arguments, which are runs of one-letter points."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeAlias

from hgrdsl.readers.formal.parser import FormError
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.text.notation import source_text

Run: TypeAlias = str
"""Points in order, a letter each."""

ARC = "OAB"
"""The one form whose first letter is a circle, which a point may share."""


def letters(term: Term) -> Run:
    if not (isinstance(term, str) and term.isupper()):
        raise FormError(f"`{source_text(term)}` is not a run of capital letters")
    return term


def distinct(run: Run) -> Run:
    if len(set(run)) < len(run):
        raise FormError(f"`{run}` repeats a point")
    return run


def runs(clause: Call, form: str) -> list[Run]:
    """The arguments, which must be as many and as long as those of a form such as `M,AB`."""
    found, wanted = list(map(letters, clause.args)), form.split(",")
    if list(map(len, found)) != list(map(len, wanted)):
        raise FormError(f"`{clause.head}` is written `{clause.head}({form})`")
    for run, model in zip(found, wanted, strict=True):
        distinct(run[1:] if model == ARC else run)
    return found


def not_one_of(term: Term, what: str, known: Iterable[str]) -> FormError:
    word = term.head if isinstance(term, Call) else source_text(term)
    nearest = get_close_matches(word, list(known), n=1, cutoff=0.8)
    hint = f"; did you mean `{nearest[0]}`?" if nearest else ""
    return FormError(f"`{word}` is not {what}{hint}")


def rotations(run: Run) -> list[Run]:
    return [run[start:] + run[:start] for start in range(len(run))]


def corners(ring: Run) -> list[Run]:
    """Each three consecutive points."""
    return [rotation[:3] for rotation in rotations(ring)]


def mirrored(ring: Run) -> Run:
    """The ring walked backwards from its first point."""
    return ring[0] + ring[:0:-1]
