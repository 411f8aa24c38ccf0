"""Figures sampled from a problem's givens: to stand in for a drawing, and to check an answer.

Nobody drew these figures, so they settle an order or a side only where all of them agree, and they
never supply a value.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

from hgrdsl.runtime.deadline import Deadline, off_the_clock
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.hologram.build import build_hologram
from hgrdsl.runtime.hologram.drawing import Position
from hgrdsl.runtime.hologram.givens import resolve
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import call
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.results.result import Result, Status, Verification
from hgrdsl.runtime.vocabulary import Sort

MOST_POINTS = 16
FORCED = "order and sides are those shared by all sampled figures that fit the givens"
_FEWEST_TO_FORCE = 12
_AGREEMENT = 1e-5


@dataclass(frozen=True)
class Layout:
    figures: list[dict[str, Position]]
    targets: list[float]
    """What the target measures in each figure, or how far a claim is from holding.

    It is only ever compared with a derived result.
    """
    orders: tuple[Given, ...]
    """The orders of points on a line that the givens leave unsaid, and all figures share."""

    def all_give(self, value: float | None) -> bool:
        """`None` is for a claim that was proved."""
        return all(_agree(value, target) for target in self.targets)


def lacks_positions(problem: Problem, pool: Pool) -> bool:
    points = resolve(problem, pool).named(Sort.POINT)
    return 2 < len(points) <= MOST_POINTS and not problem.positions.keys() >= set(points)


def lay_out(problem: Problem, pool: Pool, deadline: Deadline) -> Layout | None:
    with off_the_clock():
        from hgrdsl.runtime.models.problems import figures_to_scale

    figures, targets = figures_to_scale(problem, pool, deadline)
    if len(figures) < _FEWEST_TO_FORCE:
        return None
    hologram = build_hologram(problem, pool, deadline)[0]
    lines, orders = hologram.facts.lines, []
    for triple in (t for points in lines.points.values() for t in permutations(points, 3)):
        a, middle, b = (hologram.names[point] for point in triple)
        if (
            a < b
            and triple not in lines.betweens
            and all(_within(f, a, middle, b) for f in figures)
        ):
            orders.append(Given(call("between", a, middle, b), f"{middle} must lie on {a}{b}"))
    return Layout(figures, targets, tuple(orders))


def verify(problem: Problem, pool: Pool, solution: Result, timeout: float | None) -> Verification:
    if solution.status in (Status.INVALID, Status.INCONSISTENT):
        return Verification.UNCHECKED
    with off_the_clock():
        from hgrdsl.runtime.models.problems import figures_to_scale

    try:
        _, targets = figures_to_scale(problem, pool, Deadline(timeout))
    except HgrError:
        return Verification.UNCHECKED
    if solution.status is not Status.SOLVED:
        if len(targets) < _FEWEST_TO_FORCE:
            return Verification.UNCHECKED
        fixed = all(_agree(None if problem.claim else targets[0], target) for target in targets)
        return Verification.DETERMINED if fixed else Verification.UNDETERMINED
    if not targets:
        return Verification.UNCHECKED
    # Where a case was chosen, the figures of the other cases rightly differ.
    agreeing = [_agree(solution.value, target) for target in targets]
    chose = bool(solution.cases) or bool(problem.positions)
    agrees = any(agreeing) if chose else all(agreeing)
    return Verification.AGREES if agrees else Verification.DISAGREES


def _agree(value: float | None, target: float) -> bool:
    return math.isclose(value or 0, target, rel_tol=_AGREEMENT, abs_tol=_AGREEMENT / 100)


def _within(figure: Mapping[str, Position], a: str, middle: str, b: str) -> bool:
    whole = math.dist(figure[a], figure[b])
    return max(math.dist(figure[middle], figure[end]) for end in (a, b)) < whole
