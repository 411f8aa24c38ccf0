"""Finds where a problem's text, diagram annotations and positions disagree with one another."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hgrdsl.readers.drawing.measurements import Positions, Ruler, merged
from hgrdsl.readers.drawing.sketch import NamedSketch
from hgrdsl.readers.drawing.tolerances import OFF_LINE
from hgrdsl.readers.formal import shapes
from hgrdsl.readers.formal.context import split_points
from hgrdsl.readers.formal.objects import angle_label
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.primitives.signatures import turnings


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
            for polygon in NamedSketch(figure, positions).polygons(len(corners))
            for way in turnings(polygon)
            if all(
                ours == theirs or ours not in drawn
                for ours, theirs in zip(corners, way, strict=True)
            )
        ]
        if len(fits) == 1:
            renaming |= {a: b for a, b in zip(corners, fits[0], strict=True) if a != b}
    together = [{*names_in(form)} for form in forms]
    return {a: b for a, b in renaming.items() if not any({a, b} <= names for names in together)}


def with_centres(positions: Positions, sketch: NamedSketch) -> Positions:
    """Annotators often leave out an unmarked centre, though the circle shows where it is."""
    unplaced = (pair for pair in sketch.written("center") if pair[0] not in positions)
    fitted = {centre: Ruler(positions).centre(sketch.rim(circle)) for centre, circle in unplaced}
    return {**positions, **{centre: at for centre, at in fitted.items() if at}}


def off_their_lines(
    givens: Sequence[Given], positions: Positions, warnings: list[str]
) -> set[Term]:
    """The `between` statements that would merge lines which are drawn well apart.

    Two spurious points close together, such as a right-angle mark's corners, can otherwise fuse a
    whole figure into one line. A lone statement is kept, since the position may be the error.
    """
    drawing = Ruler(positions)
    stated = {names_in(g.statement): g for g in givens if head_of(g.statement) == "between"}
    lines: list[set[str]] = []
    refused: set[Term] = set()
    # Long, straight triples first: they fix where each line really runs.
    for triple in sorted(
        stated, key=lambda t: (drawing.spread(t) > OFF_LINE, -drawing.shortest(t))
    ):
        given = stated[triple]
        line, others = merged(set(triple), lines)
        if len(line) > 3 and line not in lines and drawing.spread(line) > 2 * OFF_LINE:
            refused.add(given.statement)
            warnings.append(f"left out `{given.text}`: it would merge lines that are drawn apart")
            continue
        lines = [*others, line]
        if drawing.spread(triple) > OFF_LINE:
            warnings.append(f"`{given.text}` does not agree with the drawing")
    return refused


def duplicate_angle_numbers(forms: Mapping[str, Term]) -> Iterator[tuple[str, str]]:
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
