"""A hologram as a networkx graph, and such a graph as a problem.

Vertices have a `kind`, and the names of their `points`. Mathematical attributes are named after
their measure (`length`), with `exact_length` beside it, and visual ones likewise (`drawn_length`).
Edges have a `type`, and an incidence has a `role`. What no edge can say is among the graph's own
attributes, as terms: `statements` and `target`.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, product

import networkx as nx

from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.tables import Tables
from hgrdsl.runtime.hologram.visual import drawn_size
from hgrdsl.runtime.ir.plan import ANY_POLYGON, polygon_table
from hgrdsl.runtime.ir.terms import Call, head_of
from hgrdsl.runtime.ir.vocabulary import WHOLE
from hgrdsl.runtime.primitives.signatures import turnings
from hgrdsl.runtime.primitives.values import MAJOR, Arc, Row
from hgrdsl.runtime.text.instantiation import term_of
from hgrdsl.runtime.text.numbers import to_term

_SHOWN_BY_VERTICES = ("point", "circle", "arc_of", "mentioned")
_MEASURES = {
    "segment": ("length",),
    "angle": ("angle",),
    "arc": ("measure", "length"),
    "circle": ("radius", "perimeter", "area"),
    "polygon": ("perimeter", "area"),
}


class GraphBuilder:
    """Adds figures by the names of their points, each with the edges that tie it to its parts."""

    def __init__(self) -> None:
        self.graph: nx.Graph[str] = nx.Graph()

    def vertex(self, kind: str, *points: str) -> str:
        node = f"{kind} {' '.join(points)}"
        self.graph.add_node(node, kind=kind, points=points)
        return node

    def incidence(self, node: str, role: str, *points: str) -> None:
        for point in points:
            self.graph.add_edge(node, self.vertex("point", point), type="incidence", role=role)

    def segment(self, a: str, b: str) -> str:
        node = self.vertex("segment", *sorted((a, b)))
        self.incidence(node, "end", a, b)
        self.graph.add_edge(self.vertex("point", a), self.vertex("point", b), type="adjacency")
        return node

    def polygon(self, corners: Sequence[str]) -> str:
        node = self.vertex("polygon", *min(turnings(corners)))
        self.incidence(node, "corner", *corners)
        for index, corner in enumerate(corners):
            self.graph.add_edge(node, self.segment(corners[index - 1], corner), type="adjacency")
        return node

    def relate(self, relation: str, first: Sequence[str], second: Sequence[str]) -> None:
        if relation in ("parallel", "perpendicular"):
            self.graph.add_edge(self.segment(*first), self.segment(*second), type=relation)
            return
        # Two polygons can be alike in several ways, and each pairing of corners is kept.
        ends = self.polygon(first), self.polygon(second)
        edge = self.graph.get_edge_data(*ends, default={})
        pairings = (*edge.get("pairings", ()), (relation, tuple(first), tuple(second)))
        strongest = "congruent" if "congruent" in (relation, edge.get("type")) else "similar"
        self.graph.add_edge(*ends, type=strongest, pairings=pairings)


def to_networkx(goal: Goal, tables: Tables) -> nx.Graph[str]:
    exporter = _Exporter(goal.hologram, tables)
    exporter.add_figures()
    exporter.add_relations()
    exporter.graph.graph["target"] = goal.target
    if goal.parameters:
        exporter.graph.graph["in_terms_of"] = " ".join(goal.parameters)
    return exporter.graph


class _Exporter(GraphBuilder):
    def __init__(self, hologram: Hologram, tables: Tables) -> None:
        super().__init__()
        self._table = tables.table
        self._hologram = hologram
        self._facts = hologram.facts

    def add_figures(self) -> None:
        facts, lines, named = self._facts, self._facts.lines, self._named
        for row in facts.table("point").rows:
            at = self._hologram.sketch.positions.get(row[0], ())
            self.graph.nodes[self.vertex("point", *named(row))].update(zip("xy", at, strict=False))
        for pair in (pair for pair in lines.line_of if pair[0] < pair[1]):
            node = self._measured(self.segment(*named(pair)), pair)
            self.incidence(node, "inside", *named(sorted(lines.span(*pair) - set(pair))))
        for angle in self._angles():
            a, vertex, b = min(named(angle), named(angle[::-1]))
            node = self._measured(self.vertex("angle", a, vertex, b), angle)
            self.incidence(node, "vertex", vertex)
            for arm in (arm for arm in (angle[:2], angle[1:]) if arm in lines.line_of):
                self.graph.add_edge(node, self.segment(*named(arm)), type="adjacency")
        for row in facts.table("circle").rows:
            self._measured(self.vertex("circle", *named(row)), row)
        for arc, _ in facts.table("arc_of").rows:
            self._add_arc(arc)
        tables = (ANY_POLYGON, polygon_table(4))
        for cycle in sorted({min(turnings(r[-1])) for t in tables for r in self._table(t).rows}):
            node = self._measured(self.polygon(named(cycle)), (cycle,))
            self.graph.nodes[node]["named"] = cycle in facts.polygons.named

    def add_relations(self) -> None:
        lines, named = self._facts.lines, self._named
        statements = [s for s in self._hologram.comparisons if head_of(s) != WHOLE]
        for relation, values, _ in self._facts.log:
            if relation in ("on", "center"):
                point, circle = named(values)
                self.incidence(self.vertex("circle", circle), relation, point)
            elif relation in ("parallel", "perpendicular"):
                segments = (combinations(lines.points[lines.line_of[pair]], 2) for pair in values)
                for first, second in product(*segments):
                    self.relate(relation, named(first), named(second))
            elif relation in ("similar", "congruent"):
                self.relate(relation, *map(named, values))
            elif relation not in _SHOWN_BY_VERTICES:
                args = (term_of(value, self._hologram.names) for value in values)
                statements.append(Call(relation, tuple(args)))
        for line, points in lines.points.items():
            if len(points) > 2 and line not in lines.betweens.places:
                statements.append(Call("collinear", named(points)))
        self.graph.graph["statements"] = tuple(statements)

    def _angles(self) -> list[Row]:
        lines = self._facts.lines
        drawn = {
            (a, vertex, b)
            for vertex in lines.neighbours
            for a, b in combinations(lines.rays_at(vertex), 2)
            if not lines.collinear(vertex, a, b)
        }
        quantities = self._hologram.quantities.meanings.values()
        return sorted(drawn | {of for kind, of in quantities if kind == "angle"})

    def _add_arc(self, arc: Arc) -> None:
        term = term_of(arc, self._hologram.names)
        assert isinstance(term, Call)
        node = self.vertex("arc", *map(str, term.args))
        if arc.through == MAJOR:
            self.graph.add_node(node := f"major {node}", kind="arc", points=term.args)
        self.graph.nodes[self._measured(node, (arc,))]["extent"] = term.head
        self.incidence(node, "end", *self._named((arc.start, arc.end)))
        circle = self.vertex("circle", *self._named((arc.circle,)))
        self.graph.add_edge(node, circle, type="incidence", role="circle")

    def _measured(self, node: str, of: Row) -> str:
        attributes, hologram = self.graph.nodes[node], self._hologram
        for measure in _MEASURES[attributes["kind"]]:
            value = hologram.algebra.values.get(hologram.quantities.find(measure, of) or 0)
            if value is not None:
                attributes[measure] = float(value)
                if (exact := to_term(value)) is not None:
                    attributes[f"exact_{measure}"] = exact
            if (drawn := drawn_size(hologram, measure, of)) is not None:
                attributes[f"drawn_{measure}"] = drawn
        return node

    def _named(self, points: Sequence[int]) -> tuple[str, ...]:
        return tuple(self._hologram.names[point] for point in points)
