"""FormalGeo's entities and relations, as statements of the rule language."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formalgeo.arguments import ARC, Run, corners, distinct, mirrored
from hgrdsl.readers.formalgeo.construction import polygon
from hgrdsl.readers.formalgeo.context import Context
from hgrdsl.readers.formalgeo.directed import angle, arc, note_equal_arcs
from hgrdsl.readers.formalgeo.values import POLYGONS, length
from hgrdsl.runtime.ir.terms import Call, call

Translation: TypeAlias = Callable[..., None]

PREDICATES: dict[str, tuple[str, Translation]] = {}
"""The form of each predicate's arguments, and its translation, which also takes the context."""


def _predicate(name: str, form: str) -> Callable[[Translation], Translation]:
    def register(translate: Translation) -> Translation:
        PREDICATES[name] = form, translate
        return translate

    return register


def _segment(ends: Run) -> Call:
    return call("segment", *distinct(ends))


def _equal_lengths(one: Run, other: Run, context: Context) -> None:
    context.state("=", length(one), length(other))


def _convex(ring: Run, context: Context) -> None:
    polygon(ring, context)
    context.counterclockwise(*corners(ring))


@_predicate("Point", "A")
def _point(point: str, context: Context) -> None:
    context.state("point", point)


@_predicate("Line", "AB")
def _line(ends: Run, context: Context) -> None:
    context.state("segment", *sorted(ends))


@_predicate("Angle", "ABC")
def _angle(points: Run, context: Context) -> None:
    _line(points[:2], context)
    _line(points[1:], context)


@_predicate("Circle", "O")
def _circle(letter: str, context: Context) -> None:
    context.circle(letter)


@_predicate("Arc", ARC)
def _arc(name: Run, context: Context) -> None:
    for point in name[1:]:
        context.state("on", point, context.circle(name[0]))


@_predicate("IsMidpointOfLine", "M,AB")
def _midpoint(middle: str, ends: Run, context: Context) -> None:
    context.define("midpoint", *distinct(middle + ends))


@_predicate("ParallelBetweenLine", "AB,CD")
def _parallel(one: Run, other: Run, context: Context) -> None:
    context.state("parallel", _segment(one), _segment(other))
    if len({*one, *other}) == 4 and not context.orientations.is_straight(one + other[0]):
        # They point the same way.
        context.state("same_side", one[1], other[1], _segment(one[0] + other[0]))
        context.convex_rings.append((one + other[::-1], context.clause))


@_predicate("PerpendicularBetweenLine", "AO,CO")
def _perpendicular(one: Run, other: Run, context: Context) -> None:
    context.state("perpendicular", _segment(one), _segment(other))
    if one[1] == other[1]:
        context.counterclockwise(distinct(one + other[0]))


@_predicate("IsPerpendicularBisectorOfLine", "CO,AB")
def _perpendicular_bisector(bisector: Run, ends: Run, context: Context) -> None:
    _midpoint(bisector[1], ends, context)
    _perpendicular(ends[0] + bisector[1], bisector, context)


@_predicate("IsBisectorOfAngle", "BD,ABC")
def _bisector(ray: Run, whole: Run, context: Context) -> None:
    first, vertex, last = tuple(whole)
    if ray[0] != vertex:
        raise FormError(f"`{ray}` does not start at the vertex of `{whole}`")
    halves = distinct(first + ray), distinct(ray[::-1] + last)
    context.counterclockwise(*halves)
    if angle(whole, context).head == "angle":
        context.define("bisects", ray[1], *whole)
    else:
        context.state("=", *(angle(half, context) for half in halves))


@_predicate("RightTriangle", "ABC")
def _right_triangle(ring: Run, context: Context) -> None:
    polygon(ring, context)
    _perpendicular(ring[:2], ring[:0:-1], context)


@_predicate("IsoscelesTriangle", "ABC")
def _isosceles(ring: Run, context: Context) -> None:
    polygon(ring, context)
    _equal_lengths(ring[:2], ring[::2], context)


@_predicate("IsoscelesRightTriangle", "ABC")
def _isosceles_right(ring: Run, context: Context) -> None:
    _isosceles(ring, context)
    _right_triangle(ring[2] + ring[:2], context)


@_predicate("EquilateralTriangle", "ABC")
def _equilateral(ring: Run, context: Context) -> None:
    context.define("equilateral", polygon(ring, context))


@_predicate("Kite", "ABCD")
def _kite(ring: Run, context: Context) -> None:
    a, b, c, d = tuple(ring)
    polygon(ring, context)
    context.counterclockwise(a + b + c, c + d + a)  # the other two corners may be reflex
    context.define("kite", *ring)
    _equal_lengths(a + b, a + d, context)
    _equal_lengths(c + b, c + d, context)


def _convex_kind(definition: str, ring: Run, context: Context) -> None:
    _convex(ring, context)
    context.define(definition, *ring)


for _name in ("Parallelogram", "Rhombus", "Rectangle", "Square"):
    PREDICATES[_name] = "ABCD", partial(_convex_kind, _name.lower())


@_predicate("Trapezoid", "ABCD")
def _trapezoid(ring: Run, context: Context) -> None:
    _convex_kind("trapezoid", ring, context)
    context.state("parallel", _segment(ring[::3]), _segment(ring[1:3]))


@_predicate("IsoscelesTrapezoid", "ABCD")
def _isosceles_trapezoid(ring: Run, context: Context) -> None:
    _trapezoid(ring, context)
    context.define("isosceles_trapezoid", *ring)


@_predicate("RightTrapezoid", "ABCD")
def _right_trapezoid(ring: Run, context: Context) -> None:
    _trapezoid(ring, context)
    for base in (ring[::3], ring[1:3]):
        context.state("perpendicular", _segment(ring[:2]), _segment(base))


@_predicate("IsMedianOfTriangle", "AD,ABC")
def _median(median: Run, ring: Run, context: Context) -> None:
    _from_first_corner(median, ring, context)
    _midpoint(median[1], ring[1:], context)


@_predicate("IsAltitudeOfTriangle", "AD,ABC")
def _altitude(altitude: Run, ring: Run, context: Context) -> None:
    _from_first_corner(altitude, ring, context)
    _ends_square_on(altitude, ring[1:], context)


def _from_first_corner(line: Run, ring: Run, context: Context) -> None:
    if line[0] != ring[0]:
        raise FormError(f"`{line}` does not start at the first corner of `{ring}`")
    polygon(ring, context)
    _line(line, context)


def _ends_square_on(altitude: Run, base: Run, context: Context) -> None:
    foot = altitude[1]
    context.state("perpendicular", _segment(altitude), _segment(base))
    if foot not in base and not context.orientations.is_straight(foot + base):
        context.state("perpendicular", _segment(altitude), _segment(foot + base[0]))


@_predicate("IsAltitudeOfQuadrilateral", "EF,ABCD")
def _quadrilateral_altitude(altitude: Run, ring: Run, context: Context) -> None:
    polygon(ring, context)
    _ends_square_on(altitude, ring[1:3], context)
    _ends_square_on(altitude[::-1], ring[::3], context)


def _midsegment(ends: Run, ring: Run, context: Context) -> None:
    polygon(ring, context)
    _line(ends, context)
    _midpoint(ends[0], ring[:2], context)
    _midpoint(ends[1], ring[::2] if len(ring) == 3 else ring[2:], context)


def _circumcenter(centre: str, ring: Run, context: Context) -> None:
    distinct(centre + ring)
    if len(ring) == 3:
        polygon(ring, context)
        context.define("circumcenter", centre, *ring)
    else:
        _convex(ring, context)
        context.define("polygon_center", centre, polygon(ring, context))


def _incenter(centre: str, ring: Run, context: Context) -> None:
    distinct(centre + ring)
    _convex(ring, context)
    for corner in corners(ring):
        _bisector(corner[1] + centre, corner, context)
    if len(ring) == 3:
        context.define("incenter", centre, *ring)


@_predicate("IsCentroidOfTriangle", "O,ABC")
def _centroid(centre: str, ring: Run, context: Context) -> None:
    polygon(ring, context)
    context.define("centroid", *distinct(centre + ring))
    context.counterclockwise(*(corner[:2] + centre for corner in corners(ring)))


@_predicate("IsOrthocenterOfTriangle", "O,ABC")
def _orthocenter(centre: str, ring: Run, context: Context) -> None:
    polygon(ring, context)
    if centre in ring:
        _right_triangle(next(corner for corner in corners(ring) if corner[1] == centre), context)
    else:
        context.define("orthocenter", centre, *ring)


def _alike(relation: str, is_mirrored: bool, ring: Run, other: Run, context: Context) -> None:
    first, second = polygon(ring, context), polygon(other, context)
    paired = second._replace(args=tuple(mirrored(other))) if is_mirrored else second
    context.state(relation, first, paired)


for _kind, (_ring, _other) in POLYGONS.items():
    PREDICATES[f"IsMidsegmentOf{_kind}"] = f"MN,{_ring}", _midsegment
    PREDICATES[f"IsCircumcenterOf{_kind}"] = f"O,{_ring}", _circumcenter
    PREDICATES[f"IsIncenterOf{_kind}"] = f"O,{_ring}", _incenter
    for _name in ("Congruent", "Similar"):
        for _mirror in ("", "Mirror"):
            PREDICATES[f"{_mirror}{_name}Between{_kind}"] = (
                f"{_ring},{_other}",
                partial(_alike, _name.lower(), bool(_mirror)),
            )


@_predicate("IsCentreOfCircle", "P,O")
def _centre(point: str, letter: str, context: Context) -> None:
    context.centres.setdefault(letter, point)
    context.state("center", point, context.circle(letter))


@_predicate("IsDiameterOfCircle", "AB,O")
def _diameter(ends: Run, letter: str, context: Context) -> None:
    _arc(letter + ends, context)
    context.line(distinct(ends[0] + context.centre(letter) + ends[1]))


@_predicate("IsTangentOfCircle", "PA,O")
def _tangent(line: Run, letter: str, context: Context) -> None:
    context.centre(letter)
    context.define("tangent", *line, context.circle(letter))


@_predicate("IsMidpointOfArc", f"M,{ARC}")
def _arc_midpoint(middle: str, name: Run, context: Context) -> None:
    letter, start, end = tuple(name)
    context.counterclockwise(distinct(start + middle + end))
    halves = letter + start + middle, letter + middle + end
    context.minor_arcs.update(halves)
    _congruent_arcs(*halves, context)


@_predicate("CongruentBetweenArc", f"{ARC},{ARC}")
def _congruent_arcs(one: Run, other: Run, context: Context) -> None:
    note_equal_arcs(one, other, context)
    context.state("=", *(call("measure", arc(name, context)) for name in (one, other)))
    if one[0] != other[0]:
        context.state("=", *(call("radius", context.circle(name[0])) for name in (one, other)))


@_predicate("SimilarBetweenArc", f"{ARC},{ARC}")
def _similar_arcs(one: Run, other: Run, context: Context) -> None:
    """FormalGeo calls any two arcs of one circle similar, so this only names them."""
    _arc(one, context)
    _arc(other, context)
