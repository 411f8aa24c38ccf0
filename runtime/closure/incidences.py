"""The known lines, or the known circles, as classes of points that merge, with explanations."""

from collections.abc import Collection, Iterable, Sequence
from typing import Generic, TypeVar

import numpy as np

from hgrdsl.runtime.models.scene import Array

R = TypeVar("R")
Points = frozenset[int]


class Incidences(Generic[R]):
    def __init__(self, fixed_by: int, site: Sequence[int]) -> None:
        """Two classes merge when they share `fixed_by` points that lie at different sites."""
        self.classes: list[Points] = []
        self.stated: list[tuple[Points, R]] = []
        self._fixed_by = fixed_by
        self._site = site
        self._members: Array | None = None

    def copy(self, site: Sequence[int]) -> "Incidences[R]":
        other = Incidences[R](self._fixed_by, site)
        other.classes, other.stated = self.classes.copy(), self.stated.copy()
        return other

    def add(self, points: Iterable[int], reason: R) -> Points:
        """Returns the class that they are now in."""
        self.stated.append((frozenset(points), reason))
        self._members = None
        return self._merge(self.classes, self.stated[-1][0])

    def holds(self, points: Collection[int]) -> bool:
        return any(known.issuperset(points) for known in self.classes)

    def holds_at(self, columns: Sequence[Array]) -> Array:
        if self._members is None:
            self._members = np.zeros((len(self._site), len(self.classes)), bool)
            for index, points in enumerate(self.classes):
                self._members[list(points), index] = True
        return np.asarray(self._members[np.asarray(columns)].all(axis=0).any(axis=1))

    def reasons_for(self, points: Collection[int], among: Iterable[tuple[Points, R]]) -> list[R]:
        """Few of those statements that put the points in one class. Early ones are preferred."""
        whole = next(known for known in self.classes if known.issuperset(points))
        kept = [entry for entry in among if entry[0] <= whole]
        if direct := next((reason for own, reason in kept if own.issuperset(points)), None):
            return [direct]
        for entry in kept[::-1]:
            fewer = [other for other in kept if other is not entry]
            if any(known.issuperset(points) for known in self.merged(own for own, _ in fewer)):
                kept = fewer
        return [reason for _, reason in kept]

    def merged(self, statements: Iterable[Points]) -> list[Points]:
        classes: list[Points] = []
        for points in statements:
            self._merge(classes, points)
        return classes

    def _merge(self, classes: list[Points], points: Points) -> Points:
        while same := next((known for known in classes if self._agree(known, points)), None):
            classes.remove(same)
            points |= same
        classes.append(points)
        return points

    def _agree(self, one: Points, other: Points) -> bool:
        shared = one & other
        return len(shared) >= self._fixed_by <= len({self._site[point] for point in shared})
