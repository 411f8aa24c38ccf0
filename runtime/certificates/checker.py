"""The rules by which one fact of a certificate follows from earlier ones."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from hgrdsl.runtime.certificates.intervals import check_isolation, check_residuals
from hgrdsl.runtime.certificates.ledger import HALF_TURNS, WHOLE, Fact, Ledger
from hgrdsl.runtime.certificates.numbers import (
    InvalidError,
    Real,
    arguments_for,
    decimal,
    mp,
    over,
    power,
    read,
    sign,
    value_of,
)
from hgrdsl.runtime.certificates.polynomials import (
    ONE,
    Polynomial,
    by_powers,
    divided,
    has_real_roots,
    less,
    parsed,
    plus,
    times,
    total,
    variables_in,
    with_roots,
)

Step: TypeAlias = Mapping[str, Any]

_MOST_WHOLE_VALUES = 100


def check(certificate: Any, ledger: Ledger) -> None:
    """Raises `InvalidError` unless every step holds and every goal is among them."""
    facts = _Checker(ledger, []).follow(certificate)
    require(
        all(any(map(goal.is_same, facts)) for goal in ledger.goals), "it does not reach its goal"
    )


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise InvalidError(complaint)


class _Checker:
    def __init__(self, ledger: Ledger, facts: list[Fact]) -> None:
        self._ledger, self._facts = ledger, facts

    def follow(self, steps: Any) -> list[Fact]:
        require(isinstance(steps, list), "it is missing, or is no list of lines")
        for step in steps:
            try:
                fact = Fact(parsed(step["polynomial"]), step["sign"])
                _RULES[step["rule"]](self, step, fact)
            except InvalidError as error:
                raise InvalidError(f"line {len(self._facts)}: {error}") from None
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                raise InvalidError(f"line {len(self._facts)} is malformed") from None
            self._facts.append(fact)
        return self._facts

    def premise(self, _: Step, fact: Fact) -> None:
        offers = [offer for offer in self._ledger.premises if fact.is_same(offer.fact)]
        require(offers, "neither a given nor a step states it")
        shown = (all(any(map(n.is_same, self._facts)) for n in offer.needs) for offer in offers)
        require(any(shown), "the constraints of its theorem have not been shown")

    def sum(self, step: Step, fact: Fact) -> None:
        """`divisor` times the fact is the sum of earlier ones, each times its multiplier."""
        parts = [(self._line(line), parsed(multiplier)) for line, multiplier in step["of"]]
        divisor = parsed(step["divisor"]) if "divisor" in step else ONE
        require(self._is_positive(divisor), "its divisor may not be positive")
        terms = (term for part, by in parts for term in times(part.polynomial, by).items())
        require(not plus(total(terms), times(divisor, fact.polynomial), -1), "it does not add up")
        others = [(part.sign, by) for part, by in parts if part.sign != "="]
        signs = {own for own, _ in others}
        allowed = {"=", ">="} if not others else set()
        if (
            others
            and signs <= {">", ">=", WHOLE}
            and all(self._is_positive(by) for _, by in others)
        ):
            allowed = {">=", ">", "!="} if ">" in signs else {">="}
        if len(others) == 1 and signs <= {">", "!="} and others[0][1].keys() == {()}:
            allowed.add("!=")
        if others == [(WHOLE, ONE)] and divisor == ONE:
            allowed.add(WHOLE)
        require(fact.sign in allowed, "its sign does not follow")

    def product(self, step: Step, fact: Fact) -> None:
        """It is a product of powers of proportions."""
        powers, ratio = self._proportion(fact)
        for line, exponent in ((line, read(text)) for line, text in step["of"]):
            own, factor = self._proportion(self._line(line))
            require(isinstance(exponent, Fraction), "an exponent must be a fraction")
            powers, ratio = plus(powers, own, -exponent), over(ratio, power(factor, exponent))  # type: ignore[arg-type]
        require(not powers and not ratio - 1, "it does not multiply out")

    def turns(self, step: Step, fact: Fact) -> None:
        """A sum of whole multiples, modulo 180. To divide it is to make a choice."""
        divisor = read(step["divisor"])
        require(divisor and (divisor == 1 or step["case"] in self._ledger.cases), "it divides")
        rest = plus({}, fact.polynomial, divisor)
        for part, factor in ((self._line(line), read(text)) for line, text in step["of"]):
            is_whole = isinstance(factor, Fraction) and factor.denominator == 1
            require(is_whole and part.sign in ("=", HALF_TURNS), "a multiplier must be whole")
            rest = plus(rest, part.polynomial, -factor)
        is_whole = not Fact(plus({}, rest, Fraction(sign(rest.get((), 0)), 180)), WHOLE).is_absurd
        require(fact.sign == HALF_TURNS and not any(rest) and is_whole, "it does not add up")

    def value(self, step: Step, fact: Fact) -> None:
        """A function has its value at a known argument."""
        [result] = variables_in(fact.polynomial)
        function, argument = self._ledger.functions[result]
        value = value_of(function, self._bound(step["of"], argument, "="))
        require(fact.is_same(Fact(less(result, value))), f"that is not the value of {function}")

    def inverse(self, step: Step, fact: Fact) -> None:
        """An argument is one of those, within its bounds, that give a function its value."""
        [result] = variables_in(self._line(step["of"]).polynomial)
        function, argument = self._ledger.functions[result]
        bounds = self._bounds(step, argument) if function in ("sin", "cos", "tan") else (0, 0)
        roots = arguments_for(function, self._bound(step["of"], result, "="), *bounds)
        require(fact.is_same(Fact(with_roots(argument, roots))), "those are not its arguments")

    def whole(self, step: Step, fact: Fact) -> None:
        """A whole number is one of those within its bounds."""
        number, [variable] = self._line(step["of"]), variables_in(fact.polynomial)
        require(
            number.sign == WHOLE and {*number.polynomial} <= {(), (variable,)}, "it is not whole"
        )
        values = whole_values(number.polynomial, *self._bounds(step, variable))
        require(fact.is_same(Fact(with_roots(variable, values))), "those are not its values")

    def root(self, step: Step, fact: Fact) -> None:
        """Each other real root of an equation leads to an absurdity, or is a case not taken."""
        equation, [variable] = self._line(step["of"]), variables_in(fact.polynomial)
        require(equation.sign == "=" and variables_in(equation.polynomial) == [variable], "no root")
        rest = by_powers(equation.polynomial)
        roots = [_constant_in(fact, variable, "="), *(read(o["root"]) for o in step["others"])]
        for root in roots:
            require(not divided(rest, [1, -root])[1], "one of its roots is none")
            while not (division := divided(rest, [1, -root]))[1]:
                rest = division[0]
        require(not has_real_roots(rest), "it leaves out a root")
        for other, root in zip(step["others"], roots[1:], strict=True):
            if "case" in other:
                require(other["case"] in self._ledger.cases, "it takes a case that is not declared")
            else:
                supposing = _Checker(self._ledger, [*self._facts, Fact(less(variable, root))])
                require(supposing.follow(other["steps"])[-1].is_absurd, "a root is not ruled out")

    def isolation(self, step: Step, fact: Fact) -> None:
        """Some equations have just one solution in a tiny box, and the proof takes that one.

        A multiple solution cannot be isolated, and is only put into the equations.
        """
        require(step["case"] in self._ledger.cases, "it takes a case that is not declared")
        equations = [self._line(line) for line in step["of"]]
        require(all(each.sign == "=" for each in equations), "it needs equations")
        center = {name: read(text) for name, text in step["center"].items()}
        system = [each.polynomial for each in equations], self._ledger.functions, center
        if step.get("is_multiple"):
            check_residuals(*system)
        else:
            check_isolation(*system, step["free"])
        [variable] = variables_in(fact.polynomial)
        gap = decimal(center[variable]) - decimal(value := _constant_in(fact, variable, "="))
        is_near = abs(gap) < 1e-40 * (1 + abs(decimal(value)))
        require(is_near and variable not in step["free"], "the solution has another value")

    def _line(self, number: Any) -> Fact:
        require(type(number) is int and 0 <= number < len(self._facts), "it cites no earlier line")
        fact: Fact = self._facts[number]
        return fact

    def _is_positive(self, polynomial: Polynomial) -> bool:
        names = all(name in self._ledger.positive for name in variables_in(polynomial))
        return names and {*map(sign, polynomial.values())} == {1}

    def _proportion(self, fact: Fact) -> tuple[Polynomial, Real]:
        """The exponents of a product of positive variables, and its value."""
        if fact.sign == "=" and not fact.polynomial:
            return {}, 1
        (top, a), (bottom, b) = fact.polynomial.items()
        require(
            fact.sign == "=" and self._is_positive({top: a * a, bottom: -a * b}), "no proportion"
        )
        exponents = [*(((name,), 1) for name in top), *(((name,), -1) for name in bottom)]
        return total(exponents), over(-b, a)

    def _bound(self, line: Any, variable: str, sign: str, side: int = 1) -> Real:
        fact = self._line(line)
        return _constant_in(Fact(plus({}, fact.polynomial, side), fact.sign), variable, sign)

    def _bounds(self, step: Step, variable: str) -> tuple[Real, Real]:
        return self._bound(step["low"], variable, ">="), self._bound(
            step["high"], variable, ">=", -1
        )


def whole_values(number: Polynomial, low: Real, high: Real) -> list[Real]:
    """Those of its one variable, from low to high, that make a linear polynomial whole."""
    slope, start = by_powers(number)
    ends = sorted(decimal(slope * end + start) for end in (low, high))
    require(ends[1] - ends[0] < _MOST_WHOLE_VALUES, "its bounds are too wide")
    counts = range(max(0, int(mp.floor(ends[0]))), int(mp.ceil(ends[1])) + 1)
    values = (over(count - start, slope) for count in counts)
    return [value for value in values if sign(value - low) >= 0 and sign(high - value) >= 0]


def _constant_in(fact: Fact, variable: str, sign: str) -> Real:
    """The c of `variable - c sign 0`."""
    constant = -fact.polynomial.get((), 0)
    require(fact.is_same(Fact(less(variable, constant), sign)), f"it needs `{variable} {sign} …`")
    return constant


_RULES: Mapping[str, Callable[[_Checker, Step, Fact], None]] = {
    name: rule for name, rule in vars(_Checker).items() if name[0] != "_" and name != "follow"
}
