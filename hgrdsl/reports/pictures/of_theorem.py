"""Makes a picture of a theorem's premises in a sampled figure."""

from collections.abc import Mapping
from typing import Any

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.verification.witnesses import Witness
from hgrdsl.reports.pictures.marks import facts_in, mark, strokes_of, uncovered
from hgrdsl.reports.pictures.picture import Bow, Picture
from hgrdsl.reports.pictures.unnamed import add_circles
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.primitives.signatures import sides_of


def theorem_picture(
    theorem: CheckedTheorem, witness: Witness, definitions: Mapping[str, Definition]
) -> Picture:
    """What the premises draw is solid and marked, and what only the conclusions name is dashed."""
    circles = {name: Bow(complex(*at), radius) for name, (at, radius) in witness.circles.items()}
    picture = Picture(
        points={name: complex(*at) for name, at in witness.points.items()},
        circles=circles,
        arcs=[Bow(complex(*at), *rest) for at, *rest in witness.arcs.values()],
    )
    placed: dict[str, Any] = {name: circle.centre for name, circle in circles.items()}
    placed |= {name: tuple(complex(*at) for at in path) for name, path in witness.paths.items()}
    placed |= picture.points
    facts = list(facts_in(written_out(theorem.pattern + theorem.constraints, definitions), placed))
    strokes = [s for fact, at in facts if fact.head != "=" for s in strokes_of(fact, at)]
    for name in witness.paths:
        strokes += sides_of(placed[name])
        picture.points |= {f"{name}{i}": at for i, at in enumerate(placed[name], 1)}
    picture.segments = uncovered(strokes)
    claims = [*facts_in(written_out(theorem.expansion + theorem.equations, definitions), placed)]
    add_circles(picture, facts + claims)
    named = (s for fact, at in [*facts, *claims] for s in strokes_of(fact, at))
    picture.added = uncovered(named, picture.segments)
    mark(picture, facts)
    return picture
