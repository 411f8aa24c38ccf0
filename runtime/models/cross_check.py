"""Compares a result with figures built to scale. They never supply the answer."""

import math

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.results.result import Result, Status, Verification
from hgrdsl.runtime.thresholds.precision import AGREEMENT, FEWEST_FOR_CONSENSUS


def verify(setup: Setup, result: Result) -> Verification:
    if result.status in (Status.INVALID, Status.INCONSISTENT):
        return Verification.UNCHECKED
    with off_the_clock():
        from hgrdsl.runtime.models.fitting import figures_to_scale

    try:
        _, targets = figures_to_scale(setup)
    except HgrError:
        return Verification.UNCHECKED
    if result.status is not Status.SOLVED:
        if len(targets) < FEWEST_FOR_CONSENSUS:
            return Verification.UNCHECKED
        first = None if setup.problem.claim else targets[0]
        fixed = all(agrees(first, target) for target in targets)
        return Verification.DETERMINED if fixed else Verification.UNDETERMINED
    if not targets:
        return Verification.UNCHECKED
    # Where a case was chosen, the figures of the other cases rightly differ.
    agreeing = [agrees(result.value, target) for target in targets]
    chose = bool(result.cases) or bool(setup.problem.positions)
    return Verification.AGREES if (any if chose else all)(agreeing) else Verification.DISAGREES


def agrees(value: float | None, measured: float) -> bool:
    """`None` is for a claim that was proved."""
    return math.isclose(value or 0, measured, rel_tol=AGREEMENT, abs_tol=AGREEMENT / 100)
