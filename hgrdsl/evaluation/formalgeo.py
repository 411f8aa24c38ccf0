"""Reads the answers and levels of FormalGeo7K."""

import cmath
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from hgrdsl.compiler.source import read_text
from hgrdsl.evaluation.answers import FLOAT_NOISE, Answer, tolerance_of
from hgrdsl.readers.files import Entry
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formalgeo.folders import diagram_file
from hgrdsl.readers.formalgeo.parser import parse_clause
from hgrdsl.readers.json_keys import FORMALGEO_KEYS, GOAL_KEY
from hgrdsl.readers.json_problem import problem_id
from hgrdsl.readers.json_text import decode_json
from hgrdsl.runtime.errors import ProblemError, UnreadableFileError
from hgrdsl.runtime.ir.terms import Call, Term

LEVELS = ("0-2", "3-4", "5-6", "7-8", "9-10", "11+", "unknown")
"""By the number of steps in the authors' proof."""

_FORMAL_TEXT = re.compile(r"[A-Z][a-z]+\(")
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


def read_problem(path: Path, as_printed: bool = False) -> tuple[Entry, Answer] | None:
    """What the solver gets, and apart from that what only the scorer may see.

    As printed, it gets the English and the image. `None` is for English with formal text in it.
    """
    try:
        data = decode_json(read_text(path), str(path))
    except ProblemError as error:
        raise UnreadableFileError(str(error)) from None
    if not isinstance(data, dict) or data.get("problem_answer") is None:
        raise UnreadableFileError(f"{path}: needs a `problem_answer`")
    english = str(data.get("problem_text_en") or "")
    if as_printed and _FORMAL_TEXT.search(english):
        return None
    content = {key: data.get(key) for key in FORMALGEO_KEYS}
    if as_printed:
        content = {"problem_text": english, "image": diagram_file(path)}
    text = str(data["problem_answer"]).strip()
    is_claim = not str(data.get(GOAL_KEY)).lstrip().startswith("Value")
    value = None if is_claim else answer_value(text)
    tolerance = tolerance_of(value, text, english)
    answer = Answer(
        value, tolerance, is_claim, groups={"level": {_level(data.get("problem_level"))}}
    )
    return Entry(problem_id(data, path.stem), content, str(path)), answer


def answer_value(text: str) -> float | None:
    """An answer is written as sympy prints: in radians, and at times through complex numbers."""
    try:
        number = _evaluated(parse_clause(text))
    except (FormError, ArithmeticError, TypeError, ValueError):
        return None
    is_real = abs(number.imag) <= FLOAT_NOISE * max(abs(number.real), 1)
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
