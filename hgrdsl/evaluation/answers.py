"""Scores a solution against a numeric key, as every data set but Geometry3K is scored."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from hgrdsl.evaluation.summary import Outcome
from hgrdsl.runtime.results.result import Status
from hgrdsl.solution import Solution

FLOAT_NOISE = 1e-9
_RELATIVE_TOLERANCE = 0.001
_ASKS_TO_ROUND = re.compile(
    r"\b(round(ed)?|nearest|decimal places?|significant (figures?|digits?))\b", re.IGNORECASE
)
_DECIMAL = re.compile(r"-?\d+\.?(\d*)")


@dataclass(frozen=True)
class Answer:
    value: float | None
    """`None` is for a claim, or for an answer that is not a real number."""
    tolerance: float
    is_claim: bool = False
    has_no_value: bool = False
    """Whether it is right to give none."""
    groups: Mapping[str, Collection[str]] = field(default_factory=dict)

    def score(self, solution: Solution) -> Outcome:
        answered = solution.status is Status.SOLVED
        is_right = self.is_claim or self._is_near(solution.value) or self._is_rounded_so(solution)
        strict = is_right if answered else self.has_no_value
        marks = {"strict": strict, "wrong": answered and not strict}
        return Outcome(solution, self.value, marks, self.groups)

    def _is_rounded_so(self, solution: Solution) -> bool:
        """As a value is that is asked to the nearest ten."""
        words = (solution.answer or "").split()
        return ":" not in words and any(
            _DECIMAL.fullmatch(w) and float(w) == self.value for w in words[:1]
        )

    def _is_near(self, found: float | None) -> bool:
        return (
            found is not None
            and self.value is not None
            and abs(found - self.value) <= self.tolerance
        )


def tolerance_of(value: float | None, written: str, question: str) -> float:
    """A thousandth of the key, or half of its last digit if the question asks for rounding."""
    tolerance = max(_RELATIVE_TOLERANCE * abs(value or 0), FLOAT_NOISE)
    if (decimal := _DECIMAL.fullmatch(written)) and _ASKS_TO_ROUND.search(question):
        return max(tolerance, 0.5 * 0.1 ** len(decimal[1]))
    return tolerance
