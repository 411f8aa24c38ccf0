"""Searches for a short chain of equations, each of which rewrites part of what is left to prove."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.deadline import poll

Form: TypeAlias = dict[int, int | Fraction]
"""The coefficient of each variable."""

_MOST_EXPANDED = 30
_COST_OF_A_TERM = 0.25


class Link(NamedTuple):
    times: Fraction
    fact: Fact


def added(
    form: Form, terms: Iterable[tuple[int, int | Fraction]], times: int | Fraction = 1
) -> Form:
    total = form.copy()
    times = times.numerator if times.denominator == 1 else times
    for variable, factor in terms:
        if value := total.get(variable, 0) + times * factor:
            total[variable] = value
        else:
            total.pop(variable, None)
    return total


class _Path(NamedTuple):
    promise: float
    ticket: int
    """It is negated once the last link's cost is looked up, which waits till the path is taken."""
    spent: float
    rest: Form
    links: tuple[tuple[int, int], ...]


class Linker:
    def __init__(self, facts: Iterable[tuple[Fact, Form]], cost: Callable[[Fact], float]) -> None:
        """A link costs at least 1."""
        self._facts, self._cost = list(facts), cost
        self._having = defaultdict[int, list[int]](list)
        for index, (_, form) in enumerate(self._facts):
            for variable in form:
                self._having[variable].append(index)

    def shortest(self, target: Form, limit: float) -> list[Link] | None:
        """A best-first search for whole multiples that add up to the target, within the limit."""
        tickets, seen, best = count(1), set[frozenset[object]](), None
        queue = [_Path(0, 0, 0, target, ())]
        while queue and len(seen) < _MOST_EXPANDED:
            poll()
            promise, ticket, spent, rest, links = heapq.heappop(queue)
            if promise >= limit or (key := frozenset(rest.items())) in seen:
                continue
            if ticket > 0:
                extra = self._cost(self._facts[links[-1][1]][0]) - 1
                heapq.heappush(queue, _Path(promise + extra, -ticket, spent + extra, rest, links))
            elif not rest:
                best, limit = links, spent
            else:
                seen.add(key)
                for times, index, size in self._rewritings(rest):
                    if (promise := spent + 1 + _least_cost(size)) < limit:
                        after = added(rest, self._facts[index][1].items(), -times)
                        path = (*links, (times, index))
                        heapq.heappush(queue, _Path(promise, next(tickets), spent + 1, after, path))
        return None if best is None else [Link(Fraction(t), self._facts[i][0]) for t, i in best]

    def _rewritings(self, rest: Form) -> Iterator[tuple[int, int, int]]:
        """Each multiple of a fact that leaves few more terms, with how many it leaves."""
        shared = defaultdict[int, list[int]](list)
        for variable in rest:
            for index in self._having[variable]:
                shared[index].append(variable)
        for index, variables in shared.items():
            form = self._facts[index][1]
            if 2 * len(variables) >= len(form) or len(rest) == 2:
                ratios = [rest[v] // form[v] for v in variables if not rest[v] % form[v]]
                for times in dict.fromkeys(ratios):
                    size = len(rest) + len(form) - len(variables) - ratios.count(times)
                    if size <= max(len(rest) + 1, 4):
                        yield times, index, size


def _least_cost(terms: int) -> float:
    """A guess, for what is left. Most facts have four terms."""
    return 0.5 + _COST_OF_A_TERM * terms if terms else 0
