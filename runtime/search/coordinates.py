"""Gives the method of coordinates a problem, once for each value that its models show."""

from dataclasses import replace

from hgrdsl.runtime.analytic.choosing import configurations_of
from hgrdsl.runtime.analytic.method import Analyst
from hgrdsl.runtime.hologram.alternatives import branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.posing import arrangements
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.review import holds_in
from hgrdsl.runtime.results.combination import combined
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.branches import over_branches
from hgrdsl.runtime.search.loop import permitted
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.thresholds.budgets import MOST_FIGURES_TRIED


def result_by_coordinates(setup: Setup, finder: ModelFinder, policy: Policy) -> Result | None:
    """One that is solved, or that has all its candidates."""
    theorems, blank = permitted(setup, policy, setup.pool.for_coordinates), blank_result(setup)

    def solve(setup: Setup, finder: ModelFinder) -> Result:
        return _in_each_configuration(Analyst(setup, theorems, blank), setup, finder) or blank

    branches = branches_of(setup)
    result = over_branches(blank, branches, solve) if branches else solve(setup, finder)
    return result if result.status is Status.SOLVED or result.candidates else None


def _in_each_configuration(analyst: Analyst, setup: Setup, finder: ModelFinder) -> Result | None:
    models = finder.models() if analyst.is_feasible else None
    if not models or not (wanted := configurations_of(models, setup.problem)):
        return None
    solved = list[Result]()
    for group in wanted.groups:
        for model in arrangements(group)[:MOST_FIGURES_TRIED]:
            if (result := analyst.result(model)) and holds_in(result, models, group).all():
                break
        else:
            return None
        if not any(result.steps == other.steps for other in solved):
            solved.append(replace(result, cases=(*result.cases, *wanted.cases)))
    return combined(solved, wanted.scopes)
