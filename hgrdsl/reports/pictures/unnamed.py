"""What statements call for and do not name: the circle of concyclic points, and a foot."""

from collections.abc import Iterable

from hgrdsl.reports.pictures.marks import Fact, figure, uncovered
from hgrdsl.reports.pictures.picture import Bow, Picture, Stroke
from hgrdsl.runtime.ir.terms import names_in
from hgrdsl.runtime.primitives.plane import circle_through, cross

_ON_CIRCLE = 0.1
"""A drawing by hand may have a point this far off its circle, as a share of the radius."""


def add_circles(picture: Picture, facts: Iterable[Fact]) -> None:
    for fact, placed in facts:
        if fact.head != "concyclic":
            continue
        points = figure(fact, placed)[:3]
        if None in points or not cross(points[1] - points[0], points[2] - points[0]):
            continue
        if not any(_passes_through(circle, points) for circle in picture.circles.values()):
            picture.circles[f"⊙{''.join(names_in(fact))}"] = Bow(*circle_through(*points))


def drop_perpendicular(picture: Picture, point: complex, line: Stroke) -> Stroke | None:
    """Draws it dashed, with the line extended to its foot. A point on the line has none."""
    a, b = line
    foot = a + (b - a) * ((point - a) / (b - a)).real if a != b else point
    if abs(foot - point) <= abs(b - a) / 1000:
        return None
    near, far = sorted(line, key=lambda end: abs(end - foot))
    picture.added += uncovered([(point, foot), (near, foot)], picture.segments + picture.added)
    picture.right_angles.append((point, foot, far))
    return point, foot


def _passes_through(circle: Bow, points: Iterable[complex]) -> bool:
    return all(abs(abs(point - circle.centre) / circle.radius - 1) < _ON_CIRCLE for point in points)
