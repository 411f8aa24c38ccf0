"""Plans how to find the tuples of points that pass some checks in a figure.

Names are bound in blocks of up to three. A block is joined to the rows so far on the names that
they share, and on the value of each equation that has some terms on either side. So two similar
triangles are found by sorting all triangles by their angles. The order of the blocks is the
cheapest by a rough estimate; a bad estimate costs time, never a match.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.closure.atoms import Equation, Relation
from hgrdsl.runtime.ir.plan import Ordered
from hgrdsl.runtime.ir.terms import Term, head_of, names_in, rename

_TYPICAL_POINTS = 16
_LARGEST_BLOCK = 3
_CALL_OVERHEAD = 300
"""A join costs as much as this many rows, however few it has."""


class Apart(NamedTuple):
    one: str
    other: str


class Test(NamedTuple):
    statement: Term
    is_visual: bool = False


Check: TypeAlias = Equation | Relation | Test | Apart | Ordered


class Join(NamedTuple):
    block: tuple[str, ...]
    own: tuple[tuple[str, Check], ...]
    """The checks on the block alone, on its columns, each with a key for the rows that pass it and
    all before it. Theorems share those rows."""
    keys: tuple[Equation, ...]
    after: tuple[Check, ...]


def needs(check: Check) -> frozenset[str]:
    match check:
        case Test(statement):
            return frozenset(names_in(statement))
        case Ordered(left, right):
            return frozenset(left + right)
    return frozenset(check if isinstance(check, Apart) else check.points)


def planned(names: Sequence[str], checks: Sequence[Check]) -> list[Join]:
    def mask(some: Sequence[str] | frozenset[str]) -> int:
        return sum(1 << names.index(name) for name in {*some})

    masks = [mask(needs(check)) for check in checks]
    parts = [[mask(q[1:]) for q, _ in c.terms] if isinstance(c, Equation) else [] for c in checks]
    rates = _pass_rates(checks)
    blocks = {*masks, *(1 << index for index in range(len(names)))}
    blocks |= {a | b for own in parts for a, b in combinations([0, *own], 2) if a & b or not a}
    blocks = {block for block in blocks if 0 < block.bit_count() <= _LARGEST_BLOCK}

    @cache
    def inside(bound: int) -> frozenset[int]:
        return frozenset(index for index, own in enumerate(masks) if not own & ~bound)

    def keys(bound: int, block: int) -> set[int]:
        new = inside(bound | block) - inside(bound) - inside(block)
        return {
            i for i in new if parts[i] and all(not p & ~bound or not p & ~block for p in parts[i])
        }

    def rows(bound: int, passed: frozenset[int]) -> float:
        return float(_TYPICAL_POINTS ** bound.bit_count() * math.prod(rates[i] for i in passed))

    @cache
    def cheapest(bound: int) -> tuple[float, tuple[int, ...]]:
        options = []
        for block in sorted(block for block in blocks if block & ~bound):
            passed = inside(bound) | inside(block) | keys(bound, block)
            cost = rows(bound | block, passed) + rows(bound, inside(bound)) + _CALL_OVERHEAD
            cost += rows(block, inside(block))
            rest, order = cheapest(bound | block)
            options.append((cost + rest, (block, *order)))
        return min(options, default=(0, ()))

    joins, bound = [], 0
    for block in cheapest(0)[1]:
        own = tuple(name for index, name in enumerate(names) if block >> index & 1)
        new = inside(bound | block) - inside(bound) - inside(block)
        equations = (checks[index] for index in sorted(keys(bound, block)))
        joins.append(
            Join(
                own,
                _on_columns(own, [checks[index] for index in inside(block)]),
                tuple(check for check in equations if isinstance(check, Equation)),
                tuple(checks[index] for index in sorted(new)),
            )
        )
        bound |= block
    return joins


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
            rates.append(0.5 if is_choice or isinstance(check, Ordered) else 0.95)
    return rates


def _on_columns(block: tuple[str, ...], checks: list[Check]) -> tuple[tuple[str, Check], ...]:
    columns = {name: str(index) for index, name in enumerate(block)}
    order = (Apart, Relation, Equation, Test, Ordered)
    renamed = [_renamed(check, columns) for check in checks]
    renamed.sort(key=lambda check: (order.index(type(check)), repr(check)))
    return tuple((repr((len(block), renamed[: i + 1])), c) for i, c in enumerate(renamed))


def _renamed(check: Check, names: dict[str, str]) -> Check:
    match check:
        case Apart(one, other):
            return Apart(*sorted((names[one], names[other])))
        case Test(statement, is_visual):
            return Test(rename(statement, names), is_visual)
        case Ordered(left, right):
            return Ordered(*(tuple(names[name] for name in side) for side in (left, right)))
    return check.at(names)
