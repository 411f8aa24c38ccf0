"""Resolves a problem's givens against a pool, which supplies the definitions."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.numbering import in_role_order, outline
from hgrdsl.runtime.hologram.own_measures import (
    check_built_in,
    counts_of_sides,
    fits,
    in_full,
    undefined_word,
)
from hgrdsl.runtime.ir.problem import Given, Problem, check_size
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED, OWN, Pool
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import (
    COMPARISONS,
    OPERATORS,
    WHOLE,
    figure_sort,
    implications,
    is_numeric_function,
    quantities_in,
    record_of,
)
from hgrdsl.runtime.primitives.registry import (
    BUILT_IN,
    FIGURES,
    FUNCTIONS,
    MEASURES,
    NAMED_SORTS,
    RELATIONS,
    RESERVED,
    VISUAL_TESTS,
    signatures_of,
)
from hgrdsl.runtime.primitives.signatures import Signature, Sort
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.text.notation import source_text

_ARITHMETIC = {*OPERATORS, *COMPARISONS, *filter(is_numeric_function, FUNCTIONS)}


class Stated(Reason):
    __slots__ = ("given",)

    def __init__(self, given: Given) -> None:
        self.given = given


@dataclass(frozen=True)
class Resolved:
    statements: list[tuple[Call, Stated]]
    """Relations, then plain values, then the rest, in an order that ignores the author's."""
    implied: list[Call]
    """What naming a figure implies: a polygon's sides, and an arc's points on its circle."""
    claimed: list[Call]
    """The segments and polygons that a claim speaks of. Their sides are drawn, and no more."""
    mentioned: list[Call]
    """The segments and polygons whose measures are spoken of."""
    sorts: dict[str, Sort]
    target: Term | None
    warnings: list[str]
    parameters: tuple[str, ...]
    alternatives: list[Call]
    """Each `or` that is given. Models obey these, and the hologram knows only their names."""

    def named(self, sort: Sort) -> list[str]:
        return [name for name, own in self.sorts.items() if own is sort]


def resolve(problem: Problem, pool: Pool) -> Resolved:
    warnings: list[str] = []
    plain = (given for given in problem.givens if head_of(given.statement) != "or")
    statements = list(_usable(plain, pool, warnings))
    alternatives = [
        _compound(given, pool, warnings)
        for given in problem.givens
        if head_of(given.statement) == "or"
    ]
    target = _target(problem, pool)
    terms = [statement for statement, _ in statements] + [Call("pi") if target is None else target]
    parts = [part for term in terms for part in calls_in(term)]
    all_parts = parts + [part for term in alternatives for part in calls_in(term)]
    sorts: dict[str, Sort] = {}
    for name, sort in (use for part in all_parts for use in _figure_names(part, pool)):
        if sorts.setdefault(name, sort) is not sort:
            raise ProblemError(f"`{name}` is used both as a point and as a circle")
    check_size(len(sorts), len(statements))
    operands = (arg for part in all_parts if part.head in _ARITHMETIC for arg in part.args)
    for arg in (*operands, target, *problem.parameters):
        if isinstance(arg, str) and arg in sorts:
            raise ProblemError(f"`{arg}` is used both as a {sorts[arg].value} and as a number")
    sorts = {name: sorts.get(name, Sort.NUMBER) for name in sorted(names_in(*terms, *alternatives))}
    roles = [*terms[:-1], call("find", terms[-1])]
    ranks = {name: rank for rank, name in enumerate(in_role_order(sorts, roles, problem.positions))}
    sorts = {name: sorts[name] for name in ranks}
    statements += _usable(counts_of_sides(sorts), pool, warnings)
    statements.sort(key=lambda entry: (*_precedence(entry[0]), outline(entry[0], ranks)))
    claimed = _claimed_figures(terms[-1], sorts, pool) if problem.claim else []
    facts = terms[:-1] + (quantities_in(terms[-1]) if problem.claim else terms[-1:])
    written = (part for term in facts for part in calls_in(term) if part.head in FIGURES)
    implied = [relation for part in written for relation in implications(part)]
    if problem.claim:  # what only the claim names must be proved, or at least tested
        given = {part for term in terms[:-1] for part in calls_in(term)}
        implied = [r for r in implied if r in given or r not in claimed]
    mentioned = [fact for part in parts if part.head in MEASURES for fact in _mentions(part)]
    for calls in (implied, claimed, mentioned):
        calls[:] = sorted(dict.fromkeys(calls), key=lambda fact: outline(fact, ranks))
    return Resolved(
        statements,
        implied,
        claimed,
        mentioned,
        sorts,
        target,
        warnings,
        problem.parameters,
        alternatives,
    )


def complaint(given: Given, text: str) -> ProblemError:
    return ProblemError(f"{given.place}{': ' if given.place else ''}`{given.text}` {text}")


def _claimed_figures(claim: Term, names: Collection[str], pool: Pool) -> list[Call]:
    parts = calls_in(written_out([claim], pool.definitions)[0])
    drawable = (part for part in parts if figure_sort(part.head) in (Sort.LINE, Sort.POLYGON))
    return [part for part in drawable if all(arg in names for arg in part.args)]


def _mentions(measure: Call) -> Iterator[Call]:
    args = [arg.args if isinstance(arg, Call) else arg for arg in measure.args]
    for pair in record_of(measure, MEASURES).strokes(*args):
        yield Call("mentioned", pair)
    for arg in measure.args:
        if isinstance(arg, Call) and figure_sort(arg.head) is Sort.POLYGON:
            yield Call("mentioned", arg.args)


def _target(problem: Problem, pool: Pool) -> Term | None:
    if problem.claim:
        return _claimed(problem.claim, problem.target_place, pool)
    if (target := problem.target) is None:
        return None
    with _blaming(Given(target, source_text(target), problem.target_place)):
        return in_full(target, pool)


@contextmanager
def _blaming(given: Given) -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        raise complaint(given, str(error)) from None


def _claimed(claim: Call, place: str, pool: Pool) -> Call:
    missing: list[str] = []
    if any(head_of(part) == "whole" for part in claim.args) and not pool.definition("whole"):
        raise ProblemError("`whole` can only be given")
    if tests := [part for part in claim.args if head_of(part) in VISUAL_TESTS]:
        raise ProblemError(f"`{source_text(tests[0])}`: a visual test cannot stand in `prove`")
    parts = (Given(part, source_text(part).removeprefix(BUNDLED), place) for part in claim.args)
    statements = tuple(statement for statement, _ in _usable(parts, pool, missing))
    if missing:
        raise ProblemError(missing[0])
    return Call("and", statements)


def _compound(given: Given, pool: Pool, warnings: list[str]) -> Call:
    statement = given.statement
    assert isinstance(statement, Call)
    if statement.head not in ("and", "or"):
        return next((usable for usable, _ in _usable([given], pool, warnings)), Call("and"))
    parts = (replace(given, statement=part) for part in statement.args)
    return Call(statement.head, tuple(_compound(part, pool, warnings) for part in parts))


def _usable(
    givens: Iterable[Given], pool: Pool, warnings: list[str]
) -> Iterator[tuple[Call, Stated]]:
    for given in givens:
        statement = given.statement
        assert isinstance(statement, Call)
        name = statement.head.removeprefix(BUNDLED).removeprefix(OWN)
        definition = pool.definition(statement.head)
        if definition is None and name.lower() == "whole":
            if len(statement.args) != 1 or figure_sort(head_of(statement.args[0])):
                raise complaint(given, "should be `whole(EXPRESSION)`")
            given = replace(
                given, statement=(statement := call(WHOLE, Fraction(0), *statement.args))
            )
            name = WHOLE
        if definition is None and (name in RELATIONS or name in COMPARISONS):
            with _blaming(given):
                args = tuple([in_full(arg, pool) for arg in statement.args])
                if name in RELATIONS and name not in RESERVED:
                    check_built_in(Call(name, args))
            if args != statement.args:
                given = replace(given, statement=Call(statement.head, args))
            yield Call(name, args), Stated(given)
        elif definition and definition.formula is not None:
            raise complaint(given, f"is no statement: `{name}` is a measure")
        elif definition and fits(statement.args, definition.sorts):
            yield Call(definition.name, statement.args), Stated(given)
        elif statement.head.startswith(BUNDLED):
            warnings.append(f"`{given.text}` needs the definition `{name}`, which is not loaded")
        elif definition:
            sorts = ", ".join(sort.value for sort in definition.sorts)
            pairs = zip(statement.args, definition.sorts, strict=False)
            is_bare = any(sort is Sort.POLYGON and isinstance(arg, str) for arg, sort in pairs)
            hint = "; a relation needs a polygon's corners" * is_bare
            raise complaint(given, f"does not fit the definition `{name}({sorts})`{hint}")
        elif name in BUILT_IN:
            raise complaint(given, f"is no statement: `{name}` is not a relation")
        else:
            raise complaint(given, undefined_word(name, [*RELATIONS, *pool.definitions]))


def _figure_names(part: Call, pool: Pool) -> Iterator[tuple[str, Sort]]:
    """A call's own points and circles, which are all the figures that a problem can name."""
    definition = pool.definitions.get(part.head)
    signatures = (Signature(definition.sorts),) if definition else signatures_of(part.head)
    for sorts in filter(None, (signature.sorts_for(len(part.args)) for signature in signatures)):
        for arg, sort in zip(part.args, sorts, strict=True):
            if isinstance(arg, str) and sort in NAMED_SORTS:
                yield arg, sort


def _precedence(statement: Call) -> tuple[int, int]:
    if statement.head not in COMPARISONS:
        return 0, 0
    measures = sum(part.head in MEASURES for part in calls_in(statement))
    return 1 + measures, len(names_in(statement))
