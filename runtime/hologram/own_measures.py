"""Writes out the measures that a problem uses, which its reader could not check without a pool."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.measures import accepted_sorts, instance, signature_text, why_unusable
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Loop, Named, Term, call, named, names_in, repeated_name
from hgrdsl.runtime.ir.theorem import OWN, Definition, Pool
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, CONNECTIVES, OPERATORS, WHOLE, figure_sort
from hgrdsl.runtime.primitives.registry import (
    BUILT_IN,
    FIGURES,
    FUNCTIONS,
    MEASURES,
    NAMED_SORTS,
    RESERVED,
    signatures_of,
)
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.runtime.text.notation import source_text, statement_line

_FEWEST_SIDES = Fraction(3)
_SIDES = "sides("


def in_full(term: Term, pool: Pool) -> Term:
    """An expression in built-in words alone. Raises `ProblemError`, with a phrase about it.

    The sides of a polygon that is only a name become an unknown.
    """
    if isinstance(term, Loop):
        return Loop(in_full(term.body, pool), term.runs)
    if not isinstance(term, Call):
        return term
    plain = Call(term.head, tuple([in_full(arg, pool) for arg in term.args]))
    if isinstance(term, Named):
        return named(term.name, _settled(plain))
    if term.head in RESERVED or term.head in OPERATORS or term.head in FIGURES:
        return _settled(plain)
    if (definition := pool.definition(term.head)) and definition.formula is not None:
        return _measured(definition, plain, pool)
    name = term.head.removeprefix(OWN)
    if term.head in MEASURES or term.head in FUNCTIONS:
        check_built_in(plain)
        return plain
    if definition or name in {*BUILT_IN, *COMPARISONS, *CONNECTIVES}:
        raise ProblemError(f"uses `{name}` as a number, and it is no measure")
    own = (key for key, found in pool.definitions.items() if found.formula is not None)
    raise ProblemError(undefined_word(name, [*MEASURES, *FUNCTIONS, *own]))


def undefined_word(name: str, candidates: Sequence[str]) -> str:
    nearest = get_close_matches(name, candidates, n=1)
    hint = f"; did you mean `{nearest[0]}`?" if nearest else ""
    return f"uses `{name}`, which no loaded file defines{hint}"


def check_built_in(use: Call) -> None:
    """A reader cannot check a word that a user may have defined otherwise."""
    signatures = signatures_of(use.head)
    options = (signature.sorts_for(len(use.args)) for signature in signatures)
    sorts = next((sorts for sorts in options if sorts and fits(use.args, sorts)), None)
    if sorts is None:
        wanted = " or ".join(f"`{use.head}({signature})`" for signature in signatures)
        raise ProblemError(f"does not fit {wanted}")
    names = [arg for arg, sort in zip(use.args, sorts, strict=True) if sort in NAMED_SORTS]
    if twice := repeated_name(names):
        raise ProblemError(f"names `{twice}` twice")


def fits(args: Sequence[Term], sorts: Sequence[Sort]) -> bool:
    def fit(arg: Term, sort: Sort) -> bool:
        if isinstance(arg, str):
            return sort in (*NAMED_SORTS, Sort.NUMBER)
        return sort is ((figure_sort(arg.head) if isinstance(arg, Call) else None) or Sort.NUMBER)

    return len(args) == len(sorts) and all(map(fit, args, sorts))


def counts_of_sides(sorts: Mapping[str, Sort]) -> Iterator[Given]:
    """That each unknown number of sides is whole, and enough for a polygon."""
    for name in (name for name in sorts if name.startswith(_SIDES)):
        if (polygon := name[len(_SIDES) : -1]) in sorts:
            raise ProblemError(
                f"`{polygon}` is used both as a polygon and as a {sorts[polygon].value}"
            )
        statement = call(WHOLE, _FEWEST_SIDES, name)
        yield Given(statement, source_text(statement_line(statement, {})))


def _settled(term: Call) -> Term:
    if term.head == "sides" and isinstance(term.args[0], str):
        return f"{_SIDES}{term.args[0]})"
    if term.head != "sum":
        return term
    [loop] = term.args
    assert isinstance(loop, Loop)
    for run in loop.runs:
        _require_corners(run.polygon)
    return concrete(term, {})


def _measured(measure: Definition, use: Call, pool: Pool) -> Term:
    accepted = accepted_sorts(measure)
    pairs = list(zip(use.args, accepted, strict=False))
    # A polygon may be only a name, if the formula needs no more than its number of sides.
    bare = [arg for arg, sorts in pairs if sorts == [Sort.POLYGON] and isinstance(arg, str)]
    fitting = (arg in bare or any(fits([arg], [sort]) for sort in sorts) for arg, sorts in pairs)
    if len(use.args) != len(accepted) or not all(fitting):
        wanted = f"{measure.name.removeprefix(OWN)}({signature_text(measure)})"
        raise ProblemError(f"does not fit the measure `{wanted}`")
    formula = instance(measure, use.args)
    if cause := why_unusable(formula):
        raise ProblemError(f"has no value: {cause}")
    formula = in_full(formula, pool)
    for polygon in {*bare} & {*names_in(formula)}:
        _require_corners(polygon)
    return formula


def _require_corners(polygon: Term) -> None:
    if isinstance(polygon, str):
        raise ProblemError(f"needs the corners of `{polygon}`: write it like `polygon(A, B, C, D)`")
