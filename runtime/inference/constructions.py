"""Gives values to the new points and circles of an expansion, by finding or by adding them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, count, permutations, product
from string import ascii_uppercase

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.visual import drawn_circle
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.primitives.values import Binding, Figure, points_of
from hgrdsl.runtime.provenance import Assumed, Reason
from hgrdsl.runtime.thresholds.budgets import MOST_NEW_POINTS
from hgrdsl.runtime.thresholds.margins import APART_FRACTION


@dataclass(frozen=True)
class Construction:
    binding: Binding
    reasons: list[Reason]
    """Why points that were already there will do, or what adding new ones assumes."""


def construct(
    hologram: Hologram, theorem: Theorem, binding: Binding, setup: Setup, candidates: Sequence[int]
) -> Construction | None:
    """`None` where the drawing cannot place the points, or the figure has no room for them.

    `candidates` are the points that may be reused.
    """
    new = theorem.constructed
    if hologram.constructed & points_of(tuple(binding.values())):
        return None
    making = theorem.making
    points, circles = _new(theorem, Sort.POINT), _new(theorem, Sort.CIRCLE)
    known = [row[0] for row in hologram.facts.table("circle").rows]
    for old in product(permutations(candidates, len(points)), permutations(known, len(circles))):
        reused = {**binding, **dict(zip(points + circles, chain(*old), strict=True))}
        reasons = [why for term in making if (why := entailed(hologram, term, reused, set()))]
        if len(reasons) == len(making):
            return Construction(reused, reasons)
    if len(new) > room_for_points(hologram):
        return None
    places = locate(hologram, theorem, binding, setup)
    taken = [*hologram.names, *(setup.host_names or ())]
    names = [unused(name, taken) for name in new]
    return add_points(hologram, theorem, binding, names, places, setup.strict)


def room_for_points(hologram: Hologram) -> int:
    return MOST_NEW_POINTS - len(hologram.constructed)


def add_points(
    hologram: Hologram,
    theorem: Theorem,
    binding: Binding,
    names: Sequence[str],
    places: list[Position] | None,
    strict: bool,
) -> Construction | None:
    neighbours = list(_unordered_neighbours(hologram, theorem, binding))
    if places is None or (strict and neighbours):
        return None
    at = dict(zip(_new(theorem, Sort.POINT), places, strict=True))
    made = {
        new: hologram.construct(unused(name, hologram.names), theorem.sorts[new], at.get(new))
        for new, name in zip(theorem.constructed, names, strict=True)
    }
    sentence = "{} falls on the side of {} where it would be drawn"
    return Construction({**binding, **made}, [Assumed(sentence, made[n], p) for n, p in neighbours])


def locate(
    hologram: Hologram, theorem: Theorem, binding: Binding, setup: Setup
) -> list[Position] | None:
    """Where the new points go. A circle needs no place, but must not be one that the figure has."""
    points, circles = _new(theorem, Sort.POINT), _new(theorem, Sort.CIRCLE)
    statements = written_out(theorem.making, setup.pool.definitions)
    if any(_may_be_old(hologram, circle, statements, binding) for circle in circles):
        return None
    if not points:
        return []
    with off_the_clock():
        from hgrdsl.runtime.models.constructions import find_places

    old = [name for name in names_in(*theorem.making) if name in binding]
    drawn = {name: found for name in old if (found := _coordinates(hologram, binding[name]))}
    if len(drawn) < len(old):
        return None
    places = find_places(points, statements, drawn, setup.deadline, circles)
    taken = list(hologram.sketch.positions.values())
    span = max((math.dist(*pair) for pair in combinations(taken, 2)), default=0)
    if places is None or any(
        math.dist(p, q) < APART_FRACTION * span for p in places for q in taken
    ):
        return None
    return places


def _new(theorem: Theorem, sort: Sort) -> list[str]:
    return [name for name in theorem.constructed if theorem.sorts[name] is sort]


def _may_be_old(
    hologram: Hologram, circle: str, statements: Sequence[Term], binding: Binding
) -> bool:
    """Whether it has three points of a named circle, or would be drawn on top of one."""
    parts = [part for term in statements for part in calls_in(term) if part.args[1:] == (circle,)]
    centres, rim = (
        [binding[str(p.args[0])] for p in parts if p.head == role and p.args[0] in binding]
        for role in ("center", "on")
    )
    if hologram.facts.circles.through({*rim}) is not None:
        return True
    ours = hologram.sketch.circle(centres, rim)
    others = (drawn_circle(hologram, row[0]) for row in hologram.facts.table("circle").rows)
    return ours is not None and any(
        abs(old.center - ours.center) + abs(old.radius - ours.radius) < APART_FRACTION * old.radius
        for old in filter(None, others)
    )


def _coordinates(hologram: Hologram, value: Figure) -> tuple[Sort, Sequence[float]] | None:
    positions = hologram.sketch.positions
    if isinstance(value, tuple):
        is_line = len(value) == 2 and hologram.sketch.shows(*value)
        return (Sort.LINE, (*positions[value[0]], *positions[value[1]])) if is_line else None
    if value in positions:
        return Sort.POINT, positions[value]
    if circle := drawn_circle(hologram, value):
        return Sort.CIRCLE, (circle.center.real, circle.center.imag, circle.radius)
    return None


def _unordered_neighbours(
    hologram: Hologram, theorem: Theorem, binding: Binding
) -> Iterator[tuple[str, int]]:
    """The old points whose order against a new one, on a line, only the drawing can tell."""
    lines = hologram.facts.lines
    orders = (part for term in theorem.making for part in calls_in(term) if part.head == "between")
    for order in orders:
        names = names_in(order)
        new = [name for name in names if name not in binding]
        if len(new) != 1:
            continue
        a, b = (binding[name] for name in names if name in binding)
        if names[1] in new:
            others = lines.span(a, b) - {a, b}
        else:
            far, near = (a, b) if names[2] in new else (b, a)
            others = {p for p in lines.neighbours.get(near, ()) if (far, near, p) in lines.betweens}
        yield from ((new[0], point) for point in sorted(others))


def unused(wanted: str, names: Sequence[str]) -> str:
    numbered = (f"{wanted}{number}" for number in count(1))
    return next(
        name for name in chain([wanted], ascii_uppercase[::-1], numbered) if name not in names
    )
