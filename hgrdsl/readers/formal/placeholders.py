"""What `$` means: "the triangle" or "the figure", as a text parser leaves it."""

import math
from itertools import islice

from hgrdsl.readers.formal.context import Context, only
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.ruler import PARALLEL_DEGREES, Ruler
from hgrdsl.readers.sketch import Names, Sketch, sides
from hgrdsl.runtime.vocabulary import turnings

_PARALLEL_PAIRS = dict.fromkeys(("Parallelogram", "Rectangle", "Rhombus", "Square"), 2)
_PARALLEL_PAIRS |= {"Trapezoid": 1, "Kite": 0}
_MOST_CORNERS = 12
_MOST_CANDIDATES = 200
_WHAT = "shape that `$` could mean"


def the_polygon(head: str, size: int | None, context: Context) -> Names:
    """The one drawn polygon that looks like this kind, or else the one that holds all others."""
    found = _candidates(head, size, context.sketch)
    ruler = Ruler(context.sketch.positions)
    outlines = [c for c in found if ruler.encloses(c, {p for other in found for p in other})]
    if len(found) > 1 and outlines:
        outline = max(outlines, key=ruler.area)
        context.mend(f"read `$` as the outline {''.join(outline)}")
        return outline
    return only(found, _WHAT)


def check_region(corners: Names, head: str, size: int | None, context: Context) -> None:
    """An outline is the region meant only if the lines within it serve to measure it.

    Any other may cut a piece away, and nothing tells a dashed line from a solid one.
    """
    sketch = context.sketch
    if len(_candidates(head, size, sketch)) == 1:
        return
    rim = {sketch.line(*side) for side in sides(corners)}
    upright = {sketch.line(*n[i : i + 2]) for n in sketch.written("perpendicular") for i in (0, 2)}
    inner = [line for line in sketch.lines() if line not in rim and line not in upright]
    measuring = all(len({*line} & {*corners}) > 1 for line in inner)
    # An altitude that falls outside a shape makes an outline with a right angle at its foot.
    outside = any(
        sketch.joined(top, point) and {sketch.line(top, foot), sketch.line(foot, far)} <= upright
        for top, foot, far, *_ in turnings(corners)
        for point in sketch.inside(foot, far)
    )
    if len(corners) == 3 or outside or not measuring:
        raise FormError(f"the figure has more than one {_WHAT}")


def the_pair(head: str, size: int | None, context: Context) -> tuple[Names, Names]:
    """The only two polygons of one size, paired as they are marked or else as they are drawn."""
    sketch, found = context.sketch, _candidates(head, size, context.sketch)
    groups = ([c for c in found if len(c) == count] for count in sorted({*map(len, found)}))
    first, second = only((tuple(g) for g in groups if len(g) == 2), f"pair of the {_WHAT}")
    if not sketch.positions.keys() >= {*first, *second}:
        raise FormError("nothing shows how their corners pair up")
    marked = [{names[1], names[4]} for names in sketch.written("=") if len(names) == 6]

    def misfit(turned: Names) -> tuple[int, float]:
        pairs = [{a, b} for a, b in zip(first, turned, strict=True)]
        ruler = Ruler(sketch.positions)
        chords = [(i, j) for i in range(len(first)) for j in range(i)]
        ratios = [
            math.log(
                (ruler.distance(first[i], first[j]) or 1)
                / (ruler.distance(turned[i], turned[j]) or 1)
            )
            for i, j in chords
        ]
        return -sum(pair in marked for pair in pairs), round(max(ratios) - min(ratios), 6)

    second = min(turnings(second), key=misfit)
    context.mend(f"read `$` as {''.join(first)} and {''.join(second)}, paired as drawn")
    return first, second


def _candidates(head: str, size: int | None, sketch: Sketch) -> list[Names]:
    sizes = [size] if size else range(3, _MOST_CORNERS + 1)
    drawn = list(islice((c for count in sizes for c in sketch.polygons(count)), _MOST_CANDIDATES))
    placed = [corners for corners in drawn if sketch.positions.keys() >= {*corners}]
    if head not in _PARALLEL_PAIRS or not placed:
        return drawn
    return [corners for corners in placed if _looks_like(head, corners, Ruler(sketch.positions))]


def _looks_like(head: str, corners: Names, ruler: Ruler) -> bool:
    a, b, c, d = corners
    tilts = (ruler.tilt((a, b), (c, d)), ruler.tilt((b, c), (d, a)))
    return sum(tilt <= PARALLEL_DEGREES for tilt in tilts) == _PARALLEL_PAIRS[head]
