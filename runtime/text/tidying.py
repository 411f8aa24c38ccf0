"""Simplifies a formula for reading. It loads sympy, which only a formula needs."""

import math
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from hgrdsl.runtime.deadline import off_the_clock, poll
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC

_MOST_REARRANGED = 150
"""Operations in a formula. sympy heeds no deadline, so a longer one is not rearranged."""
_MOST_TERMS = 200
_MOST_TRIGONOMETRIC = 30
_INVERSES = tuple(f"a{name}" for name in TRIGONOMETRIC)


class _UnwritableError(Exception):
    """sympy has used a function that the language lacks."""


@lru_cache(maxsize=1024)
def tidied(formula: Term, positive: frozenset[str] = frozenset()) -> Term:
    """An equal formula, wherever this one has a value. `positive` are names known to be so."""
    if not isinstance(formula, Call):
        return formula
    with off_the_clock():
        import sympy

    expression = _expression(formula, positive)
    forms = [expression]
    if (size := sympy.count_ops(expression)) <= _MOST_REARRANGED and _terms_in(
        expression
    ) <= _MOST_TERMS:
        poll()
        whole = _with_plain_radicands(sympy.expand(expression))
        forms += (whole, sympy.factor(sympy.together(whole)))
        if size <= _MOST_TRIGONOMETRIC and expression.has(sympy.sin, sympy.cos, sympy.tan):
            poll()
            forms.append(sympy.trigsimp(forms[-1]))
    written = []
    for form in forms:
        try:
            written.append(_term(_in_degrees(form)))
        except _UnwritableError:
            continue
    return min(reversed(written), key=_length, default=formula)


def _terms_in(expression: Any) -> int:
    """At most how many terms it, or any part of it, has once multiplied out."""
    counts = [_terms_in(part) for part in expression.args]
    if expression.is_Pow and expression.exp.is_Rational and counts[0] <= _MOST_TERMS:
        return math.comb(counts[0] + math.ceil(abs(expression.exp)) - 1, counts[0] - 1)
    return math.prod(counts) if expression.is_Mul else sum(counts) or 1


def _length(term: Term) -> int:
    return sum(3 if part.head == "sqrt" else 1 for part in calls_in(term))


def _with_plain_radicands(expression: Any) -> Any:
    """Factoring lets squares out from under each root."""
    import sympy

    return expression.replace(
        lambda part: part.is_Pow and not part.exp.is_Integer and not part.is_number,
        lambda root: sympy.factor(root.base) ** root.exp,
    )


def _expression(term: Term, positive: frozenset[str]) -> Any:
    import sympy

    if isinstance(term, str):
        return sympy.Symbol(term, **{"positive" if term in positive else "real": True})
    if not isinstance(term, Call):
        return sympy.Rational(term)
    if term.head == "pi":
        return sympy.pi
    first, last = (operands := [_expression(arg, positive) for arg in term.args])[0], operands[-1]
    degree = sympy.pi / 180
    if term.head in TRIGONOMETRIC:
        return getattr(sympy, term.head)(sympy.expand(first * degree))
    if term.head in _INVERSES:
        return getattr(sympy, term.head)(first) / degree
    return {
        "+": lambda: first + last,
        "-": lambda: first - last,
        "*": lambda: first * last,
        "/": lambda: first / last,
        "^": lambda: first**last,
        "negative": lambda: -first,
        "sqrt": lambda: sympy.sqrt(first),
        "abs": lambda: abs(first),
    }[term.head]()


def _in_degrees(expression: Any) -> Any:
    """Trigonometric functions become ones of which sympy knows nothing, so that π cancels."""
    import sympy

    if not expression.args:
        return expression
    name, degree = type(expression).__name__, sympy.pi / 180
    parts = [_in_degrees(part) for part in expression.args]
    if name in (*TRIGONOMETRIC, "cot"):
        value = sympy.Function(name.replace("cot", "tan"))(sympy.expand(parts[0] / degree))
        return 1 / value if name == "cot" else value
    if name in _INVERSES:
        return sympy.Function(name)(parts[0]) * degree
    rebuilt = expression.func(*parts)
    cancels = rebuilt.is_Mul and expression.has(sympy.asin, sympy.acos, sympy.atan)
    return sympy.expand_mul(rebuilt) if cancels and rebuilt.has(sympy.pi) else rebuilt


def _term(expression: Any) -> Term:
    name = type(expression).__name__
    if expression.is_Rational:
        return Fraction(int(expression.p), int(expression.q))
    if expression.is_Symbol:
        return str(expression.name)
    if name == "Pi":
        return call("pi")
    if expression.is_Add:
        return _sum(expression)
    if expression.is_Mul or expression.is_Pow:
        return _quotient(expression)
    if name in (*TRIGONOMETRIC, *_INVERSES, "Abs"):
        return call(name.lower(), _term(expression.args[0]))
    raise _UnwritableError


def _sum(expression: Any) -> Term:
    first, *rest = sorted(expression.as_ordered_terms(), key=_is_subtracted)
    total = _term(first)
    for part in rest:
        subtracted = _is_subtracted(part)
        total = call("-" if subtracted else "+", total, _term(-part if subtracted else part))
    return total


def _is_subtracted(part: Any) -> bool:
    return bool(part.as_coeff_Mul()[0] < 0)


def _quotient(expression: Any) -> Term:
    coefficient, rest = expression.as_coeff_Mul(rational=True)
    top, bottom, is_negative = list[Term](), list[Term](), coefficient < 0
    for base, exponent in _under_one_root(rest.as_ordered_factors()):
        if not exponent.is_Rational:
            raise _UnwritableError
        if is_negative and base.is_Add and abs(exponent) == 1:
            base, is_negative = -base, False
        (top if exponent > 0 else bottom).append(_power(_term(base), abs(exponent)))
    top[:0] = [Fraction(abs(int(coefficient.p)))] * (abs(coefficient.p) != 1 or not top)
    bottom[:0] = [Fraction(int(coefficient.q))] * (coefficient.q != 1)
    top[0] = call("negative", top[0]) if is_negative else top[0]
    halves = (reduce(lambda a, b: call("*", a, b), half) for half in (top, bottom) if half)
    return reduce(lambda a, b: call("/", a, b), halves)


def _under_one_root(factors: list[Any]) -> list[tuple[Any, Any]]:
    """Each factor's base and exponent. sympy writes √(ab) as √a √b."""
    import sympy

    powers = [factor.as_base_exp() for factor in factors]
    for half in (sympy.S.Half, -sympy.S.Half):
        bases = [base for base, exponent in powers if exponent == half and not base.is_number]
        if len(bases) > 1:
            product = sympy.Mul(*bases)
            powers = [(base, power) for base, power in powers if power != half or base.is_number]
            powers.append((min(product, sympy.expand(product), key=sympy.count_ops), half))
    return powers


def _power(base: Term, exponent: Any) -> Term:
    if exponent.q == 2:
        base, exponent = call("sqrt", base), 2 * exponent
    return base if exponent == 1 else call("^", base, Fraction(int(exponent.p), int(exponent.q)))
