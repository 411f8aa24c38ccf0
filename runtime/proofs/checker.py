"""Replays a saved proof, and checks that every word of it is what the replay would write."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import FORCED, laid_out
from hgrdsl.runtime.primitives.registry import FIGURES
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.explanation import Explanation
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.proofs.replay import Move, Replay
from hgrdsl.runtime.proofs.report import blank_result, solved_result
from hgrdsl.runtime.proofs.review import reviewed, verification
from hgrdsl.runtime.results.result import (
    PROOF_VERSION,
    Result,
    Status,
    Verification,
    plain,
    step_of,
)
from hgrdsl.runtime.thresholds.margins import TOO_CLOSE_DEGREES


def check_proof(problem: Problem, saved: object, pool: Pool, deadline: Deadline) -> None:
    """Raises `ReplayError` at the first step or field that does not hold."""
    if not isinstance(saved, Mapping) or "version" not in saved:
        raise ReplayError("this is not a saved proof: write one with `hgrc solve --format json`")
    version = saved["version"]
    if type(version) is not int or not 1 <= version <= PROOF_VERSION:
        readable = f"this hgrdsl reads formats up to {PROOF_VERSION}"
        raise ReplayError(f"the proof has format {version!r}; {readable}")
    if saved.get("status") != Status.SOLVED:
        raise ReplayError(f"there is no proof, as the result is {saved.get('status')}")
    if problem.target is None:
        raise ReplayError(problem.defect or "the problem asks for nothing")
    first_format = version == 1 and "counterexample" not in saved
    offered = {given.assumption for given in problem.givens if first_format or not given.rough}
    assumed = [text for text in _listed(saved, "assumptions", str) if text in offered]
    setup = Setup(problem, pool, deadline, assumptions=tuple(assumed))
    finder = ModelFinder(setup)
    explanation = _replayed(saved, setup, finder, first_format)
    result = solved_result(blank_result(setup), explanation, pool)
    _check_answer(saved, result)
    _check_givens(saved, result, explanation, first_format)
    _check_declarations(saved, result, explanation.choices, first_format)
    if problem.claim or not first_format:
        _check_on_models(result, explanation.choices, finder, first_format)
    _check_verification(saved, result, explanation.choices, finder, first_format)


def _replayed(
    saved: Mapping[str, Any], setup: Setup, finder: ModelFinder, first_format: bool
) -> Explanation:
    cases = _listed(saved, "cases", str)
    if FORCED in cases:
        if (with_layout := laid_out(setup, finder)) is None:
            raise ReplayError("the proof rests on sampled figures, and too few fit the givens")
        setup = with_layout
        if first_format:
            setup = replace(setup, layout=replace(setup.layout, margin=TOO_CLOSE_DEGREES))
    replay = Replay(setup, {}, cases)
    narrator = Narrator(replay)
    for number, step in enumerate(_listed(saved, "steps", Mapping), 1):
        try:
            for part in (*_listed(step, "folded", Mapping), step):
                _compare(part, plain(step_of(narrator.take(_move(part, setup.pool)))))
        except ReplayError as error:
            raise ReplayError(f"step {number}: {error}", number) from None
    return Explanation(replay, narrator, replay.finish())


def _check_answer(saved: Mapping[str, Any], result: Result) -> None:
    value = saved.get("value")
    same = value is None
    if result.value is not None:
        same = isinstance(value, int | float) and math.isclose(min(value, 1e308), result.value)
    if not same or saved.get("exact") != result.exact:
        raise ReplayError(
            f"the steps give {result.exact}, but the result is {saved.get('exact')} ({value})"
        )
    _compare(saved, {"target": result.target, "message": None, "counterexample": None})


def _check_givens(
    saved: Mapping[str, Any], result: Result, explanation: Explanation, first_format: bool
) -> None:
    """Format 1 could leave out those by which a step put a point on a line."""
    merges = any(firing.theorem.merges_lines for firing in explanation.replay.firings)
    if not (first_format and merges and {*_listed(saved, "givens", str)} <= {*result.givens}):
        _compare(saved, {"givens": list(result.givens)})


def _check_declarations(
    saved: Mapping[str, Any], result: Result, choices: Choices, first_format: bool
) -> None:
    """Format 1 did not list drawn sizes, nor shapes that are too close to call."""
    needed_cases = choices.roots_and_close_calls() if first_format else result.cases
    possible_assumptions = (*result.assumptions, *choices.untested_assumptions())
    for field, needed, possible in (
        ("assumptions", result.assumptions, possible_assumptions),
        ("cases", needed_cases, result.cases),
    ):
        declared = _listed(saved, field, str)
        if missing := [text for text in needed if text not in declared]:
            raise ReplayError(f"the proof does not declare that {missing[0]}")
        if foreign := [text for text in declared if text not in possible]:
            raise ReplayError(f"`{field}` has {foreign[0]!r}, which is no part of this proof")


def _check_on_models(
    result: Result, choices: Choices, finder: ModelFinder, first_format: bool
) -> None:
    """Format 1 could prove a claim on a declared assumption, unless that was the claim itself."""
    assert result.working is not None
    problem, assumed = result.working.problem, result.working.assumed
    if problem.claim:
        made = {given.statement for given in problem.givens if given.assumption in assumed}
        if assumed and not (first_format and result.steps and made.isdisjoint(problem.claim.args)):
            raise ReplayError(f"a claim cannot be proved by assuming that {assumed[0]}")
    if (tested := reviewed(result, choices, finder, assumed)).status is not Status.SOLVED:
        raise ReplayError(str(tested.message))


def _check_verification(
    saved: Mapping[str, Any],
    result: Result,
    choices: Choices,
    finder: ModelFinder,
    first_format: bool,
) -> None:
    """Format 1 was verified on fewer kinds of figure, and so was `unchecked` more often."""
    claimed = saved.get("verification")
    if claimed is not None and not (first_format and claimed == Verification.UNCHECKED):
        _compare(saved, {"verification": verification(result, choices, finder).value})


def _move(step: Mapping[str, Any], pool: Pool) -> Move:
    theorem, binding = pool.by_name.get(str(step.get("theorem"))), step.get("binding")
    if theorem is None:
        raise ReplayError(f"there is no theorem `{step.get('theorem')}`")
    if not isinstance(binding, Mapping):
        raise ReplayError("`binding` must map the theorem's names to the problem's")
    places = {name: _place(value, theorem.sorts.get(name)) for name, value in binding.items()}
    return Move(theorem, places, tuple(_listed(step, "equations", str)), bool(step.get("cases")))


def _place(value: object, sort: Sort | None) -> Term:
    match value:
        case str() if sort in (Sort.POINT, Sort.CIRCLE):
            return value
        case [str(head), *parts] if head in FIGURES and FIGURES[head].sort is sort:
            if sorts := FIGURES[head].signature.sorts_for(len(parts)):
                return Call(head, tuple(map(_place, parts, sorts)))
    raise ReplayError(f"`binding` cannot hold {value!r} there")


def _compare(saved: Mapping[str, Any], replayed: Mapping[str, Any]) -> None:
    for field in replayed:
        if field != "folded" and saved.get(field) != replayed[field]:
            raise ReplayError(f"`{field}` should be {replayed[field]!r}, not {saved.get(field)!r}")


def _listed(record: Mapping[str, Any], field: str, kind: type) -> list[Any]:
    items = record.get(field, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise ReplayError(f"`{field}` must be a list of {'strings' if kind is str else 'objects'}")
    return items
