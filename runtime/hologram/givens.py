"""Resolves a problem's givens against a pool, which supplies the definitions."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.numbering import in_role_order, outline
from hgrdsl.runtime.ir.problem import Given, Problem, check_size
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED, OWN, Pool
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import (
    COMPARISONS,
    OPERATORS,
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

    def named(self, sort: Sort) -> list[str]:
        return [name for name, own in self.sorts.items() if own is sort]


def resolve(problem: Problem, pool: Pool) -> Resolved:
    warnings: list[str] = []
    statements = list(_usable(problem.givens, pool, warnings))
    target = _claimed(problem.claim, pool) if problem.claim else problem.target
    terms = [statement for statement, _ in statements] + [Call("pi") if target is None else target]
    parts = [part for term in terms for part in calls_in(term)]
    sorts: dict[str, Sort] = {}
    for name, sort in (use for part in parts for use in _figure_names(part, pool)):
        if sorts.setdefault(name, sort) is not sort:
            raise ProblemError(f"`{name}` is used both as a point and as a circle")
    check_size(len(sorts), len(statements))
    operands = (arg for part in parts if part.head in _ARITHMETIC for arg in part.args)
    for arg in (*operands, target):
        if isinstance(arg, str) and arg in sorts:
            raise ProblemError(f"`{arg}` is used both as a {sorts[arg].value} and as a number")
    sorts = {name: sorts.get(name, Sort.NUMBER) for name in sorted(names_in(*terms))}
    roles = [*terms[:-1], call("find", terms[-1])]
    ranks = {name: rank for rank, name in enumerate(in_role_order(sorts, roles, problem.positions))}
    sorts = {name: sorts[name] for name in ranks}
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
    return Resolved(statements, implied, claimed, mentioned, sorts, target, warnings)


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


def _claimed(claim: Call, pool: Pool) -> Call:
    missing: list[str] = []
    if tests := [part for part in claim.args if head_of(part) in VISUAL_TESTS]:
        raise ProblemError(f"`{source_text(tests[0])}`: a visual test cannot stand in `prove`")
    parts = (Given(part, source_text(part).removeprefix(BUNDLED)) for part in claim.args)
    statements = tuple(statement for statement, _ in _usable(parts, pool, missing))
    if missing:
        raise ProblemError(missing[0])
    return Call("and", statements)


def _usable(
    givens: Iterable[Given], pool: Pool, warnings: list[str]
) -> Iterator[tuple[Call, Stated]]:
    for given in givens:
        statement = given.statement
        assert isinstance(statement, Call)
        name = statement.head.removeprefix(BUNDLED).removeprefix(OWN)
        definition = pool.definition(statement.head)
        if definition is None and (name in RELATIONS or name in COMPARISONS):
            if name in RELATIONS and name not in RESERVED:
                _check_built_in(given, name, statement)
            yield Call(name, statement.args), Stated(given)
        elif definition and _fits(statement, definition.sorts):
            yield Call(definition.name, statement.args), Stated(given)
        elif statement.head.startswith(BUNDLED):
            warnings.append(f"`{given.text}` needs the definition `{name}`, which is not loaded")
        elif definition:
            sorts = ", ".join(sort.value for sort in definition.sorts)
            raise complaint(given, f"does not fit the definition `{name}({sorts})`")
        elif name in BUILT_IN:
            raise complaint(given, f"is no statement: `{name}` is not a relation")
        else:
            nearest = get_close_matches(name, [*RELATIONS, *pool.definitions], n=1)
            hint = f"; did you mean `{nearest[0]}`?" if nearest else ""
            raise complaint(given, f"uses `{name}`, which no loaded file defines{hint}")


def _check_built_in(given: Given, name: str, statement: Call) -> None:
    """A reader cannot check a word that a user may have defined otherwise."""
    signatures = RELATIONS[name].signatures
    if not any(
        _fits(statement, s.sorts_for(len(statement.args)) or (Sort.NUMBER,)) for s in signatures
    ):
        wanted = " or ".join(f"`{name}({signature})`" for signature in signatures)
        raise complaint(given, f"does not fit {wanted}")
    names = [arg for arg in statement.args if isinstance(arg, str)]
    if repeated := [point for point in names if names.count(point) > 1]:
        raise complaint(given, f"names `{repeated[0]}` twice")


def _fits(statement: Call, sorts: tuple[Sort, ...]) -> bool:
    def fits(arg: Term, sort: Sort) -> bool:
        if isinstance(arg, Call):
            return figure_sort(arg.head) is sort
        return isinstance(arg, str) and sort in NAMED_SORTS

    return len(statement.args) == len(sorts) and all(map(fits, statement.args, sorts))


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
