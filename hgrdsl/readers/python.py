"""Reads a problem from Python values: terms of `hgrdsl.terms`, or lines of the rule language."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from numbers import Rational, Real

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.semantics.problems import check_problem
from hgrdsl.compiler.source import Source, Span
from hgrdsl.compiler.syntax.tree import Apply, Chain, InTermsOf, Let, Node, Numeral, Section, Word
from hgrdsl.runtime.errors import ArgumentError, ProblemError
from hgrdsl.runtime.ir import terms
from hgrdsl.runtime.ir.problem import Position, Problem
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, figure_sort
from hgrdsl.runtime.text.notation import IN_TERMS_OF
from hgrdsl.runtime.thresholds.limits import FARTHEST_COORDINATE
from hgrdsl.terms import Term

Fact = Term | str


def problem_from_values(
    name: str,
    givens: Iterable[Fact] = (),
    find: Fact | None = None,
    prove: Fact | None = None,
    positions: Mapping[str, Sequence[float]] | None = None,
    abbreviations: Mapping[str, terms.Term] | None = None,
) -> Problem:
    if find is not None and prove is not None:
        raise ArgumentError("give `find` or `prove`, and not both")
    if not isinstance(positions, Mapping | None):
        raise ArgumentError("`positions` must map names to (x, y)")
    report = Report()
    facts = [givens] if isinstance(givens, Term | str) else givens
    items = [*(("given", fact) for fact in facts), ("find", find), ("prove", prove)]
    sections = [_section(keyword, item, report) for keyword, item in items if item is not None]
    problem, _ = check_problem(name, sections, None, report, abbreviations)
    if errors := report.errors():
        raise ProblemError("\n".join(f"`{e.at.source.text}`: {e.text()}" for e in errors))
    return replace(
        _unplaced(problem),
        positions={point: checked_position(point, at) for point, at in (positions or {}).items()},
    )


def problem_from_terms(name: str, items: Iterable[tuple[str, terms.Term]]) -> Problem:
    """Raises `ProblemError` unless each may stand under its `given`, `find` or `prove`."""
    report, at = Report(), Span(Source(name, ""), 1, 1)
    sections = [Section(Word(keyword, at), (_node(item, at),)) for keyword, item in items]
    problem, _ = check_problem(name, sections, None, report)
    if errors := report.errors():
        raise ProblemError(errors[0].text())
    return _unplaced(problem)


def _unplaced(problem: Problem) -> Problem:
    givens = tuple(replace(given, place="") for given in problem.givens)
    return replace(problem, givens=givens, target_place="")


def _section(keyword: str, item: Fact, report: Report) -> Section:
    if not isinstance(item, Term | str):
        raise ArgumentError(f"{item!r} is neither a term nor text")
    source = Source(keyword, str(item))
    at = Span(source, 1, 1)
    if isinstance(item, Term):
        return Section(Word(keyword, at), (_node(item._tree, at),))
    from hgrdsl.compiler.syntax.parser import parse_items

    return Section(Word(keyword, at), parse_items(source, report, several=keyword == "given"))


def _node(term: terms.Term, at: Span) -> Node:
    if isinstance(term, Fraction):
        return Numeral(term, at)
    if isinstance(term, str):
        return Word(term, at)
    if not isinstance(term, terms.Call) or not isinstance(term.head, str):
        raise ProblemError(f"{term!r} is not a term")
    args = tuple(_node(arg, at) for arg in term.args)
    if term.head in COMPARISONS:
        return Chain(args, (Word(term.head, at),))
    if term.head == IN_TERMS_OF:
        if not all(isinstance(name, Word) for name in args[1:]):
            raise ProblemError("a formula can only be in terms of unknowns")
        return InTermsOf(args[0], tuple(name for name in args[1:] if isinstance(name, Word)), at)
    match term.head, args:
        # Of figures, it is a relation that a user has defined.
        case "let", (Word() as name, Numeral() | Apply() as value) if not figure_sort(
            terms.head_of(term.args[1])
        ):
            return Let(name, value, at)
    return Word("pi", at) if term.head == "pi" else Apply(term.head, args, at)


def checked_position(point: str, at: Sequence[float]) -> Position:
    try:
        x, y = map(_coordinate, at)
    except (TypeError, ValueError, OverflowError):
        x = y = math.nan
    if not math.hypot(x, y) < FARTHEST_COORDINATE:
        raise ArgumentError(f"the position of {point} is not a pair of numbers within ±10^12")
    return x, y


def _coordinate(value: float) -> float:
    """A narrow float keeps its decimal digits, which tell how exact the drawing is."""
    is_float = isinstance(value, Real) and not isinstance(value, Rational)
    return float(str(value) if is_float else value)
