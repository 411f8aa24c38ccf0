"""Builds the hologram of a problem."""

from collections.abc import Iterator
from difflib import get_close_matches

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ProblemError, UndefinedError
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.hologram.figures import figure, figures
from hgrdsl.runtime.problem import Given, Problem
from hgrdsl.runtime.reasons import EVIDENT, Reason
from hgrdsl.runtime.terms import Call, Term, calls_in, names_in
from hgrdsl.runtime.theorem import BUNDLED, Pool
from hgrdsl.runtime.vocabulary import (
    BUILT_IN,
    COMPARISONS,
    FIGURE_SORTS,
    MEASURES,
    RELATIONS,
    Signature,
    Sort,
)


class Stated(Reason):
    __slots__ = ("given",)

    def __init__(self, given: Given) -> None:
        self.given = given


def build_hologram(problem: Problem, pool: Pool, deadline: Deadline) -> tuple[Hologram, list[str]]:
    """Returns the hologram, and warnings about givens that it leaves out."""
    warnings: list[str] = []
    statements = sorted(_usable(problem, pool, warnings), key=_precedence)
    terms = [statement for statement, _ in statements] + [problem.target or Call("pi")]
    circles = {name for term in terms for name in _names_of(Sort.CIRCLE, term, pool)}
    points = {name for term in terms for name in _names_of(Sort.POINT, term, pool)}
    if both := sorted(points & circles):
        raise ProblemError(f"`{both[0]}` is used both as a point and as a circle")
    hologram = Hologram(points, circles, problem.positions, pool.definitions, deadline)
    _draw(hologram, statements, terms, warnings)
    for statement, reason in statements:
        if statement.head in COMPARISONS:
            hologram.settle()
        try:
            hologram.state(statement, hologram.numbers, reason)
        except (UndefinedError, OverflowError) as error:
            raise _error(reason.given, f"has no value: {_cause(error)}") from None
    if problem.target is not None:
        try:
            hologram.target = problem.target
            hologram.target_variable = hologram.expressions.variable(
                problem.target, hologram.numbers
            )
        except (UndefinedError, OverflowError) as error:
            raise ProblemError(f"the target has no value: {_cause(error)}") from None
    hologram.settle()
    return hologram, warnings


def _draw(
    hologram: Hologram,
    statements: list[tuple[Call, Stated]],
    terms: list[Term],
    warnings: list[str],
) -> None:
    """Lays down the lines, which must be whole before any angle is named."""
    facts, numbers = hologram.facts, hologram.numbers
    orders = {figures(s, numbers): reason for s, reason in statements if s.head == "between"}
    facts.order(orders.items())
    for triple in facts.lines.contradicted:
        text = orders[triple].given.text
        warnings.append(f"left out `{text}`: other givens put these points in another order")
    for part in (part for term in terms for part in calls_in(term)):
        if part.head in ("triangle", "polygon"):
            facts.add(part.head, figures(part, numbers), EVIDENT)
        elif FIGURE_SORTS.get(part.head) is Sort.ARC:
            for point in figures(part, numbers)[:-1]:
                facts.add("on", (point, figure(part.args[-1], numbers)), EVIDENT)


def _usable(problem: Problem, pool: Pool, warnings: list[str]) -> Iterator[tuple[Call, Stated]]:
    for given in problem.givens:
        statement = given.statement
        assert isinstance(statement, Call)
        if statement.head in RELATIONS or statement.head in COMPARISONS:
            yield statement, Stated(given)
            continue
        name, definition = statement.head.removeprefix(BUNDLED), pool.definition(statement.head)
        if definition and _fits(statement, definition.sorts):
            yield Call(definition.name, statement.args), Stated(given)
        elif statement.head.startswith(BUNDLED):
            warnings.append(f"`{given.text}` needs the definition `{name}`, which is not loaded")
        elif definition:
            sorts = ", ".join(sort.value for sort in definition.sorts)
            raise _error(given, f"does not fit the definition `{name}({sorts})`")
        else:
            nearest = get_close_matches(name, [*RELATIONS, *pool.definitions], n=1)
            hint = f"; did you mean `{nearest[0]}`?" if nearest else ""
            raise _error(given, f"uses `{name}`, which no loaded file defines{hint}")


def _fits(statement: Call, sorts: tuple[Sort, ...]) -> bool:
    return len(statement.args) == len(sorts) and all(
        FIGURE_SORTS.get(arg.head) is sort
        if isinstance(arg, Call)
        else sort in (Sort.POINT, Sort.CIRCLE)
        for arg, sort in zip(statement.args, sorts, strict=True)
    )


def _names_of(wanted: Sort, term: Term, pool: Pool) -> Iterator[str]:
    """The names that stand where the sort is taken. A problem names only points and circles."""
    for part in calls_in(term):
        definition = pool.definitions.get(part.head)
        for signature in (
            (Signature(definition.sorts),) if definition else BUILT_IN.get(part.head, ())
        ):
            for arg, sort in zip(
                part.args, signature.sorts_for(len(part.args)) or (), strict=False
            ):
                if sort is wanted and isinstance(arg, str):
                    yield arg


def _precedence(entry: tuple[Call, Stated]) -> tuple[int, int, str]:
    """Relations, then plain values, then the rest, in an order that ignores the author's."""
    statement = entry[0]
    if statement.head not in COMPARISONS:
        return 0, 0, repr(statement)
    measures = sum(part.head in MEASURES for part in calls_in(statement))
    return 1 + measures, len(names_in(statement)), repr(statement)


def _cause(error: Exception) -> str:
    return "a number is too large" if isinstance(error, OverflowError) else str(error)


def _error(given: Given, complaint: str) -> ProblemError:
    return ProblemError(f"{given.place}{': ' if given.place else ''}`{given.text}` {complaint}")
