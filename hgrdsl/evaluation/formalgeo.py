"""Reads the answers and levels of FormalGeo7K, and scores a solution against one."""

import cmath
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from hgrdsl.compiler.source import read_text
from hgrdsl.evaluation.summary import Outcome
from hgrdsl.readers.files import Entry
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formalgeo.parser import parse_clause
from hgrdsl.readers.json_keys import FORMALGEO_KEYS, GOAL_KEY
from hgrdsl.readers.json_problem import problem_id
from hgrdsl.readers.json_text import decode_json
from hgrdsl.runtime.errors import ProblemError, UnreadableFileError
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.results.result import Status
from hgrdsl.solution import Solution

LEVELS = ("0-2", "3-4", "5-6", "7-8", "9-10", "11+", "unknown")
"""By the number of steps in the authors' proof."""

_RELATIVE_TOLERANCE = 0.001
_FLOAT_NOISE = 1e-9
_ASKS_TO_ROUND = re.compile(r"\b(round(ed)?|nearest)\b", re.IGNORECASE)
_DECIMAL = re.compile(r"-?\d+\.?(\d*)")
_OPERATIONS: dict[str, Callable[..., complex]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negative": lambda operand: 0 - operand,  # `neg` would flip a zero across a branch cut
    "pi": lambda: cmath.pi,
    "Abs": abs,
    **{
        name: getattr(cmath, name)
        for name in ("sqrt", "log", "exp", "sin", "cos", "tan", "asin", "acos", "atan")
    },
}


@dataclass(frozen=True)
class Answer:
    value: float | None
    """`None` is for a claim, or for an answer that is not a real number."""
    tolerance: float
    is_claim: bool
    level: str

    def score(self, solution: Solution) -> Outcome:
        answered = solution.status is Status.SOLVED
        strict = answered and (self.is_claim or self._is_near(solution.value))
        marks = {"strict": strict, "wrong": answered and not strict}
        return Outcome(solution, self.value, marks, {"level": {self.level}})

    def _is_near(self, found: float | None) -> bool:
        return (
            found is not None
            and self.value is not None
            and abs(found - self.value) <= self.tolerance
        )


def read_problem(path: Path) -> tuple[Entry, Answer]:
    """The clauses for the solver, and apart from them what only the scorer may see."""
    try:
        data = decode_json(read_text(path), str(path))
    except ProblemError as error:
        raise UnreadableFileError(str(error)) from None
    if not isinstance(data, dict) or data.get("problem_answer") is None:
        raise UnreadableFileError(f"{path}: needs a `problem_answer`")
    clauses = {key: data.get(key) for key in FORMALGEO_KEYS}
    text = str(data["problem_answer"]).strip()
    is_claim = not str(data.get(GOAL_KEY)).lstrip().startswith("Value")
    value = None if is_claim else answer_value(text)
    tolerance = max(_RELATIVE_TOLERANCE * abs(value or 0), _FLOAT_NOISE)
    decimal = _DECIMAL.fullmatch(text)
    if decimal and _ASKS_TO_ROUND.search(str(data.get("problem_text_en"))):
        tolerance = max(tolerance, 0.5 * 0.1 ** len(decimal[1]))
    answer = Answer(value, tolerance, is_claim, _level(data.get("problem_level")))
    return Entry(problem_id(data, path.stem), clauses, str(path)), answer


def answer_value(text: str) -> float | None:
    """An answer is written as sympy prints: in radians, and at times through complex numbers."""
    try:
        number = _evaluated(parse_clause(text))
    except (FormError, ArithmeticError, TypeError, ValueError):
        return None
    is_real = abs(number.imag) <= _FLOAT_NOISE * max(abs(number.real), 1)
    return number.real if is_real and math.isfinite(number.real) else None


def _evaluated(term: Term) -> complex:
    if isinstance(term, Fraction):
        return complex(term)
    if term == "I":
        return 1j
    if not isinstance(term, Call) or term.head not in _OPERATIONS:
        raise ValueError("not a number")
    return _OPERATIONS[term.head](*map(_evaluated, term.args))


def _level(steps: object) -> str:
    if not isinstance(steps, int):
        return LEVELS[-1]
    return LEVELS[min(max(steps - 1, 0) // 2, len(LEVELS) - 2)]
