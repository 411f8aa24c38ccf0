"""What a figure's faces say of its turns.

A face is walked counterclockwise, but may be concave, so its corners need not be. Two things are
certain: a triangle that is tiled by faces, and an angle that lies within one of at most 180°.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from hgrdsl.readers.formalgeo.arguments import Run
from hgrdsl.readers.formalgeo.orientation import Orientations


class Edge(NamedTuple):
    """A segment between neighbouring points, or an arc, with the face on its left."""

    start: str
    end: str
    arc: Run = ""

    @property
    def twin(self) -> "Edge":
        return Edge(self.end, self.start, self.arc)


@dataclass(frozen=True)
class Walk:
    """A face, or an open walk such as an angle."""

    edges: tuple[Edge, ...]
    clause: str

    @property
    def is_closed(self) -> bool:
        return self.edges[0].start == self.edges[-1].end

    @property
    def joints(self) -> list[tuple[Edge, Edge]]:
        return list(pairwise(self.edges + self.edges[:1] * self.is_closed))


class Turn(NamedTuple):
    """A counterclockwise triple, and the clauses that make it so."""

    triple: Run
    clauses: str


def edges_along(path: Run) -> list[Edge]:
    return [Edge(*pair) for pair in pairwise(path)]


def tiled_triangles(walks: Sequence[Walk], orientations: Orientations) -> Iterator[Turn]:
    face_of = {edge: walk for walk in walks if walk.is_closed for edge in walk.edges}
    points = sorted({edge.start for edge in face_of})
    sides = {a + b: edges_along(orientations.path(a, b)) for a in points for b in points if a != b}
    walked = {side for side, edges in sides.items() if all(edge in face_of for edge in edges)}
    for a, b, c in combinations(points, 3):
        for p, q, r in ((a, b, c), (a, c, b)):
            if {p + q, q + r, r + p} <= walked and orientations.turn(p + q + r) not in (0, 1):
                boundary = sides[p + q] + sides[q + r] + sides[r + p]
                if tiles := _flooded(boundary, face_of):
                    yield Turn(p + q + r, _clauses(tiles))


def _flooded(boundary: list[Edge], face_of: dict[Edge, Walk]) -> list[Walk]:
    """The faces to the left of a ring, or none if that is its outside."""
    found: dict[Walk, None] = {}
    pending = list(boundary)
    while pending:
        if (face := face_of.get(pending.pop())) is None:
            return []
        if face not in found:
            found[face] = None
            pending += (edge.twin for edge in face.edges if edge not in boundary)
    return list(found)


def enclosed_angles(walks: Sequence[Walk], orientations: Orientations) -> Iterator[Turn]:
    """The turns that follow from those known. Noting them may let more follow."""
    next_ray: dict[Edge, list[tuple[Edge, Walk]]] = defaultdict(list)
    for walk in walks:
        for arriving, leaving in walk.joints:
            next_ray[arriving.twin].append((leaving, walk))
            # A smallest face lies to one side of a line through its corner.
            is_on_a_line = any(leaving.start in line[1:-1] for line in orientations.lines)
            if walk.is_closed and is_on_a_line:
                yield from _turns([arriving.twin, leaving], [walk], orientations)
    for first in list(next_ray):
        rays, tiles = [first], list[Walk]()
        while len(following := next_ray[rays[-1]]) == 1 and following[0][0] not in rays:
            rays.append(following[0][0])
            tiles.append(following[0][1])
            if _at_most_straight(first, rays[-1], orientations):
                yield from _turns(rays, tiles, orientations)


def _at_most_straight(first: Edge, last: Edge, orientations: Orientations) -> bool:
    if first.arc or last.arc:
        return first.arc[:1] == last.arc[:1]  # a circle runs straight through its points
    return orientations.turn(first.end + first.start + last.end) in (0, 1)


def _turns(rays: list[Edge], tiles: list[Walk], orientations: Orientations) -> Iterator[Turn]:
    for first, last in combinations((ray for ray in rays if not ray.arc), 2):
        triple = first.end + first.start + last.end
        if first != last and orientations.turn(triple) is None:
            yield Turn(triple, _clauses(tiles))


def _clauses(walks: list[Walk]) -> str:
    return ", ".join(sorted({walk.clause for walk in walks}))
