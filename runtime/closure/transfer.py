"""Finds the proportions that one table of lengths knows, and writes them for the others.

A table shows that the ratio of two quantities is fixed, but keeps no constants. The figure then
suggests the ratio, and a proof that uses it derives it exactly.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from hgrdsl.runtime.closure.atoms import LENGTH, PRODUCT, Equation, Quantity, Scale, Side
from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.closure.table import PRIME, Table
from hgrdsl.runtime.closure.variables import FIRST_COMPOUND, Variables
from hgrdsl.runtime.thresholds.precision import EQUAL_IN_A_MODEL

_LARGEST_DENOMINATOR = 2000


class Transfer:
    def __init__(self) -> None:
        self._seen = dict.fromkeys((Scale.RATIOS, Scale.LENGTHS, Scale.SQUARES), (0, 0))
        self._parents: dict[int, int] = {}
        """A union-find of the variables whose ratio has been passed on."""

    def copy(self) -> "Transfer":
        other = Transfer()
        other._seen, other._parents = self._seen.copy(), self._parents.copy()
        return other

    def news(
        self, tables: Sequence[Table], variables: Variables, figure: Figure
    ) -> list[tuple[Equation, list[Equation]]]:
        """Each new proportion as its own table has it, and as the others need it."""
        news = []
        for scale in self._seen:
            if self._seen[scale] == (state := (len(tables[scale]), len(variables.compounds))):
                continue
            self._seen[scale], table = state, tables[scale]
            is_log = scale is Scale.RATIOS
            for pair in _equal_logs(table, variables, figure) if is_log else table.proportional():
                one, other = map(self._root, pair)
                if one != other and scale in (forms := _forms(pair, variables, figure)):
                    self._parents[other] = one
                    news.append((forms.pop(scale), list(forms.values())))
        return news

    def _root(self, variable: int) -> int:
        while variable in self._parents:
            variable = self._parents[variable]
        return variable


def _equal_logs(table: Table, variables: Variables, figure: Figure) -> Iterator[tuple[int, int]]:
    """Among the squares of lengths, and the products that are spoken of."""
    hashes = table.hashes()
    numbers = list(range(len(figure) * (len(figure) - 1) // 2 + 1))
    keys = (2 * hashes[: len(numbers)]).tolist()
    for number, quantity in enumerate(variables.compounds, FIRST_COMPOUND):
        if quantity[0] == PRODUCT:
            numbers.append(number)
            keys.append(sum(hashes.item(variables.of(part)) for part, _ in _factors(quantity)))
    first: dict[int, int] = {}
    for number, key in zip(numbers, keys, strict=True):
        if (other := first.setdefault(key % PRIME, number)) != number:
            yield other, number


def _forms(pair: tuple[int, int], variables: Variables, figure: Figure) -> dict[Scale, Equation]:
    one, other = map(variables.quantity, pair)
    square = figure.value(Scale.SQUARES, one) / figure.value(Scale.SQUARES, other)
    forms = {}
    if PRODUCT not in (one[0], other[0]) and (ratio := as_rational(np.sqrt(square))):
        forms[Scale.RATIOS] = Equation(Scale.RATIOS, ((one, 1),), ((other, 1),), ratio)
        forms[Scale.LENGTHS] = _multiples(Scale.LENGTHS, one, other, ratio)
        forms[Scale.SQUARES] = _multiples(Scale.SQUARES, one, other, ratio**2)
    elif ratio := as_rational(square):
        forms[Scale.RATIOS] = Equation(Scale.RATIOS, _factors(one), _factors(other), ratio)
        forms[Scale.SQUARES] = _multiples(Scale.SQUARES, one, other, ratio)
    return forms


def _multiples(scale: Scale, one: Quantity, other: Quantity, ratio: Fraction) -> Equation:
    return Equation(scale, ((one, ratio.denominator),), ((other, ratio.numerator),))


def _factors(square: Quantity) -> Side:
    if square[0] == PRODUCT:
        return ((LENGTH, *square[1:3]), 1), ((LENGTH, *square[3:]), 1)
    return ((square, 2),)


def as_rational(value: float) -> Fraction | None:
    if abs(value - 1) < EQUAL_IN_A_MODEL:
        return Fraction(1)
    if not value > 0:
        return None
    if value < 1:
        return (inverse := as_rational(1 / value)) and 1 / inverse
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return near if abs(near - value) < EQUAL_IN_A_MODEL * value / 10 else None
