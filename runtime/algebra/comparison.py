"""Compares numbers with certainty, or says that it cannot."""

from collections.abc import Hashable

from hgrdsl.runtime.algebra.numbers import Irrational, Number, lowest, sign
from hgrdsl.runtime.errors import UndefinedError

_PLAINLY_APART = 1e-9
"""Every number's float is good to 1e-13, so a wider gap than this rules equality out."""


def compare(left: Number, right: Number) -> int | None:
    """The sign of `left - right`, or `None` if that is undecided."""
    if not isinstance(left, Irrational) and not isinstance(right, Irrational):
        return (left > right) - (left < right)
    if left is right:
        return 0
    try:
        ours, theirs = float(left), float(right)
        if abs(ours - theirs) > _PLAINLY_APART * abs(ours):
            return 1 if ours > theirs else -1
        return sign(left - right)
    except (UndefinedError, OverflowError):
        return None


def key_of(number: Number) -> Hashable:
    """A key that numbers share only if they are equal, and nearly always if they are."""
    if type(number) is not int:
        number = lowest(number)
    return number if type(number) is int else _Key(number)


class _Key:
    __slots__ = ("_hash", "_number")

    def __init__(self, number: Number) -> None:
        self._number = number
        self._hash = hash(float(f"{float(number):.9e}"))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        number = other._number if isinstance(other, _Key) else other
        return isinstance(number, Number) and compare(self._number, number) == 0
