"""Puts a theorem's terms on a problem's own points."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from hgrdsl.runtime.ir.bindings import unroll, written_form
from hgrdsl.runtime.ir.terms import Call, Loop, Named, Term, call, named
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.primitives.values import Binding, Figure

Places: TypeAlias = Mapping[str, Term]
"""A binding whose figures are written with the problem's names."""


def term_of(value: Figure, names: Sequence[str]) -> Term:
    if isinstance(value, int):
        return names[value]
    form, parts = written_form(value)
    args = tuple([term_of(part, names) for part in parts])
    if form.sort is Sort.ARC:  # it has no direction of its own, so it reads alphabetically
        args = min(tuple([args[i] for i in order]) for order in form.symmetries(len(args)))
    return Call(form.name, args)


def places_of(binding: Binding, names: Sequence[str]) -> dict[str, Term]:
    return {name: term_of(value, names) for name, value in binding.items()}


def concrete(term: Term, places: Places) -> Term:
    """The term at these places, with its loops written out."""
    if isinstance(term, str):
        return places.get(term, term)
    if isinstance(term, Loop):
        turns = unroll(term.runs, places, _corners)
        return Call("and", tuple([concrete(term.body, turn) for turn in turns]))
    if not isinstance(term, Call):
        return term
    if isinstance(term, Named):
        name = term.name if isinstance(term.name, str) else concrete(term.name, places)
        return named(name, concrete(Call(*term), places))
    if term.head == "sides" and isinstance(polygon := concrete(term.args[0], places), Call):
        return Fraction(len(polygon.args))
    if term.head == "sum":
        return reduce(lambda total, part: call("+", total, part), _corners(term.args[0], places))
    return Call(term.head, tuple([concrete(arg, places) for arg in term.args]))


def _corners(term: Term, places: Places) -> tuple[Term, ...]:
    whole = concrete(term, places)
    assert isinstance(whole, Call)
    return whole.args
