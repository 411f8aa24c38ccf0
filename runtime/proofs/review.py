"""Tests on models whatever a result took from a figure, before the result is told.

A claim must hold in every model that has the sketch's orders and sides. A value must hold in those
that are also in its listed cases.
"""

import cmath
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC, quantities_in
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.results.result import Result, Status, Verification
from hgrdsl.runtime.text.notation import figure_name
from hgrdsl.runtime.thresholds.precision import AGREEMENT

if TYPE_CHECKING:
    from hgrdsl.runtime.models.models import Models
    from hgrdsl.runtime.models.sampler import Figures
    from hgrdsl.runtime.models.scene import Array

FALSE_IN_A_FIGURE = "the claim is false: it fails in a figure that fits the givens"
_NOISE = 1e-14
_MOST_CANDIDATES = 4
"""With more different values than this among the models, the target counts as free."""


def reviewed(
    result: Result,
    choices: Choices,
    finder: ModelFinder,
    assumed: Collection[str],
    is_doubtful: bool = False,
) -> Result:
    """A solved result as it is, or else what is left of it. It rests on what is `assumed`."""
    is_claim = result.exact is None
    if not (choices.need_testing or assumed or is_doubtful or (is_claim and choices.has_a_figure)):
        return _unless_overlooked(result, finder) if choices.has_a_figure else result
    if is_claim and choices.conventions():
        return withheld(result, "it takes one root of an unknown, and the givens allow another")
    models = finder.models(assumed)
    if assumed and models is not None and models.seem_impossible and finder.models():
        return withheld(result, "the givens refute what the drawing suggests")
    if not models or models.has_flatter:
        unconfirmed = (*result.assumptions, *choices.untested_assumptions())
        result = replace(result, assumptions=tuple(dict.fromkeys(unconfirmed)))
    if not models:
        if is_claim and choices.cases():
            return withheld(result, "it rests on the drawing, and could not be tested on figures")
        return result
    return (_reviewed_claim if is_claim else _reviewed_value)(result, choices, models)


def tested_at_its_edges(result: Result, finder: ModelFinder) -> Result:
    """A strict inequality may fail only in a flat figure, which no sampling would come upon."""
    claim = finder.problem.claim
    if claim and result.status is Status.SOLVED and result.steps:
        strict = (
            part for part in claim.args if isinstance(part, Call) and part.head in ("<", "!=")
        )
        if any(finder.can_hold([call("=", *part.args)]) for part in strict):
            return withheld(result, "its sides are equal in a figure that fits the givens")
    return result


def refutation(blank: Result, models: "Models", claim: Term) -> Result | None:
    """The result that calls a claim false, if it plainly fails in an exact and faithful model."""
    if not models or models.rounding or not models.faithful:
        return None
    if found := refuted_in(blank, models, models.figures):
        return found
    bounds = [part for part in calls_in(claim) if part.head in ("<", "<=")]
    return refuted_in(blank, models, models.challenging(bounds)) if bounds else None


def freedom(result: Result, models: "Models") -> Result | None:
    """The result that calls a target free, if it moves from model to model."""
    if not models or (sizes := models.freedom) is None:
        return None
    return result.unsolved(
        f"{result.target} is free: the givens do not determine it, as it measures about "
        f"{sizes.low:.5g} in one figure that fits them and about {sizes.high:.5g} in another"
    )


def with_counterexample(result: Result, figures: "Figures") -> Result:
    """Gives the clearest of the figures."""
    from hgrdsl.runtime.models.models import positions_in

    [positions] = positions_in(figures[[int(figures.quality()[1].argmax())]])
    if figures.scene.anchored:
        return replace(result, counterexample=dict(sorted(positions.items())))
    points = {name: complex(*positions[name]) for name in sorted(positions)}
    return replace(result, counterexample=levelled(points))


def levelled(points: Mapping[str, complex]) -> dict[str, Position]:
    """Moved so that the first two lie on the x axis."""
    origin, second, *_ = *points.values(), 0j, 0j
    turn = cmath.rect(1, -cmath.phase(second - origin))
    moved = {name: (at - origin) * turn for name, at in points.items()}
    noise = _NOISE * max(map(abs, moved.values()), default=0)
    return {
        name: (at.real * (abs(at.real) > noise) + 0.0, at.imag * (abs(at.imag) > noise) + 0.0)
        for name, at in moved.items()
    }


def verification(result: Result, choices: Choices | None, finder: ModelFinder) -> Verification:
    from hgrdsl.runtime.models.models import passing

    if finder.problem.clauses:  # such a claim is tested on its own figures, before any search
        known = Verification.DISAGREES if result.counterexample else Verification.UNCHECKED
        return Verification.AGREES if result.status is Status.SOLVED else known
    is_claim = bool(result.working and result.working.problem.claim)
    models = result.working and finder.models(result.working.assumed)
    if result.working and result.working.is_disproved:
        return Verification.DISAGREES
    if result.counterexample is not None and not models:  # only a sliver fits the givens
        return Verification.DISAGREES
    if result.status is Status.INCONSISTENT or not models or models.rounding > AGREEMENT:
        return Verification.UNCHECKED
    figures = models.figures
    if result.status is Status.SOLVED and result.exact is not None:
        by_cases = result.configurations or result.figure
        tests = [*choices.visual_tests(), *choices.root_tests()] if choices and not by_cases else []
        figures = passing(figures, tests)
        agrees = len(figures) and not models.contradict(figures, answer_of(result)).any()
        return Verification.AGREES if agrees else Verification.DISAGREES
    if is_claim:
        failing = models.break_claim(figures)
        if result.status is Status.SOLVED:
            return Verification.DISAGREES if failing.any() else Verification.AGREES
        if failing.all() and not finder.claim_can_hold():
            return Verification.DISAGREES
        differ = failing.any() or result.counterexample is not None
    else:
        differ = models.contradict(figures, float(models.target_in(figures)[0])).any()
    if differ:
        return Verification.UNDETERMINED
    return Verification.DETERMINED if models.can_agree else Verification.UNCHECKED


def _unless_overlooked(result: Result, finder: ModelFinder) -> Result:
    """Algebra takes every angle to be open, and so can overlook a figure in which one is closed.

    A value that no model has is the theorems' doing, and they are trusted.
    """
    assert result.working is not None
    problem = result.working.problem
    calls = (part for given in problem.givens for part in calls_in(given.statement))
    arguments = (q for part in calls if part.head in TRIGONOMETRIC for q in quantities_in(part))
    # Models do not keep an unknown inside a sine to the half turn that algebra takes it from.
    if not problem.is_typed or any(isinstance(quantity, str) for quantity in arguments):
        return result
    if (models := finder.models()) and not models.rounding:
        holds = holds_in(result, models, models.figures)
        if holds.any() and not holds.all():
            return withheld(result, "figures that fit the givens do not agree with it")
    return result


def _reviewed_claim(result: Result, choices: Choices, models: "Models") -> Result:
    figures = models.challenging(choices.unsure_tests())
    if models.break_claim(figures).any():
        unproved = withheld(result, "it fails in a figure that nearly fits the givens")
        exact = models.faithful and not models.rounding
        return (exact and refuted_in(unproved, models, figures)) or unproved
    return _reviewed_steps(result, choices, models)


def _reviewed_value(result: Result, choices: Choices, models: "Models") -> Result:
    from hgrdsl.runtime.models.models import passing

    assert result.working is not None
    problem = result.working.problem
    # A drawing may pick the one case that fixes a target, but not by a close call.
    is_narrow = choices.has_close_calls and problem.is_typed and not problem.parameters
    if is_narrow and (free := freedom(result, models)):
        return free
    figures = passing(models.figures, choices.root_tests() + choices.visual_tests())
    if not len(figures):
        return withheld(result, "no figure that fits the givens looks as the drawing does")
    contradicted = models.contradict(figures, answer_of(result))
    if not contradicted.any():
        return _reviewed_steps(result, choices, models)
    sizes = Counter(f"{size:.4g}" for size in models.target_in(figures))
    recur = models.is_exhaustive or len(sizes) <= len(figures) / 3
    if contradicted.all() or len(sizes) > _MOST_CANDIDATES or not recur:
        return withheld(result, "figures that fit the givens do not agree with it")
    listed = " or ".join(f"about {size}" for size in sorted(sizes, key=float))
    message = f"{result.target} measures {listed} in figures that fit the givens"
    return result.unsolved(message, Status.AMBIGUOUS)


def holds_in(result: Result, models: "Models", figures: "Figures") -> "Array":
    """Where a solved result is true."""
    is_claim = result.exact is None
    return ~(
        models.break_claim(figures) if is_claim else models.contradict(figures, answer_of(result))
    )


def answer_of(result: Result) -> float | Term:
    assert result.working is not None
    answer = result.working.formula if result.value is None else result.value
    assert answer is not None
    return answer


def _reviewed_steps(result: Result, choices: Choices, models: "Models") -> Result:
    """A result that is right must still not be told by way of a shape that is none."""
    from hgrdsl.runtime.models.models import degenerate_in_all

    for shape in choices.shapes():
        if degenerate_in_all(models.figures, shape):
            return withheld(result, f"{figure_name(shape)} is flat or crosses itself")
    return result


def refuted_in(blank: Result, models: "Models", figures: "Figures") -> Result | None:
    failing = figures[models.break_claim(figures, plainly=True)]
    if not len(failing):
        return None
    return with_counterexample(replace(blank, message=FALSE_IN_A_FIGURE), failing)


def withheld(result: Result, cause: str) -> Result:
    return result.unsolved(f"a result was reached and is withheld: {cause}")
