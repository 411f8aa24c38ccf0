"""Sharpens an approximate solution, and certifies that an exact one lies just beside it."""

from collections.abc import Sequence
from random import Random

from flint import arb, arb_mat

from hgrdsl.runtime.algebra.systems.equations import Balls, Equation
from hgrdsl.runtime.algebra.systems.ring import IntractableError, Ring, Symbol, dyadic
from hgrdsl.runtime.deadline import poll

_MOST_STEPS = 220
"""Where two solutions merge, each step gains only one bit."""
_NUDGE = 2.0**-20
_SETTLED = 2.0**-170
_SATISFIED = 2.0**-150
_LEAST_DAMPING = 2.0**-450
_BOX = 2.0**-110


def sharpen(ring: Ring, equations: Sequence[Equation], unknowns: Sequence[Symbol]) -> bool:
    """Moves the values to a solution nearby, by damped least squares, and says if there is one.

    They are nudged first, so that what is free is in general position.
    """
    random, scales = Random(0), None
    for symbol in unknowns:
        value = arb(ring.values[symbol])
        ring.move(symbol, dyadic(value + (abs(value) + _NUDGE) * _NUDGE * random.uniform(-1, 1)))
    for _ in range(_MOST_STEPS):
        poll()
        balls = ring.balls()
        linear = [equation.over(balls) for equation in equations]
        scales = scales or [_NUDGE + sum(map(abs, slopes.values())) for _, slopes in linear]
        rows = [
            [slopes[symbol] / scale if symbol in slopes else 0 for symbol in unknowns]
            for (_, slopes), scale in zip(linear, scales, strict=True)
        ]
        misses = arb_mat([[miss / scale] for (miss, _), scale in zip(linear, scales, strict=True)])
        jacobian, error = arb_mat(rows), sum(miss * miss for miss in misses.entries())
        normal = jacobian.transpose() * jacobian
        for index in range(len(unknowns)):
            normal[index, index] += error + _LEAST_DAMPING
        steps = normal.solve(jacobian.transpose() * misses, nonstop=True, algorithm="approx")
        if not all(step.is_finite() for step in steps.entries()):
            return False
        for symbol, step in zip(unknowns, steps.entries(), strict=True):
            ring.move(symbol, dyadic(arb(ring.values[symbol]) - step))
        if all(abs(step) < _SETTLED for step in steps.entries()):
            return bool(error < _SATISFIED**2)
    return False


def certified(
    ring: Ring, equations: Sequence[Equation], unknowns: Sequence[Symbol], known: Balls
) -> Balls:
    """Balls that hold exactly one solution of a square system, by Krawczyk's test."""
    middles = {symbol: arb(ring.values[symbol]) for symbol in unknowns}
    radii = arb_mat([[arb(0, _BOX * (1 + abs(float(middle))))] for middle in middles.values()])
    box = {s: middles[s] + radius for s, radius in zip(unknowns, radii.entries(), strict=True)}
    misses = arb_mat([[equation.over({**known, **middles})[0]] for equation in equations])
    slopes = (equation.over({**known, **box})[1] for equation in equations)
    jacobian = arb_mat([[row.get(symbol, 0) for symbol in unknowns] for row in slopes])
    inverse = jacobian.mid().inv(nonstop=True).mid()
    excess = inverse * jacobian
    for index in range(len(unknowns)):
        excess[index, index] -= 1
    shifts = -(inverse * misses) - excess * radii
    if not all(
        r.contains_interior(s) for r, s in zip(radii.entries(), shifts.entries(), strict=True)
    ):
        raise IntractableError
    return {s: middles[s] + shift for s, shift in zip(unknowns, shifts.entries(), strict=True)}
