"""Square roots of polynomials. Each irreducible factor has one symbol, so roots can cancel."""

from collections.abc import Callable

from flint import arb

from hgrdsl.runtime.algebra.numbers import sqrt
from hgrdsl.runtime.algebra.systems.ring import Polynomial, Ring, Symbol, dyadic, fraction
from hgrdsl.runtime.algebra.systems.tower import Tower


class SquareRoots:
    def __init__(self, ring: Ring, tower: Tower) -> None:
        self._ring, self._tower = ring, tower
        self.radicands: dict[Symbol, Polynomial] = {}

    def of(self, radicand: Polynomial, adopt: Callable[[Symbol, Polynomial], None]) -> Polynomial:
        """Of its absolute value. `adopt` gets each new symbol, with its polynomial."""
        if not radicand:
            return radicand
        ring, (content, factors) = self._ring, self._ring.factors(radicand)
        root = self._tower.polynomial(sqrt(fraction(abs(content))))
        for factor, count in factors:
            factor = -factor if ring.at(factor) < 0 else factor
            root = ring.times(root, ring.power(factor, count // 2))
            if count % 2:
                symbol = next((s for s, known in self.radicands.items() if known == factor), None)
                if symbol is None:
                    symbol = ring.symbol(dyadic(arb(ring.at(factor)).sqrt()))
                    adopt(symbol, ring[symbol] ** 2 - factor)
                    self.radicands[symbol] = factor
                root *= ring[symbol]
        return root

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        ring, present = self._ring, polynomial.degrees()
        if any(present[symbol] > 1 for symbol in self.radicands):
            for symbol, radicand in reversed(self.radicands.items()):
                polynomial = ring.remainder(polynomial, ring[symbol] ** 2 - radicand, symbol)
        return self._tower.reduced(polynomial)
