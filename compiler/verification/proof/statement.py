"""A theorem as flat statements about points, circles and arcs, for one size of its polygons."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.terms import Call, Loop, Term, call, calls_in, head_of
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import figure_sort, implications
from hgrdsl.runtime.primitives.signatures import Sort

_ALWAYS = call("and")


@dataclass(frozen=True)
class Statement:
    sorts: Mapping[str, Sort]
    """A line or a polygon has become its points, which `corner_of` names."""
    new: tuple[str, ...]
    distinct: tuple[tuple[str, str], ...]
    premises: tuple[Term, ...]
    making: tuple[Term, ...]
    claims: tuple[tuple[Term, Term], ...]
    """Each part of a conclusion, after the conclusion as it is written."""

    def terms(self) -> list[Term]:
        return [*self.premises, *self.making, *(part for _, part in self.claims)]


def corner_of(name: str, index: int) -> str:
    return f"{name} {index}"


def stated(
    theorem: CheckedTheorem, definitions: Mapping[str, Definition], sizes: Mapping[str, int]
) -> Statement:
    """Raises `UndefinedError` if the premises walk polygons of different sizes in step."""
    named = {**theorem.sorts, **theorem.new_sorts}
    sorts: dict[str, Sort] = {}
    figures: dict[str, Term] = {}
    for name, sort in named.items():
        if sort in (Sort.LINE, Sort.POLYGON):
            corners = tuple(corner_of(name, index) for index in range(sizes.get(name, 2)))
            figures[name] = Call(sort.value, corners)
            sorts |= dict.fromkeys(corners, Sort.POINT)
        else:
            sorts[name] = sort

    def flat(terms: Iterable[Term]) -> list[Term]:
        return [_unrolled(term, figures) for term in written_out(terms, definitions)]

    def known(terms: Iterable[Term]) -> Iterator[Term]:
        return map(_without_unknowns, flat(terms))

    lines = [figures[name] for name in figures if named[name] is Sort.LINE]
    premises = [*lines, *known(theorem.pattern + theorem.constraints), *flat(theorem.visual)]
    making, claims = theorem.making(), []
    for claim in (term for term in theorem.expansion + theorem.equations if term not in making):
        try:
            claims += [(claim, part) for part in _with_arcs(known([claim]))]
        except UndefinedError:
            continue  # the solver concludes nothing here either
    distinct = (
        (one, other)
        for one, other in combinations(named, 2)
        if named[one] is named[other] in (Sort.POINT, Sort.CIRCLE)
        and frozenset((one, other)) not in theorem.overlaps
    )
    return Statement(
        sorts,
        theorem.constructed,
        tuple(distinct),
        _with_arcs(premises),
        _with_arcs(known(making)),
        tuple(claims),
    )


def _unrolled(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, Loop):
        turns = unroll(term.runs, values, lambda polygon, _: _args(_unrolled(polygon, values)))
        return Call("and", tuple(_unrolled(term.body, turn) for turn in turns))
    if not isinstance(term, Call):
        return values.get(term, term) if isinstance(term, str) else term
    args = tuple(_unrolled(arg, values) for arg in term.args)
    if term.head == "sides":
        return Fraction(len(_args(*args)))
    return Call(term.head, _args(*args) if term.head == "sum" else args)


def _args(term: Term) -> tuple[Term, ...]:
    assert isinstance(term, Call)
    return term.args


def _without_unknowns(term: Term) -> Term:
    """Outside `visual`, `not` says only what is not known yet."""
    if isinstance(term, Call) and term.head in ("and", "or"):
        return Call(term.head, tuple(map(_without_unknowns, term.args)))
    return _ALWAYS if head_of(term) == "not" else term


def _with_arcs(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The conjuncts, and that the points of each arc lie on its circle."""
    parts = [part for term in terms for part in _conjuncts(term)]
    calls = (c for part in parts if head_of(part) not in ("or", "not") for c in calls_in(part))
    arcs = (arc for arc in calls if figure_sort(arc.head) is Sort.ARC)
    return tuple(dict.fromkeys([*(end for arc in arcs for end in implications(arc)), *parts]))


def _conjuncts(term: Term) -> Iterator[Term]:
    if head_of(term) == "and":
        yield from (part for arg in _args(term) for part in _conjuncts(arg))
    else:
        yield term
