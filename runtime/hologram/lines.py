"""Merges collinear points into lines, and orders each line as far as its order is known."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations, permutations
from typing import Any

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.order import Between, PartialOrder, forced_order
from hgrdsl.runtime.primitives.values import Line
from hgrdsl.runtime.thresholds.limits import MOST_UNORDERED_POINTS
from hgrdsl.runtime.thresholds.margins import PLAIN_DEGREES


class Betweens(Forkable):
    """The triples that are known to be in order, read both ways.

    A line whose order is wholly known keeps only its points' places, and not their cube.
    """

    def __init__(self, line_of: dict[Line, Line]) -> None:
        self.places: dict[Line, dict[int, int]] = {}
        self.listed: dict[Between, None] = {}
        self._line_of = line_of

    def __contains__(self, triple: Any) -> bool:
        place = self.places.get(self._line_of.get(triple[:2], ()))  # type: ignore[arg-type]
        if place is None:
            return triple in self.listed
        a, m, b = map(place.get, triple)
        return b is not None and (a < m < b or b < m < a)  # type: ignore[operator]

    def without(self, hidden: Set[int]) -> Iterator[Between]:
        for place in self.places.values():
            for triple in combinations([point for point in place if point not in hidden], 3):
                yield from (triple, triple[::-1])
        yield from filter(hidden.isdisjoint, self.listed)


class Lines(Forkable):
    def __init__(
        self,
        segments: Iterable[Line],
        betweens: Iterable[Between],
        drawing: Drawing,
        unordered: Sequence[Set[int]] = (),
    ):
        """Each of `unordered` is a set of points that were only said to be collinear."""
        self.line_of: dict[Line, Line] = {}
        """The line through each ordered pair of joined points."""
        self.points: dict[Line, list[int]] = {}
        self.neighbours: defaultdict[int, list[int]] = defaultdict(list)
        self.betweens = Betweens(self.line_of)
        self.contradicted: list[Between] = []
        """Stated orders that were left out because earlier ones rule them out."""
        self.drawn_orders: list[Between] = []
        """What the drawing chose on the lines that have such a set."""
        self._rays: dict[Line, int] = {}
        for points, stated in _collinear_groups(betweens, unordered):
            loose = [group for group in unordered if group <= points]
            is_bent = any(_is_plainly_bent(group, drawing) for group in loose)
            drawn = [] if is_bent else _drawn_order(points, drawing)
            self._add_line(points, stated, drawn)
            if loose:
                self.drawn_orders += self._unstated(drawn, stated)
        for a, b in segments:
            self.join(a, b)

    def join(self, a: int, b: int) -> bool:
        """Draws a segment, and says whether it is new."""
        if a == b or (a, b) in self.line_of:
            return False
        self._register(sorted((a, b)))
        return True

    def ray(self, origin: int, point: int) -> int:
        """The point that names the ray from the origin through a point."""
        return self._rays.get((origin, point), point)

    def rays_at(self, origin: int) -> list[int]:
        return sorted({self.ray(origin, point) for point in self.neighbours.get(origin, ())})

    def collinear(self, a: int, b: int, c: int) -> bool:
        line = self.line_of.get((a, b))
        return line is not None and c in self.points[line]

    def through(self, a: int, b: int) -> Line:
        """The one name of the line through two points, joined or not."""
        return self.line_of.get((a, b)) or (min(a, b), max(a, b))

    def span(self, a: int, b: int) -> set[int]:
        """The points of a segment, ends included."""
        line = self.points.get(self.line_of.get((a, b), (a, b)), ())
        if len(line) < 3:
            return {a, b}
        return {a, b, *(point for point in line if (a, point, b) in self.betweens)}

    def is_ordered(self, point: int) -> bool:
        """Whether the order is wholly known of each line through a point."""
        through = {self.line_of[point, other] for other in self.neighbours.get(point, ())}
        return all(line in self.betweens.places or len(self.points[line]) < 3 for line in through)

    def meeting(self, first: Line, second: Line) -> int | None:
        """The point where two different lines meet, if it has a name."""
        shared = set(self.points[first]).intersection(self.points[second])
        return shared.pop() if len(shared) == 1 else None

    def _register(self, points: list[int]) -> None:
        first, second = sorted(points)[:2]
        self.points[first, second] = points
        for a, b in permutations(points, 2):
            self.line_of[a, b] = (first, second)
            self.neighbours[a].append(b)

    def _add_line(self, members: set[int], stated: list[Between], drawn: list[int]) -> None:
        if self._add_ordered_line(drawn, members, stated):
            return
        if self._add_ordered_line(forced_order(stated), members, stated):
            return
        if len(members) > MOST_UNORDERED_POINTS:
            raise ProblemError(
                f"a line has {len(members)} points whose order is not wholly known, "
                f"over the limit of {MOST_UNORDERED_POINTS}"
            )
        order = PartialOrder(sorted(members))
        if not order.state_all(stated):
            order = PartialOrder(sorted(members))
            self.contradicted += [triple for triple in stated if not order.state(*triple)]
        for triple in combinations(drawn, 3):
            order.state(*triple)
        self._register(order.sorted())
        same_ray = [link for triple in order.triples() for link in (triple, triple[::-1])]
        self.betweens.listed.update(dict.fromkeys(same_ray))
        changed = True
        while changed:
            changed = False
            for origin, near, far in same_ray:
                one, other = self.ray(origin, near), self.ray(origin, far)
                if one != other:
                    self._rays[origin, near] = self._rays[origin, far] = min(one, other)
                    changed = True

    def _unstated(self, drawn: list[int], stated: list[Between]) -> list[Between]:
        """The orders that were taken from the drawing, less those that are plainly stated."""
        taken = list(zip(drawn, drawn[1:], drawn[2:], strict=False))
        if not all(triple in self.betweens for triple in taken):
            taken = [triple for triple in combinations(drawn, 3) if triple in self.betweens]
        order = PartialOrder(())
        for triple in stated:
            order.link(*triple)
        return [(a, m, b) for a, m, b in taken if not order.agree((a, m), (m, b))]

    def _add_ordered_line(
        self, points: list[int], members: set[int], stated: list[Between]
    ) -> bool:
        """Does nothing, and says so, unless the order is whole and agrees with the statements."""
        place = {point: index for index, point in enumerate(points)}
        if len(points) < len(members) or not all(
            (place[a] - place[m]) * (place[m] - place[b]) > 0 for a, m, b in stated
        ):
            return False
        self._register(points)
        self.betweens.places[self.line_of[points[0], points[1]]] = place
        for index, origin in enumerate(points):
            for ray in filter(None, (points[:index], points[index + 1 :])):
                name = min(ray)
                self._rays.update({(origin, point): name for point in ray})
        return True


def _collinear_groups(
    betweens: Iterable[Between], unordered: Iterable[Set[int]]
) -> list[tuple[set[int], list[Between]]]:
    groups: list[tuple[set[int], list[Between]]] = []
    statements = [({*triple}, [triple]) for triple in betweens]
    statements += (({*points}, []) for points in unordered)
    for members, stated in statements:
        if groups and members <= groups[-1][0]:
            groups[-1][1].extend(stated)
            continue
        while joined := [group for group in groups if len(group[0] & members) > 1]:
            for group in joined:
                groups.remove(group)
                members, stated = members | group[0], group[1] + stated
        groups.append((members, stated))
    return sorted(groups, key=lambda group: sorted(group[0]))


def _is_plainly_bent(points: Set[int], drawing: Drawing) -> bool:
    """Such a drawing is wrong about the line, and so cannot speak for its order."""
    plain = Drawing(drawing.positions, PLAIN_DEGREES)
    return any(plain.turn(*triple) for triple in combinations(sorted(points), 3))


def _drawn_order(members: set[int], drawing: Drawing) -> list[int]:
    """The points that have positions, in their order along the line."""
    at = {point: drawing.positions[point] for point in sorted(members) if drawing.shows(point)}
    if len(at) < 3:
        return []
    (x, y), (end_x, end_y) = max(combinations(at.values(), 2), key=lambda ends: math.dist(*ends))
    along = {
        point: (px - x) * (end_x - x) + (py - y) * (end_y - y) for point, (px, py) in at.items()
    }
    places = list(along.values())
    return sorted((p for p in at if places.count(along[p]) == 1), key=along.__getitem__)
