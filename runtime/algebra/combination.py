"""The provenance of a linear consequence."""

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hgrdsl.runtime.algebra.elimination import Form
from hgrdsl.runtime.algebra.numbers import Number, divide
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.provenance import Reason


class Derivation(NamedTuple):
    """How elimination made one row: a sum of an input and multiples of earlier rows, divided."""

    parts: tuple[tuple[int, Number], ...]
    """The places of those rows in the log, and their factors."""
    source: Reason | None = None
    """That of the input, if it has one."""
    divisor: Number = 1


class Combination(Reason):
    """A sum of multiples of inputs.

    The inputs are independent, so just one such sum gives the form. Its members are worked out if
    a proof asks, by one sweep back through the log of derivations.
    """

    __slots__ = ("_grounds", "_log", "_parts", "_support", "form")

    def __init__(
        self,
        log: Sequence[Derivation],
        form: Form,
        parts: Sequence[tuple[int, Number]],
        support: int,
    ) -> None:
        self._log = log
        self.form = form
        self._parts = parts
        self._support = support
        self._grounds: list[Reason] | None = None

    def grounds(self) -> Iterable[Reason]:
        if self._grounds is None:
            self._grounds = self._members()
        return self._grounds

    def bulk(self) -> int:
        return self._support.bit_count()

    def _members(self) -> list[Reason]:
        """A weight that cannot be worked out is `None`. Keeping its rows can only add grounds."""
        weights: dict[int, Number | None] = dict(self._parts)
        pending, members = sorted(-place for place in weights), []
        while pending:
            poll()
            place = -heapq.heappop(pending)
            if (weight := weights.pop(place)) == 0:
                continue
            parts, source, divisor = self._log[place]
            if source is not None:
                members.append(source)
            for earlier, factor in parts:
                if earlier not in weights:
                    heapq.heappush(pending, -earlier)
                weights[earlier] = _raised(weights.get(earlier, 0), weight, factor, divisor)
        return members[::-1]


def _raised(
    total: Number | None, weight: Number | None, factor: Number, divisor: Number
) -> Number | None:
    if total is None or weight is None:
        return None
    try:
        return total + divide(weight * factor, divisor)
    except (UndefinedError, OverflowError):
        return None
