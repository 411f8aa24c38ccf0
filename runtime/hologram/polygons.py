"""Which rings of segments are polygons: those that are named, and those known not to cross."""

from collections.abc import Set

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.cycles import Simplicity, find_cycles, is_closed, simplicity
from hgrdsl.runtime.hologram.segments import Segments
from hgrdsl.runtime.hologram.sketch import Sketch
from hgrdsl.runtime.primitives.polygons import true_corners
from hgrdsl.runtime.primitives.signatures import sides_of, turnings
from hgrdsl.runtime.primitives.values import Polygon
from hgrdsl.runtime.provenance import EVIDENT, Assumed, Joint, Reason


class Polygons(Forkable):
    def __init__(self, segments: Segments, sketch: Sketch, strict: bool) -> None:
        """With `strict`, no ring is presumed to be simple."""
        self.named: dict[Polygon, None] = {}
        """Each in the least of its turnings."""
        self._segments = segments
        self._sketch = sketch
        self._strict = strict
        self._presumed: dict[Polygon, Reason] = {}

    def name(self, cycle: Polygon) -> bool:
        """Says whether that may make it a polygon, which its sides alone would not."""
        is_new = cycle not in self.named
        self.named[cycle] = None
        return is_new and len(cycle) > 3

    def reason_for(self, cycle: Polygon) -> Reason | None:
        simple = is_closed(cycle, self._segments.lines) and self._why_simple(cycle)
        sides = (self._segments.why_joined(side) or EVIDENT for side in sides_of(cycle))
        return Joint(simple, *sides) if simple else None

    def named_in_focus(self, hidden: Set[int]) -> list[Polygon]:
        lines = self._segments.lines
        cycles = (true_corners(cycle, lines) for cycle in self.named)
        return [cycle for cycle in cycles if is_closed(cycle, lines) and not hidden >= set(cycle)]

    def of_size(self, size: int, hidden: Set[int], deadline: Deadline) -> list[Polygon]:
        named = [cycle for cycle in self.named_in_focus(hidden) if len(cycle) == size]
        found = find_cycles(size, self._segments.lines, deadline, hidden)
        return [*named, *filter(self._why_simple, found)]

    def _why_simple(self, cycle: Polygon) -> Reason | None:
        if len(cycle) == 3 or (name := min(turnings(cycle))) in self.named:
            return EVIDENT
        verdict = simplicity(cycle, self._segments.lines, self._sketch, self._sketch.consensus)
        if verdict is Simplicity.PRESUMABLY and not self._strict:
            self._presumed.setdefault(
                name, Assumed("{}" * len(name) + " does not cross itself", *name)
            )
        return self._presumed.get(name, EVIDENT if verdict is Simplicity.YES else None)
