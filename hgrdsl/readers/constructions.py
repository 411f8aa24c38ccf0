"""Reads AlphaGeometry's language: clauses that construct points, and a goal.

A construction `foot` is the definition `ag_foot`, so the pool says which ones there are.
"""

import math
import re
from collections.abc import Callable, Container, Iterator, Sequence
from difflib import get_close_matches
from fractions import Fraction

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import CONSTRUCTION_PREFIX, Clause, Given, Position, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.theorem import BUNDLED
from hgrdsl.runtime.thresholds.budgets import MOST_POINTS_TO_MODEL
from hgrdsl.runtime.thresholds.limits import FARTHEST_COORDINATE

_NAME = re.compile(r"[^\W\d]\w*'*")
_DEGREES = re.compile(r"([-+]?\d{1,9}(?:\.\d{1,9})?)[o°]?")


def _pairs(head: str, points: Sequence[str]) -> list[Call]:
    pairs = list(zip(points[::2], points[1::2], strict=True))
    if same := [a for a, b in pairs if a == b]:
        raise ProblemError(f"has no segment from `{same[0]}` to itself")
    return [Call(head, pair) for pair in pairs]


def _equal_pairs(head: str, parts: Sequence[Term]) -> Call:
    return call("=", call(head, *parts[:2]), call(head, *parts[2:]))


def _different(head: str, least: int, points: Sequence[str]) -> Call:
    if len(distinct := tuple(dict.fromkeys(points))) < least:
        raise ProblemError(f"needs {least} different points")
    return Call(head, distinct)


def _likeness(head: str) -> Callable[[Sequence[str]], Call]:
    return lambda p: call(head, _different("triangle", 3, p[:3]), _different("triangle", 3, p[3:]))


_GOALS: dict[str, tuple[int, Callable[[Sequence[str]], Call]]] = {
    "cong": (4, lambda p: call("=", *_pairs("length", p))),
    "perp": (4, lambda p: call("perpendicular", *_pairs("segment", p))),
    "para": (4, lambda p: call("parallel", *_pairs("segment", p))),
    "coll": (3, lambda p: _different("collinear", 3, p)),
    "cyclic": (4, lambda p: _different("concyclic", 4, p)),
    "midp": (3, lambda p: _different(f"{BUNDLED}midpoint", 3, p)),
    "circle": (4, lambda p: _different(f"{BUNDLED}circumcenter", 4, p)),
    "eqangle": (8, lambda p: _equal_pairs("directed_angle", _pairs("segment", p))),
    "eqratio": (8, lambda p: _equal_pairs("/", _pairs("length", p))),
    "simtri": (6, _likeness("similar")),
    "contri": (6, _likeness("congruent")),
}
_OPEN_ENDED = ("coll", "cyclic")


def problem_from_constructions(name: str, text: str, place: str = "") -> Problem:
    body, mark, goal = text.partition("?")
    texts = [" ".join(part.split()) for part in body.split(";") if part.strip()]
    prefix = f"{place}: " if place else ""
    if "?" in goal:
        raise ProblemError(f"{prefix}there is a second `?`; goals are joined by `;`")
    clauses, points = list[Clause](), dict[str, Position | None]()
    for number, clause in enumerate(texts, 1):
        where = f"{prefix}clause {number}"
        try:
            clauses.append(_clause(clause, where, points))
        except ProblemError as error:
            raise ProblemError(f"{where}: `{clause}` {error}") from None
    if not clauses:
        raise ProblemError(f"{prefix}there is no clause, such as `a b c = triangle a b c`")
    try:
        claims = [_goal(part.split(), points) for part in goal.split(";") if part.strip()]
    except ProblemError as error:
        raise ProblemError(f"{prefix}the goal `{' '.join(goal.split())}` {error}") from None
    return Problem(
        name,
        tuple(given for clause in clauses for given in clause.givens),
        Call("and", tuple(claims)) if claims else None,
        positions={point: at for point, at in points.items() if at is not None},
        defect=None if claims else f"{prefix}there is no goal{' after `?`' if mark else ''}",
        clauses=tuple(clauses),
    )


def _clause(text: str, place: str, points: dict[str, Position | None]) -> Clause:
    left, _, right = text.partition("=")
    if not left.strip() or not right.strip() or "=" in right:
        raise ProblemError("should read `NEW POINTS = CONSTRUCTION ARGUMENTS`")
    made = []
    for point, position in map(_new_point, left.split()):
        if point in points:
            raise ProblemError(f"makes `{point}` again")
        points[point] = position
        made.append(point)
    if len(points) > MOST_POINTS_TO_MODEL:
        raise ProblemError(f"passes the limit of {MOST_POINTS_TO_MODEL} points")
    statements = (_construction(part.split(), made, points) for part in right.split(","))
    givens = tuple(Given(statement, text, place) for statement in statements)
    return Clause(tuple(made), givens, text, place)


def _new_point(word: str) -> tuple[str, Position | None]:
    point, mark, coordinates = word.partition("@")
    if not _NAME.fullmatch(point):
        raise ProblemError(f"has `{point}`, which is no name for a point")
    try:
        x, y = map(float, coordinates.split("_")) if mark else (0, 0)
    except ValueError:
        x = y = math.nan
    if not (abs(x) < FARTHEST_COORDINATE and abs(y) < FARTHEST_COORDINATE):
        raise ProblemError(f"has `{word}`; write coordinates as in `{point}@0.5_-1.2`")
    return point, (x, y) if mark else None


def _construction(words: list[str], made: Sequence[str], points: Container[str]) -> Call:
    """One that ends in a number is a measure with that many degrees."""
    if not words:
        raise ProblemError("has an empty construction")
    head, *args = words
    degrees = _DEGREES.fullmatch(args[-1]) if args else None
    args = list(_known(args[:-1] if degrees else args, points))
    if not {*args} & {*made}:
        args = [*args, *made] if degrees else [*made, *args]
    if missing := [point for point in made if point not in args]:
        raise ProblemError(f"does not say where `{missing[0]}` is")
    statement = Call(CONSTRUCTION_PREFIX + head, tuple(args))
    return call("=", statement, 180 - (180 - Fraction(degrees[1])) % 360) if degrees else statement


def _goal(words: list[str], points: Container[str]) -> Call:
    head, *args = words
    if head not in _GOALS:
        nearest = get_close_matches(head, _GOALS, 1)
        hint = f"did you mean `{nearest[0]}`?" if nearest else f"there are {', '.join(_GOALS)}"
        raise ProblemError(f"is of no known kind; {hint}")
    count, statement = _GOALS[head]
    if len(args) < count or (len(args) > count and head not in _OPEN_ENDED):
        raise ProblemError(f"needs {count} points, and has {len(args)}")
    return statement(list(_known(args, points)))


def _known(names: Sequence[str], points: Container[str]) -> Iterator[str]:
    for name in names:
        if name not in points:
            raise ProblemError(f"uses `{name}`, which no earlier clause makes")
        yield name
