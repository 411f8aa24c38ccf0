"""Takes out of a scene each `or` that its other statements settle.

A trapezoid has one of two pairs of parallel sides. Once the pair is given, a figure that is steered
to the other branch only becomes a parallelogram, or fails.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.terms import Call, Term, calls_in
from hgrdsl.runtime.ir.unfolding import CENTER_OF
from hgrdsl.runtime.models.scene import Scene


def without_settled_choices(scene: Scene, hologram: Hologram) -> Scene:
    return replace(scene, statements=tuple(_open(scene.statements, hologram)))


def _open(statements: Iterable[Term], hologram: Hologram) -> Iterator[Term]:
    for statement in statements:
        match statement:
            case Call("and", parts):
                yield from _open(parts, hologram)
            case Call("or", branches) if any(_is_known(branch, hologram) for branch in branches):
                pass
            case _:
                yield statement


def _is_known(branch: Term, hologram: Hologram) -> bool:
    if any(part.head in (CENTER_OF, "not") for part in calls_in(branch)):
        return False
    return entailed(hologram, branch, hologram.numbers, set()) is not None
