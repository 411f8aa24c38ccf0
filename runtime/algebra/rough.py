"""Linear forms in floats. They only rule out, and spare exact sums that are slow to cancel."""

from collections.abc import Sequence
from typing import TypeAlias

from hgrdsl.runtime.algebra.elimination import ONE
from hgrdsl.runtime.algebra.variables import Range

RoughForm: TypeAlias = dict[int, float]

_NOISE = 1e-9


def accumulate_roughly(total: RoughForm, form: RoughForm, share: float) -> RoughForm:
    """What nearly cancels is dropped."""
    for column, factor in form.items():
        term = share * factor
        if abs(added := total.get(column, 0) + term) > _NOISE * abs(term):
            total[column] = added
        else:
            total.pop(column, None)
    return total


def may_be_bounded_below(form: RoughForm, ranges: Sequence[Range]) -> bool:
    """Whether its variables' ranges may keep it from being negative."""
    least = size = 0.0
    for column, factor in form.items():
        allowed = ranges[column]
        term = factor * (1 if column == ONE else allowed.low if factor > 0 else allowed.high)
        least, size = least + term, size + abs(term)
    return least > -float("inf") and least >= -1e3 * _NOISE * size
