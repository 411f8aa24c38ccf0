"""Splits a system into blocks that can be solved in turn, by which unknowns each equation has."""

from collections.abc import Hashable, Mapping, Set
from typing import TypeVar

from hgrdsl.runtime.algebra.systems.ring import IntractableError, Symbol

K = TypeVar("K", bound=Hashable)


def next_block(having: Mapping[K, Set[Symbol]]) -> tuple[list[K], list[Symbol]]:
    """The fewest equations that have just as many unknowns between them, and those unknowns."""
    solver, best = matching(having), None
    for start in solver:
        reached, pending = {start}, [start]
        while pending and (best is None or len(reached) < len(best)):
            if (symbol := pending.pop()) not in solver:
                break
            pending += having[solver[symbol]] - reached
            reached |= having[solver[symbol]]
        else:
            best = reached if best is None or len(reached) < len(best) else best
    if best is None:
        raise IntractableError
    chosen = {solver[symbol] for symbol in best}
    return [key for key in having if key in chosen], sorted(best)


def matching(having: Mapping[K, Set[Symbol]]) -> dict[Symbol, K]:
    """An equation for as many symbols as can be, by augmenting paths. The earlier go first."""
    solver: dict[Symbol, K] = {}

    def assign(key: K, visited: set[Symbol]) -> bool:
        for symbol in sorted(having[key], key=lambda each: (each in solver, -each)):
            if symbol not in visited:
                visited.add(symbol)
                if symbol not in solver or assign(solver[symbol], visited):
                    solver[symbol] = key
                    return True
        return False

    for key in having:
        assign(key, set())
    return solver
