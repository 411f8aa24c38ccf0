"""Finds the part of a system that a target needs, and what to leave free in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from math import inf, prod
from random import Random
from typing import NamedTuple, TypeAlias

from flint import arb

from hgrdsl.runtime.algebra.systems.blocks import matching, next_block
from hgrdsl.runtime.algebra.systems.equations import Equation
from hgrdsl.runtime.algebra.systems.ring import IntractableError, Ring, Symbol
from hgrdsl.runtime.deadline import poll

_Row: TypeAlias = dict[Symbol, arb]
"""A gradient. A negative key stands for an equation, and keeps count of its multiplier."""

_NEGLIGIBLE = 2.0**-100
_CHOICES = 40
_MOST_SINGULAR = 4


class Part(NamedTuple):
    equations: list[Equation]
    parameters: set[Symbol]
    """Symbols that these leave free. The target must turn out not to depend on them."""


class _Span:
    """Of some gradients, in echelon form."""

    def __init__(self) -> None:
        self._rows: list[tuple[Symbol, _Row]] = []

    def reduced(self, row: _Row) -> _Row:
        poll()
        row = dict(row)
        for pivot, other in self._rows:
            if (times := row.get(pivot)) is not None:
                for key, entry in other.items():
                    row[key] = (row.get(key, 0) - times * entry).mid()
        return {key: entry for key, entry in row.items() if abs(entry) > _NEGLIGIBLE}

    def add(self, row: _Row) -> bool:
        row = self.reduced(row)
        pivot = max((key for key in row if key >= 0), key=lambda k: abs(float(row[k])), default=-1)
        if pivot >= 0:
            self._rows.append((pivot, {key: entry / row[pivot] for key, entry in row.items()}))
        return pivot >= 0


class Planner:
    """It goes by gradients at the approximation. Of equations that repeat, it keeps the earlier."""

    def __init__(self, equations: Sequence[Equation], unknowns: Set[Symbol], ring: Ring) -> None:
        self._equations, self._span, balls = equations, _Span(), ring.balls()
        self._rows = [
            {s: d for s, d in e.over(balls)[1].items() if s in unknowns} for e in equations
        ]
        self._independent = [
            index for index, row in enumerate(self._rows) if self._span.add({**row, ~index: arb(1)})
        ]
        self._definers = {equation.defines: index for index, equation in enumerate(equations)}

    def fixes(self, symbol: Symbol) -> bool:
        return max(self._span.reduced({symbol: arb(1)})) < 0

    def parameters(self) -> set[Symbol]:
        """Some symbols that fix all the others."""
        return self._part(set(self._independent)).parameters

    def parts_for(self, target: Symbol) -> Iterator[Part]:
        """The likeliest to serve comes first."""
        if self.fixes(target):
            needed = self._fixing(target)
            yield (part := self._part(needed))
            if not part.parameters:
                return
            # A gradient also vanishes at an extreme, and then hides an equation that matters.
            if (whole := self._connected(needed)) != needed:
                yield self._part(whole)
        # Where two solutions merge, an equation only seems to repeat the others.
        others = [index for index in range(len(self._rows)) if index not in self._independent]
        for first in others[::-1][:_MOST_SINGULAR]:
            yield self._matched(target, [*self._independent, first, *others])

    def _fixing(self, target: Symbol) -> set[int]:
        needed, seen, pending = set[int](), {target}, [target]
        while pending:
            rest = self._span.reduced({(symbol := pending.pop()): arb(1)})
            if max(rest) < 0:
                needed.update(~tag for tag in rest)
            elif symbol in self._definers:
                needed.add(self._definers[symbol])
            pending += sorted(met := self._symbols(needed) - seen)
            seen |= met
        among = (index for index in self._independent if self._rows[index].keys() <= seen)
        return needed.union(among)

    def _connected(self, needed: set[int]) -> set[int]:
        symbols = self._symbols(needed)
        more = needed.union(i for i in self._independent if self._rows[i].keys() & symbols)
        return needed if more == needed else self._connected(more)

    def _symbols(self, indices: Iterable[int]) -> set[Symbol]:
        return {symbol for index in indices for symbol in self._rows[index]}

    def _part(self, needed: set[int]) -> Part:
        """With the parameters, among some seeded choices, that leave the easiest blocks."""
        span, equations = _Span(), [self._equations[index] for index in sorted(needed)]
        for index in sorted(needed):
            span.add(self._rows[index])
        uses = Counter(symbol for index in sorted(needed) for symbol in self._rows[index])
        motions = {s: motion for s in uses if (motion := span.reduced({s: arb(1)}))}
        random, choices = Random(0), dict[frozenset[Symbol], None]()
        for attempt in range(_CHOICES if motions else 1):
            # A figure is easiest to build from the symbols that most equations share.
            merits = {s: uses[s] * (random.random() if attempt else 1) for s in motions}
            order, taken = sorted(motions, key=lambda s: (s in self._definers, -merits[s])), _Span()
            choices[frozenset(s for s in order if taken.add(motions[s]))] = None
        easiest, *others = choices
        if others:
            easiest = min(choices, key=lambda free: _difficulty(equations, uses.keys() - free))
        return Part(equations, set(easiest))

    def _matched(self, target: Symbol, order: Sequence[int]) -> Part:
        """By which symbols each equation has, and nothing else."""
        having = {index: self._rows[index].keys() for index in order}
        solver, needed, pending = matching(having), set[Symbol](), [target]
        while pending:
            if (symbol := pending.pop()) not in needed:
                needed.add(symbol)
                pending += having[solver[symbol]] if symbol in solver else ()
        kept = sorted(solver[symbol] for symbol in needed if symbol in solver)
        return Part([self._equations[index] for index in kept], needed - solver.keys())


def _difficulty(equations: Sequence[Equation], unknowns: Set[Symbol]) -> float:
    """By Bézout's bound on the solutions of each block."""
    having, total = {equation: equation.symbols & unknowns for equation in equations}, 0.0
    while having:
        poll()
        try:
            block, found = next_block(having)
        except IntractableError:
            return inf
        total += len(block) * prod(equation.degree_in(found) for equation in block) ** 2
        having = {each: own - {*found} for each, own in having.items() if each not in block}
    return total
