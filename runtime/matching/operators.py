"""Carries out the steps of a plan, each on a batch of partial matches.

A partial match is a tuple of values, in the order in which its route binds the names.
"""

from collections.abc import Callable, Hashable, Iterator, Set
from dataclasses import dataclass
from functools import partial
from itertools import compress
from operator import itemgetter, le
from typing import Any, TypeVar

from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.entailment import NONLINEAR, entailed, entailed_polynomial
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.table import picker
from hgrdsl.runtime.hologram.visual import looking
from hgrdsl.runtime.ir import plan
from hgrdsl.runtime.ir.terms import Call, Term, names_in
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.primitives.values import Binding, Row
from hgrdsl.runtime.provenance import Reason

T = TypeVar("T")


class Operator:
    def feed(self, partials: list[Row], view: View) -> list[Row]:
        """The partial matches that come out of this step for those that go in."""
        raise NotImplementedError


class Holder(Operator):
    """It keeps partial matches back, so each matcher needs one of its own."""

    def wake(self, changed: Set[int], view: View) -> list[Row]:
        """Those that were held back, and come out now that these variables have changed."""
        raise NotImplementedError


def specialised(step: plan.PlanStep, bound: tuple[str, ...]) -> Operator | Callable[[], Holder]:
    """For a step whose input binds these names: an operator that all may share, or a maker."""
    match step:
        case plan.Lookup():
            lookup = _Lookup(step, bound)
            return partial(_KeyedLookup, lookup) if step.keys else lookup
        case plan.Gate():
            return partial(_Guard, step, _Scope(step.constraint, bound))
        case plan.Visual(test):
            return partial(_Visual, test, _Scope(test, bound))
        case plan.Absent(term):
            return _Absent(term, _Scope(term, bound))
        case plan.Distinct(pairs):
            return _Distinct([(bound.index(a), bound.index(b)) for a, b in pairs])
        case plan.Same(name, copy):
            first, second = bound.index(name), bound.index(copy)
            return _Filter(lambda row: row[first] == row[second])
        case plan.Ordered(left, right):
            low, high = (itemgetter(*map(bound.index, names)) for names in (left, right))
            return _Ordered(low, high)
        case plan.Unrotated(name, reversible):
            at = bound.index(name)
            return _Filter(lambda row: _unrotated(row[at], reversible))


class _Scope:
    """The names in a test. Partial matches that agree on them are tested once."""

    def __init__(self, test: Term, bound: tuple[str, ...]) -> None:
        self._names = tuple(name for name in names_in(test) if name in bound)
        self.values_in = picker(tuple(map(bound.index, self._names)))

    def binding(self, values: Row) -> Binding:
        return dict(zip(self._names, values))  # noqa: B905  (the keyword doubles the cost)

    def verdicts(self, partials: list[Row], test: Callable[[Row], T]) -> Iterator[tuple[Row, T]]:
        keys = list(map(self.values_in, partials))
        found = {key: test(key) for key in dict.fromkeys(keys)}
        return zip(partials, map(found.__getitem__, keys), strict=True)


def _unrotated(polygon: tuple[int, ...], reversible: bool) -> bool:
    return polygon[0] == min(polygon) and (not reversible or polygon[1] < polygon[-1])


@dataclass
class _Filter(Operator):
    test: Callable[[Row], object]

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        return list(filter(self.test, partials))


@dataclass
class _Ordered(Operator):
    low: Callable[[Row], Any]
    high: Callable[[Row], Any]

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        return list(compress(partials, map(le, map(self.low, partials), map(self.high, partials))))


@dataclass
class _Distinct(Operator):
    pairs: list[tuple[int, int]]

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        for first, second in self.pairs:
            partials = [row for row in partials if row[first] != row[second]]
        return partials


@dataclass
class _Absent(Operator):
    statement: Term
    scope: _Scope

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        def holds(values: Row) -> Reason | None:
            return entailed(view.hologram, self.statement, self.scope.binding(values), set())

        return [row for row, reason in self.scope.verdicts(partials, holds) if not reason]


class _Lookup(Operator):
    def __init__(self, step: plan.Lookup, bound: tuple[str, ...]) -> None:
        self.step, self.bound = step, bound
        self.known = tuple(i for i, name in enumerate(step.names) if name in bound)
        self.others = tuple(i for i, name in enumerate(step.names) if name not in bound)
        self.key = picker(tuple(bound.index(step.names[i]) for i in self.known))

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        index, key = view.tables.table(self.step.table).index(self.known, self.others), self.key
        return [row + rest for row in partials for rest in index.get(key(row), ())]


class _Visual(Holder):
    """Holds close calls back until the view allows them."""

    def __init__(self, test: Term, scope: _Scope) -> None:
        self._test, self._scope = test, scope
        self._held: list[Row] = []

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        close_calls, passed, scope = view.close_calls, [], self._scope
        looks = looking(view.hologram, self._test, close_calls)
        for row, truth in scope.verdicts(partials, lambda values: looks(scope.binding(values))):
            if truth:
                passed.append(row)
            elif truth is None and not close_calls:
                self._held.append(row)
        return passed

    def wake(self, changed: Set[int], view: View) -> list[Row]:
        if not (self._held and view.close_calls):
            return []
        held, self._held = self._held, []
        return self.feed(held, view)


class _Guard(Holder):
    def __init__(self, step: plan.Gate, scope: _Scope) -> None:
        self._step, self._scope = step, scope
        self._held: dict[Row, list[Row]] = {}
        """The partial matches for each of the scope's values."""
        self._watched: dict[Row, set[int]] = {}
        self._filled: dict[Row, Polynomial] = {}

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        passed = []
        for row, holds in self._scope.verdicts(partials, partial(self._holds, view)):
            if holds:
                passed.append(row)
            elif holds is not None:
                self._held.setdefault(self._scope.values_in(row), []).append(row)
        return passed

    def wake(self, changed: Set[int], view: View) -> list[Row]:
        woken = [key for key, on in self._watched.items() if not changed.isdisjoint(on)]
        freed = [key for key in woken if self._holds(view, key)]
        for key in freed:
            del self._watched[key]
        return [row for key in freed for row in self._held.pop(key, ())]

    def _holds(self, view: View, values: Row) -> bool | None:
        """`None` if it has no value."""
        view.deadline.check()
        hologram, template, watched = view.hologram, self._step.template, set[int]()
        try:
            if template is None:
                binding = self._scope.binding(values)
                reason = entailed(hologram, self._step.constraint, binding, watched)
            else:
                if (polynomial := self._filled.get(values)) is None:
                    polynomial = hologram.expressions.fill(template, self._scope.binding(values))
                    self._filled[values] = polynomial
                reason = entailed_polynomial(hologram, polynomial, template.sign, watched)
        except (UndefinedError, OverflowError):
            return None
        if reason is None:
            self._watched[values] = watched
        return reason is not None


class _Side:
    """One side of a keyed join: its rows, filed under the normal forms of their quantities.

    A row is filed again when a normal form changes. Its old entry may stay, because an old normal
    form is still a true value of the quantity.
    """

    def __init__(
        self,
        names: tuple[str, ...],
        shared: Callable[[Row], Row],
        quantities: list[Term],
    ) -> None:
        self.filed: dict[Hashable, dict[Row, None]] = {}
        self._names = names
        self._shared = shared
        self._factors = [_factors(quantity) for quantity in quantities]
        self._has_ratios = any(len(factors) > 1 for factors in self._factors)
        self._variables: dict[Row, list[int]] = {}

    def stale(self, changed: Set[int]) -> list[Row]:
        if self._has_ratios and NONLINEAR in changed:
            return list(self._variables)
        return [row for row, on in self._variables.items() if not changed.isdisjoint(on)]

    def file(self, row: Row, hologram: Hologram) -> Hashable | None:
        """Files the row under its present key, and returns the key if that is new for it."""
        variables = self._variables.get(row)
        if variables is None:
            binding = dict(zip(self._names, row, strict=True))
            variable = hologram.expressions.variable
            variables = [variable(f, binding) for factors in self._factors for f in factors]
            self._variables[row] = variables
        algebra, each = hologram.algebra, iter(variables)
        key = (
            self._shared(row),
            *(
                algebra.key(next(each))
                if len(factors) == 1
                else algebra.ratio_key(next(each), next(each))
                for factors in self._factors
            ),
        )
        rows = self.filed.setdefault(key, {})
        if row in rows:
            return None
        rows[row] = None
        return key


def _factors(quantity: Term) -> tuple[Term, ...]:
    return quantity.args if isinstance(quantity, Call) and quantity.head == "/" else (quantity,)


class _KeyedLookup(Holder):
    """A symmetric hash join, so that two figures are paired only if their measures agree."""

    def __init__(self, lookup: _Lookup) -> None:
        step = lookup.step
        self._table, self._rest = step.table, picker(lookup.others)
        self._left = _Side(lookup.bound, lookup.key, [ours for ours, _ in step.keys])
        self._right = _Side(step.names, picker(lookup.known), [theirs for _, theirs in step.keys])
        self._rows_read = 0

    def feed(self, partials: list[Row], view: View) -> list[Row]:
        rows = view.tables.table(self._table).rows
        new, self._rows_read = rows[self._rows_read :], len(rows)
        return self._join(partials, new, view)

    def wake(self, changed: Set[int], view: View) -> list[Row]:
        return self._join(self._left.stale(changed), self._right.stale(changed), view)

    def _join(self, partials: list[Row], rows: list[Row], view: View) -> list[Row]:
        joined: list[Row] = []
        rest, check, hologram = self._rest, view.deadline.check, view.hologram
        for row in rows:
            check()
            if (key := self._right.file(row, hologram)) is not None:
                joined += [left + rest(row) for left in self._left.filed.get(key, ())]
        for left in partials:
            check()
            if (key := self._left.file(left, hologram)) is not None:
                joined += [left + rest(row) for row in self._right.filed.get(key, ())]
        return joined
