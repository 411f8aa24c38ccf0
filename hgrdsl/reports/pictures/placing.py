"""Finds where to draw a problem's points and circles: as given, or else in a sampled figure."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import networkx as nx

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.reports.pictures.picture import Bow
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.hologram.givens import Resolved, resolve
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, OPERATORS, is_anchored
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.budgets import MOST_POINTS_TO_MODEL

_LOOSE = {"and", "or", "similar", "congruent", *COMPARISONS, *OPERATORS}
_SECONDS = 3


class Placing(NamedTuple):
    points: Mapping[str, complex]
    circles: Mapping[str, Bow]


def placing_of(problem: Problem, pool: Pool, is_model: bool = False) -> Placing | None:
    """With `is_model` nobody chose the positions, so the figure's pieces may be moved apart."""
    resolved = resolve(problem, pool)
    points, circles = resolved.named(Sort.POINT), resolved.named(Sort.CIRCLE)
    statements = [*(statement for statement, _ in resolved.statements), *resolved.implied]
    flip = -1 if problem.pictured else 1
    positions = {n: (x, flip * y) for n, (x, y) in problem.positions.items() if n in points}
    drawn = _with_circles({n: complex(*at) for n, at in positions.items()}, circles, statements)
    if not points and not circles:
        return None
    if len(drawn.points) == len(points) and len(drawn.circles) == len(circles):
        return _set_out(drawn, written_out(statements, pool.definitions)) if is_model else drawn
    with suppress(HgrError):
        if len(points) <= MOST_POINTS_TO_MODEL:
            return _completed(drawn, resolved, statements, pool) or _sampled(problem, pool)
    return None


def _with_circles(
    points: Mapping[str, complex], circles: Sequence[str], statements: Sequence[Call]
) -> Placing:
    def related(relation: str, circle: str) -> list[str]:
        pairs = (names_in(s) for s in statements if s.head == relation and s.args[1] == circle)
        return [point for point, _ in pairs if point in points]

    ruler, placed = Ruler({n: (at.real, at.imag) for n, at in points.items()}), {}
    for circle in circles:
        rim = related("on", circle)
        rim += (
            n
            for s in statements
            if s.head.endswith("tangent") and circle in s.args
            for n in names_in(s)[1:2]
            if n in points
        )
        centres = [points[name] for name in related("center", circle)]
        centres += [complex(*fitted)] if not centres and (fitted := ruler.centre(rim)) else []
        if centres and rim:
            placed[circle] = Bow(centres[0], median(abs(points[p] - centres[0]) for p in rim))
    return Placing(points, placed)


def _completed(
    drawn: Placing, resolved: Resolved, statements: Sequence[Call], pool: Pool
) -> Placing | None:
    """The drawing with its few missing points added, where their relations put them."""
    from hgrdsl.runtime.models.constructions import find_places

    missing = [name for name in resolved.named(Sort.POINT) if name not in drawn.points]
    if len(missing) >= len(drawn.points) or len(drawn.circles) < len(resolved.named(Sort.CIRCLE)):
        return None
    known: dict[str, tuple[Sort, Sequence[float]]] = {
        name: (Sort.POINT, (at.real, at.imag)) for name, at in drawn.points.items()
    }
    known |= {
        n: (Sort.CIRCLE, (c.centre.real, c.centre.imag, c.radius)) for n, c in drawn.circles.items()
    }
    ties = [s for s in statements if s.head not in COMPARISONS and {*names_in(s)} & {*missing}]
    pinned = names_in(*(tie for tie in ties if tie.head in ("between", "center")))
    if not {*missing} <= {*pinned}:
        return None
    places = find_places(missing, written_out(ties, pool.definitions), known, Deadline(_SECONDS))
    if places is None:
        return None
    added = {name: complex(*at) for name, at in zip(missing, places, strict=True)}
    return Placing({**drawn.points, **added}, drawn.circles)


def _sampled(problem: Problem, pool: Pool) -> Placing | None:
    """The clearest figure to scale, or failing that one that keeps only the relations."""
    from hgrdsl.runtime.models.fitting import Fitter
    from hgrdsl.runtime.models.posing import clarity, posed
    from hgrdsl.runtime.models.sampler import Figures

    def fitting(givens: Iterable[Given]) -> Figures:
        made = tuple(given.text for given in problem.givens if given.assumed)
        setup = Setup(replace(problem, givens=tuple(givens)), pool, Deadline(_SECONDS))
        return Fitter(setup.assuming(made)).fit().figures

    figures = fitting(problem.givens)
    if not len(figures):
        figures = fitting(g for g in problem.givens if head_of(g.statement) not in COMPARISONS)
    if not len(figures):
        return None
    if is_drawn := len(problem.positions) > 2:
        figure = figures[[int(clarity(figures).argmax())]]
    else:
        figure = posed(figures, Deadline(_SECONDS))
    scene, placed = figure.scene, figure.placement()
    placing = Placing(
        {name: complex(placed[name][0]) for name in scene.named(Sort.POINT)},
        {
            name: Bow(complex(placed[name].center[0]), float(placed[name].radius[0]))
            for name in scene.named(Sort.CIRCLE)
        },
    )
    return _set_out(placing, scene.statements, levelled=not is_drawn)


def _set_out(placing: Placing, statements: Sequence[Term], levelled: bool = True) -> Placing:
    """With its pieces side by side, each standing on its base."""
    from hgrdsl.runtime.models.posing import levelling

    if is_anchored(*statements):
        return placing
    radii = {name: circle.radius for name, circle in placing.circles.items()}
    at = {**placing.points, **{name: circle.centre for name, circle in placing.circles.items()}}
    pieces, left = _pieces(list(at), statements), 0.0
    for piece in pieces if levelled or len(pieces) > 1 else ():
        own = {name: at[name] for name in piece}
        turn = levelling(own, statements) if levelled else 1
        turned = [(z * turn, radii.get(name, 0)) for name, z in own.items()]
        xs = [z.real + side * radius for z, radius in turned for side in (1, -1)]
        shift = complex(left - min(xs), -min(z.imag - radius for z, radius in turned))
        at |= {name: z * turn + shift for name, z in own.items()}
        left += 1.4 * (max(xs) - min(xs))
    return Placing({n: at[n] for n in placing.points}, {n: Bow(at[n], r) for n, r in radii.items()})


def _pieces(names: list[str], statements: Sequence[Term]) -> list[list[str]]:
    """The parts of a figure that nothing ties in place, which are set side by side."""
    ties = nx.Graph((name, name) for name in names)
    for part in (part for statement in statements for part in calls_in(statement)):
        if part.head not in _LOOSE:
            nx.add_path(ties, [name for name in names_in(part) if name in ties])
    return sorted(map(sorted, nx.connected_components(ties)))
