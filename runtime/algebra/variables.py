"""What is fixed about a variable when it is made: its range, and its rank in elimination."""

import math
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.numbers import Number


class Rank(IntEnum):
    """Variables of a higher rank are expressed by those of a lower one."""

    UNKNOWN = 0
    BASIC = 1
    DERIVED = 2
    AUXILIARY = 3


class Range(NamedTuple):
    low: float = -math.inf
    high: float = math.inf
    """Always included."""
    low_included: bool = True

    @property
    def positive(self) -> bool:
        return self.low > 0 or (self.low == 0 and not self.low_included)

    def end(self, side: int) -> Number | None:
        """The upper one for a positive side, or else the lower. `None` is infinite."""
        end = self.high if side > 0 else self.low
        return end if isinstance(end, int) else Fraction(end) if math.isfinite(end) else None

    def admits(self, value: Number) -> bool:
        """Only a value that is certainly outside is refused."""
        if type(value) is int:
            return self.low < value <= self.high or (self.low_included and value == self.low)
        low, high = self.end(-1), self.end(1)
        if high is not None and compare(value, high) == 1:
            return False
        return low is None or compare(value, low) not in ((-1,) if self.low_included else (-1, 0))


REAL = Range()
POSITIVE = Range(0, low_included=False)
NOT_NEGATIVE = Range(0)
