"""What `$` means: "the triangle" or "the figure", as a text parser leaves it."""

import math
from itertools import combinations, islice

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.drawing.sketch import NamedSketch, Names, sides
from hgrdsl.readers.drawing.tolerances import PARALLEL_SIDES_DEGREES
from hgrdsl.readers.formal.context import Context, only
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.runtime.primitives.signatures import turnings

_PARALLEL_PAIRS = dict.fromkeys(("Parallelogram", "Rectangle", "Rhombus", "Square"), 2)
_PARALLEL_PAIRS |= {"Trapezoid": 1, "Kite": 0}
_MOST_SEARCHED_CORNERS = 12
_MOST_CANDIDATES = 200
_WHAT = "shape that `$` could mean"


def the_polygon(head: str, size: int | None, context: Context) -> Names:
    """The only drawn polygon of this kind, or one with only auxiliary lines, or the outline."""
    found = _candidates(head, size, context.sketch)
    drawing = Ruler(context.sketch.positions)
    if len(filled := [corners for corners in found if {*corners} in context.filled]) == 1:
        return filled[0]
    whole = [corners for corners in found if _has_only_auxiliary_lines(corners, context.sketch)]
    for group in (whole, found) if len(found) > 1 else ():
        outlines = [c for c in group if drawing.encloses(c, {p for other in group for p in other})]
        if outlines:
            meant = max(outlines, key=drawing.area)
            context.warn(f"read `$` as {''.join(meant)}")
            return meant
    return only(found, _WHAT)


def check_region(corners: Names, head: str, size: int | None, context: Context) -> None:
    """Refuses a region that another line may divide, since a part of it may be meant."""
    is_plain = {*corners} in context.filled or _has_only_auxiliary_lines(corners, context.sketch)
    if not is_plain and len(_candidates(head, size, context.sketch)) > 1:
        raise FormError(f"the figure has more than one {_WHAT}")


def _has_only_auxiliary_lines(corners: Names, sketch: NamedSketch) -> bool:
    """Whether every other line is a diagonal or an altitude, or runs from the centre."""
    rim = {sketch.line(*side) for side in sides(corners)}
    others = {*sketch.lines()} - rim
    diagonals = {line for line in others if len({*line} & {*corners}) > 1}
    squares = [{sketch.line(*n[:2]), sketch.line(*n[2:])} for n in sketch.written("perpendicular")]
    upright = {line for pair in squares if pair & (rim | diagonals) for line in pair}
    drawing = Ruler(sketch.positions)
    hubs = {
        point
        for point in drawing.positions
        if len(corners) > 4 and drawing.is_centre(point, corners)
    }
    return all(line in diagonals or line in upright or hubs & {*line} for line in others)


def the_pair(head: str, size: int | None, context: Context) -> tuple[Names, Names]:
    """The only two polygons of one size, paired as they are marked or else as they are drawn."""
    sketch, found = context.sketch, _candidates(head, size, context.sketch)
    drawing = Ruler(sketch.positions)
    if (
        len(
            whole := [c for c in found if not any(o != c and drawing.encloses(o, c) for o in found)]
        )
        == 2
    ):
        found = whole
    groups = ([c for c in found if len(c) == count] for count in sorted({*map(len, found)}))
    first, second = only((tuple(g) for g in groups if len(g) == 2), f"pair of the {_WHAT}")
    marked = [{names[1], names[4]} for names in sketch.written("=") if len(names) == 6]
    is_drawn = sketch.positions.keys() >= {*first, *second}

    def misfit(turned: Names) -> tuple[int, float]:
        ratios = [
            math.log((drawing.distance(a, b) or 1) / (drawing.distance(c, d) or 1))
            for (a, c), (b, d) in combinations(zip(first, turned, strict=True), 2)
            if is_drawn
        ] or [0]
        agreeing = sum({a, b} in marked for a, b in zip(first, turned, strict=True))
        return -agreeing, round(max(ratios) - min(ratios), 6)

    second, runner_up, *_ = sorted(turnings(second), key=misfit)
    if not is_drawn and misfit(second) == misfit(runner_up):
        raise FormError("nothing shows how their corners pair up")
    context.warn(f"read `$` as {''.join(first)} and {''.join(second)}, paired as drawn")
    return first, second


def _candidates(head: str, size: int | None, sketch: NamedSketch) -> list[Names]:
    sizes = [size] if size else range(3, _MOST_SEARCHED_CORNERS + 1)
    drawn = list(islice((c for count in sizes for c in sketch.polygons(count)), _MOST_CANDIDATES))
    placed = [corners for corners in drawn if sketch.positions.keys() >= {*corners}]
    if head not in _PARALLEL_PAIRS or not placed:
        return drawn
    return [corners for corners in placed if _looks_like(head, corners, Ruler(sketch.positions))]


def _looks_like(head: str, corners: Names, drawing: Ruler) -> bool:
    a, b, c, d = corners
    tilts = (drawing.tilt((a, b), (c, d)), drawing.tilt((b, c), (d, a)))
    return sum(tilt <= PARALLEL_SIDES_DEGREES for tilt in tilts) == _PARALLEL_PAIRS[head]
