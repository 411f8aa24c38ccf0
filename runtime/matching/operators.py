"""Carries out the steps of a plan, each on a batch of partial matches.

A partial match is a tuple of values, in the order in which its route binds the names.
"""

from collections.abc import Callable, Hashable, Set
from contextlib import suppress

from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.entailment import NONLINEAR, entailed, entailed_polynomial
from hgrdsl.runtime.hologram.table import picker
from hgrdsl.runtime.hologram.visual import looks_true
from hgrdsl.runtime.ir import plan
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.primitives.values import Binding, Row
from hgrdsl.runtime.provenance import Reason


class Operator:
    def feed(self, partials: list[Row]) -> list[Row]:
        """The partial matches that come out of this step for those that go in."""
        raise NotImplementedError

    def wake(self, changed: Set[int]) -> list[Row]:
        """Those that were held back, and come out now that these variables have changed."""
        return []


def make_operator(step: plan.PlanStep, bound: tuple[str, ...], view: View) -> Operator:
    """The operator for a step whose input binds these names."""
    match step:
        case plan.Lookup():
            return (_KeyedLookup if step.keys else _Lookup)(step, bound, view)
        case plan.Gate():
            return _Guard(step, bound, view)
        case plan.Distinct(pairs):
            return _Distinct([(bound.index(a), bound.index(b)) for a, b in pairs])
        case plan.Same(name, copy):
            first, second = bound.index(name), bound.index(copy)
            return _Filter(lambda row: row[first] == row[second])
        case plan.Ordered(left, right):
            low, high = (picker(tuple(map(bound.index, names))) for names in (left, right))
            return _Filter(lambda row: low(row) <= high(row))
        case plan.Unrotated(name, reversible):
            at = bound.index(name)
            return _Filter(lambda row: _unrotated(row[at], reversible))
        case plan.Visual(test):
            return _Visual(test, bound, view)
        case plan.Absent(term):
            return _Filter(
                lambda row: not entailed(view.hologram, term, _binding(bound, row), set())
            )


def _binding(names: tuple[str, ...], row: Row) -> Binding:
    return dict(zip(names, row, strict=True))


def _unrotated(polygon: tuple[int, ...], reversible: bool) -> bool:
    return polygon[0] == min(polygon) and (not reversible or polygon[1] < polygon[-1])


class _Filter(Operator):
    def __init__(self, test: Callable[[Row], object]) -> None:
        self._test = test

    def feed(self, partials: list[Row]) -> list[Row]:
        return list(filter(self._test, partials))


class _Visual(Operator):
    """Holds close calls back until the view allows them."""

    def __init__(self, test: Term, bound: tuple[str, ...], view: View) -> None:
        self._test = test
        self._bound = bound
        self._view = view
        self._held: list[Row] = []

    def feed(self, partials: list[Row]) -> list[Row]:
        hologram, close_calls, passed = self._view.hologram, self._view.close_calls, []
        for row in partials:
            if truth := looks_true(hologram, self._test, _binding(self._bound, row), close_calls):
                passed.append(row)
            elif truth is None and not close_calls:
                self._held.append(row)
        return passed

    def wake(self, changed: Set[int]) -> list[Row]:
        if not self._view.close_calls:
            return []
        held, self._held = self._held, []
        return self.feed(held)


class _Distinct(Operator):
    def __init__(self, pairs: list[tuple[int, int]]) -> None:
        self._pairs = pairs

    def feed(self, partials: list[Row]) -> list[Row]:
        for first, second in self._pairs:
            partials = [row for row in partials if row[first] != row[second]]
        return partials


class _Lookup(Operator):
    def __init__(self, step: plan.Lookup, bound: tuple[str, ...], view: View) -> None:
        self._step = step
        self._bound = bound
        self._view = view
        self._known = tuple(i for i, name in enumerate(step.names) if name in bound)
        self._others = tuple(i for i, name in enumerate(step.names) if name not in bound)
        self._key = picker(tuple(bound.index(step.names[i]) for i in self._known))

    def feed(self, partials: list[Row]) -> list[Row]:
        index = self._view.tables.table(self._step.table).index(self._known, self._others)
        key = self._key
        return [row + rest for row in partials for rest in index.get(key(row), ())]


class _Guard(Operator):
    def __init__(self, step: plan.Gate, bound: tuple[str, ...], view: View) -> None:
        self._step = step
        self._bound = bound
        self._view = view
        self._held: dict[Row, set[int]] = {}
        self._filled: dict[Row, Polynomial] = {}

    def feed(self, partials: list[Row]) -> list[Row]:
        passed = []
        for row in partials:
            watched: set[int] = set()
            with suppress(UndefinedError, OverflowError):
                if self._entailed(row, watched):
                    passed.append(row)
                    self._held.pop(row, None)
                else:
                    self._held[row] = watched
            self._view.deadline.check()
        return passed

    def wake(self, changed: Set[int]) -> list[Row]:
        return self.feed([row for row, on in self._held.items() if not changed.isdisjoint(on)])

    def _entailed(self, row: Row, watched: set[int]) -> Reason | None:
        hologram, template = self._view.hologram, self._step.template
        if template is None:
            return entailed(hologram, self._step.constraint, _binding(self._bound, row), watched)
        if row not in self._filled:
            self._filled[row] = hologram.expressions.fill(template, _binding(self._bound, row))
        return entailed_polynomial(hologram, self._filled[row], template.sign, watched)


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
        view: View,
    ) -> None:
        self.filed: dict[Hashable, dict[Row, None]] = {}
        self._names = names
        self._shared = shared
        self._factors = [_factors(quantity) for quantity in quantities]
        self._has_ratios = any(len(factors) > 1 for factors in self._factors)
        self._view = view
        self._variables: dict[Row, list[int]] = {}

    def stale(self, changed: Set[int]) -> list[Row]:
        if self._has_ratios and NONLINEAR in changed:
            return list(self._variables)
        return [row for row, on in self._variables.items() if not changed.isdisjoint(on)]

    def file(self, row: Row) -> Hashable | None:
        """Files the row under its present key, and returns the key if that is new for it."""
        variables = self._variables.get(row)
        if variables is None:
            binding, variable = _binding(self._names, row), self._view.hologram.expressions.variable
            variables = [variable(f, binding) for factors in self._factors for f in factors]
            self._variables[row] = variables
        algebra, each = self._view.hologram.algebra, iter(variables)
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


class _KeyedLookup(_Lookup):
    """A symmetric hash join, so that two figures are paired only if their measures agree."""

    def __init__(self, step: plan.Lookup, bound: tuple[str, ...], view: View) -> None:
        super().__init__(step, bound, view)
        self._left = _Side(bound, self._key, [ours for ours, _ in step.keys], view)
        self._right = _Side(step.names, picker(self._known), [t for _, t in step.keys], view)
        self._rows_read = 0

    def feed(self, partials: list[Row]) -> list[Row]:
        rows = self._view.tables.table(self._step.table).rows
        new, self._rows_read = rows[self._rows_read :], len(rows)
        return self._join(partials, new)

    def wake(self, changed: Set[int]) -> list[Row]:
        return self._join(self._left.stale(changed), self._right.stale(changed))

    def _join(self, partials: list[Row], rows: list[Row]) -> list[Row]:
        joined: list[Row] = []
        rest, check = picker(self._others), self._view.deadline.check
        for row in rows:
            check()
            if (key := self._right.file(row)) is not None:
                joined += [partial + rest(row) for partial in self._left.filed.get(key, ())]
        for partial in partials:
            check()
            if (key := self._left.file(partial)) is not None:
                joined += [partial + rest(row) for row in self._right.filed.get(key, ())]
        return joined
