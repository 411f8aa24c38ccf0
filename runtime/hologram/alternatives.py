"""Splits a problem into branches at each `or` that it gives, itself or by a definition."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, head_of, repeated_name
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.ir.unfolding import body_of
from hgrdsl.runtime.primitives.registry import BUILT_IN, VISUAL_TESTS
from hgrdsl.runtime.text.notation import line_text, source_text, statement_line
from hgrdsl.runtime.thresholds.limits import MOST_CASES

TAKING = "take the case that "


class Branch(NamedTuple):
    setup: Setup
    case: str
    """What a solution says of it."""


def branches_of(setup: Setup) -> list[Branch]:
    """Empty if the givens leave no `or` open."""
    pool, resolved = setup.pool, setup.resolved
    implicit = [term for given, _ in resolved.statements for term in _hidden_in(given, pool)]
    if implicit:
        hologram = setup.build().hologram
        implicit = [t for t in implicit if not entailed(hologram, t, hologram.numbers, set())]
    if not (open_ones := list(dict.fromkeys([*resolved.alternatives, *implicit]))):
        return []
    return [_branch(setup, statements) for statements in _ways_to_meet(open_ones, pool)]


def _branch(setup: Setup, statements: tuple[Call, ...]) -> Branch:
    problem = setup.problem
    kept = (given for given in problem.givens if head_of(given.statement) != "or")
    taken = (Given(statement, source_text(statement)) for statement in statements)
    line = statement_line(Call("and", statements), setup.pool.definitions)
    problem = replace(problem, givens=(*kept, *taken))
    return Branch(setup.of_problem(problem), TAKING + line_text(line))


def _ways_to_meet(terms: Iterable[Term], pool: Pool) -> list[tuple[Call, ...]]:
    """The disjunctive normal form of some statements."""
    ways = product(*(_ways(term, pool) for term in terms))
    found = [tuple(dict.fromkeys(sum(way, ()))) for way in islice(ways, MOST_CASES + 1)]
    if len(found) > MOST_CASES:
        raise ProblemError(f"the givens' `or` make more cases than the limit of {MOST_CASES}")
    return list(dict.fromkeys(found))


def _ways(term: Term, pool: Pool) -> list[tuple[Call, ...]]:
    assert isinstance(term, Call)
    if term.head == "or":
        return [way for branch in term.args for way in _ways(branch, pool)]
    if term.head == "and":
        return _ways_to_meet(term.args, pool)
    return [(term, *way) for way in _ways_to_meet(_hidden_in(term, pool), pool)]


def _hidden_in(statement: Term, pool: Pool) -> Iterator[Call]:
    """Each `or` in a statement's definition whose branches could themselves be given."""
    if not isinstance(statement, Call) or statement.head not in pool.definitions:
        return
    for item in body_of(statement, pool.definitions[statement.head]):
        if isinstance(item, Call):
            yield from [item] if _can_be_given(item) else _hidden_in(item, pool)


def _can_be_given(item: Call) -> bool:
    parts = list(calls_in(item))
    loops = any(isinstance(arg, Loop) for part in parts for arg in part.args)
    drawn = any(part.head in VISUAL_TESTS for part in parts)
    # A definition may be given one point twice, and a built-in word may not.
    collapsed = any(part.head in BUILT_IN and repeated_name(part.args) for part in parts)
    return item.head == "or" and not (loops or drawn or collapsed)
