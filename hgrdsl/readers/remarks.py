"""The `#:` comments of a `.hgp` file, which keep what other readers know of a problem."""

import re
from dataclasses import replace
from itertools import groupby

from hgrdsl.compiler.source import Source
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Clause, Given, Problem
from hgrdsl.runtime.ir.terms import names_in

MARKED = "#: marked on an image"
"""On a line of its own: the positions are rough, and all that they show is listed."""
ASSUME = "#: assume"
"""Before a given that is only drawn. A comment after it says so in words."""
DOUBT = "#: doubt"
"""After a given that looks like an error, and before the reason, which may first quote it."""
MAKES = "#: makes"
"""After the givens of one clause of a construction, and before its new points."""

_ASSUMED = re.compile(rf"^([ \t]*){ASSUME} ", re.MULTILINE)
_DOUBTED = re.compile(rf"{DOUBT} (?:`(.*?)`: )?(.*)")


def with_assumptions_uncovered(source: Source) -> Source:
    """So that they parse as givens, in their own columns."""
    return replace(source, text=_ASSUMED.sub(lambda found: " " * len(found[0]), source.text))


def with_remarks(problem: Problem, source: Source) -> Problem:
    """`problem` was read from the source with its assumptions uncovered."""
    lines = source.text.split("\n")

    def line_of(given: Given) -> int:
        return int(given.place.rsplit(":", 2)[1]) - 1

    givens = tuple(_remarked(given, lines[line_of(given)]) for given in problem.givens)
    by_line = (_clause(tuple(own), lines[number]) for number, own in groupby(givens, line_of))
    clauses = tuple(clause for clause in by_line if clause)
    if clauses and sum(len(clause.givens) for clause in clauses) < len(givens):
        raise ProblemError(f"{source.name}: if one given has `{MAKES}`, every one needs it")
    if clauses:
        givens = tuple(given for clause in clauses for given in clause.givens)
    problem = replace(problem, givens=givens, clauses=clauses)
    if MARKED not in map(str.strip, lines):
        return problem
    positions = {name: (x, 0.0 - y) for name, (x, y) in problem.positions.items()}
    return replace(problem, positions=positions, pictured=True)


def _remarked(given: Given, line: str) -> Given:
    if found := _ASSUMED.match(line):
        words = line[found.end() :].partition("#")[2].strip()
        return replace(given, text=words or given.text, assumed=True)
    # The givens that stand in for a doubted one are tied to it by its author's words.
    found = _DOUBTED.search(line)
    return replace(given, text=found[1] or given.text, doubt=found[2].strip()) if found else given


def _clause(givens: tuple[Given, ...], line: str) -> Clause | None:
    text, _, made = line.partition(f"{MAKES} ")
    if not (points := tuple(made.split())):
        return None
    place = givens[0].place
    if missing := {*points} - {*names_in(*(given.statement for given in givens))}:
        raise ProblemError(f"{place}: this line does not say where `{min(missing)}` is")
    return Clause(points, tuple(replace(g, place=place) for g in givens), text.strip(), place)
