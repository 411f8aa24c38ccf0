"""Plans how to find the tuples of points that pass some checks in a figure.

Names are bound in blocks of up to three. A block is joined to the rows so far on the names that
they share, and on the value of each equation that has some terms on either side. So two similar
triangles are found by sorting all triangles by their angles. The order of the blocks is the
cheapest by a rough estimate; a bad estimate costs time, never a match.
"""

import heapq
import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.closure.atoms import Equation, Relation
from hgrdsl.runtime.ir.terms import Term, head_of, names_in, rename

_TYPICAL_POINTS = 16
_LARGEST_BLOCK = 3
_CALL_OVERHEAD = 300
"""A join costs as much as this many rows, however few it has."""


class Apart(NamedTuple):
    one: str
    other: str


class Order(NamedTuple):
    """Keeps one of the instances that a symmetry exchanges: `left <= right`, as tuples."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    is_strict: bool


class Test(NamedTuple):
    statement: Term
    is_visual: bool = False


Check: TypeAlias = Equation | Relation | Test | Apart | Order


class Join(NamedTuple):
    block: tuple[str, ...]
    own: tuple[tuple[str, Check], ...]
    """The checks on the block alone, on its columns, each with a key for the rows that pass it and
    all before it. Theorems share those rows."""
    keys: tuple[Equation, ...]
    cheap: tuple[Check, ...]
    costly: tuple[Check, ...]
    """These two are checked after the join."""


def needs(check: Check) -> frozenset[str]:
    match check:
        case Test(statement):
            return frozenset(names_in(statement))
        case Order(left, right):
            return frozenset(left + right)
    return frozenset(check if isinstance(check, Apart) else check.points)


def planned(names: Sequence[str], checks: Sequence[Check]) -> list[Join]:
    estimate, joins, bound = _Estimate(names, checks), [], 0
    for block in estimate.cheapest_order():
        own = tuple(name for index, name in enumerate(names) if block >> index & 1)
        keys, local = estimate.keys(bound, block), estimate.inside(block)
        after = estimate.inside(bound | block) - estimate.inside(bound) - local - keys
        equations = (checks[index] for index in sorted(keys))
        rest = [checks[index] for index in sorted(after)]
        joins.append(
            Join(
                own,
                _on_columns(own, [checks[index] for index in local]),
                tuple(check for check in equations if isinstance(check, Equation)),
                tuple(check for check in rest if isinstance(check, Apart | Order)),
                tuple(check for check in rest if not isinstance(check, Apart | Order)),
            )
        )
        bound |= block
    return joins


class _Estimate:
    """Sets of names are bit masks, and checks are their indices."""

    def __init__(self, names: Sequence[str], checks: Sequence[Check]) -> None:
        def mask(some: Iterable[str]) -> int:
            return sum(1 << names.index(name) for name in {*some})

        self._all, self._rates = mask(names), _pass_rates(checks)
        self._masks = [mask(needs(check)) for check in checks]
        equations = ((i, check) for i, check in enumerate(checks) if isinstance(check, Equation))
        self._terms = {i: [mask(q[1:]) for q, _ in equation.terms] for i, equation in equations}
        blocks = {*self._masks, *(mask([name]) for name in names)}
        for terms in self._terms.values():
            blocks |= {a | b for a, b in combinations([0, *terms], 2) if a & b or not a}
        self._blocks = sorted(block for block in blocks if 0 < block.bit_count() <= _LARGEST_BLOCK)
        self.inside, self._rows = cache(self._inside), cache(self._expected_rows)

    def cheapest_order(self) -> tuple[int, ...]:
        """Dijkstra's search, over the sets of names that are bound."""
        queue, settled = [(0.0, 0, tuple[int, ...]())], set()
        while True:
            spent, bound, order = heapq.heappop(queue)
            if bound == self._all:
                return order
            for block in self._blocks if bound not in settled else ():
                if block & ~bound:
                    total = spent + self._cost(bound, block)
                    heapq.heappush(queue, (total, bound | block, (*order, block)))
            settled.add(bound)

    def keys(self, bound: int, block: int) -> set[int]:
        return {
            index
            for index, terms in self._terms.items()
            if self._masks[index] & ~bound and self._masks[index] & ~block
            if all(not term & ~bound or not term & ~block for term in terms)
        }

    def _cost(self, bound: int, block: int) -> float:
        if not bound:
            return _CALL_OVERHEAD
        rate = math.prod(self._rates[index] for index in self.keys(bound, block))
        pairs = self._rows(bound) * self._rows(block) / self._rows(bound & block)
        return 2 * pairs * rate + self._rows(bound) + self._rows(block) + _CALL_OVERHEAD

    def _inside(self, bound: int) -> frozenset[int]:
        return frozenset(index for index, own in enumerate(self._masks) if not own & ~bound)

    def _expected_rows(self, bound: int) -> float:
        rate = math.prod(self._rates[index] for index in self.inside(bound))
        return float(_TYPICAL_POINTS ** bound.bit_count() * rate)


def _pass_rates(checks: Sequence[Check]) -> list[float]:
    """Later equations are less selective, since they often follow from earlier ones."""
    rates, seen = [], list[frozenset[str]]()
    for check in checks:
        if isinstance(check, Equation | Relation):
            is_repeat = sum(own >= needs(check) or own <= needs(check) for own in seen) > 1
            rates.append(0.7 if is_repeat else 0.04)
            seen.append(needs(check))
        else:
            is_choice = isinstance(check, Test) and head_of(check.statement) == "between"
            rates.append(0.5 if is_choice or isinstance(check, Order) else 0.95)
    return rates


def _on_columns(block: tuple[str, ...], checks: list[Check]) -> tuple[tuple[str, Check], ...]:
    columns = {name: str(index) for index, name in enumerate(block)}
    order = (Apart, Relation, Equation, Test, Order)
    renamed = [_renamed(check, columns) for check in checks]
    renamed.sort(key=lambda check: (order.index(type(check)), repr(check)))
    return tuple((repr((len(block), renamed[: i + 1])), c) for i, c in enumerate(renamed))


def _renamed(check: Check, names: dict[str, str]) -> Check:
    match check:
        case Apart(one, other):
            return Apart(*sorted((names[one], names[other])))
        case Test(statement, is_visual):
            return Test(rename(statement, names), is_visual)
        case Order(left, right, is_strict):
            return Order(
                (*map(names.__getitem__, left),), (*map(names.__getitem__, right),), is_strict
            )
    return check.at(names)
