"""Intervals that are certain to contain a number, by flint's ball arithmetic."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from flint import arb, ctx, fmpq

from hgrdsl.runtime.algebra.certified.isolation import root_interval
from hgrdsl.runtime.algebra.numbers import (
    WITHIN,
    Formula,
    Irrational,
    Number,
    Surd,
    formula,
    parts_of,
)

_LOCK = threading.RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """flint has one precision for the whole process, which other threads and the host share."""
    with _LOCK:
        before, ctx.prec = ctx.prec, bits
        try:
            yield
        finally:
            ctx.prec = before


def enclosure(number: Number, bits: int) -> arb:
    """Call it within `precision(bits)`. A formula keeps its balls, so each is worked out once."""
    if isinstance(number, Formula):
        if bits not in number.balls:
            for part in parts_of(number, known=lambda part: bits in part.balls):
                part.balls[bits] = _evaluated(part, bits)
        ball: arb = number.balls[bits]
        return ball
    if isinstance(number, Surd):
        total = arb(0)
        for (radicand, pi_power), factor in number.terms.items():
            total += enclosure(factor, bits) * arb(radicand).sqrt() * arb.pi() ** pi_power
        return total
    assert not isinstance(number, Irrational)
    return arb(fmpq(number.numerator, number.denominator))


def within(ball: arb) -> Number:
    """A number of which nothing is kept but that it lies in the ball."""
    ends = (end.fmpq() for end in (ball.lower(), ball.upper()))
    return formula(WITHIN, *(Fraction(int(end.p), int(end.q)) for end in ends))


def _evaluated(formula: Formula, bits: int) -> arb:
    if formula.operation == "root":
        low, high = root_interval(formula.operands, bits)
        return arb(low).union(arb(high))
    match formula.operation, [enclosure(operand, bits) for operand in formula.operands]:
        case operation, [x, y] if operation == WITHIN:
            return x.union(y)
        case "+", [x, y]:
            return x + y
        case "*", [x, y]:
            return x * y
        case "^", [x, y]:
            return x**y
        case "sqrt", [x]:
            return x.sqrt()
        case "sin", [x]:
            return (x / 180).sin_pi()
        case "cos", [x]:
            return (x / 180).cos_pi()
        case "tan", [x]:
            return (x / 180).tan_pi()
        case "asin", [x]:
            return x.asin() * 180 / arb.pi()
        case "acos", [x]:
            return x.acos() * 180 / arb.pi()
        case "atan", [x]:
            return x.atan() * 180 / arb.pi()
    raise ValueError(f"there is no operation `{formula.operation}`")
