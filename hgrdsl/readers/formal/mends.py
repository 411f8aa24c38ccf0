"""Repairs that need the whole problem: names that the text and the diagram disagree on, lines that
have only a letter, and incidences that the drawing denies. Each is reported."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from hgrdsl.readers.drawing.measurements import OFF_LINE, Positions, Ruler, merged
from hgrdsl.readers.drawing.sketch import Sketch
from hgrdsl.readers.formal import shapes
from hgrdsl.readers.formal.context import split_points
from hgrdsl.readers.formal.objects import angle_label
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.primitives.signatures import turnings

_PARALLEL_DEGREES = 4
_SHORTEST_LINE = 0.2


def diagram_names(
    forms: Sequence[Term], lines: Sequence[str], circles: Sequence[str], positions: Positions
) -> dict[str, str]:
    """For letters that the diagram lacks, the points that it has in their place.

    A polygon must fit just one that is drawn, and a circle must be the only one.
    """
    pairs = [names for line in lines if len(names := split_points(line)) == 2]
    drawn = {*positions, *circles, *(name for pair in pairs for name in pair)}
    parts = [part for form in forms for part in calls_in(form)]
    centres = {names_in(part)[0] for part in parts if part.head == "Circle" and names_in(part)}
    strays = [centre for centre in centres - drawn if split_points(centre)]
    renaming = {strays[0]: circles[0]} if len(strays) == len(circles) == 1 else {}
    for corners in dict.fromkeys(names_in(part) for part in parts if part.head in shapes.SIZES):
        known = [corner for corner in corners if corner in drawn]
        if not 2 <= len(known) < len(corners):
            continue
        orders = (part for part in parts if part.head == "PointLiesOnLine")
        figure = [call("segment", *pair) for pair in pairs]
        figure += (call("between", n[1], n[0], n[2]) for n in map(names_in, orders) if len(n) == 3)
        fits = [
            way
            for polygon in Sketch(figure, positions).polygons(len(corners))
            for way in turnings(polygon)
            if all(
                ours == theirs or ours not in drawn
                for ours, theirs in zip(corners, way, strict=True)
            )
        ]
        if len(fits) == 1:
            renaming |= {a: b for a, b in zip(corners, fits[0], strict=True) if a != b}
    return renaming


def with_colours(forms: Mapping[str, Term]) -> dict[str, Term]:
    """Puts for "the green figure", or for its area, what another form says that it is.

    That is `Green(Polygon(A, B, C))`, or `Equals(AreaOf(Green(Shape($))), AreaOf(…) - AreaOf(…))`.
    """
    meanings: dict[Term, list[Term]] = {}
    descriptions = set()
    for text, form in forms.items():
        match form:
            case Call(colour, (Call() as shape,)) if colour in shapes.COLOURS and "$" not in text:
                meanings.setdefault(colour, []).append(shape)
            case Call("Equals", (Call("AreaOf", (region,)), parts)) if _colour_meant(region):
                if any(part.head == "AreaOf" for part in calls_in(parts)):
                    meanings.setdefault(call("AreaOf", _colour_meant(region)), []).append(parts)
                    descriptions.add(text)

    def resolved(term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        key = _colour_meant(term) or Call(term.head, tuple(map(_colour_meant, term.args)))
        found = meanings.get(key, ())
        return found[0] if len(found) == 1 else Call(term.head, tuple(map(resolved, term.args)))

    kept = ((text, form) for text, form in forms.items() if text not in descriptions)
    return {text: resolved(form) if "$" in text else form for text, form in kept}


def _colour_meant(term: Term) -> str:
    is_vague = isinstance(term, Call) and term.head in shapes.COLOURS and names_in(term) == ("$",)
    return str(head_of(term)) if is_vague else ""


def lettered_parallels(forms: Mapping[str, Term], sketch: Sketch) -> Iterator[Given]:
    """For `a ∥ b`, the lines drawn parallel, if there are just as many pairs as such statements."""
    texts = {
        frozenset(names_in(form)): text
        for text, form in forms.items()
        if head_of(form) == "Parallel"
        and len(names_in(form)) == 2
        and "".join(names_in(form)).islower()
    }
    ruler = Ruler(sketch.positions)
    spans = [ends for line in sketch.lines() if (ends := ruler.ends(line))] if texts else []
    pairs = [
        (one, other)
        for one, other in combinations([s for s in spans if ruler.distance(*s) > _SHORTEST_LINE], 2)
        if ruler.tilt(one, other) <= _PARALLEL_DEGREES and ruler.offset(one[0], *other) > OFF_LINE
    ]
    for one, other in pairs if len(pairs) == len(texts) else ():
        meant = " or ".join(texts.values())
        text = f"{''.join(one)} ∥ {''.join(other)}, as drawn, is meant by {meant}"
        yield Given(
            call("parallel", Call("segment", one), Call("segment", other)), text, assumed=True
        )


def off_their_lines(
    givens: Sequence[Given], positions: Positions, warnings: list[str]
) -> set[Term]:
    """The `between` statements that would merge lines which are drawn well apart.

    Two spurious points close together, such as a right-angle mark's corners, can otherwise fuse a
    whole figure into one line. A lone statement is kept, since the position may be the error.
    """
    ruler = Ruler(positions)
    stated = {names_in(g.statement): g for g in givens if head_of(g.statement) == "between"}
    lines: list[set[str]] = []
    refused: set[Term] = set()
    # Long, straight triples first: they fix where each line really runs.
    for triple in sorted(stated, key=lambda t: (ruler.spread(t) > OFF_LINE, -ruler.shortest(t))):
        given = stated[triple]
        line, others = merged(set(triple), lines)
        if len(line) > 3 and line not in lines and ruler.spread(line) > 2 * OFF_LINE:
            refused.add(given.statement)
            warnings.append(f"left out `{given.text}`: it would merge lines that are drawn apart")
            continue
        lines = [*others, line]
        if ruler.spread(triple) > OFF_LINE:
            warnings.append(f"`{given.text}` does not agree with the drawing")
    return refused


def stray_numbers(forms: Mapping[str, Term]) -> Iterator[tuple[str, str]]:
    """Forms that put a number on an angle which has one, while it stands on another angle too."""
    pairs = {}
    for text, form in forms.items():
        angles = [part for part in calls_in(form) if part.head == "Angle"]
        labels = list(filter(None, map(angle_label, angles)))
        if head_of(form) == "Equals" and len(angles) == 2 and len(labels) == 1:
            points = names_in(*angles)
            pairs[text] = labels[0], min(points, points[::-1])
    uses = Counter(half for pair in set(pairs.values()) for half in pair)
    for text, (label, points) in pairs.items():
        if uses[label] > 1 and uses[points] > 1:
            yield text, f"∠{''.join(points)} has another number, and {label} another place"
