"""Turns the outcome of a search into the result that is told, with models as the referee."""

from dataclasses import replace

from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.review import refutation, reviewed, with_counterexample, withheld
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.outcome import Outcome

NO_FIGURE = "no figure was found that fits the givens, so they may be impossible"
_ONLY_FLAT = "only flat or nearly flat figures fit the givens, so they may be impossible"
_ONLY_ROUNDED = "the givens may be impossible, unless their whole numbers are rounded"


def final_result(outcome: Outcome, setup: Setup, finder: ModelFinder) -> Result:
    result = outcome.result
    if outcome.explanation:
        assumed = outcome.explanation.replay.setup.assumptions
        if setup.problem.claim and assumed:
            result = withheld(
                result, f"appearances prove nothing, and it assumes that {assumed[0]}"
            )
        else:
            # A slight clash can be the small difference that a wrong value was divided out of.
            is_doubtful = bool(outcome.clashes) and setup.problem.is_typed
            result = reviewed(result, outcome.explanation.choices, finder, assumed, is_doubtful)
    if setup.problem.claim and result.status is Status.STUCK and result.counterexample is None:
        result = _with_refutation(outcome, result, setup, finder)
    if (clash := outcome.fatal_clash) and givens_can_hold(outcome, setup, finder):
        models = finder.models(setup.assumptions)
        assert models is not None
        rounded = models.rounding or clash.rests_on_decimals
        message = clash.text(rounded=True) if rounded else clash.text_of_theorems(models.faithful)
        return replace(result, status=Status.STUCK, message=message)
    if outcome.fatal_clash:
        is_certain = result.status is Status.INCONSISTENT or _seem_impossible(setup, finder)
        return replace(result, status=Status.INCONSISTENT if is_certain else Status.STUCK)
    return replace(result, warnings=result.warnings + clash_warnings(outcome, setup, finder))


def needs_models(outcome: Outcome, setup: Setup) -> bool:
    """Whether to look for a figure that fits the givens."""
    if outcome.serious_clashes:
        return True
    if outcome.explanation is None or not setup.resolved.named(Sort.POINT):
        return False
    return setup.problem.is_typed or outcome.has_open_alternatives


def givens_can_hold(outcome: Outcome, setup: Setup, finder: ModelFinder) -> bool:
    """Whole numbers are exact where they make a figure impossible, as sides 3, 4 and 7 do."""
    models = finder.models(setup.assumptions)
    if not models:
        return False
    impossible = any(clash.is_impossible for clash in outcome.clashes)
    return not (impossible and models.rounds_whole_numbers)


def _seem_impossible(setup: Setup, finder: ModelFinder) -> bool:
    models = finder.models(setup.assumptions)
    return models is not None and models.seem_impossible


def _with_refutation(outcome: Outcome, result: Result, setup: Setup, finder: ModelFinder) -> Result:
    models, claim = finder.models(), setup.resolved.target
    if models is None or claim is None:
        return result
    if outcome.is_disproved:
        figures = models.figures if models and not models.rounding else models.failing_slivers()
        return with_counterexample(result, figures) if len(figures) else result
    return refutation(result, models, claim) or result


def clash_warnings(outcome: Outcome, setup: Setup, finder: ModelFinder) -> tuple[str, ...]:
    notes = tuple(clash.text() for clash in outcome.clashes[:1])
    if not needs_models(outcome, setup) or (models := finder.models(setup.assumptions)) is None:
        return notes
    if not models:
        doubt = NO_FIGURE if models.seem_impossible else _ONLY_FLAT
        return notes or (doubt,) * (not models.has_slivers)
    if not outcome.serious_clashes:
        return notes or (_ONLY_ROUNDED,) * models.rounds_whole_numbers
    first = outcome.clashes[0]
    if models.rounding or (first.rests_on_decimals and first.proves_givens_wrong):
        return (first.text(rounded=True),)
    # With an exact figure, a clash is worth telling only if it shows that a theorem is false.
    return (first.text_of_theorems(),) if first.proves_givens_wrong and models.faithful else ()
