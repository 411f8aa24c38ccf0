"""Scores one answer against its key."""

from dataclasses import dataclass

from hgrdsl.evaluation.dataset import Question

_RELATIVE_TOLERANCE = 0.01
_ABSOLUTE_TOLERANCE = 0.051
_ROUNDED_TOLERANCE = 0.5
_GUESS = 0.25


@dataclass(frozen=True)
class Mark:
    strict: bool
    """The key is the nearest choice, and the value is close to it."""
    wrong: bool
    """Answered, and not strict."""
    choice: float
    """1 if the key is the nearest choice, and a quarter for no answer."""


def mark(value: float | None, question: Question) -> Mark:
    if value is None:
        return Mark(strict=False, wrong=False, choice=_GUESS)
    key = question.choices[question.correct]
    if key is None:
        return Mark(strict=False, wrong=True, choice=0)
    error = abs(value - key)
    nearest = all(error <= abs(value - other) for other in question.choices if other is not None)
    rounded = question.asks_to_round and key == round(key)
    tolerance = _ROUNDED_TOLERANCE if rounded else _ABSOLUTE_TOLERANCE
    strict = nearest and error <= max(_RELATIVE_TOLERANCE * abs(key), tolerance)
    return Mark(strict=strict, wrong=not strict, choice=float(nearest))
