"""Turns a pattern into a matcher plan.

The pattern is flattened into look-ups, which are ordered greedily: next comes the one expected to
yield the fewest rows for each partial match. Every test goes in as soon as its names are bound.
The expected sizes are fixed guesses for a school figure; a bad guess costs time, never a match.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.lowering.symmetry import Symmetry
from hgrdsl.compiler.lowering.templates import lower
from hgrdsl.runtime.ir.plan import (
    ANY_POLYGON,
    Absent,
    Distinct,
    Gate,
    Lookup,
    Ordered,
    Plan,
    PlanStep,
    Route,
    Same,
    Unrotated,
    Visual,
    is_polygon_table,
    polygon_table,
    table_name,
)
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in
from hgrdsl.runtime.ir.theorem import AXES
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.registry import MEASURES, RELATIONS
from hgrdsl.runtime.primitives.signatures import Sort

_TABLE_SIZES = {
    "circle": 1,
    "center": 1,
    "on": 4,
    "point": 7,
    "on_line": 12,
    "between": 12,
    "segment": 30,
    "concyclic4": 50,
    "collinear3": 100,
}
_OTHER_TABLE_SIZE = 2
_TEST_PASS_RATE = 0.3


def make_plan(theorem: CheckedTheorem, symmetry: Symmetry) -> Plan:
    lookups, copies = _flatten([each for each in theorem.pattern if each != Call(AXES)])
    # The rows of a built-in relation never repeat a point.
    apart = {
        frozenset(pair)
        for lookup in lookups
        if lookup.table.rstrip("0123456789") in RELATIONS.keys() - {"points"}
        for pair in combinations(lookup.names, 2)
    }
    distinct = [
        (a, b)
        for a, b in combinations(theorem.sorts, 2)
        if theorem.sorts[a] is theorem.sorts[b]
        and frozenset((a, b)) not in theorem.overlaps | apart
    ]
    tests: list[PlanStep] = [
        *copies,
        *(Distinct((pair,)) for pair in distinct),
        *_symmetry_breakers(theorem, symmetry, apart),
        *map(Visual, theorem.visual),
        *sorted(map(_constraint_step, theorem.constraints), key=lambda s: isinstance(s, Gate)),
    ]
    starts = sorted(lookups, key=lambda lookup: _expected_rows(lookup, set(), tests))
    return Plan(tuple(theorem.sorts), tuple(_route(first, lookups, tests) for first in starts))


def expected_matches(pattern: Sequence[Term]) -> float:
    """Roughly how many ways the relations match in a small figure, by the planner's own guesses."""
    remaining, total = _flatten(pattern)[0], 1.0
    bound: set[str] = set()
    while remaining:
        lookup = min(remaining, key=lambda candidate: _expected_rows(candidate, bound, []))
        total *= _expected_rows(lookup, bound, [])
        remaining.remove(lookup)
        bound |= set(lookup.names)
    return max(total, 1)


def _constraint_step(constraint: Term) -> Absent | Gate:
    if isinstance(constraint, Call) and constraint.head == "not":
        return Absent(constraint.args[0])
    return Gate(constraint, lower(constraint) if head_of(constraint) in COMPARISONS else None)


def _flatten(pattern: Sequence[Term]) -> tuple[list[Lookup], list[Same]]:
    """One look-up for each relation and each figure in one. A figure's value gets a hidden name."""
    lookups: dict[Lookup, None] = {}
    copies: list[Same] = []

    def look_up(term: Term) -> str:
        if isinstance(term, str):
            return term
        assert isinstance(term, Call)
        table, names = term.head, [look_up(arg) for arg in term.args]
        if table == "segment":
            names.sort()
        elif table in ("triangle", "polygon") and len(names) > 1:
            table = polygon_table(len(names))
        if table != term.head or table == "segment":
            names.append(f"<{' '.join(names)}>")
        table = table_name(table, len(names))
        for column, name in enumerate(names):
            if name in names[:column]:
                names[column] = f"<{name} again {len(copies)}>"
                copies.append(Same(name, names[column]))
        lookups[Lookup(table, tuple(names))] = None
        return names[-1]

    for relation in pattern:
        look_up(relation)
    return list(lookups), copies


def _symmetry_breakers(
    theorem: CheckedTheorem, symmetry: Symmetry, apart: set[frozenset[str]]
) -> Iterator[PlanStep]:
    """Tests that only the least of each set of equivalent matches passes."""
    polygons = [name for name, sort in theorem.sorts.items() if sort is Sort.POLYGON]
    names = [name for name in theorem.sorts if name not in polygons] + polygons
    tests: dict[Ordered, None] = {}
    for renaming in symmetry.renamings[1:]:
        moved = []
        for name in (name for name in names if renaming[name] != name):
            moved.append(name)
            if frozenset((name, renaming[name])) not in theorem.overlaps - apart:
                break  # these two always differ, so they decide the comparison
        tests[Ordered(tuple(moved), tuple(renaming[name] for name in moved))] = None
    yield from tests
    if polygons and symmetry.rotatable:
        yield Unrotated(polygons[0], symmetry.reversible)


def _route(first: Lookup, lookups: list[Lookup], tests: list[PlanStep]) -> Route:
    steps: list[PlanStep] = []
    bound = set(first.names)
    remaining = [lookup for lookup in lookups if lookup != first]
    while True:
        ready = [test for test in tests if _needs(test) <= bound]
        tests = [test for test in tests if test not in ready]
        pairs = tuple(pair for test in ready if isinstance(test, Distinct) for pair in test.pairs)
        steps += [Distinct(pairs)] * bool(pairs) + [t for t in ready if not isinstance(t, Distinct)]
        if not remaining:
            return Route(first, tuple(steps + _repeated_absences(steps)))
        lookup = min(remaining, key=lambda candidate: _expected_rows(candidate, bound, tests))
        remaining.remove(lookup)
        keys = _keys(lookup, bound, tests)
        tests = [test for test in tests if test not in keys]
        steps.append(Lookup(lookup.table, lookup.names, tuple(keys.values())))
        bound |= set(lookup.names)


def _repeated_absences(steps: list[PlanStep]) -> list[PlanStep]:
    """What was absent may have become known while a later step held the match back."""
    holding = [i for i, step in enumerate(steps) if _holds_back(step)]
    return [step for step in steps[: max(holding, default=0)] if isinstance(step, Absent)]


def _holds_back(step: PlanStep) -> bool:
    return isinstance(step, Gate) or (isinstance(step, Lookup) and bool(step.keys))


def _needs(test: PlanStep) -> set[str]:
    match test:
        case Distinct(pairs):
            return {name for pair in pairs for name in pair}
        case Same(name, copy):
            return {name, copy}
        case Ordered(left, right):
            return {*left, *right}
        case Unrotated(name):
            return {name}
        case Visual(term) | Absent(term) | Gate(term):
            return set(names_in(term))
    return set(test.names)


def _expected_rows(lookup: Lookup, bound: set[str], tests: list[PlanStep]) -> float:
    columns, size = lookup.names, float(_TABLE_SIZES.get(lookup.table, _OTHER_TABLE_SIZE))
    if is_polygon_table(lookup.table):
        size = 200 if lookup.table == ANY_POLYGON else 3.0 ** len(columns)
    if (lookup.table == "segment" or is_polygon_table(lookup.table)) and len(columns) > 1:
        *corners, value = columns
        if value in bound:
            size = 5 if lookup.table == "segment" else 1
        columns = tuple(corners)
    free = sum(name not in bound for name in columns)
    rows = size ** (free / len(columns)) if free else _TEST_PASS_RATE
    gates = (test for test in tests if isinstance(test, Gate))
    return float(rows * _TEST_PASS_RATE ** any(_needs(g) <= bound | {*lookup.names} for g in gates))


def _keys(
    lookup: Lookup, bound: set[str], tests: list[PlanStep]
) -> dict[PlanStep, tuple[Term, Term]]:
    """The equalities that can index a look-up which nothing else ties to the names so far."""
    if not bound.isdisjoint(lookup.names):
        return {}
    return {
        test: (ours, theirs)
        for test in tests
        if isinstance(test, Gate)
        for ours, theirs in _separations(test.constraint)
        if set(names_in(ours)) <= bound and set(names_in(theirs)) <= set(lookup.names)
    }


def _separations(constraint: Term) -> Iterator[tuple[Term, Term]]:
    """The ways to read a constraint as one measure, or ratio of measures, equal to another."""
    match constraint:
        case Call("=", (Call("/", (a, b)), Call("/", (c, d)))) if _measures(a, b, c, d):
            for left, right in (((a, b), (c, d)), ((a, c), (b, d))):
                yield call("/", *left), call("/", *right)
                yield call("/", *right), call("/", *left)
        case Call("=", (left_measure, right_measure)) if _measures(left_measure, right_measure):
            yield left_measure, right_measure
            yield right_measure, left_measure


def _measures(*terms: Term) -> bool:
    return all(isinstance(term, Call) and term.head in MEASURES for term in terms)
