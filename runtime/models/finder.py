"""Finds a problem's models when they are first needed. Importing this does not load numpy."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.setup import Layout, Setup
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.budgets import MOST_POINTS_TO_MODEL, MOST_UNKNOWNS_TO_MODEL

if TYPE_CHECKING:
    from hgrdsl.runtime.models.models import Models


class ModelFinder:
    def __init__(self, setup: Setup) -> None:
        self._setup = replace(setup, layout=Layout())
        self.problem = setup.problem
        self._found: dict[frozenset[str], Models] = {}

    @property
    def is_feasible(self) -> bool:
        """Whether the problem is small enough to try."""
        points, unknowns = map(self._setup.resolved.named, (Sort.POINT, Sort.NUMBER))
        return len(points) <= MOST_POINTS_TO_MODEL and len(unknowns) <= MOST_UNKNOWNS_TO_MODEL

    def models(self, assumptions: Iterable[str] = ()) -> "Models | None":
        """Those of the givens and these assumptions. `None` if the problem is too large."""
        if not self.is_feasible:
            return None
        with off_the_clock():
            from hgrdsl.runtime.models.models import Models

        if (key := frozenset(assumptions)) not in self._found:
            self._found[key] = Models(self._setup.assuming(sorted(key)))
        return self._found[key]

    def for_freedom(self, assumptions: Iterable[str] = ()) -> "Models | None":
        """Enough to show that the target is free. No other method will need a picture's."""
        if self.problem.is_typed or len(self.problem.positions) < 3 or not self.is_feasible:
            return self.models(assumptions)
        with off_the_clock():
            from hgrdsl.runtime.models.models import Models

        return Models(self._setup.assuming(sorted(assumptions)), is_quick=True)

    @property
    def found(self) -> "Models | None":
        """Those of the givens alone, if they have been sought."""
        return self._found.get(frozenset())

    @property
    def has_a_figure(self) -> bool:
        """Whether a model fits the givens, with their whole numbers taken exactly."""
        models = self.models()
        return bool(models and not models.rounds_whole_numbers)

    @property
    def has_slivers(self) -> bool:
        models = self.models()
        return models is not None and models.has_slivers

    def claim_can_hold(self) -> bool:
        """Whether an exact figure fits the givens and the claim together."""
        return self.can_hold(self.problem.claim.args if self.problem.claim else ())

    def can_hold(self, parts: Iterable[Term]) -> bool:
        problem = self.problem
        claimed = replace(problem, givens=tuple(Given(part, "the claim") for part in parts))
        try:
            models = ModelFinder(self._setup.extended(claimed, problem.positions)).models()
        except ProblemError:
            return False
        return bool(models and not models.rounding)
