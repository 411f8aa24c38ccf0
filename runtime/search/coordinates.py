"""Gives the method of coordinates a problem, once for each value that its models show."""

from dataclasses import replace

from hgrdsl.runtime.analytic.choosing import NEAREST, as_drawn, is_conclusive
from hgrdsl.runtime.analytic.method import Analyst
from hgrdsl.runtime.hologram.alternatives import branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.posing import arrangements
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.review import holds_in
from hgrdsl.runtime.results.combination import ENUMERATED, MEASURED, SAMPLED, combined
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.branches import over_branches
from hgrdsl.runtime.search.loop import permitted
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.thresholds.budgets import MOST_FIGURES_TRIED
from hgrdsl.runtime.thresholds.limits import MOST_CASES


def result_by_coordinates(setup: Setup, finder: ModelFinder, policy: Policy) -> Result | None:
    """One that is solved, or that has all its candidates."""
    theorems, blank = permitted(setup, policy, setup.pool.for_coordinates), blank_result(setup)

    def solve(setup: Setup, finder: ModelFinder) -> Result:
        return _in_each_configuration(Analyst(setup, theorems, blank), setup, finder) or blank

    branches = branches_of(setup)
    result = over_branches(blank, branches, solve) if branches else solve(setup, finder)
    return result if result.status is Status.SOLVED or result.candidates else None


def _in_each_configuration(analyst: Analyst, setup: Setup, finder: ModelFinder) -> Result | None:
    models = finder.models()
    if not models or not is_conclusive(models, setup.problem):
        return None
    drawn = as_drawn(models, setup.problem)
    left, solved = models.figures if drawn is None else drawn, list[Result]()
    while len(left):
        if len(solved) == MOST_CASES or not (groups := models.by_value(left)):
            return None
        for model in arrangements(groups[0])[:MOST_FIGURES_TRIED]:
            if (result := analyst.result(model)) and holds_in(result, models, model).all():
                break
        else:
            return None
        solved.append(replace(result, cases=(NEAREST,) * (drawn is not None)))
        left = left[~holds_in(result, models, left)]
    scope = ENUMERATED if models.is_exhaustive else SAMPLED
    return combined(
        solved, [scope] + [MEASURED] * (drawn is None and len(models.figures) > len(solved))
    )
