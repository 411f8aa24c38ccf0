"""Small sets of polynomial equations that no single one of them can solve."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.algebra.elimination import Elimination, Form, marker
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.numbers import Formula
from hgrdsl.runtime.algebra.polynomials import Monomial, Polynomial, by_powers, variables_of
from hgrdsl.runtime.algebra.records import Condition
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.provenance import Joint, Reason

_MOST_VARIABLES = 4
_MOST_PAIRED = 4
_HIGHEST_PAIRED_DEGREE = 3


def is_small(linear: LinearSystem, polynomial: Polynomial) -> bool:
    return len(linear.free_variables(polynomial)) <= _MOST_VARIABLES


def expansion(linear: LinearSystem, equation: Condition) -> tuple[Polynomial, Reason] | None:
    """A small equation in free variables alone.

    One with a `Formula` in it is left out: elimination would swell those, and each term that
    cancels would need a proof.
    """
    if not is_small(linear, equation.polynomial):
        return None
    expanded, reasons = linear.expand(equation.polynomial)
    exact = not any(isinstance(factor, Formula) for factor in expanded.values())
    return (expanded, Joint(equation, *reasons)) if expanded and exact else None


class CoupledEquations(Forkable):
    """A snapshot of the small nonlinear equations, with each monomial taken as one column."""

    def __init__(
        self,
        linear: LinearSystem,
        expansions: Iterable[tuple[Polynomial, Reason]],
        deadline: Deadline,
    ) -> None:
        self._linear = linear
        self._inputs = list(expansions)
        # Mixed and high monomials get the high columns, so they are eliminated first.
        used = {monomial for polynomial, _ in self._inputs for monomial in polynomial}
        self._monomials = sorted(used | {()}, key=lambda m: (len(set(m)), len(m), m))
        self._columns = {monomial: i for i, monomial in enumerate(self._monomials)}
        self._variables = set(variables_of(used))
        self._table = Elimination()
        for index, (polynomial, _) in enumerate(self._inputs):
            deadline.check()
            self._table.add_tracked(self._form(polynomial), index)

    def entails(self, polynomial: Polynomial) -> Reason | None:
        free = self._linear.free_variables(polynomial) if self._inputs else set()
        if not free or not free <= self._variables:
            return None
        expanded, reasons = self._linear.expand(polynomial)
        if not expanded.keys() <= self._columns.keys():
            return None
        remainder, reason = self._split(self._table.reduce(self._form(expanded)))
        return None if remainder else Joint(reason, *reasons)

    def combinations(self) -> Iterator[tuple[Polynomial, Reason]]:
        """Sums of the equations that are linear, or have one variable, or only two terms."""
        first_with: dict[Hashable, int] = {}
        for pivot, row in self._table.rows.items():
            other = first_with.setdefault(polynomials.identity(self._split(row)[0]), pivot)
            if other != pivot:
                difference = self._table.reduce({pivot: 1, other: -1})
                yield self._split(difference | {pivot: -1, other: 1})
            polynomial, reason = self._split(row | {pivot: -1})
            simple = polynomials.degree(polynomial) == 1 or len(polynomial) == 2
            if simple or len(variables_of(polynomial)) == 1:
                yield polynomial, reason

    def eliminants(self) -> Iterator[tuple[Polynomial, Reason]]:
        """What pairs of equations in the same two variables say about each variable alone."""
        groups = defaultdict(list)
        for polynomial, reason in self._inputs:
            variables = tuple(variables_of(polynomial))
            if len(variables) == 2 and polynomials.degree(polynomial) <= _HIGHEST_PAIRED_DEGREE:
                groups[variables].append((polynomial, reason))
        for variables, group in groups.items():
            for (first, why_first), (second, why_second) in combinations(group[:_MOST_PAIRED], 2):
                for variable in variables:
                    eliminant = _eliminate(first, second, variable)
                    if any(eliminant):
                        yield eliminant, Joint(why_first, why_second)

    def _form(self, polynomial: Polynomial) -> Form:
        return {self._columns[monomial]: factor for monomial, factor in polynomial.items()}

    def _split(self, form: Form) -> tuple[Polynomial, Reason]:
        polynomial = {self._monomials[c]: factor for c, factor in form.items() if c >= 0}
        return polynomial, Joint(*(self._inputs[marker(c)][1] for c in form if c < 0))


def _eliminate(first: Polynomial, second: Polynomial, variable: int) -> Polynomial:
    """Cancels leading terms until the variable is gone. The result may have extra roots."""
    while True:
        low, high = by_powers(first, variable), by_powers(second, variable)
        if len(low) > len(high):
            first, second, low, high = second, first, high, low
        if len(low) == 1:
            return first
        shift: Monomial = (variable,) * (len(high) - len(low))
        cancelling = polynomials.multiply(first, polynomials.multiply(high[-1], {shift: 1}))
        second = polynomials.add(polynomials.multiply(second, low[-1]), cancelling, -1)
