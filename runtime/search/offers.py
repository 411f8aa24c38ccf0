"""The auxiliary points that a policy may choose among."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.theorem import Theorem

if TYPE_CHECKING:
    from hgrdsl.runtime.closure.auxiliary import Candidate
    from hgrdsl.runtime.closure.exploration import Batch


@dataclass(frozen=True)
class Construction:
    """One point that the prover could add."""

    theorem: Theorem
    points: dict[str, str] = field(hash=False)
    """For each name in the theorem's pattern, a point of the figure."""
    position: Position
    candidate: "Candidate" = field(repr=False, compare=False)
    source: object = field(repr=False, compare=False)


class Offer:
    """All the constructions that are possible now, of which a policy picks a few."""

    def __init__(self, batch: "Batch") -> None:
        self.batch = batch
        """Internal, as `shown` is."""
        self.number = batch.number
        """Of the batch, from 1 for each figure."""
        self.size = batch.size
        """How many are taken, at most."""

    def __len__(self) -> int:
        return sum(len(places.positions) for places in self.batch.candidates.places)

    def __iter__(self) -> Iterator[Construction]:
        for places in self.batch.candidates.places:
            yield from map(self.shown, map(places.candidate, range(len(places.positions))))

    def suggested(self) -> list[Construction]:
        """The prover's own choice. It is drawn afresh at each call."""
        return list(map(self.shown, self.batch.drawn()))

    def shown(self, candidate: "Candidate") -> Construction:
        (rule, points, at), source = candidate, self.batch.candidates
        names = source.closure.knowledge.figure.names
        named = {name: names[point] for name, point in points.items()}
        return Construction(rule.theorem, named, (at.real, at.imag), candidate, source)
