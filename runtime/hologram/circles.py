"""The sets of points that lie on one circle, named or not. Three points fix which circle it is."""

from collections.abc import Iterable, Iterator, Set
from itertools import permutations
from typing import NamedTuple

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.primitives.values import Row
from hgrdsl.runtime.provenance import Joint, Reason


class _Ring(NamedTuple):
    """The points that one circle was known to have, at some time."""

    points: frozenset[int]
    why: Reason | int
    """Or the named circle, which has a reason for each point."""


class Circles(Forkable):
    def __init__(self) -> None:
        self._rims: dict[int, dict[int, Reason]] = {}
        self._unnamed: list[_Ring] = []
        self._history: list[_Ring] = []
        """A fact keeps its first reason, which is that of the earliest ring to hold it."""

    @property
    def most_points(self) -> int:
        return max(map(len, self._each()), default=0)

    def rows(self, count: int, hidden: Set[int]) -> Iterator[Row]:
        """Each so many points of one circle, in every order."""
        for points in self._each():
            yield from permutations(sorted(points - hidden), count)

    def through(self, points: Set[int]) -> int | None:
        """The named circle that has three of these points."""
        return next((w for w, rim in self._rims.items() if len(rim.keys() & points) > 2), None)

    def reason_for(self, points: Set[int]) -> Reason | None:
        ring = next((ring for ring in self._history if ring.points >= points), None)
        if ring is None:
            return None
        return self._why_on(ring.why, points) if isinstance(ring.why, int) else ring.why

    def add(self, points: Set[int], reason: Reason) -> None:
        """Takes the points to be concyclic."""
        ring = _Ring(frozenset(points), reason)
        self._history.append(ring)
        while same := next((r for r in self._unnamed if len(r.points & ring.points) > 2), None):
            self._unnamed.remove(same)
            assert isinstance(same.why, Reason)
            reason = Joint(same.why, reason)
            self._history.append(ring := _Ring(same.points | ring.points, reason))
        self._unnamed.append(ring)

    def put_on(self, point: int, circle: int, reason: Reason) -> None:
        rim = self._rims.setdefault(circle, {})
        rim.setdefault(point, reason)
        if len(rim) > 3:
            self._history.append(_Ring(frozenset(rim), circle))

    def identified(self) -> list[tuple[Row, Reason]]:
        """The `on` facts that follow where an unnamed circle has turned out to be a named one."""
        found: list[tuple[Row, Reason]] = []
        for ring in list(self._unnamed):
            if (circle := self.through(ring.points)) is not None:
                self._unnamed.remove(ring)
                assert isinstance(ring.why, Reason)
                shared = [point for point in self._rims[circle] if point in ring.points]
                why = Joint(ring.why, self._why_on(circle, shared[:3]))
                found += (((point, circle), why) for point in sorted(ring.points - {*shared}))
        return found

    def _each(self) -> list[Set[int]]:
        return [*(rim.keys() for rim in self._rims.values()), *(r.points for r in self._unnamed)]

    def _why_on(self, circle: int, points: Iterable[int]) -> Reason:
        return Joint(*(self._rims[circle][point] for point in sorted(points)))
