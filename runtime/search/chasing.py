"""Gives the prover a problem that is stated by its givens, once for each configuration.

One model stands in for the figure. Its proof covers each model that passes the same tests, and the
next is taken from those that are left.
"""

from dataclasses import replace
from fractions import Fraction

from hgrdsl.runtime.chases.configuration import Configuration
from hgrdsl.runtime.chases.report import blank_result, solved_result
from hgrdsl.runtime.chases.tracing import Move
from hgrdsl.runtime.chases.values import value_in
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.hologram.alternatives import branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Term, head_of, names_in
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.models import Models
from hgrdsl.runtime.models.posing import clarity, levelling
from hgrdsl.runtime.models.sampler import Figures, joined
from hgrdsl.runtime.primitives.registry import VISUAL_TESTS
from hgrdsl.runtime.proofs.review import holds_in
from hgrdsl.runtime.results.combination import ENUMERATED, SAMPLED, combined
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.branches import over_branches
from hgrdsl.runtime.search.loop import permitted
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.prover import Prover
from hgrdsl.runtime.thresholds.limits import MOST_CASES


class Chasing:
    def __init__(self, setup: Setup, finder: ModelFinder, policy: Policy) -> None:
        self._policy = policy
        self._permitted = permitted(setup, policy, setup.pool.on_any_points)
        self._setting = Setting(setup, self._permitted)
        self._whole = _Cover.of(self._setting, finder, policy) if self._setting.rules else None
        self._branches = branches_of(setup) if self._whole else []

    @property
    def is_feasible(self) -> bool:
        return self._whole is not None

    @property
    def can_use_every_given(self) -> bool:
        return all(own.meaning.is_whole for own in self._setting.hypotheses)

    def result(self, batches: int) -> Result | None:
        """A solved one, with so many batches of auxiliary points for each figure."""
        result = self._whole.result(0 if self._branches else batches) if self._whole else None
        if result or not self._branches:
            return result
        blank = blank_result(self._setting)

        def solve(setup: Setup, finder: ModelFinder) -> Result:
            cover = _Cover.of(Setting(setup, self._permitted), finder, self._policy)
            return (cover and cover.result(batches)) or blank

        result = over_branches(blank, self._branches, solve)
        return result if result.status is Status.SOLVED else None


class _Cover:
    """The proofs so far, and the models that they leave."""

    def __init__(
        self, setting: Setting, models: Models, value: Term | None, policy: Policy
    ) -> None:
        self._setting, self._models, self._value, self._policy = setting, models, value, policy
        self._left = models.figures
        self._prover: Prover | None = None
        self._cases: list[tuple[Result, Configuration]] = []
        self._hints: list[Move] = []

    @staticmethod
    def of(setting: Setting, finder: ModelFinder, policy: Policy) -> "_Cover | None":
        """`None` if the closure cannot state the target, or there are no exact models."""
        is_claim = setting.setup.problem.claim is not None
        goal = setting.goal(None if is_claim else Fraction(1))
        models = finder.models() if goal.is_whole and goal.atoms else None
        if not models or models.rounding or not (models.faithful and models.can_agree):
            return None
        if is_claim:
            is_false = models.break_claim(models.figures).any()
            return None if is_false else _Cover(setting, models, None, policy)
        value = value_in(setting, setting.placement(models.figures.placement()))
        if value is None or not setting.goal(value).is_whole:
            return None
        return _Cover(setting, models, value, policy)

    def result(self, batches: int) -> Result | None:
        """It goes on from the last call."""
        while len(self._left):
            if len(self._cases) == MOST_CASES or not self._prove_one(batches):
                return None
        results = [result for result, _ in self._cases]
        is_general = len(results) == 1 and not results[0].cases
        scope = ENUMERATED if self._models.is_exhaustive else SAMPLED
        return combined(results, [] if is_general else [scope])

    def _prove_one(self, batches: int) -> bool:
        setting, models = self._setting, self._models
        clearest = int(clarity(self._left).argmax())
        if self._prover is None:
            goal = setting.goal(self._value)
            self._prover = Prover(
                setting, goal, self._upright(self._left[[clearest]]), self._policy
            )
        if (replay := self._prover.proof(batches, self._hints)) is None:
            return False
        result, configuration = solved_result(replay, self._value), Configuration(replay)
        result = replace(result, **vars(self._prover.effort))
        own = (
            test
            for test in configuration.read
            if {*names_in(test)} <= {*models.figures.scene.sorts}
        )
        rare = models.breaking([test for test in own if head_of(test) in VISUAL_TESTS])
        for _, earlier in self._cases if len(rare) else ():
            rare = rare[~earlier.covers(setting.placement(rare.placement()))]
        left = joined([self._left, rare])
        covered = configuration.covers(setting.placement(left.placement()))
        if not covered[clearest] or not holds_in(result, models, left).all():
            return False
        self._cases.append((result, configuration))
        self._left, self._prover, self._hints = left[~covered], None, replay.constructions
        return True

    def _upright(self, figure: Figures) -> dict[str, complex]:
        points = {
            n: complex(at[0]) for n, at in self._setting.placement(figure.placement()).items()
        }
        turn = 1 if figure.scene.anchored else levelling(points, figure.scene.statements)
        return {name: at * turn for name, at in points.items()}
