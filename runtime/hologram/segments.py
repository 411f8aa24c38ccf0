"""The segments and orders that have been stated, the lines that they make, and why each holds."""

from collections.abc import Mapping, Set
from itertools import permutations

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.lines import Lines
from hgrdsl.runtime.hologram.order import Between
from hgrdsl.runtime.primitives.values import Line, Row
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason


class Segments(Forkable):
    def __init__(self, drawing: Drawing) -> None:
        self.lines = Lines((), (), drawing)
        """A new object whenever lines merge."""
        self._drawing = drawing
        self._segments: dict[Line, Reason] = {}
        self._betweens: dict[Between, Reason] = {}
        self._unordered: dict[frozenset[int], Reason] = {}
        self._pair_reasons: dict[Row, Reason] = {}
        self._line_reasons: dict[Line, Reason] = {}
        self._history: list[tuple[Lines, dict[Line, Reason]]] = []

    @property
    def has_orders(self) -> bool:
        return bool(self._betweens or self._unordered)

    def join(self, pair: Line, reason: Reason) -> bool:
        """Draws a segment, and says whether it is new."""
        pair = (min(pair), max(pair))
        if not self.lines.join(*pair):
            return False
        self._segments[pair] = self._pair_reasons[pair] = self._pair_reasons[pair[::-1]] = reason
        return True

    def order(self, betweens: Mapping[Row, Reason], collinear: Mapping[Row, Reason]) -> bool:
        """Puts points on lines, many at once because each batch rebuilds the lines."""
        known = (self.lines.betweens, self._betweens)
        new = {
            triple: reason
            for triple, reason in betweens.items()
            if len(set(triple)) == 3 and not any(triple in triples for triples in known)
        }
        loose = {frozenset(row): why for row, why in collinear.items() if not self._in_line({*row})}
        if not new and not loose:
            return False
        for pair in self.lines.line_of.keys() - self._pair_reasons.keys():
            self._pair_reasons[pair] = self._line_reasons[self.lines.line_of[pair]]
        for points, reason in (*new.items(), *loose.items()):
            for pair in permutations(points, 2):
                self._pair_reasons.setdefault(pair, reason)
        self._betweens |= new
        self._unordered |= loose
        self.lines = Lines(self._segments, self._betweens, self._drawing, [*self._unordered])
        causes: dict[Line, list[Reason]] = {line: [] for line in self.lines.points}
        for (a, b, *_), reason in (*self._betweens.items(), *self._unordered.items()):
            causes[self.lines.line_of[a, b]].append(reason)
        self._line_reasons = {line: Joint(*reasons) for line, reasons in causes.items()}
        self._history.append((self.lines, self._line_reasons))
        return True

    def why_joined(self, pair: Row) -> Reason | None:
        line = self.lines.line_of.get(pair)
        return line and (self._pair_reasons.get(pair) or self._line_reasons[line])

    def why_in_line(self, points: Set[int]) -> Reason | None:
        """`None` unless they are known to lie on one drawn line."""
        return self.why_collinear(points) if self._in_line(points) else None

    def why_collinear(self, points: Set[int]) -> Reason:
        """For points of one line, the statements that first put them on it."""
        a, b, *others = sorted(points)
        if not others:
            return self.why_joined((a, b)) or EVIDENT
        if stated := self._unordered.get(frozenset(points)):
            return stated
        for triple in permutations(points, 3) if len(points) == 3 else ():
            if triple in self._betweens:
                return self._betweens[triple]
        for lines, reasons in self._history:
            if (line := lines.line_of.get((a, b))) and points <= set(lines.points[line]):
                return reasons[line]
        raise ValueError("the points are not collinear")

    def why_between(self, triple: Row) -> Reason | None:
        if triple not in self.lines.betweens:
            return None
        if stated := self._betweens.get(triple) or self._betweens.get(triple[::-1]):
            return stated
        # The statements that its line had when this order first became known.
        lines, reasons = next(found for found in self._history if triple in found[0].betweens)
        return reasons[lines.line_of[triple[:2]]]

    def _in_line(self, points: Set[int]) -> bool:
        line = self.lines.line_of.get((min(points), max(points)))
        return line is not None and points <= {*self.lines.points[line]}
