"""A problem's points, lines and circles by name, against which readers resolve references."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.cycles import Simplicity, find_cycles, simplicity
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.lines import Lines
from hgrdsl.runtime.ir.problem import Position, check_size
from hgrdsl.runtime.ir.terms import Term, calls_in, names_in
from hgrdsl.runtime.primitives.signatures import sides_of, turnings

Names = tuple[str, ...]

_MOST_SEARCHED_POINTS = 16
_MOST_SEARCHED_PATHS = 20_000


_NOT_POLYGONS = (Simplicity.NO, Simplicity.UNKNOWN)


def sides(corners: Names) -> list[Names]:
    return list(sides_of(corners))


class NamedSketch:
    def __init__(self, statements: Iterable[Term], positions: Mapping[str, Position]) -> None:
        self.positions = positions
        self._written: defaultdict[str, dict[Names, None]] = defaultdict(dict)
        for part in (part for statement in statements for part in calls_in(statement)):
            names: list[str] = []
            for arg in part.args:
                names += (arg,) if type(arg) is str else names_in(arg)
            self._written[part.head][tuple(names)] = None
        written = self.written("triangle") + self.written("polygon")
        self.named_polygons = sorted({min(turnings(corners)) for corners in written})
        segments = self.written("segment") + [
            side for corners in written for side in sides(corners)
        ]
        betweens = [triple for triple in self.written("between") if len(set(triple)) == 3]
        rims = [names[:1] for names in self.written("on") + self.written("center")]
        self.points = sorted(
            {*positions, *(n for names in segments + betweens + rims for n in names)}
        )
        check_size(len(self.points), 0)
        self._search = Deadline(most_work=_MOST_SEARCHED_PATHS)
        self._numbers = number = {name: index for index, name in enumerate(self.points)}
        self._drawing = Drawing({number[name]: at for name, at in positions.items()})
        self._lines = Lines(
            [(number[a], number[b]) for a, b in segments],
            sorted((number[a], number[m], number[b]) for a, m, b in betweens),
            self._drawing,
        )

    def written(self, head: str) -> list[Names]:
        """The names in each use of a relation, figure or measure."""
        return list(self._written[head])

    def lines(self) -> list[Names]:
        return [self._named(points) for points in self._lines.points.values()]

    def line(self, a: str, b: str) -> Names:
        """The points of the line through two, in order; just the two if they are not joined."""
        line = self._lines.line_of.get(self._pair(a, b))
        return self._named(self._lines.points[line]) if line else (a, b)

    def joined(self, a: str, b: str) -> bool:
        return self._pair(a, b) in self._lines.line_of

    def inside(self, a: str, b: str) -> Names:
        """The points that lie strictly between two."""
        return self._named(sorted(self._lines.span(*self._pair(a, b)) - {*self._pair(a, b)}))

    def rays(self, origin: str) -> list[Names]:
        """The points of each ray from a point."""
        start, rays = self._numbers.get(origin, -1), defaultdict(list)
        for point in self._lines.neighbours.get(start, ()):
            rays[self._lines.ray(start, point)].append(point)
        return [self._named(sorted(ray)) for _, ray in sorted(rays.items())]

    def is_corner(self, point: str) -> bool:
        """Whether more than one line passes through it."""
        return len({self.line(point, ray[0]) for ray in self.rays(point)}) > 1

    def rim(self, circle: str) -> set[str]:
        return {point for point, other in self.written("on") if other == circle}

    def polygons(self, size: int) -> list[Names]:
        """Empty if the figure has too many polygons to search."""
        if size > 4 and len(self._lines.neighbours) > _MOST_SEARCHED_POINTS:
            return []
        try:
            cycles = list(find_cycles(size, self._lines, self._search))
        except OutOfTimeError:
            return []
        simple = (
            c for c in cycles if simplicity(c, self._lines, self._drawing) not in _NOT_POLYGONS
        )
        return list(map(self._named, simple))

    def drawn_angle(self, a: str, vertex: str, b: str) -> float | None:
        return self._drawing.angle(*(self._numbers.get(name, -1) for name in (a, vertex, b)))

    def drawn_crossed(self, corners: Names) -> bool:
        edges = list(sides_of(tuple(self._numbers.get(name, -1) for name in corners)))
        return any(self._drawing.cross(*one, *other) for one in edges for other in edges)

    def _pair(self, a: str, b: str) -> tuple[int, int]:
        return self._numbers.get(a, -1), self._numbers.get(b, -2)

    def _named(self, points: Iterable[int]) -> Names:
        return tuple(self.points[point] for point in points)
