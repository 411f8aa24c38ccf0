"""FormalGeo's directed angles and arcs, which run from 0° to 360°, as undirected ones."""

from fractions import Fraction

from hgrdsl.readers.formalgeo.arguments import Run
from hgrdsl.readers.formalgeo.context import Context
from hgrdsl.runtime.ir.terms import Call, call

_STRAIGHT = 180


def angle(points: Run, context: Context, degrees: Fraction | None = None) -> Call:
    """`degrees` is its stated size. That says which way it turns, if the figure does not."""
    for end in points[::2]:
        context.state("segment", *sorted(points[1] + end))
    turn = context.orientations.turn(points)
    if degrees is not None:
        is_reflex = degrees > _STRAIGHT
        if 0 < degrees < 360 and degrees != _STRAIGHT:
            context.counterclockwise(points[::-1] if is_reflex else points)
        return Call("reflex" if is_reflex else "angle", tuple(points))
    if turn is None:
        context.warn(f"took ∠{points} to be less than 180°")
        context.counterclockwise(points)
        context.settle()
    return Call("reflex" if turn == -1 else "angle", tuple(points))


def arc(name: Run, context: Context, degrees: Fraction | None = None) -> Call:
    """`degrees` is its stated size."""
    letter, start, end = tuple(name)
    if degrees not in (None, _STRAIGHT) and len(context.rims.get(letter, "")) > 2:
        context.centre(letter)  # only a turn about it tells the other points which arc is meant
    circle, centre = context.circle(letter), context.centres.get(letter)
    turn = context.orientations.turn(centre + start + end) if centre else None
    if degrees is None and not turn and name not in context.minor_arcs:
        if passed := _points_along(name, context)[1:-1]:
            return call("arc", start, passed[0], end, circle)
        if turn is None:
            context.warn(f"took the arc {name} to be at most a semicircle")
    is_major = turn == -1 if degrees is None else degrees > _STRAIGHT
    if (
        centre
        and turn != 0
        and degrees != _STRAIGHT
        and letter + end + start not in context.minor_arcs
    ):
        context.counterclockwise(centre + (end + start if is_major else start + end))
    return call("major_arc" if is_major else "minor_arc", start, end, circle)


def arc_measure(name: Run, context: Context) -> Call:
    """An arc that only the points beyond its ends tell apart is the rest of the circle."""
    rest = name[0] + name[:0:-1]
    is_bare = name[0] not in context.centres and len(_points_along(name, context)) == 2
    if is_bare and name not in context.minor_arcs and len(_points_along(rest, context)) > 2:
        return call("-", Fraction(2 * _STRAIGHT), call("measure", arc(rest, context)))
    return call("measure", arc(name, context))


def note_equal_arcs(one: Run, other: Run, context: Context) -> None:
    """Neither of two equal arcs of one circle is major, unless they overlap."""
    paths = [set(_points_along(name, context)[1:]) for name in (one, other)]
    if one[0] == other[0] and all(paths) and paths[0].isdisjoint(paths[1]):
        context.minor_arcs |= {one, other}


def _points_along(name: Run, context: Context) -> Run:
    """From one end of an arc to the other, or none if no clause puts them in order."""
    letter, start, end = tuple(name)
    rim = context.rims.get(letter, "")
    if start not in rim or end not in rim:
        return ""
    before, _, after = rim.partition(start)
    return start + (after + before).partition(end)[0] + end
