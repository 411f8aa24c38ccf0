"""Resolves lines that are named by one letter."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.drawing.sketch import NamedSketch
from hgrdsl.readers.drawing.tolerances import (
    OFF_LINE,
    PARALLEL_LINES_DEGREES,
    SHORTEST_LETTERED_LINE,
)
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in


def lettered_parallels(forms: Mapping[str, Term], sketch: NamedSketch) -> Iterator[Given]:
    """For `a ∥ b`, the lines drawn parallel, if there are just as many pairs as such statements."""
    texts = {
        frozenset(names_in(form)): text
        for text, form in forms.items()
        if head_of(form) == "Parallel"
        and len(names_in(form)) == 2
        and "".join(names_in(form)).islower()
    }
    drawing = Ruler(sketch.positions)
    spans = [ends for line in sketch.lines() if (ends := drawing.ends(line))] if texts else []
    pairs = [
        (one, other)
        for one, other in combinations(
            [s for s in spans if drawing.distance(*s) > SHORTEST_LETTERED_LINE], 2
        )
        if drawing.tilt(one, other) <= PARALLEL_LINES_DEGREES
        and drawing.offset(one[0], *other) > OFF_LINE
    ]
    for one, other in pairs if len(pairs) == len(texts) else ():
        meant = " or ".join(texts.values())
        text = f"{''.join(one)} ∥ {''.join(other)}, as drawn, is meant by {meant}"
        yield Given(
            call("parallel", Call("segment", one), Call("segment", other)), text, assumed=True
        )
