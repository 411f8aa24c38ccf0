"""A batch of partly built figures. It branches at each step, and is thinned by the statements."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.models.compass.curves import Curve, Straight, meeting, unit
from hgrdsl.runtime.models.compass.ordering import Step
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import Circle

_TRIED = 384
"""How many places are tried where there is a choice."""
_KEPT = 192
_NEAR_SHARE = 0.4
_FLAT = 1e-7


class Population:
    def __init__(
        self,
        circles: Mapping[str, tuple[str, str]],
        sizes: Array | None,
        random: Generator,
        breadth: int = 1,
    ) -> None:
        """`sizes` are lengths, one of which a figure takes if nothing sets its scale.

        Without them it is built at any one size. `breadth` multiplies the number of figures.
        """
        self.points: list[str] = []
        self.is_whole = True
        """Whether no alternative was dropped for lack of room."""
        self._circles = circles
        self._sizes = sizes
        self._random = random
        self._breadth = breadth
        self._count = 1
        self._values: dict[str, Array] = {}
        self._choices: list[Array] = []
        """For each step that chance had a say in, which of its tries each figure comes from."""
        self._kinds = np.zeros(1, np.int64)
        """For each figure, a hash of how its points turn and of their orders on lines."""

    def __len__(self) -> int:
        return self._count

    @property
    def is_rigid(self) -> bool:
        return not self._choices

    @property
    def variety(self) -> int:
        """The fewest different tries that any one choice is left with."""
        return min((len(np.unique(tries)) for tries in self._choices), default=0)

    def placement(self) -> Placement:
        values = self._values
        circles = {
            name: Circle(values[center], values[radius])
            for name, (center, radius) in self._circles.items()
            if center in values and radius in values
        }
        return values | circles

    def span(self) -> Array:
        """How far the points lie from the first, which is at the origin."""
        if len(self.points) < 2:
            return np.ones(self._count)
        return np.asarray(abs(self.positions()).sum(axis=0) / (len(self.points) - 1))

    def positions(self) -> Array:
        return np.array([self._values[name] for name in self.points]).reshape(-1, self._count)

    def anchor(self) -> None:
        """Two marks, which no point will hit, use up the freedom to move and turn the figure."""
        for name, at in (("first mark", np.exp(1 + 1j)), ("second mark", np.exp(1 + 4j))):
            self._values[name] = np.array([at])
            self.points.append(name)

    def place_point(self, step: Step) -> None:
        if len(step.loci) == 2:
            pairs = product(*(locus.alternatives(self.placement()) for locus in step.loci))
            self._branch(step.name, [point for pair in pairs for point in meeting(*pair)])
        elif len(self.points) < 2:
            self._branch(step.name, self._on_the_axis(step))
        else:
            self._multiply()
            curves = step.loci[0].alternatives(self.placement()) if step.loci else [None]
            options = np.array([self._somewhere(curve) for curve in curves])
            picked = self._random.integers(len(curves), size=self._count)
            self._branch(step.name, [options[picked, np.arange(self._count)]])
        self._note_turns(self._values[step.name])
        self.points.append(step.name)

    def place_scalar(self, step: Step) -> None:
        if step.loci:
            self._branch(step.name, step.loci[0].alternatives(self.placement()))
        else:
            self._multiply()
            self._branch(step.name, [self.span() * self._random.lognormal(size=self._count)])

    def keep(self, mask: Array) -> bool:
        """Drops the other figures, unless that would leave none. Says whether any passed."""
        if not mask.all() and mask.any():
            self._select(np.flatnonzero(mask))
        return bool(mask.any())

    def rescale(self, length: str) -> None:
        """Makes the length with this name 1."""
        size = self._values[length]
        for name in {*self.points, *(radius for _, radius in self._circles.values())}:
            self._values[name] = self._values[name] / size

    def thin(self, most: int | None = None) -> None:
        """Each kind of figure keeps one before any keeps two, so that rare kinds survive."""
        if self._count > (most := most or _KEPT * self._breadth):
            self.is_whole = False
            order = np.lexsort((self._random.random(self._count), self._kinds))
            kinds = self._kinds[order]
            ranks = np.arange(self._count) - np.searchsorted(kinds, kinds)
            self._select(order[np.argsort(ranks + self._random.random(self._count))[:most]])

    def _note_turns(self, newest: Array) -> None:
        if len(self.points) > 1 and not self.is_rigid:
            arms = self.positions() - newest
            first, second = np.triu_indices(len(arms), 1)
            turns = arms[first] * arms[second].conjugate()
            is_flat = abs(turns.imag) < _FLAT * abs(turns.real)
            signs = np.where(is_flat, 2 + (turns.real > 0), turns.imag > 0)
            self._kinds = self._kinds + self._random.integers(2**40, size=len(signs)) @ signs

    def _on_the_axis(self, step: Step) -> list[Array]:
        """The first two points take away the freedom to move and turn the figure."""
        if not self.points:
            return [np.zeros(1, complex)]
        if step.loci:
            return [circle.radius + 0j for circle in step.loci[0].alternatives(self.placement())]
        if self._sizes is None:
            return [np.ones(1, complex)]
        self._multiply()
        return [self._random.choice(self._sizes, self._count) + 0j]

    def _somewhere(self, curve: Curve | None) -> Array:
        """Often between two of the points, however near they are, and now and then far off."""
        random, count = self._random, self._count
        bearing = np.exp(2j * np.pi * random.random(count))
        picks = random.integers(len(self.points), size=(2, count))
        a, b = self.positions()[picks, np.arange(count)]
        is_near = (random.random(count) < _NEAR_SHARE) & (a != b)
        reach = np.where(is_near, abs(b - a) / 4, self.span()) * random.lognormal(-0.4, 1.1, count)
        point = a + (b - a) * random.random(count) + reach * bearing
        if isinstance(curve, Circle):
            bearing = np.where(is_near, unit(point - curve.center), bearing)
            return np.asarray(curve.center + curve.radius * bearing)
        if isinstance(curve, Straight):
            along = ((point - curve.point) * curve.direction.conjugate()).real
            return np.asarray(curve.point + along * curve.direction)
        return np.asarray(point)

    def _multiply(self) -> None:
        self._select(np.arange(max(_TRIED * self._breadth, self._count)) % self._count)
        self._choices.append(np.arange(self._count))

    def _branch(self, name: str, alternatives: Sequence[Array]) -> None:
        values = np.concatenate([each + np.zeros(self._count) for each in alternatives])
        if len(alternatives) > 1:
            self._select(np.tile(np.arange(self._count), len(alternatives)))
        self._values[name] = values
        if not self.keep(np.isfinite(values)):  # least squares will have to find its place
            real, imaginary = self.span() * self._random.normal(size=(2, self._count))
            self._values[name] = real + 1j * imaginary if np.iscomplexobj(values) else abs(real)

    def _select(self, index: Array) -> None:
        self._values = {name: values[index] for name, values in self._values.items()}
        self._choices = [tries[index] for tries in self._choices]
        self._kinds = self._kinds[index]
        self._count = len(index)
