"""The user's drawing, and the sampled layouts that stand in for it where it cannot tell."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.thresholds.margins import PLAIN_DEGREES

Test: TypeAlias = Callable[[Drawing], bool | None]


class Sketch(Drawing):
    def __init__(
        self, positions: dict[int, Position], layouts: Iterable[dict[int, Position]] = ()
    ) -> None:
        super().__init__(positions)
        self._plain = Drawing(positions, PLAIN_DEGREES)
        self._layouts = list(map(Drawing, layouts))

    def place(self, point: int, at: Position) -> None:
        self.positions[point] = at

    def decide(self, test: Test, close_calls: bool) -> bool | None:
        """Without `close_calls`, what is drawn only narrowly is unknown."""
        if not self._layouts:
            return test(self if close_calls else self._plain)
        truth = test(self)
        return self.consensus(test) if truth is None else truth

    def consensus(self, test: Test) -> bool | None:
        """Layouts that come too close to call abstain, but most must speak and none dissent."""
        votes = []
        for layout in self._layouts:
            if (vote := test(layout)) is not None:
                votes.append(vote)
                if vote != votes[0]:
                    return None
        return votes[0] if 2 * len(votes) > len(self._layouts) else None
