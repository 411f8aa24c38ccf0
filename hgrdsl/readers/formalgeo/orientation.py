"""Which way three points turn, as far as the clauses say."""

from itertools import combinations

from hgrdsl.readers.drawing.measurements import merged
from hgrdsl.readers.formalgeo.arguments import Run, corners


class Orientations:
    """Counterclockwise triples, closed under sliding two of their points along a line."""

    def __init__(self) -> None:
        self.lines: list[Run] = []
        """Each has its points in order. They must all be added before any turn."""
        self._straight: set[frozenset[str]] = set()
        self._counterclockwise: set[Run] = set()

    def add_line(self, line: Run) -> None:
        self.lines.append(line)
        whole, _ = merged(set(line), map(set, self.lines))
        self._straight.update(map(frozenset, combinations(whole, 3)))

    def is_straight(self, triple: Run) -> bool:
        return frozenset(triple) in self._straight

    def turn(self, triple: Run) -> int | None:
        """1 if it is counterclockwise, -1 if clockwise and 0 if straight."""
        if self.is_straight(triple):
            return 0
        if triple in self._counterclockwise:
            return 1
        return -1 if triple[::-1] in self._counterclockwise else None

    def add(self, triple: Run) -> bool:
        """Notes a counterclockwise turn, unless that contradicts what is known."""
        found: set[Run] = set()
        pending = [triple]
        while pending:
            if (current := pending.pop()) in found or current in self._counterclockwise:
                continue
            if self.turn(current) is not None or current[::-1] in found:
                return False
            found.update(corners(current))
            for a, b, apex in map(tuple, corners(current)):
                for line in self._lines_along(a, b):
                    pending += (p + q + apex for p, q in combinations(line, 2) if apex not in line)
        self._counterclockwise |= found
        return True

    def path(self, start: str, end: str) -> Run:
        """The points of a segment, in order."""
        parts = (
            line[line.index(start) : line.index(end) + 1] for line in self._lines_along(start, end)
        )
        return max(parts, key=len, default=start + end)

    def _lines_along(self, a: str, b: str) -> list[Run]:
        """Each is directed from the one point to the other."""
        through = (line for line in self.lines if a in line and b in line)
        return [line if line.index(a) < line.index(b) else line[::-1] for line in through]
