"""Makes a picture of a theorem's premises in a sampled figure."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import Any

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.specimen import Specimen
from hgrdsl.reports.svg import Picture, Stroke
from hgrdsl.runtime.hologram.figures import sides_of
from hgrdsl.runtime.terms import Call, Loop, Term, calls_in
from hgrdsl.runtime.theorem import Definition
from hgrdsl.runtime.unfolding import CENTER_OF, written_out


def theorem_picture(
    theorem: CheckedTheorem, specimen: Specimen, definitions: Mapping[str, Definition]
) -> Picture:
    """What the premises draw is solid and marked, and what only the conclusions name is dashed."""
    picture = Picture(
        points={name: complex(*at) for name, at in specimen.points.items()},
        circles=[(complex(*centre), radius) for centre, radius in specimen.circles.values()],
        arcs=[(complex(*at), r, start, sweep) for at, r, start, sweep in specimen.arcs.values()],
    )
    placed: dict[str, Any] = {
        name: complex(*centre) for name, (centre, _) in specimen.circles.items()
    }
    placed |= {name: tuple(complex(*at) for at in path) for name, path in specimen.paths.items()}
    placed |= picture.points
    premises = written_out(theorem.pattern + theorem.constraints, definitions)
    facts = list(_facts(premises, placed))
    picture.segments = [s for fact, at in facts if fact.head != "=" for s in _strokes(fact, at)]
    for name in specimen.paths:
        picture.segments += sides_of(placed[name])
        picture.points |= {f"{name}{i}": at for i, at in enumerate(placed[name], 1)}
    strokes, picture.segments = picture.segments, []
    _add_uncovered(strokes, picture.segments, picture)
    claims = written_out(theorem.expansion + theorem.equations, definitions)
    named = (s for fact, at in [*facts, *_facts(claims, placed)] for s in _strokes(fact, at))
    _add_uncovered(named, picture.added, picture)
    _mark(picture, facts)
    return picture


def _add_uncovered(strokes: Iterable[Stroke], layer: list[Stroke], picture: Picture) -> None:
    for stroke in sorted(strokes, key=lambda stroke: -abs(stroke[0] - stroke[1])):
        if not any(_covers(drawn, stroke) for drawn in picture.segments + picture.added):
            layer.append(stroke)


def _facts(
    terms: Iterable[Term], placed: Mapping[str, Any]
) -> Iterator[tuple[Call, Mapping[str, Any]]]:
    """The statements that surely hold, each with the positions of its names."""
    for term in terms:
        if isinstance(term, Loop):
            polygons = [_figure(run.polygon, placed) for run in term.runs]
            for start in range(min(map(len, polygons))):
                turn = {
                    name: polygon[(start + offset) % len(polygon)]
                    for run, polygon in zip(term.runs, polygons, strict=True)
                    for offset, name in enumerate(run.corners)
                }
                yield from _facts([term.body], {**placed, **turn})
        elif isinstance(term, Call) and term.head == "and":
            yield from _facts(term.args, placed)
        elif isinstance(term, Call) and term.head not in ("or", "not"):
            yield term, placed


def _figure(term: Term, placed: Mapping[str, Any]) -> Any:
    """`None` for a point that is not placed, such as one that could not be constructed."""
    if isinstance(term, Call):
        parts = tuple(_figure(arg, placed) for arg in term.args)
        return parts[0] if term.head == CENTER_OF else parts
    return placed.get(term) if isinstance(term, str) else None


def _strokes(fact: Call, placed: Mapping[str, Any]) -> Iterator[Stroke]:
    for part in calls_in(fact):
        points = _figure(part, placed)
        if part.head == "on_line":
            points = (points[0], *points[1])
        if not isinstance(points, tuple) or not all(isinstance(p, complex) for p in points):
            continue
        if part.head in ("triangle", "polygon", "mentioned"):
            yield from sides_of(points)
        elif part.head in ("between", "on_line", "segment", "length"):
            yield from combinations(points, 2)
        elif part.head in ("angle", "reflex"):
            yield from (points[:2], points[1:])


def _covers(drawn: Stroke, stroke: Stroke) -> bool:
    length = abs(drawn[0] - drawn[1])
    return all(abs(end - drawn[0]) + abs(end - drawn[1]) <= length * (1 + 1e-6) for end in stroke)


def _mark(picture: Picture, facts: list[tuple[Call, Mapping[str, Any]]]) -> None:
    for fact, placed in facts:
        match fact:
            case Call("=", (Call("angle") as angle, Fraction() as size)) if size == 90:
                picture.right_angles.append(_figure(angle, placed))
            case Call("=", (Call("length", (_, _)), Call("length", (_, _)))):
                _unite(picture.equal_segments, *_figure(fact, placed))
            case Call("=", (Call("angle"), Call("angle"))):
                _unite(picture.equal_angles, *_figure(fact, placed))
            case Call("parallel"):
                _unite(picture.parallels, *_figure(fact, placed))
            case Call("perpendicular"):
                (a, b), (c, d) = _figure(fact, placed)
                foot = a + (b - a) * ((c - a) / (b - a)).real
                arms = [max(ends, key=lambda end: abs(end - foot)) for ends in ((a, b), (c, d))]
                picture.right_angles.append((arms[0], foot, arms[1]))
                _add_uncovered([(arm, foot) for arm in arms], picture.added, picture)


def _unite(groups: list[list[Any]], *members: tuple[complex, ...]) -> None:
    """Puts things in one group. A segment or an angle may be written either way round."""
    tidy = [min(m, m[::-1], key=lambda way: (way[0].real, way[0].imag)) for m in members]
    joined = [group for group in groups if any(member in group for member in tidy)]
    groups[:] = [group for group in groups if group not in joined]
    groups.append(list(dict.fromkeys([*(member for group in joined for member in group), *tidy])))
