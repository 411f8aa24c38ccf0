"""The relations that are known to hold. Each goes to the store that suits it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.circles import Circles
from hgrdsl.runtime.hologram.lines import Lines
from hgrdsl.runtime.hologram.polygons import Polygons
from hgrdsl.runtime.hologram.relations import Relations
from hgrdsl.runtime.hologram.segments import Segments
from hgrdsl.runtime.hologram.sketch import Sketch
from hgrdsl.runtime.hologram.table import Table
from hgrdsl.runtime.ir.plan import table_name
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.vocabulary import cues
from hgrdsl.runtime.primitives.incidence import ON_A_LINE
from hgrdsl.runtime.primitives.signatures import Sort, sides_of, turnings
from hgrdsl.runtime.primitives.values import Line, Polygon, Row, points_of
from hgrdsl.runtime.provenance import EVIDENT, Reason


class Facts(Forkable):
    def __init__(self, definitions: Mapping[str, Definition], sketch: Sketch, strict: bool) -> None:
        self._segments = Segments(sketch)
        self._relations = Relations(definitions, self._segments)
        self.polygons = Polygons(self._segments, sketch, strict)
        self.circles = Circles()
        self.lines: Lines = self._segments.lines
        self.given_lines = self.lines
        """As they were before any theorem merged them."""
        self.log: Sequence[tuple[str, Row, Reason]] = self._relations.log
        """Each fact once, in the order learnt, apart from those about lines and polygons alone."""
        self.version = 0
        """Grows with each new fact."""
        self.figure_version = 0
        """Grows when there may be more segments, polygons or concyclic points."""
        self.epoch = 0
        """Grows when lines merge, which renames the rows of every table."""

    def table(self, name: str) -> Table:
        """The facts of a relation that is simply stored, each in all its argument orders."""
        return self._relations.table(name)

    def populated(self) -> set[str]:
        """The tables that have any row."""
        names = self._relations.populated()
        names.update(["between"] * self._segments.has_orders)
        names.update(["segment", "on_line"] * bool(self.lines.points))
        longest = max(map(len, self.lines.points.values()), default=0)
        names.update(table_name("collinear", n) for n in range(3, longest + 1))
        names.update(table_name("concyclic", n) for n in range(4, self.circles.most_points + 1))
        return names

    def reason_for(self, relation: str, values: Row) -> Reason | None:
        """Why the relation holds, or `None` while it is not known."""
        if relation == "segment":
            return self._segments.why_joined(values)
        if relation in ON_A_LINE:
            return self._segments.why_in_line(points_of(values))
        if relation in cues():  # it claims nothing, so no step has to come first for its sake
            return EVIDENT
        if relation == "concyclic":
            return self.circles.reason_for({*values})
        if relation == "between":
            return self._segments.why_between(values)
        if relation in ("triangle", "polygon"):
            return self.polygons.reason_for(_corners(values))
        return self._relations.reason_for(relation, values)

    def why_merged(self, points: Set[int]) -> Iterator[Reason]:
        """Why any three of the points are collinear that the givens did not put on a line."""
        for line in self.lines.points.values():
            for triple in combinations(sorted(points & {*line}), 3):
                if not self.given_lines.collinear(*triple):
                    yield self._segments.why_collinear({*triple})

    def add(self, relation: str, values: Row, reason: Reason) -> None:
        if relation == "segment":
            self._join(values, reason)
        elif relation == "between":
            self.order({values: reason}, {})
        elif relation == "concyclic":
            self._put_on_a_circle(values, reason)
        elif relation in ("triangle", "polygon"):
            self._name_polygon(_corners(values), reason)
        else:
            sorts = self._relations.sorts(relation, values)
            for sort, value in zip(sorts, values, strict=True):
                if sort is Sort.LINE:
                    self._join(value, reason)
                elif sort is Sort.POLYGON:
                    self._name_polygon(value, reason)
            is_new = self._relations.add(relation, values, reason)
            self.version += is_new
            if is_new and relation == "on":
                self.circles.put_on(values[0], values[1], reason)
                self._follow_circles()

    def order(
        self, betweens: Mapping[Row, Reason], collinear: Mapping[Row, Reason], given: bool = False
    ) -> None:
        """Puts many sets of points on lines at the cost of one."""
        if self._segments.order(betweens, collinear):
            self.lines = self._segments.lines
            self.given_lines = self.lines if given else self.given_lines
            self._relations.reindex()
            self.epoch += 1
            self.version += 1

    def _put_on_a_circle(self, points: Row, reason: Reason) -> None:
        if len({*points}) > 3 and self.circles.reason_for({*points}) is None:
            self.circles.add({*points}, reason)
            self.version += self._relations.add("concyclic", points, reason)
            self._follow_circles()

    def _follow_circles(self) -> None:
        self.figure_version += 1
        for values, reason in self.circles.identified():
            self.add("on", values, reason)

    def _join(self, pair: Line, reason: Reason) -> None:
        if self._segments.join(pair, reason):
            self.figure_version += 1
            self.version += 1

    def _name_polygon(self, cycle: Polygon, reason: Reason) -> None:
        name = min(turnings(cycle))
        for side in sides_of(name):
            self._join(side, reason)
        if self.polygons.name(name):
            self.figure_version += 1
            self.version += 1


def _corners(values: Row) -> Polygon:
    """`polygon` takes its corners one by one, or as one figure."""
    corners: Polygon = values[0] if type(values[0]) is tuple else values
    return corners
