"""The table of predicates, and the helpers that their translations share."""

from collections.abc import Callable, Iterable

from hgrdsl.readers.drawing.sketch import Names
from hgrdsl.readers.formal import shapes
from hgrdsl.readers.formal.context import Context
from hgrdsl.readers.formal.objects import segment_term
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.runtime.ir.terms import Call, Term

Translate = Callable[[Call, Context], None]
PREDICATES: dict[str, Translate] = {}


def predicate(*heads: str) -> Callable[[Translate], Translate]:
    def register(translate: Translate) -> Translate:
        PREDICATES.update(dict.fromkeys(heads, translate))
        return translate

    return register


def kind_of(term: Term) -> str:
    term = shapes.uncoloured(term)
    return term.head if isinstance(term, Call) else ""


def others_than(points: Iterable[str], *excluded: str) -> Names:
    return tuple(point for point in points if point not in excluded)


def state_right_angle(a: str, vertex: str, b: str, *, context: Context) -> None:
    context.state("perpendicular", segment_term((vertex, a)), segment_term((vertex, b)))


def state_midpoint(middle: str, ends: Names, context: Context) -> None:
    if middle in ends:
        raise FormError(f"{middle} is an end of {''.join(ends)}")
    context.state("between", ends[0], middle, ends[1])
    context.define("midpoint", middle, *ends)
