"""Replays a saved proof, and has its certificate checked against what the replay states."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.alternatives import TAKING, Branch, branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import DRAWING_UNUSED, drawn_as, layout_of, undrawn_setup
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.coverage import Coverage
from hgrdsl.runtime.proofs.explanation import Explanation
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.proofs.replay import Replay
from hgrdsl.runtime.proofs.report import blank_result, solved_result
from hgrdsl.runtime.proofs.review import holds_in, reviewed, tested_at_its_edges, verification
from hgrdsl.runtime.proofs.saved import (
    SHARED_BY_ALL,
    Saved,
    check_certificate,
    compare,
    figure_in,
    listed,
    move_of,
    opened,
)
from hgrdsl.runtime.results.combination import ENUMERATED, SAMPLED, SCOPES, combined
from hgrdsl.runtime.results.result import (
    CHASING,
    COORDINATES,
    Result,
    Status,
    Verification,
    plain,
    step_of,
)
from hgrdsl.runtime.thresholds.margins import TOO_CLOSE_DEGREES

_FROM_THE_CASES = (
    *("status", "target", "value", "exact", "message", "candidates", "counterexample"),
    *("givens", "steps", "assumptions", "cases", "figure"),
)


_BranchChecker: TypeAlias = Callable[
    [Sequence[Saved], Branch, ModelFinder], Sequence[tuple[Result, Choices | None]]
]


class _Checked(NamedTuple):
    result: Result
    explanation: Explanation


def check_proof(problem: Problem, proof: object, pool: Pool, deadline: Deadline) -> None:
    """Raises `ReplayError` at the first step or field that does not hold."""
    saved, first_format = opened(proof)
    if problem.target is None:
        raise ReplayError(problem.defect or "the problem asks for nothing")
    setup, parts = Setup(problem, pool, deadline), listed(saved, "configurations", Mapping)
    if DRAWING_UNUSED in listed(saved, "warnings", str):
        setup = undrawn_setup(setup)
    scopes = [case for case in listed(saved, "cases", str) if case in SCOPES]
    method = (parts or [saved])[0].get("method")
    if method == CHASING:
        from hgrdsl.runtime.proofs.chase_checker import ChaseChecker

        check_branch: _BranchChecker = ChaseChecker(scopes).check
    elif method == COORDINATES:
        from hgrdsl.runtime.proofs.coordinate_checker import CoordinateChecker

        check_branch = CoordinateChecker(scopes).check
    else:
        check_branch = _Checker(first_format, scopes).check
    checked = _over_branches(setup, parts or [saved], check_branch)
    result = combined([own for own, _ in checked], scopes)
    if (tested := tested_at_its_edges(result, ModelFinder(setup))) is not result:
        raise ReplayError(str(tested.message))
    replayed = plain(result)
    compare(saved, {field: replayed[field] for field in _FROM_THE_CASES if parts})
    if not parts and (saved.get("status") != Status.SOLVED or saved.get("candidates")):
        raise ReplayError("`candidates` need `configurations`, with the steps for each")
    if saved["version"] > 1 and method != COORDINATES:
        for part, (own, _) in zip(parts or [saved], checked, strict=True):
            check_certificate(part, own)
    # Format 1 was verified on fewer kinds of figure, and so was `unchecked` more often.
    claimed = saved.get("verification")
    if claimed is not None and not (first_format and claimed == Verification.UNCHECKED):
        found = verification(result, checked[0][1], ModelFinder(setup))
        compare(saved, {"verification": found.value})


def _over_branches(
    setup: Setup, parts: Sequence[Saved], check: _BranchChecker
) -> list[tuple[Result, Choices | None]]:
    cases = [listed(part, "cases", str) for part in parts]
    is_split = any(case.startswith(TAKING) for own in cases for case in own)
    checked: dict[int, tuple[Result, Choices | None]] = {}
    for branch in branches_of(setup) if is_split else [Branch(setup, "")]:
        finder = ModelFinder(branch.setup)
        own = [index for index in range(len(parts)) if not is_split or branch.case in cases[index]]
        if own:
            checked |= zip(own, check([parts[index] for index in own], branch, finder), strict=True)
        elif finder.has_a_figure:
            raise ReplayError(f"the proof does not {branch.case}")
    if len(checked) < len(parts):
        raise ReplayError("the proof takes a case that the givens do not offer")
    return [checked[index] for index in range(len(parts))]


class _Checker:
    def __init__(self, first_format: bool, scopes: Sequence[str]) -> None:
        self._first_format = first_format
        self._rests_on_models = SAMPLED in scopes or ENUMERATED in scopes

    def check(
        self, parts: Sequence[Saved], branch: Branch, finder: ModelFinder
    ) -> list[tuple[Result, Choices]]:
        own = [self._part(part, branch, finder) for part in parts]
        self._test_on_models(own, branch.setup, finder)
        return [(result, explanation.choices) for result, explanation in own]

    def _part(self, saved: Saved, branch: Branch, finder: ModelFinder) -> _Checked:
        """The proof in one configuration."""
        setup = self._setup_of(saved, branch.setup, finder)
        explanation = _replayed(saved, setup, self._first_format)
        result = solved_result(blank_result(setup), explanation, setup.pool)
        _check_answer(saved, result)
        _check_givens(saved, result, explanation, self._first_format)
        self._check_declarations(saved, result, explanation, branch)
        result = replace(
            result,
            value=saved.get("value"),
            assumptions=tuple(listed(saved, "assumptions", str)),
            cases=tuple(case for case in listed(saved, "cases", str) if case not in SCOPES),
            figure=None if saved.get("figure") is None else setup.problem.positions,
        )
        return _Checked(result, explanation)

    def _setup_of(self, saved: Saved, setup: Setup, finder: ModelFinder) -> Setup:
        givens = setup.problem.givens
        offered = {given.assumption for given in givens if self._first_format or not given.rough}
        setup = setup.assuming(a for a in listed(saved, "assumptions", str) if a in offered)
        figure = figure_in(saved, setup.resolved.named(Sort.POINT))
        if figure is None and not (self._first_format and SHARED_BY_ALL in saved["cases"]):
            return setup
        if not (models := finder.models(setup.assumptions)):
            raise ReplayError("the proof rests on models, and none fits the givens")
        if figure is None:
            from hgrdsl.runtime.models.models import positions_in

            layout = layout_of(setup, positions_in(models.figures), TOO_CLOSE_DEGREES)
            return replace(setup, layout=layout)
        if not self._rests_on_models:
            raise ReplayError("the proof does not declare that it rests on models")
        return drawn_as(setup, figure, models.rounding)

    def _check_declarations(
        self, saved: Saved, result: Result, explanation: Explanation, branch: Branch
    ) -> None:
        """Format 1 did not list drawn sizes, nor shapes that are too close to call."""
        choices = explanation.choices
        needed_cases = choices.roots_and_close_calls() if self._first_format else result.cases
        possible_cases = [*result.cases, branch.case, *SCOPES]
        if explanation.replay.setup.layout.figures:
            possible_cases += (SHARED_BY_ALL, *Coverage(explanation).cases())
        possible_assumptions = (*result.assumptions, *choices.untested_assumptions())
        for field, needed, possible in (
            ("assumptions", result.assumptions, possible_assumptions),
            ("cases", needed_cases, possible_cases),
        ):
            declared = listed(saved, field, str)
            if missing := [text for text in needed if text not in declared]:
                raise ReplayError(f"the proof does not declare that {missing[0]}")
            if foreign := [text for text in declared if text not in possible]:
                raise ReplayError(f"`{field}` has {foreign[0]!r}, which is no part of this proof")

    def _test_on_models(self, own: Sequence[_Checked], setup: Setup, finder: ModelFinder) -> None:
        if len(own) == 1 and own[0].result.figure is None:
            if setup.problem.claim or not self._first_format:
                self._review(own[0], finder)
        elif self._rests_on_models:
            _check_that_all_are_covered(own, finder)

    def _review(self, checked: _Checked, finder: ModelFinder) -> None:
        """Format 1 could prove a claim on a declared assumption, unless that was the claim."""
        result, setup = checked.result, checked.explanation.replay.setup
        problem, assumed = setup.problem, setup.assumptions
        if problem.claim and assumed:
            made = {given.statement for given in problem.givens if given.assumption in assumed}
            if not (self._first_format and result.steps and made.isdisjoint(problem.claim.args)):
                raise ReplayError(f"a claim cannot be proved by assuming that {assumed[0]}")
        tested = reviewed(result, checked.explanation.choices, finder, assumed)
        if tested.status is not Status.SOLVED:
            raise ReplayError(str(tested.message))


def _check_that_all_are_covered(own: Sequence[_Checked], finder: ModelFinder) -> None:
    """Each model must have one of the values, and each value a model. A claim must be covered."""
    from hgrdsl.runtime.models.models import passing

    if not (models := finder.models()):
        raise ReplayError("the proof rests on models, and none fits the givens")
    coverages = [Coverage(each.explanation) for each in own]
    left = figures = passing(models.figures, [t for each in coverages for t in each.conventions])
    for (result, explanation), coverage in zip(own, coverages, strict=True):
        if explanation.replay.setup.assumptions:
            raise ReplayError("a proof that rests on models makes no assumption")
        if not holds_in(result, models, figures).any():
            rare = (models.breaking(other.tests) for other in coverages)
            if not any(holds_in(result, models, more).any() for more in rare if len(more)):
                raise ReplayError(
                    f"no figure that fits the givens bears out {result.exact or 'it'}"
                )
        covered = holds_in(result, models, left)
        left = left[~(covered & coverage.among(left) if result.exact is None else covered)]
    if len(left):
        raise ReplayError("the proof leaves out a configuration that the givens allow")


def _replayed(saved: Saved, setup: Setup, first_format: bool) -> Explanation:
    steps = listed(saved, "steps", Mapping)
    # A step may choose a root that the result turns out not to rest on.
    parts = [saved, *steps, *(part for step in steps for part in listed(step, "folded", Mapping))]
    replay = Replay(setup, {}, [case for part in parts for case in listed(part, "cases", str)])
    narrator = Narrator(replay, first_format)
    for number, step in enumerate(steps, 1):
        try:
            for part in (*listed(step, "folded", Mapping), step):
                compare(part, plain(step_of(narrator.take(move_of(part, setup.pool)))))
        except ReplayError as error:
            raise ReplayError(f"step {number}: {error}", number) from None
    return Explanation(replay, replay.finish(), narrator)


def _check_answer(saved: Saved, result: Result) -> None:
    value = saved.get("value")
    same = value is None
    if result.value is not None:
        same = isinstance(value, int | float) and math.isclose(min(value, 1e308), result.value)
    if not same or saved.get("exact") != result.exact:
        raise ReplayError(
            f"the steps give {result.exact}, but the result is {saved.get('exact')} ({value})"
        )
    compare(saved, {"target": result.target, "message": None, "counterexample": None})


def _check_givens(
    saved: Saved, result: Result, explanation: Explanation, first_format: bool
) -> None:
    """Format 1 could leave out those by which a step put a point on a line."""
    merges = any(firing.theorem.merges_lines for firing in explanation.replay.firings)
    if not (first_format and merges and {*listed(saved, "givens", str)} <= {*result.givens}):
        compare(saved, {"givens": list(result.givens)})
