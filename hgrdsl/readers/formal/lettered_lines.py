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
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in


def with_named_lines(forms: Mapping[str, Term]) -> dict[str, Term]:
    """Puts for `Line(m)` the line that `Equals(Line(m), Line(A, B))` says it is."""
    meanings: dict[Term, Term] = {}
    rest = {}
    for text, form in forms.items():
        match form:
            case Call(
                "Equals", (Call("Line", (str(name),)) as lettered, Call("Line", (_, _)) as line)
            ) if name.islower():
                meanings[lettered] = line
            case _:
                rest[text] = form

    def resolved(term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        return meanings.get(term) or Call(term.head, tuple(map(resolved, term.args)))

    def is_whole(form: Term) -> bool:
        return all(len(part.args) != 1 for part in calls_in(form) if part.head == "Line")

    return {
        text: own if meanings and is_whole(own := resolved(form)) else form
        for text, form in rest.items()
    }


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
