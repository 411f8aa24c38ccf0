"""Runs a theorem's examples against the whole pool."""

import math
from fractions import Fraction

from hgrdsl.compiler.checked import Example
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.runtime.algebra.numbers import Irrational, Number
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError, ProblemError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Term, call
from hgrdsl.runtime.ir.theorem import Pool, Theorem
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.consistency import contradictions
from hgrdsl.runtime.search.policy import Favouring, HeuristicPolicy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.text.notation import source_text
from hgrdsl.runtime.text.numbers import compact_text, exact_text
from hgrdsl.runtime.text.tidying import tidied

_SECONDS = 20


def run_example(example: Example, theorem: Theorem, pool: Pool, report: Report) -> None:
    try:
        if theorem.is_on_axes:
            failure = _failure_on_axes(example, theorem, pool)
        elif theorem.is_on_any_points:
            failure = _chase_failure(example, theorem, pool)
        else:
            failure = _failure(example, theorem, pool)
    except ProblemError as error:
        failure = str(error)
    except OutOfTimeError:
        failure = f"this example does not finish within {_SECONDS} seconds"
    if failure:
        report.error("example-failed", failure, example.at)


def _failure(example: Example, theorem: Theorem, pool: Pool) -> str | None:
    state, policy = State(Setup(example.problem, pool, Deadline(_SECONDS))), Favouring(theorem)
    while not (state.goal.reached() and theorem in state.fired) and loop.advance(state, policy):
        pass
    if not example.should_fire:
        return f"`{theorem.name}` fires on this nonexample" if theorem in state.fired else None
    if theorem not in state.fired:
        undrawn = not example.problem.positions
        hint = " (it has no `figure`, so no visual test holds)" * (undrawn and bool(theorem.visual))
        return f"`{theorem.name}` never fires on this example{hint}"
    assert example.problem.target is not None
    target, answer = source_text(example.problem.target), state.goal.answer()
    if answer is not None and example.expected is not None and not _agree(answer, example.expected):
        expected = source_text(example.expected)
        return f"this example gives {target} = {exact_text(answer)}, not {expected}"
    if (formula := state.goal.formula()) is not None and example.expected is not None:
        difference = tidied(call("-", formula, example.expected), frozenset(state.goal.parameters))
        if difference != 0:
            expected = source_text(example.expected)
            return f"this example gives {target} = {compact_text(formula)}, not {expected}"
    for contradiction in contradictions(state.hologram, state.setup):
        if not contradiction.within_rounding:
            return f"in this example {contradiction.text()}"
    verb = "prove" if example.problem.claim else "determine"
    return None if state.goal.reached() else f"this example does not {verb} {target}"


def _chase_failure(example: Example, theorem: Theorem, pool: Pool) -> str | None:
    from hgrdsl.compiler.verification.chase_examples import tried

    trial = tried(Setup(example.problem, pool, Deadline(_SECONDS)), theorem, example.expected)
    if not example.should_fire:
        return f"`{theorem.name}` fires on this nonexample" if trial.has_fired else None
    if not trial.has_fired:
        return f"`{theorem.name}` never fires on this example"
    assert example.problem.target is not None
    verb = "prove" if example.problem.claim else "give that value for"
    target = source_text(example.problem.target)
    return None if trial.is_reached else f"this example does not {verb} {target}"


def _failure_on_axes(example: Example, theorem: Theorem, pool: Pool) -> str | None:
    from hgrdsl.runtime.search.coordinates import result_by_coordinates

    setup = Setup(example.problem, pool, Deadline(_SECONDS))
    if not example.should_fire or example.expected is None:
        return "a theorem with `axes` is tested by an example that has a value to find"
    with setup.deadline.in_force():
        result = result_by_coordinates(setup, ModelFinder(setup), HeuristicPolicy())
    if not result or not result.working or (answer := result.working.answer) is None:
        return "coordinates give this example no value"
    if not _agree(answer, example.expected):
        expected = source_text(example.expected)
        return f"this example gives {result.target} = {result.exact}, not {expected}"
    used = (part.theorem for step in result.steps for part in (*step.folded, step))
    return None if theorem.name in used else f"`{theorem.name}` is not used in this example"


def _agree(answer: Number, expected: Term) -> bool:
    """Exactly, or to every decimal place written if the answer has no end of them."""
    wanted = constant_value(expected)
    tolerance = 0.0
    if isinstance(expected, Fraction) and "." in (written := source_text(expected)):
        ends = not isinstance(answer, Irrational) and 10**12 % answer.denominator == 0
        tolerance = 0 if ends else 0.5 / 10 ** len(written.partition(".")[2])
    return math.isclose(answer, wanted, rel_tol=1e-9, abs_tol=tolerance)
