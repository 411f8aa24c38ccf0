"""Brings a block of equations to triangular form, by sequences of pseudo-remainders."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from hgrdsl.runtime.algebra.systems.ring import (
    IntractableError,
    Polynomial,
    Ring,
    Symbol,
    degree,
    symbols_in,
)
from hgrdsl.runtime.algebra.systems.square_roots import SquareRoots


class Eliminator:
    def __init__(self, ring: Ring, roots: SquareRoots) -> None:
        self._ring, self._roots = ring, roots

    def tidied(self, polynomial: Polynomial) -> Polynomial:
        """Of one that vanishes, the simplest part that does."""
        polynomial = self._roots.reduced(polynomial)
        return polynomial and self._roots.reduced(self._ring.zero_part(polynomial))

    def triangular(
        self, polynomials: Sequence[Polynomial], unknowns: Collection[Symbol]
    ) -> list[tuple[Symbol, Polynomial]]:
        """A polynomial for each unknown, in that one and those before it."""
        waiting, left, pivots = list(polynomials), set(unknowns), []
        while left:
            index, symbol = self._cheapest(waiting, left)
            pivot = waiting.pop(index)
            having = [place for place, other in enumerate(waiting) if degree(other, symbol) > 0]
            for place in sorted(having, key=lambda each: _weight(waiting[each], symbol)):
                waiting[place], pivot = self.without(symbol, waiting[place], pivot)
            pivots.append((symbol, pivot))
            left.remove(symbol)
        return pivots[::-1]

    def without(
        self, symbol: Symbol, polynomial: Polynomial, pivot: Polynomial
    ) -> tuple[Polynomial, Polynomial]:
        """A consequence of the two that lacks the symbol, and the lowest that still fixes it."""
        divisor = pivot
        while (
            degree(rest := self.tidied(self._ring.remainder(polynomial, divisor, symbol)), symbol)
            > 0
        ):
            pivot = rest if self._fixes(rest, symbol) else pivot
            polynomial, divisor = divisor, rest
        if not rest:
            raise IntractableError
        return rest, pivot

    def freed(
        self, polynomial: Polynomial, definitions: Mapping[Symbol, Polynomial]
    ) -> Iterator[Polynomial]:
        """It, and then its consequences as each defined symbol is eliminated, the last first."""
        yield polynomial
        for symbol, definition in reversed([*definitions.items()]):
            if degree(polynomial, symbol) > 0:
                yield (polynomial := self.without(symbol, polynomial, definition)[0])

    def _fixes(self, polynomial: Polynomial, symbol: Symbol) -> bool:
        return not self._ring.vanishes(self._ring.leading(polynomial, symbol))

    def _cheapest(
        self, polynomials: Sequence[Polynomial], unknowns: set[Symbol]
    ) -> tuple[int, Symbol]:
        having = [symbols_in(polynomial) & unknowns for polynomial in polynomials]

        def cost(choice: tuple[int, Symbol]) -> float:
            """A guess at how many terms it would add to the others."""
            index, symbol = choice
            pivot = polynomials[index]
            power = degree(pivot, symbol)
            others = (p for i, p in enumerate(polynomials) if i != index and symbol in having[i])
            spread = len(pivot) * pivot.total_degree() ** 2
            growth = sum(len(p) ** power * spread ** degree(p, symbol) for p in others)
            return float(growth * (1 if self._ring.leading(pivot, symbol).is_constant() else 4))

        choices = [(index, symbol) for index, own in enumerate(having) for symbol in sorted(own)]
        for index, symbol in sorted(choices, key=cost):
            if self._fixes(polynomials[index], symbol):
                return index, symbol
        raise IntractableError


def _weight(polynomial: Polynomial, symbol: Symbol) -> tuple[int, int]:
    return degree(polynomial, symbol), len(polynomial)
