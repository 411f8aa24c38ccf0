"""Searches for a short chain of equations, each of which rewrites part of what is left to prove."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.deadline import poll

Form: TypeAlias = dict[int, int | Fraction]
"""The coefficient of each variable."""

_MOST_EXPANDED = 40
_COST_OF_A_TERM = 0.6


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


def shortest(
    target: Form, facts: Sequence[tuple[Fact, Form]], cost: Callable[[Fact], float], limit: float
) -> list[Link] | None:
    """A best-first search for links that cost less than the limit."""
    having = defaultdict[int, list[int]](list)
    for index, (_, form) in enumerate(facts):
        for variable in form:
            having[variable].append(index)
    ticket, seen, best = count(), set[frozenset[object]](), None
    queue: list[tuple[float, int, float, Form, list[Link]]] = [(0, next(ticket), 0, target, [])]
    while queue and len(seen) < _MOST_EXPANDED:
        poll()
        _, _, spent, rest, links = heapq.heappop(queue)
        if (key := frozenset(rest.items())) in seen or spent + 1 >= limit:
            continue
        seen.add(key)
        shared = defaultdict[int, list[int]](list)
        for variable in rest:
            for index in having[variable]:
                shared[index].append(variable)
        for index, variables in shared.items():
            fact, form = facts[index]
            if 2 * len(variables) < len(form) - 1:
                continue
            for times in dict.fromkeys(_quotient(rest[v], form[v]) for v in variables):
                after = added(rest, form.items(), -times)
                if len(after) > len(rest) + 1 or spent + 1 + bool(after) >= limit:
                    continue
                total, longer = spent + cost(fact), [*links, Link(Fraction(times), fact)]
                total += times.denominator > 1
                if not after and total < limit:
                    best, limit = longer, total
                elif after:
                    promise = total + _COST_OF_A_TERM * len(after)
                    heapq.heappush(queue, (promise, next(ticket), total, after, longer))
    return best


def _quotient(top: int | Fraction, bottom: int | Fraction) -> int | Fraction:
    return top * bottom if bottom in (1, -1) else Fraction(top, bottom)
