"""Puts a problem's names in an order that does not depend on what they are called.

The order decides which of two routes is taken first, and where the givens are rounded, routes
differ in the last digits. Numbering by role makes a renamed problem run exactly alike.
"""

import math
from collections import ChainMap, Counter
from collections.abc import Hashable, Mapping, Sequence

from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Call, Term, names_in
from hgrdsl.runtime.primitives.registry import argument_orders
from hgrdsl.runtime.primitives.signatures import Sort

_MOST_OUTLINES = 30_000
"""Past this, in a very large problem, names settle the ties that are left."""


def in_role_order(
    sorts: Mapping[str, Sort], statements: Sequence[Term], positions: Mapping[str, Position]
) -> list[str]:
    """Tells names apart by their place in the drawing, and then by the statements they are in."""
    remoteness = _remoteness({n: positions[n] for n in sorts if n in positions})
    ranks = _ranks({name: (sort.value, remoteness.get(name, -1)) for name, sort in sorts.items()})
    uses: dict[str, list[Term]] = {name: [] for name in sorts}
    for statement in statements:
        for name in names_in(statement):
            uses[name].append(statement)
    for _ in range(_MOST_OUTLINES // (1 + len(sorts) + sum(map(len, uses.values())))):
        shared = {rank for rank, count in Counter(ranks.values()).items() if count > 1}
        if not shared:
            break
        roles = {
            name: sorted(outline(s, ChainMap({name: -1}, ranks)) for s in uses[name])
            if rank in shared
            else []
            for name, rank in ranks.items()
        }
        refined = _ranks({name: (rank, *roles[name]) for name, rank in ranks.items()})
        if refined == ranks:
            # What is left is as good as symmetric, so any one of them may go first.
            _, first = min((rank, name) for name, rank in ranks.items() if rank in shared)
            refined = _ranks({name: (rank, name != first) for name, rank in ranks.items()})
        ranks = refined
    return sorted(ranks, key=ranks.__getitem__)


def outline(term: Term, ranks: Mapping[str, int]) -> str:
    """The term with ranks for names, and its arguments in the least of their equivalent orders."""
    if not isinstance(term, Call):
        return f"#{ranks[term]}" if isinstance(term, str) else str(term)
    parts = [outline(arg, ranks) for arg in term.args]
    orders = ((0, 1), (1, 0)) if term.head == "=" else argument_orders(term.head, len(parts))
    return f"{term.head}({min(','.join([parts[i] for i in order]) for order in orders)})"


def _remoteness(positions: Mapping[str, Position]) -> dict[str, float]:
    """Each point's share of all the distances, which turning, mirroring and scaling all keep."""
    totals = {
        n: sum(math.dist(at, other) for other in positions.values()) for n, at in positions.items()
    }
    whole = sum(totals.values()) or 1
    return {name: round(total / whole, 7) for name, total in totals.items()}


def _ranks(keys: Mapping[str, tuple[Hashable, ...]]) -> dict[str, int]:
    ordered = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
    return {name: ordered[key] for name, key in keys.items()}
