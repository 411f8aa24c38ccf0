"""Solves a problem that is stated as a construction, in a figure where its claim is true."""

from dataclasses import replace

from hgrdsl.runtime.chases.report import blank_result, solved_result
from hgrdsl.runtime.closure.figure import miss_of, shown
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.closure.stepwise import Draftsman, UnbuildableError, check_clauses, clearest
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.proofs.review import FALSE_IN_A_FIGURE, levelled
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.loop import permitted
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.prover import Prover
from hgrdsl.runtime.thresholds.budgets import FIGURES_OF_A_CONSTRUCTION, MOST_BATCHES
from hgrdsl.runtime.thresholds.precision import PLAINLY_FALSE


def result_of(setup: Setup, policy: Policy) -> Result:
    check_clauses(setup.problem.clauses, setup.pool)
    setting = Setting(setup, permitted(setup, policy, setup.pool.on_any_points))
    found = figure_or_result(setting)
    return found if isinstance(found, Result) else _searched(setting, found, policy)


def figure_or_result(setting: Setting) -> dict[str, complex] | Result:
    """A figure in which the claim is true, or else the result that says that there is none."""
    blank, failing, fault = blank_result(setting), None, None
    for attempt, count in enumerate(FIGURES_OF_A_CONSTRUCTION):
        try:
            figures = Draftsman(setting, count, attempt).figures()
        except UnbuildableError as error:
            fault = max(fault or error, error, key=lambda each: each.index)
            continue
        fault = None
        if (holds := shown(setting.target, figures, 1)).any():
            return clearest(figures, holds)
        if not failing and (fails := miss_of(setting.target, figures, 1) > PLAINLY_FALSE).any():
            failing = clearest(figures, fails)
    if failing:
        return replace(blank, message=FALSE_IN_A_FIGURE, counterexample=levelled(failing))
    if fault:
        raise fault
    return replace(blank, message="no figure was found in which the claim plainly holds or fails")


def _searched(setting: Setting, figure: dict[str, complex], policy: Policy) -> Result:
    blank = blank_result(setting)
    places = {name: complex(*at) for name, at in levelled(figure).items()}
    prover = Prover(setting, setting.goal(), {name: places[name] for name in figure}, policy)
    try:
        replay = prover.proof(MOST_BATCHES)
        message = "the claim seems to hold in a figure, but the theorems do not prove it"
        message += ", and the policy picked no further point" * prover.guide.has_declined
        result = solved_result(replay, None) if replay else replace(blank, message=message)
    except OutOfTimeError as error:
        result = replace(blank, status=Status.TIMEOUT, message=str(error))
    return replace(result, **vars(prover.effort))
