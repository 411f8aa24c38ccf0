"""What a certificate may start from, and what it must reach. The proof's own steps fix both."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hgrdsl.runtime.certificates.numbers import decimal, mp, sign
from hgrdsl.runtime.certificates.polynomials import Polynomial, plus

WHOLE = "whole"
"""The sign of a polynomial that is one of 0, 1, 2 and so on."""
HALF_TURNS = "mod 180"
"""That of one that is a multiple of 180."""


class Fact(NamedTuple):
    """`polynomial sign 0`, by `=`, `!=`, `>`, `>=` or a sign above."""

    polynomial: Polynomial
    sign: str = "="

    def is_same(self, other: "Fact") -> bool:
        ours, theirs = self.polynomial, other.polynomial
        return (
            self.sign == other.sign and ours.keys() == theirs.keys() and not plus(ours, theirs, -1)
        )

    @property
    def is_absurd(self) -> bool:
        if any(self.polynomial):
            return False
        value = self.polynomial.get((), 0)
        if self.sign == WHOLE:
            return sign(value) < 0 or bool(value - int(mp.nint(decimal(value))))
        allowed = {"=": (0,), "!=": (-1, 1), ">": (1,), ">=": (0, 1)}
        return sign(value) not in allowed.get(self.sign, (-1, 0, 1))


class Premise(NamedTuple):
    fact: Fact
    needs: Sequence[Fact] = ()
    """The constraints of the theorem that gives it. They must be shown first."""


@dataclass(frozen=True)
class Ledger:
    premises: Sequence[Premise]
    goals: Sequence[Fact]
    positive: Collection[str] = ()
    """The variables that are so by their meaning."""
    functions: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a variable that is a function of another, their names."""
    cases: Collection[str] = ()
    """The choices that the proof declares."""
