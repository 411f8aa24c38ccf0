"""What is fixed about a variable when it is made: its range, and its rank in elimination."""

import math
from enum import IntEnum
from typing import NamedTuple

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

    def admits(self, value: Number) -> bool:
        approx = float(value)
        if approx > self.high + 1e-9:
            return False
        return approx >= self.low - 1e-9 if self.low_included else approx > self.low


REAL = Range()
POSITIVE = Range(0, low_included=False)
NOT_NEGATIVE = Range(0)
