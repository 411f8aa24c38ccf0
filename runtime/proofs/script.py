"""Writes firings as moves, each in the one of its equivalent ways that reads in alphabetical order.

Points are numbered by role, so the way in which a match was found looks arbitrary to a reader.
"""

from collections.abc import Iterator, Sequence

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.inference.constructions import unused
from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.plan import Unrotated
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.primitives.signatures import turnings
from hgrdsl.runtime.primitives.values import Binding
from hgrdsl.runtime.proofs.linearization import Work
from hgrdsl.runtime.proofs.replay import Move
from hgrdsl.runtime.text.instantiation import places_of
from hgrdsl.runtime.text.notation import figure_text, textbook_text


def tidy_binding(theorem: Theorem, binding: Binding, names: Sequence[str]) -> Binding:
    variants = (
        {
            **binding,
            **{name: binding[other] for name, other in zip(theorem.plan.names, order, strict=True)},
        }
        for order in theorem.symmetries
    )
    turned = (variant for renamed in variants for variant in _turned(theorem, renamed))
    return min(
        turned, key=lambda variant: [figure_text(variant[n], names) for n in theorem.plan.names]
    )


def script(
    firings: Sequence[Firing], work: Work, chooses: bool, names: Sequence[str] | None
) -> tuple[list[Move], dict[str, Position]]:
    """The moves that repeat some firings, and where the points that they add lie.

    `names` are those that the problem has. Without them, new points keep the run's names.
    """
    moves, located = [], {}
    renamed: dict[int, str] = {}
    for firing in firings:
        theorem, hologram = firing.theorem, firing.hologram
        for name in theorem.constructed:
            if (point := firing.binding[name]) in hologram.constructed and point not in renamed:
                own = hologram.names[point]
                renamed[point] = own if names is None else unused(name, [*names, *renamed.values()])
                if point in hologram.sketch.positions:  # a circle has none
                    located[renamed[point]] = hologram.sketch.positions[point]
        shown = [renamed.get(point, name) for point, name in enumerate(hologram.names)]
        binding = tidy_binding(theorem, _by_line_ends(firing), shown)
        used = (conclusion for conclusion in firing.conclusions if conclusion in work)
        equations = dict.fromkeys(_equation_text(c, binding, shown) for c in used)
        moves.append(Move(theorem, places_of(binding, shown), tuple(equations), chooses))
    return moves, located


def _by_line_ends(firing: Firing) -> Binding:
    """A whole line reads best by its outermost points, of those that it was given with."""
    hologram, binding = firing.hologram, dict(firing.binding)
    for name, value in binding.items():
        if type(value) is tuple and len(value) == 2:
            given = hologram.facts.given_lines
            line = given.points[given.line_of[value]] if value in given.line_of else value
            ends = line[0], line[-1]
            binding[name] = tuple(sorted(ends, key=hologram.names.__getitem__))
    return binding


def _equation_text(conclusion: Concluded, binding: Binding, names: Sequence[str]) -> str:
    """The equation, as the theorem states it under an equivalent binding."""
    fill = conclusion.firing.hologram.expressions.fill
    wanted = fill(conclusion.template, conclusion.binding)
    same = {polynomials.identity(p) for p in (wanted, polynomials.add({}, wanted, -1))}
    for template in conclusion.firing.theorem.templates:
        for turn in unroll(template.runs, binding):
            if (
                template.sign == conclusion.template.sign
                and polynomials.identity(fill(template, turn)) in same
            ):
                return textbook_text(template.statement, turn, names)
    return textbook_text(conclusion.template.statement, conclusion.binding, names)


def _turned(theorem: Theorem, binding: Binding) -> Iterator[Binding]:
    """The binding with its named polygons read from each corner in step."""
    yield binding
    polygons = {name: v for name, v in binding.items() if type(v) is tuple and len(v) > 2}
    if len(sizes := {len(polygon) for polygon in polygons.values()}) == 1:
        for step in (step for step in theorem.plan.routes[0].rest if isinstance(step, Unrotated)):
            for turn in range(min(sizes) * (2 if step.reversible else 1)):
                yield {**binding, **{name: turnings(p)[turn] for name, p in polygons.items()}}
