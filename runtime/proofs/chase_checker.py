"""Checks a saved proof of the prover's, word for word against what its replay writes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hgrdsl.runtime.chases.configuration import Configuration
from hgrdsl.runtime.chases.replay import Replay
from hgrdsl.runtime.chases.report import solved_result
from hgrdsl.runtime.chases.tracing import Move
from hgrdsl.runtime.chases.values import value_in
from hgrdsl.runtime.closure.rules import rules_of
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.closure.stepwise import check_clauses
from hgrdsl.runtime.errors import ProblemError, ReplayError
from hgrdsl.runtime.hologram.alternatives import Branch
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.proofs.review import holds_in
from hgrdsl.runtime.proofs.saved import Saved, compare, figure_in, listed, move_of
from hgrdsl.runtime.results.combination import ENUMERATED, SAMPLED, SCOPES
from hgrdsl.runtime.results.result import Result, plain
from hgrdsl.runtime.thresholds.budgets import MOST_POINTS_IN_A_CLOSURE

_FIELDS = (
    *("target", "value", "exact", "message", "counterexample"),
    *("method", "givens", "assumptions", "chains"),
)


class ChaseChecker:
    def __init__(self, scopes: Sequence[str]) -> None:
        self._rests_on_models = SAMPLED in scopes or ENUMERATED in scopes

    def check(
        self, parts: Sequence[Saved], branch: Branch, finder: ModelFinder
    ) -> list[tuple[Result, None]]:
        problem = branch.setup.problem
        try:
            check_clauses(problem.clauses, branch.setup.pool)
        except ProblemError as error:
            raise ReplayError(str(error)) from None
        setting = Setting(branch.setup)
        checked = [_part(part, setting, branch.case) for part in parts]
        if not problem.clauses:
            self._test_on_models(checked, setting, finder)
        return [(result, None) for result, _ in checked]

    def _test_on_models(
        self, checked: Sequence[tuple[Result, Replay]], setting: Setting, finder: ModelFinder
    ) -> None:
        if not (models := finder.models()) or models.rounding:
            raise ReplayError("the proof rests on models, and none fits the givens")
        placement, configurations = setting.placement(models.figures.placement()), []
        for result, replay in checked:
            configurations.append(Configuration(replay))
            if configurations[-1].cases({}) and not self._rests_on_models:
                raise ReplayError("the proof does not declare that it rests on models")
            if not holds_in(result, models, models.figures).all():
                raise ReplayError("it fails in a figure that fits the givens")
        if not np.any([each.covers(placement) for each in configurations], axis=0).all():
            raise ReplayError("the proof leaves out a configuration that the givens allow")


def _part(saved: Saved, setting: Setting, case: str) -> tuple[Result, Replay]:
    """The proof in one configuration."""
    steps = listed(saved, "steps", Mapping)
    numbered = [
        (number, part)
        for number, step in enumerate(steps, 1)
        for part in (*listed(step, "folded", Mapping), step)
    ]
    moves = [_move(number, part, setting.setup.pool) for number, part in numbered]
    new = (move.places.get(name, "") for move in moves for name in move.rule.theorem.constructed)
    points = list(dict.fromkeys([*setting.points, *new]))
    if len(points) > MOST_POINTS_IN_A_CLOSURE or not (figure := figure_in(saved, points)):
        raise ReplayError(
            f"`figure` must place the proof's points, up to {MOST_POINTS_IN_A_CLOSURE}"
        )
    positions = {name: complex(*figure[name]) for name in points}
    is_claim = setting.setup.problem.claim is not None
    value = None if is_claim else value_in(setting, positions)
    if not is_claim and value is None:
        raise ReplayError("the steps do not reach the target")
    try:
        with np.errstate(all="ignore"):
            replay = Replay(setting, setting.goal(value), positions, moves)
    except ReplayError as error:
        raise _at(numbered[error.step - 1][0], error) if error.step else error from None
    result = solved_result(replay, value)
    result = replace(result, cases=(*filter(None, [case]), *result.cases))
    written = plain(result)
    told = (part for step in written["steps"] for part in (*step["folded"], step))
    for (number, part), replayed in zip(numbered, told, strict=True):
        try:
            compare(part, replayed)
        except ReplayError as error:
            raise _at(number, error) from None
    if [len(step.get("folded", ())) for step in steps] != [len(s.folded) for s in result.steps]:
        raise ReplayError("the steps are not numbered as their reasons say")
    cases = [own for own in listed(saved, "cases", str) if own not in SCOPES]
    compare({**saved, "cases": cases}, {field: written[field] for field in (*_FIELDS, "cases")})
    return result, replay


def _move(number: int, step: Saved, pool: Pool) -> Move:
    try:
        move = move_of(step, pool)
        if not move.theorem.is_on_any_points:
            raise ReplayError(f"`{move.theorem.name}` is not one of the prover's theorems")
    except ReplayError as error:
        raise _at(number, error) from None
    return Move(rules_of(pool).of(move.theorem), {n: str(at) for n, at in move.places.items()})


def _at(number: int, error: ReplayError) -> ReplayError:
    return ReplayError(f"step {number}: {error}", number)
