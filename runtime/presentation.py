"""Of the equivalent ways to write a match, picks the one that reads in alphabetical order.

Points are numbered by role, so the way in which a match was found looks arbitrary to a reader.
"""

from collections.abc import Iterator, Sequence

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.hologram.figures import Binding, unroll
from hgrdsl.runtime.notation import figure_text, textbook_text
from hgrdsl.runtime.plan import Unrotated
from hgrdsl.runtime.state import Concluded
from hgrdsl.runtime.theorem import Theorem
from hgrdsl.runtime.vocabulary import turnings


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


def equation_text(conclusion: Concluded, binding: Binding, hologram: Hologram) -> str:
    """The equation, as the theorem states it under an equivalent binding."""
    fill = hologram.expressions.fill
    wanted = fill(conclusion.template, conclusion.binding)
    same = {polynomials.identity(p) for p in (wanted, polynomials.add({}, wanted, -1))}
    for template in conclusion.firing.theorem.templates:
        for turn in unroll(template.runs, binding):
            if (
                template.sign == conclusion.template.sign
                and polynomials.identity(fill(template, turn)) in same
            ):
                return textbook_text(template.statement, turn, hologram.names)
    return textbook_text(conclusion.template.statement, conclusion.binding, hologram.names)


def _turned(theorem: Theorem, binding: Binding) -> Iterator[Binding]:
    """The binding with its named polygons read from each corner in step."""
    yield binding
    polygons = {name: v for name, v in binding.items() if type(v) is tuple and len(v) > 2}
    if len(sizes := {len(polygon) for polygon in polygons.values()}) == 1:
        for step in (step for step in theorem.plan.routes[0].rest if isinstance(step, Unrotated)):
            for turn in range(min(sizes) * (2 if step.reversible else 1)):
                yield {**binding, **{name: turnings(p)[turn] for name, p in polygons.items()}}
