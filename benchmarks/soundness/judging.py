"""Compares a result with a problem's truth."""

import math
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from benchmarks.soundness.meaning import holds, is_inequality, miss_of
from benchmarks.soundness.problems import Problem, Question

TOLERANCE = 1e-6


class Verdict(StrEnum):
    FALSE_PROOF = "false proof"
    FREE_VALUE = "value for a free target"
    WRONG_VALUE = "wrong value, unlisted"
    WRONG_CANDIDATES = "candidates without it"
    INCONSISTENT = "inconsistent"
    BAD_COUNTEREXAMPLE = "bad counterexample"
    NO_REPLAY = "does not replay"
    EXCEPTION = "exception"
    LATE = "late"

    RIGHT_VALUE = "right value"
    AMONG_CANDIDATES = "among the candidates"
    PROVED = "true claim proved"
    REFUTED = "counterexample"
    LISTED_CHOICE = "wrong value, choice listed"
    AMBIGUOUS = "ambiguous"
    CALLED_FREE = "called free"
    STUCK = "stuck"
    TIMEOUT = "timeout"
    INVALID = "invalid"
    CLASH_WARNING = "clash warning, exact givens"


FAULTS = tuple(Verdict)[: tuple(Verdict).index(Verdict.RIGHT_VALUE)]


def judge(problem: Problem, result: Mapping[str, Any]) -> list[Verdict]:
    """The verdict on what a result says, and then any on its side remarks."""
    verdicts = [_outcome(problem, result)]
    if (points := result.get("counterexample")) is not None:
        if not is_counterexample(problem, points):
            verdicts.append(Verdict.BAD_COUNTEREXAMPLE)
        elif verdicts == [Verdict.STUCK]:
            verdicts = [Verdict.REFUTED]
    if not problem.question.rounded and any("clash" in text for text in result["warnings"]):
        verdicts.append(Verdict.CLASH_WARNING)
    return verdicts


def _outcome(problem: Problem, result: Mapping[str, Any]) -> Verdict:
    question = problem.question
    if candidates := result.get("candidates"):
        holds_it = any(_is_right(question, each["value"]) for each in candidates)
        return Verdict.AMONG_CANDIDATES if holds_it else Verdict.WRONG_CANDIDATES
    if " is free: " in (result["message"] or ""):
        return Verdict.CALLED_FREE
    if result["status"] != "solved":
        return Verdict(result["status"])
    if problem.is_claim:
        return Verdict.PROVED if question.truth else Verdict.FALSE_PROOF
    if question.truth is None:
        return Verdict.FREE_VALUE
    if _is_right(question, result["value"]):
        return Verdict.RIGHT_VALUE
    listed = result["cases"] or result["assumptions"]
    return Verdict.LISTED_CHOICE if listed else Verdict.WRONG_VALUE


def _is_right(question: Question, value: float | None) -> bool:
    if value is None or question.truth is None:
        return False
    return abs(value - question.truth) <= TOLERANCE * question.truth + question.slack


def is_counterexample(problem: Problem, points: Any) -> bool:
    """Whether these coordinates meet the givens, and not the claim."""
    question = problem.question
    try:
        figure = {name: complex(*points[name]) for name in problem.figure}
    except (KeyError, TypeError):
        return False
    if not problem.is_claim or not all(math.isfinite(abs(p)) for p in figure.values()):
        return False
    # A near miss, or an inequality that only just holds, needs a tolerance below its own margin.
    miss = math.inf
    if question.witness or is_inequality(question.text):
        miss = abs(miss_of(question.text)(question.witness or problem.figure))
    met = all(holds(given, figure, TOLERANCE) for given in problem.givens)
    return met and not holds(question.text, figure, min(TOLERANCE, miss / 100))
