"""What the algebra keeps about its inputs, and about the dead ends that it meets."""

from collections.abc import Iterable
from typing import NamedTuple

from hgrdsl.runtime.algebra.numbers import Irrational, Number, sign
from hgrdsl.runtime.algebra.polynomials import Monomial, Polynomial, variables_of
from hgrdsl.runtime.provenance import Joint, Reason


class Condition(Reason):
    """`polynomial sign 0`, where the sign is one of `=`, `>`, `>=` and `!=`.

    With the sign `whole`, the polynomial is one of 0, 1, 2 and so on.
    """

    __slots__ = ("polynomial", "sign", "source", "variables")

    def __init__(self, polynomial: Polynomial, sign: str, source: Reason) -> None:
        self.polynomial = polynomial
        self.sign = sign
        self.source = source
        self.variables = variables_of(polynomial)

    def grounds(self) -> Iterable[Reason]:
        return (self.source,)

    def holds_at(self, value: Number) -> bool:
        if self.sign == "whole":
            nearest = round(float(value) if isinstance(value, Irrational) else value)
            return nearest >= 0 and not value - nearest
        if not value:
            return self.sign in ("=", ">=")
        return self.sign == "!=" or (self.sign != "=" and sign(value) > 0)


class Link(NamedTuple):
    """`result = function(argument)`, between two variables."""

    function: str
    argument: int
    result: int


class Entailed(Joint):
    """Why `polynomial sign 0` holds. This reason and the next two are kept for a certificate."""

    __slots__ = ("polynomial", "sign")

    def __init__(self, polynomial: Polynomial, sign: str, reason: Reason) -> None:
        self.polynomial, self.sign, self.parts = polynomial, sign, (reason,)


class Rewritten(Joint):
    """An equation with what is known put in, and divided by some positive variables."""

    __slots__ = ("divisor", "original", "polynomial")

    def __init__(
        self, original: Polynomial, polynomial: Polynomial, divisor: Monomial, *parts: Reason
    ) -> None:
        self.original, self.polynomial, self.divisor = original, polynomial, divisor
        self.parts = parts


class Enumerated(Joint):
    """Why a function's argument or a whole number has only some values, within its bounds."""

    __slots__ = ("bounds", "is_conventional", "source", "variable")

    def __init__(
        self, variable: int, source: Link | Condition, bounds: tuple[Number, ...], *parts: Reason
    ) -> None:
        self.variable, self.source, self.bounds, self.parts = variable, source, bounds, parts
        self.is_conventional = False


class Fork(NamedTuple):
    """A variable that must take one of several values."""

    variable: int
    values: tuple[Number, ...]
    reason: Reason


class Clash(NamedTuple):
    """A statement that was set aside because it contradicts earlier ones."""

    reason: Reason
    """Rests on every statement that takes part."""
    polynomial: Polynomial | None = None
    """What should be zero and is not. Absent when a value was forced out of its range."""
    slight: bool = False
    """Whether it only repeats a known proportion, with a factor that is a little off."""
