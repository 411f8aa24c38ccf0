"""Ways to show a fact from the linear equations so far and a few other lines.

Each gives the line that shows it, or `None`.
"""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

from hgrdsl.runtime.certificates.ledger import WHOLE, Fact
from hgrdsl.runtime.certificates.numbers import Real, over, sign, written
from hgrdsl.runtime.certificates.polynomials import (
    ONE,
    Polynomial,
    less,
    listed,
    plus,
    times,
    total,
    variables_in,
)
from hgrdsl.runtime.certifying.lines import Line
from hgrdsl.runtime.certifying.multipliers import NOTHING, Span, Sum, weights_for

_HIGHEST_MULTIPLIER = 6
"""The degree that the resultant of two cubics needs."""
_STRICT = ("strict",)


class Tactics:
    def __init__(self, positive: Collection[str], ranges: Sequence[Line]) -> None:
        """The first of the `ranges` is that 1 is positive."""
        self._positive, self.ranges = positive, ranges
        self._equations: list[Line] = []
        self._linear = Span()

    def learn(self, equation: Line) -> None:
        self._equations.append(equation)
        self._linear.add(Sum.of(equation))

    def supposing(self, equation: Line) -> "Tactics":
        other = Tactics(self._positive, self.ranges)
        for line in (*self._equations, equation):
            other.learn(line)
        return other

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        return self._linear.substituted(Sum(polynomial, {})).polynomial

    def value(self, variable: str) -> Line | None:
        rest = self.reduced({(variable,): 1})
        return None if any(rest) else self.equation(less(variable, rest.get((), 0)))

    def rewritten(self, line: Line) -> Line:
        """With the linear equations put in."""
        row = self._linear.substituted(Sum.of(line))
        return _sum(Fact(row.polynomial, line.fact.sign), row)

    def equation(
        self, polynomial: Polynomial, others: Sequence[Line] = (), divisor: Polynomial = ONE
    ) -> Line | None:
        """By multiples of the others: constant ones, or in two unknowns, polynomials if need be."""
        rest = self._linear.substituted(Sum(times(polynomial, divisor), {}))
        rows = (
            [self._linear.substituted(Sum.of(line)) for line in others] if rest.polynomial else []
        )
        names = sorted({name for row in rows for name in variables_in(row.polynomial)})
        span = Span()
        for degree in range(1 + _HIGHEST_MULTIPLIER * (len(rows) >= 2 >= len(names))):
            for monomial in combinations_with_replacement(names, degree):
                for row in rows:
                    span.add(NOTHING.plus(row, {monomial: 1}))
            if not (found := span.reduced(rest)).polynomial:
                return _sum(Fact(polynomial), NOTHING.plus(found, {(): -1}), divisor)
        return None

    def proportion(self, polynomial: Polynomial, others: Sequence[Line]) -> Line | None:
        """By a product of the others, and of the ratios that are known among their variables."""
        wanted = self._with_signs(polynomial)
        known = [self.equation(self._with_signs(line.polynomial), [line]) for line in others]
        lines = [line for line in known if line and self._is_proportion(line.polynomial)]
        names = {
            name for p in (wanted, *(line.polynomial for line in lines)) for name in variables_in(p)
        }
        lines += self._ratios(sorted(names))
        if not self._is_proportion(wanted):
            return None
        span = Span(Sum(_exponents(line.polynomial), {line: ONE}) for line in lines)
        if (found := span.reduced(Sum(_exponents(wanted), {}))).polynomial:
            return None
        parts = [[line, written(-by[()])] for line, by in found.added.items() if by]
        product = Line("product", Fact(wanted), of=parts)
        return product if wanted == polynomial else self.equation(polynomial, [product])

    def inequality(self, fact: Fact, others: Sequence[Line]) -> Line | None:
        if fact.sign == "!=":
            return self._not_zero(fact.polynomial, others)
        keeping = Span(map(Sum.of, self._equations), variables_in(fact.polynomial))
        rest = keeping.substituted(Sum(fact.polynomial, {}))
        if all(
            sign(c) > 0 and all(n in self._positive for n in m) for m, c in rest.polynomial.items()
        ):
            slack = NOTHING.plus(Sum.of(self.ranges[0]), rest.polynomial)
            return _sum(fact, slack.plus(rest, {(): -1}))
        bounds = [line for line in (*others, *self.ranges) if line.fact.sign in (">", ">=", WHOLE)]
        return self._by_farkas(fact, bounds)

    def _by_farkas(self, fact: Fact, bounds: Sequence[Line]) -> Line | None:
        """The bounds and the fact's denial add up to 0 > 0."""
        rest = self._linear.substituted(Sum(fact.polynomial, {}))
        rows = _linked([self._linear.substituted(Sum.of(line)) for line in bounds], rest.polynomial)
        strict = [any(line.fact.sign == ">" for line in row.added) for row in rows]
        columns = [
            plus(row.polynomial, {_STRICT: int(is_strict)})
            for row, is_strict in zip(rows, strict, strict=True)
        ]
        denial = plus({_STRICT: int(fact.sign == ">=")}, rest.polynomial, -1)
        if fact.sign == ">=":  # its denial need not be strict, so the weight of that is fixed
            weights = weights_for([row.polynomial for row in rows], rest.polynomial)
            share: Real = 1
        else:
            weights = weights_for([*columns, denial], {_STRICT: 1})
            share = (weights or {}).pop(len(rows), 0)
        if weights is None or not share:
            return None
        found = NOTHING.plus(rest, {(): -1})
        for index, weight in weights.items():
            found = found.plus(rows[index], {(): over(weight, share)})
        return _sum(fact, found)

    def _not_zero(self, polynomial: Polynomial, others: Sequence[Line]) -> Line | None:
        signed = (self.inequality(Fact(plus({}, polynomial, s), ">"), others) for s in (1, -1))
        for line in (*filter(None, signed), *(o for o in others if o.fact.sign in (">", "!="))):
            rest = self._linear.substituted(Sum(polynomial, {}))
            row = self._linear.substituted(Sum.of(line))
            for monomial in sorted(rest.polynomial.keys() & row.polynomial.keys())[:1]:
                factor = over(rest.polynomial[monomial], row.polynomial[monomial])
                if not (found := NOTHING.plus(row, {(): factor}).plus(rest, {(): -1})).polynomial:
                    return _sum(Fact(polynomial, "!="), found)
        return None

    def _with_signs(self, polynomial: Polynomial) -> Polynomial:
        """With the values put in of those variables that may be negative."""
        signed = (name for name in variables_in(polynomial) if name not in self._positive)
        values = Span(map(Sum.of, filter(None, map(self.value, signed))))
        return values.substituted(Sum(polynomial, {})).polynomial

    def _is_proportion(self, polynomial: Polynomial) -> bool:
        names = all(name in self._positive for name in variables_in(polynomial))
        return names and sorted(map(sign, polynomial.values())) == [-1, 1]

    def _ratios(self, names: Iterable[str]) -> list[Line]:
        leaders: list[tuple[Polynomial, Polynomial]] = [(ONE, ONE)]
        found = []
        for own in (less(name, 0) for name in names):
            form = self.reduced(own)
            for leader, theirs in (pair for pair in leaders if pair[1].keys() == form.keys()):
                ratio = over(form[min(form)], theirs[min(form)])
                if line := self.equation(plus(own, leader, -ratio)):
                    found.append(line)
                    break
            else:
                leaders.append((own, form))
        return found


def _sum(fact: Fact, found: Sum, divisor: Polynomial = ONE) -> Line:
    added = {line: by for line, by in found.added.items() if by}
    if len(added) == 1 and (line := next(iter(added))).fact.is_same(fact):
        return line
    parts = [[line, listed(by)] for line, by in added.items()]
    return Line("sum", fact, of=parts, **({} if divisor == ONE else {"divisor": listed(divisor)}))


def _exponents(proportion: Polynomial) -> Polynomial:
    """The term whose variables come first is on top, as it is once it has been saved."""
    top, bottom = sorted(proportion)
    return total([*(((n,), Fraction(1)) for n in top), *(((n,), Fraction(-1)) for n in bottom)])


def _linked(rows: Sequence[Sum], polynomial: Polynomial) -> list[Sum]:
    """The constant rows, and those that share variables with it, directly or through others."""
    names, linked = {*variables_in(polynomial)}, list[Sum]()
    while True:
        more = [r for r in rows if not any(r.polynomial) or names & {*variables_in(r.polynomial)}]
        if len(more) == len(linked):
            return linked
        linked = more
        names.update(name for row in more for name in variables_in(row.polynomial))
