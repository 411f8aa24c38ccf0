"""Solves each question of a text, and takes such a result apart again for a replay."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from hgrdsl.compiler.loading import bundled_pool
from hgrdsl.questions.wording import worded
from hgrdsl.readers.english import problem_from_english
from hgrdsl.readers.python import problem_from_values
from hgrdsl.reports.problem_statement import listed_facts
from hgrdsl.runtime.deadline import now, off_the_clock
from hgrdsl.runtime.errors import ProblemError, ReplayError
from hgrdsl.runtime.ir.problem import OVER_CANDIDATES, Encoding, Problem
from hgrdsl.runtime.ir.terms import head_of
from hgrdsl.runtime.ir.theorem import BUNDLED, Pool
from hgrdsl.runtime.proofs.saved import compare, listed
from hgrdsl.runtime.results.result import Result, Status, plain
from hgrdsl.runtime.search import solver
from hgrdsl.runtime.text.notation import source_text
from hgrdsl.solution import Solution

Saved = Mapping[str, Any]
_ENCODED = ("status", "target", "value", "exact", "message", "candidates")


def answered(problem: Problem, pool: Pool, settings: solver.Settings) -> Solution:
    """The questions share the time limit."""
    problem, start, solutions = in_own_words(problem, pool), now(), list[Solution]()
    for at, question in enumerate((problem, *problem.further)):
        if at and settings.timeout is not None:
            settings = replace(settings, timeout=max(settings.timeout - solutions[-1].seconds, 0))
        result = solver.solve(question, pool, settings)
        if encoding := question.presentation.encoding:
            result = _encoded(result, encoding)
        answer = worded(result.value, result.exact, question.presentation)
        understood = None if at else _restated(question, pool)
        solutions.append(Solution(**{**vars(result), "answer": answer, "understood": understood}))
    return replace(solutions[0], further=tuple(solutions[1:]), seconds=now() - start)


def _restated(problem: Problem, pool: Pool) -> str | None:
    return None if problem.pictured or problem.target is None else listed_facts(problem, pool)


def in_own_words(problem: Problem, pool: Pool) -> Problem:
    """A text is first read with no pool, so the words that an author defines are tried here."""
    if problem.target is not None or not problem.text or problem.pictured:
        return problem
    with off_the_clock():
        bundled = bundled_pool().definitions
    own = [d for name, d in pool.definitions.items() if name.removeprefix(BUNDLED) not in bundled]
    return problem_from_english(problem.id, problem.text, own) if own else problem


def _encoded(result: Result, encoding: Encoding) -> Result:
    if fields := _encoded_fields(
        {name: plain(getattr(result, name)) for name in _ENCODED}, encoding
    ):
        return replace(result, **fields, status=Status.SOLVED, message=None, candidates=())
    if result.status is not Status.SOLVED:
        return replace(result, estimate=None, candidates=())
    if head_of(encoding.asked) in OVER_CANDIDATES:
        return result.unsolved(
            f"the text expects several values, and only {result.exact} was found"
        )
    form = source_text(encoding.form)
    return result.unsolved(
        f"{result.target} is {result.exact}, which could not be written as {form}"
    )


def _encoded_fields(inner: Saved, encoding: Encoding) -> dict[str, Any]:
    with off_the_clock():
        from hgrdsl.questions.encoding import decoded
    is_over_candidates = head_of(encoding.asked) in OVER_CANDIDATES
    texts = (
        [one["exact"] for one in inner["candidates"]] if is_over_candidates else [inner["exact"]]
    )
    if any(text is None or "." in text for text in texts):
        return {}  # a decimal stands for a number that has no short exact form
    try:
        values = [problem_from_values("", find=text).target for text in texts]
    except ProblemError:
        return {}
    if not (found := decoded([value for value in values if value is not None], encoding)):
        return {}
    answer, letters = found
    return {
        "target": source_text(encoding.asked),
        "value": float(answer),
        "exact": str(answer).replace("**", "^"),
        "encoded": {**inner, "form": source_text(encoding.form), "letters": letters},
    }


def proofs_within(problem: Problem, saved: Saved, pool: Pool) -> Iterator[tuple[Problem, Saved]]:
    """Each question with its proof. What is made of a value afterwards is checked here."""
    if not problem.text or not isinstance(saved, Mapping):
        yield problem, saved
        return
    problem = in_own_words(problem, pool)
    further = listed(saved, "further", Mapping)
    if len(further) > len(problem.further):
        raise ReplayError("it answers more questions than the text asks")
    for question, proof in zip((problem, *problem.further), (saved, *further), strict=False):
        if proof is not saved and proof.get("status") != Status.SOLVED:
            continue
        encoding, encoded = question.presentation.encoding, proof.get("encoded")
        inner = {
            name: (encoded if encoding and isinstance(encoded, Mapping) else proof).get(name)
            for name in _ENCODED
        }
        yield question, {**proof, **inner} if encoding else proof
        if encoding and not (fields := _encoded_fields(inner, encoding)):
            raise ReplayError(f"{inner['exact']} is not of the form that the text gives")
        compare(proof, {**fields, "status": Status.SOLVED} if encoding else {})
        if proof.get("answer") is not None:
            compare(
                proof, {"answer": worded(proof["value"], proof["exact"], question.presentation)}
            )
