"""Which rings of segments are polygons: those that are named, and those known not to cross."""

from collections.abc import Set
from itertools import combinations

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.cycles import Simplicity, find_cycles, is_closed, simplicity
from hgrdsl.runtime.hologram.segments import Segments
from hgrdsl.runtime.hologram.sketch import Sketch
from hgrdsl.runtime.primitives.polygons import true_corners
from hgrdsl.runtime.primitives.signatures import sides_of, turnings
from hgrdsl.runtime.primitives.values import Polygon
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason


class Presumed(Reason):
    """That a ring is a polygon, where neither the givens nor the sketch plainly show it."""

    __slots__ = ("corners", "narrowly")

    def __init__(self, corners: Polygon, narrowly: bool) -> None:
        self.corners = corners
        self.narrowly = narrowly
        """Whether it is drawn, but too close to call."""


class Polygons(Forkable):
    def __init__(self, segments: Segments, sketch: Sketch, strict: bool) -> None:
        """With `strict`, no ring of four or more points is presumed to be simple."""
        self.named: dict[Polygon, None] = {}
        """Each in the least of its turnings."""
        self._segments = segments
        self._sketch = sketch
        self._strict = strict
        self._presumed: dict[Polygon, Reason] = {}
        self._claimed: set[Polygon] = set()

    def name(self, cycle: Polygon) -> bool:
        """Says whether that may make it a polygon, which its sides alone would not."""
        is_new = cycle not in self.named
        self.named[cycle] = None
        return is_new and (len(cycle) > 3 or not self._sketch.turn(*cycle))

    def note_claimed(self, cycle: Polygon) -> None:
        """A claim speaks of it as a polygon. That is no fact, but it may be presumed."""
        self._claimed.add(min(turnings(cycle)))

    def is_drawn_crossed(self, cycle: Polygon) -> bool:
        sides = combinations(sides_of(cycle), 2)
        return any(self._sketch.cross(*one, *other) for one, other in sides)

    def reason_for(self, cycle: Polygon) -> Reason | None:
        simple = is_closed(cycle, self._segments.lines) and self._why_simple(cycle)
        sides = (self._segments.why_joined(side) or EVIDENT for side in sides_of(cycle))
        return Joint(simple, *sides) if simple else None

    def named_in_focus(self, hidden: Set[int]) -> list[Polygon]:
        lines = self._segments.lines
        cycles = (true_corners(cycle, lines) for cycle in self.named)
        return [cycle for cycle in cycles if is_closed(cycle, lines) and not hidden >= set(cycle)]

    def of_size(
        self, size: int, hidden: Set[int], close_calls: bool, deadline: Deadline
    ) -> list[Polygon]:
        """Without `close_calls`, those that are drawn too close to call are left out."""
        found = [cycle for cycle in self.named_in_focus(hidden) if len(cycle) == size]
        for cycle in find_cycles(size, self._segments.lines, deadline, hidden):
            why = self._why_simple(cycle)
            if why and (close_calls or not (isinstance(why, Presumed) and why.narrowly)):
                found.append(cycle)
        return found

    def _why_simple(self, cycle: Polygon) -> Reason | None:
        sketch = self._sketch
        if len(cycle) == 3 and not sketch.layouts and sketch.turn(*cycle):
            return EVIDENT
        if (name := min(turnings(cycle))) in self.named:
            # A theorem may have named it on the strength of the presumption.
            return self._presumed.get(name, EVIDENT)
        verdict = simplicity(cycle, self._segments.lines, sketch, sketch.consensus)
        if verdict is Simplicity.UNKNOWN and name in self._claimed:
            verdict = Simplicity.PRESUMABLY
        allowed = verdict is Simplicity.PRESUMABLY and (len(cycle) == 3 or not self._strict)
        if allowed or verdict is Simplicity.NARROWLY:
            self._presumed.setdefault(name, Presumed(name, narrowly=not allowed))
        return self._presumed.get(name, EVIDENT if verdict is Simplicity.YES else None)
