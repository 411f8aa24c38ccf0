"""Repairs the points that a form lists: a lower-case name, or a polygon's faulty corners."""

import math

from hgrdsl.readers.drawing.sketch import Names
from hgrdsl.readers.drawing.tolerances import FLAT_CORNER_DEGREES
from hgrdsl.readers.formal.context import Context, only, split_points
from hgrdsl.runtime.ir.terms import Call, Term


class RepairingContext(Context):
    def point(self, term: Term) -> str:
        match term:
            case str(name) | Call("Point", (str(name),)) if self._is_lower_case_point(name):
                self.warn(f"read `{name}` as the point {name.upper()}")
                return name.upper()
        return super().point(term)

    def corners(self, shape: Call, size: int | None) -> Names:
        if size and len(shape.args) == size > len(set(shape.args)):
            return self._with_missing_corner(shape, size)
        if size and len(shape.args) > size:
            listed = self.points(shape, len(shape.args))
            flat = self._flat_corners(listed)
            if len(listed) - len(flat) == size:
                self.warn(f"passed over {', '.join(flat)}, where the polygon has no corner")
                return tuple(corner for corner in listed if corner not in flat)
        return self._uncrossed(super().corners(shape, size))

    def _is_lower_case_point(self, name: str) -> bool:
        is_a_name = split_points(name) == (name,) or name in self.sketch.positions
        return len(name) == 1 and not is_a_name and name.upper() in self.sketch.points

    def _with_missing_corner(self, shape: Call, size: int) -> Names:
        named = set(map(self.point, shape.args))
        drawn = (found for found in self.sketch.polygons(size) if named <= set(found))
        corners = only(drawn, f"such polygon through {', '.join(sorted(named))}")
        self.warn(f"read the polygon with a repeated corner as {''.join(corners)}")
        return corners

    def _flat_corners(self, listed: Names) -> list[str]:
        triples = zip(listed[-1:] + listed, listed, listed[1:] + listed[:1], strict=False)
        return [t[1] for t in triples if (self.sketch.drawn_angle(*t) or 0) > FLAT_CORNER_DEGREES]

    def _uncrossed(self, corners: Names) -> Names:
        at = self.sketch.positions
        if not self.sketch.drawn_crossed(corners) or not at.keys() >= set(corners):
            return corners
        x, y = (sum(at[corner][axis] for corner in corners) / len(corners) for axis in (0, 1))
        ring = sorted(corners, key=lambda corner: math.atan2(at[corner][1] - y, at[corner][0] - x))
        start = ring.index(corners[0])
        uncrossed = tuple(ring[start:] + ring[:start])
        if self.sketch.drawn_crossed(uncrossed):
            return corners
        self.warn(f"read {''.join(corners)}, whose sides cross, as {''.join(uncrossed)}")
        return uncrossed
