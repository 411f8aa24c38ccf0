"""The user's drawing, and the models that speak before it where they all agree."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.thresholds.margins import PLAIN_DEGREES

Test: TypeAlias = Callable[[Drawing], bool | None]


class Sketch(Drawing):
    def __init__(
        self, positions: dict[int, Position], layouts: Iterable[Drawing] = (), y_down: bool = False
    ) -> None:
        super().__init__(positions, y_down=y_down)
        self.layouts = tuple(layouts)
        self._plain = Drawing(positions, PLAIN_DEGREES, y_down)

    def place(self, point: int, at: Position) -> None:
        self.positions[point] = at

    def trusted(self, close_calls: bool) -> Drawing:
        """Without `close_calls`, what is drawn only narrowly is unknown."""
        return self if close_calls else self._plain

    def consensus(self, test: Test) -> bool | None:
        """Layouts that come too close to call abstain, but most must speak and none dissent."""
        votes = []
        for layout in self.layouts:
            if (vote := test(layout)) is not None:
                votes.append(vote)
                if vote != votes[0]:
                    return None
        return votes[0] if 2 * len(votes) > len(self.layouts) else None
