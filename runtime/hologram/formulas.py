"""Expresses variables by a few unknowns, from the equations that the algebra holds.

It works as a student does: an equation with one quantity left is solved for it. A formula must hold
in every figure, so nothing divides that may be zero, and a root is taken only where the other
cannot be.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.algebra.elimination import ONE, Elimination, Form, marker
from hgrdsl.runtime.algebra.numbers import sign
from hgrdsl.runtime.algebra.polynomials import Polynomial, add, constant, variables_of
from hgrdsl.runtime.algebra.records import Link
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.measures import why_too_large
from hgrdsl.runtime.ir.terms import Term, call
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason
from hgrdsl.runtime.text.number_terms import spelt
from hgrdsl.runtime.text.numbers import to_term
from hgrdsl.runtime.text.tidying import tidied

T = TypeVar("T")
_Writer: TypeAlias = Callable[[], Term]
"""Few of the formulas that follow are ever shown, so each is written only on demand."""

_INVERSES = {
    "cos": ("acos", 0, 180),
    "tan": ("atan", -90, 90),
    "sin": ("asin", -90, 90),
    "acos": ("cos", None, None),
    "atan": ("tan", None, None),
    "asin": ("sin", None, None),
}
"""For each function, its inverse and the arguments on which that undoes it."""
_POSITIVE_UP_TO = {"sin": 180, "cos": 90, "tan": 90}
_MOST_UNKNOWNS_ELIMINATED = 3
_MOST_PAIRS = 200


class _Formula(NamedTuple):
    write: _Writer
    reason: Reason


class _Equation(NamedTuple):
    polynomial: Polynomial
    reason: Reason


class Formulas:
    """A snapshot. It goes only as far as the variables that are asked for."""

    def __init__(self, algebra: Algebra, parameters: Mapping[str, int]) -> None:
        self._algebra = algebra
        self._table = Elimination()
        self._solved: list[tuple[int, _Formula]] = []
        self._splits: dict[int, tuple[Form, Polynomial]] = {}
        self._signs: dict[int, Reason | None] = {}
        self._links_by_result = {link.result: link for link in algebra.links.values()}
        self._positive_names = frozenset(
            name for name, variable in parameters.items() if algebra.entails({(variable,): 1}, ">")
        )
        for name, variable in parameters.items():
            self._learn(variable, _Formula(name.__str__, EVIDENT))
        waiting = (_Equation(equation.polynomial, equation) for equation in algebra.waiting)
        self._equations = sorted(waiting, key=lambda equation: len(equation.polynomial))

    def of(
        self, variable: int, quotient: tuple[Polynomial, Polynomial] | None = None
    ) -> tuple[Term, Reason] | None:
        """A formula, and why it holds.

        A variable that is a `quotient` may be divided out as that is, even by what may be zero.
        """
        with suppress(UndefinedError, OverflowError):
            while not self._is_known(variable) and self._advance():
                pass
            if self._is_known(variable):
                formula: _Formula | None = self._formula({(variable,): 1})
            else:
                formula = self._divided(*quotient) if quotient else None
            if formula:
                return formula.write(), formula.reason
        return None

    def _divided(self, top: Polynomial, bottom: Polynomial) -> _Formula | None:
        if self._unknowns(top) or self._unknowns(bottom):
            return None
        above, below = self._formula(top), self._formula(bottom)
        if below.write() == 0:
            return None
        return _Formula(
            lambda: self._tidied(call("/", above.write(), below.write())),
            Joint(above.reason, below.reason),
        )

    def _advance(self) -> bool:
        """The plainer methods go first, so that a formula has no needless inverse function."""
        links = self._algebra.links.values()
        return (
            self._learns(self._solve, self._equations)
            or self._learns(self._apply, links)
            or self._learns(self._solve, self._eliminants())
            or self._learns(self._invert, links)
        )

    def _learns(self, method: Callable[[T], None], items: Iterable[T]) -> bool:
        count = len(self._solved)
        for item in items:
            poll()
            with suppress(UndefinedError, OverflowError):
                method(item)
        return len(self._solved) > count

    def _learn(self, variable: int, formula: _Formula) -> None:
        self._table.add_tracked(self._algebra.normal_form(variable), len(self._solved))
        self._solved.append((variable, formula._replace(write=cache(formula.write))))
        self._splits.clear()

    def _split(self, variable: int) -> tuple[Form, Polynomial]:
        """A variable as a sum of what is still unknown, and of variables that are solved."""
        if variable not in self._splits:
            form = self._table.reduce(self._algebra.normal_form(variable))
            known = {(self._solved[marker(c)][0],): factor for c, factor in form.items() if c < 0}
            unknown = {column: factor for column, factor in form.items() if column > 0}
            self._splits[variable] = unknown, known | constant(form.get(ONE, 0))
        return self._splits[variable]

    def _is_known(self, variable: int) -> bool:
        return not self._split(variable)[0]

    def _unknowns(self, polynomial: Polynomial) -> list[int]:
        return [variable for variable in variables_of(polynomial) if not self._is_known(variable)]

    def _by(self, leaders: Sequence[int], equation: _Equation) -> _Equation | None:
        """The equation with no other unknowns than these, if all its own move with them."""
        table, replacements = Elimination(), dict[int, Polynomial]()
        for index, leader in enumerate(leaders):
            table.add_tracked(self._split(leader)[0], index)
        for variable in variables_of(equation.polynomial):
            unknown, known = self._split(variable)
            shares = table.reduce(unknown)
            if max(shares, default=0) > 0:
                return None
            if variable in self._algebra.values or (unknown and variable not in leaders):
                replacements[variable] = known = dict(known)
                for column, share in shares.items():
                    leader = leaders[marker(column)]
                    rest = add({(leader,): 1}, self._split(leader)[1], -1)
                    polynomials.accumulate(known, rest, share)
        reasons = (self._why_equal(variable, form) for variable, form in replacements.items())
        polynomial = polynomials.substitute(equation.polynomial, replacements)
        return _Equation(polynomial, Joint(equation.reason, *reasons))

    def _solve(self, equation: _Equation) -> None:
        unknowns = self._unknowns(equation.polynomial)
        if len({frozenset(self._split(variable)[0]) for variable in unknowns}) != 1:
            return
        for leader in unknowns:
            if (single := self._by([leader], equation)) is None:
                return
            coefficients = polynomials.by_powers(single.polynomial, leader)
            if root := self._root(leader, coefficients):
                self._learn(leader, root._replace(reason=Joint(single.reason, root.reason)))
                return

    def _root(self, variable: int, coefficients: list[Polynomial]) -> _Formula | None:
        """The one root that the variable can be, from the coefficients of its powers."""
        alone: Polynomial = {(variable,): 1}
        reasons = []
        while len(coefficients) > 2 and not coefficients[0]:
            reasons.append(self._nonzero(alone))
            coefficients = coefficients[1:]
        if len(coefficients) < 2:
            return None
        low, *middle, high = coefficients
        if any(middle):
            return self._larger_root(alone, coefficients, reasons) if len(middle) == 1 else None
        # If the one coefficient is not zero, neither is the other.
        reasons.append(self._nonzero(high) or self._nonzero(low))
        reasons += [self._algebra.entails(alone, ">=")] * bool(middle)
        if not all(reasons):
            return None
        top, bottom = self._formula(add({}, low, -1)), self._formula(high)
        exponent = Fraction(1, len(coefficients) - 1)
        return _Formula(
            lambda: self._tidied(_raised(call("/", top.write(), bottom.write()), exponent)),
            Joint(*filter(None, reasons), top.reason, bottom.reason),
        )

    def _larger_root(
        self, variable: Polynomial, coefficients: list[Polynomial], reasons: list[Reason | None]
    ) -> _Formula | None:
        """Of a quadratic whose roots have a sum or a product that is not positive."""
        for turn in (1, -1):
            c, b, a = (add({}, coefficient, turn) for coefficient in coefficients)
            needed = [*reasons, self._positive(variable), self._positive(a)]
            needed.append(self._positive(b) or self._positive(add({}, c, -1)))
            if all(needed):
                break
        else:
            return None
        discriminant = add(polynomials.multiply(b, b), polynomials.multiply(a, c), -4)
        parts = [self._formula(part) for part in (discriminant, b, add(a, a))]

        def write() -> Term:
            radicand, linear, divisor = (part.write() for part in parts)
            return self._tidied(call("/", call("-", call("sqrt", radicand), linear), divisor))

        return _Formula(write, Joint(*filter(None, needed), *(part.reason for part in parts)))

    def _eliminants(self) -> Iterator[_Equation]:
        """What two equations in a few unknowns say without one that both have only linearly."""
        few = []
        for equation in self._equations:
            unknowns = self._unknowns(equation.polynomial)
            columns = {column for variable in unknowns for column in self._split(variable)[0]}
            if 1 < len(columns) <= _MOST_UNKNOWNS_ELIMINATED and len(unknowns) > 1:
                few.append((equation, unknowns, columns))
        pairs = (
            (first, second, [*ours, *theirs])
            for index, (first, ours, columns) in enumerate(few)
            for second, theirs, others in few[:index]
            if len(columns | others) <= _MOST_UNKNOWNS_ELIMINATED and len(columns & others) > 1
        )
        for pair in islice(pairs, _MOST_PAIRS):
            with suppress(UndefinedError, OverflowError):
                yield from self._without_one(*pair)

    def _without_one(
        self, first: _Equation, second: _Equation, unknowns: list[int]
    ) -> Iterator[_Equation]:
        table, leaders = Elimination(), list[int]()
        for variable in unknowns:
            if max(table.reduce(self._split(variable)[0]), default=0) > 0:
                table.add_tracked(self._split(variable)[0], len(leaders))
                leaders.append(variable)
        one, other = self._by(leaders, first), self._by(leaders, second)
        if one is None or other is None:
            return
        for leader in leaders:
            ours, theirs = (polynomials.by_powers(e.polynomial, leader) for e in (one, other))
            if len(ours) == len(theirs) == 2:
                crossed = (polynomials.multiply(ours[i], theirs[1 - i]) for i in (0, 1))
                eliminant = add(next(crossed), next(crossed), -1)
                eliminant, _ = polynomials.without_positive_factors(eliminant, self._algebra.ranges)
                yield _Equation(eliminant, Joint(one.reason, other.reason))

    def _apply(self, link: Link) -> None:
        if link.argument in self._algebra.values:  # the result has one too, or can have none
            return
        if self._is_known(link.argument) and not self._is_known(link.result):
            self._learn(link.result, self._applied(link.function, link.argument))

    def _invert(self, link: Link) -> None:
        if link.function not in _INVERSES or self._is_known(link.argument):
            return
        inverse, low, high = _INVERSES[link.function]
        if not self._is_known(link.result):
            return
        reasons: list[Reason | None] = []
        if low is not None and high is not None:
            # Within a half turn, a positive tangent is that of an acute angle.
            if link.function == "tan" and (acute := self._positive({(link.result,): 1})):
                reasons, low, high = [acute], 0, 180
            angle: Polynomial = {(link.argument,): 1}
            margins = add(angle, constant(low), -1), add(constant(high), angle, -1)
            reasons += (self._algebra.entails(margin, ">=") for margin in margins)
        if all(reasons):
            write, reason = self._applied(inverse, link.result)
            self._learn(link.argument, _Formula(write, Joint(reason, *filter(None, reasons))))

    def _applied(self, function: str, variable: int) -> _Formula:
        write, reason = self._formula({(variable,): 1})
        return _Formula(lambda: self._tidied(call(function, write())), reason)

    def _formula(self, polynomial: Polynomial) -> _Formula:
        """That of a polynomial in known variables."""
        forms = {variable: self._split(variable)[1] for variable in variables_of(polynomial)}
        solved = dict(reversed(self._solved))
        used = {v: solved[v] for form in forms.values() for v in variables_of(form)}
        factors = [factor for part in (polynomial, *forms.values()) for factor in part.values()]
        if any(to_term(factor) is None for factor in factors):
            raise UndefinedError("a coefficient cannot be written out")

        def write() -> Term:
            leaves = {variable: formula.write() for variable, formula in used.items()}
            terms = {variable: _term(form, leaves) for variable, form in forms.items()}
            return self._tidied(_term(polynomial, terms))

        reasons = (self._why_equal(variable, form) for variable, form in forms.items())
        return _Formula(write, Joint(*reasons, *(formula.reason for formula in used.values())))

    def _why_equal(self, variable: int, form: Polynomial) -> Reason:
        if (reason := self._algebra.entails(add(form, {(variable,): -1}), "=")) is None:
            raise UndefinedError("a coefficient is undecided")
        return reason

    def _positive(self, polynomial: Polynomial) -> Reason | None:
        if reason := self._algebra.entails(polynomial, ">"):
            return reason
        if not polynomial or any(sign(factor) < 0 for factor in polynomial.values()):
            return None
        return _jointly(map(self._positive_variable, variables_of(polynomial)))

    def _positive_variable(self, variable: int) -> Reason | None:
        if variable not in self._signs:
            reason = self._algebra.entails({(variable,): 1}, ">")
            link = self._links_by_result.get(variable)
            if reason is None and link and link.function in _POSITIVE_UP_TO:
                limit = _POSITIVE_UP_TO[link.function]
                above = self._algebra.entails({(link.argument,): 1}, ">")
                reason = above and _jointly([above, self._below(link.argument, limit)])
            self._signs[variable] = reason
        return self._signs[variable]

    def _below(self, angle: int, limit: int) -> Reason | None:
        """It is known to be, or to make no more than the limit with another that is positive."""
        algebra, room = self._algebra, add(constant(limit), {(angle,): -1})
        free = algebra.free_variables([angle])
        others = (
            other
            for other, allowed in enumerate(algebra.ranges)
            if allowed.positive and other != angle and free & algebra.free_variables([other])
        )
        fitting = (algebra.entails(add(room, {(other,): -1}), ">=") for other in others)
        return algebra.entails(room, ">") or next(filter(None, fitting), None)

    def _nonzero(self, polynomial: Polynomial) -> Reason | None:
        signed = self._positive(polynomial) or self._positive(add({}, polynomial, -1))
        return signed or self._algebra.entails(polynomial, "!=")

    def _tidied(self, term: Term) -> Term:
        if cause := why_too_large(term):
            raise UndefinedError(cause)
        return tidied(term, self._positive_names)


def _jointly(reasons: Iterable[Reason | None]) -> Reason | None:
    found = list(reasons)
    return Joint(*filter(None, found)) if all(found) else None


def _raised(base: Term, exponent: Fraction) -> Term:
    if exponent == 1:
        return base
    return call("sqrt", base) if exponent.denominator == 2 else call("^", base, exponent)


def _term(polynomial: Polynomial, leaves: Mapping[int, Term]) -> Term:
    products = (
        reduce(lambda left, v: call("*", left, leaves[v]), monomial, spelt(factor))
        for monomial, factor in polynomial.items()
    )
    return (
        reduce(lambda left, right: call("+", left, right), products) if polynomial else Fraction(0)
    )
