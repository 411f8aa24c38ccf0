"""A hologram as a networkx graph, and such a graph as a problem.

Vertices have a `kind`, and the names of their `points`. Mathematical attributes are named after
their measure (`length`), with `exact_length` beside it, and visual ones likewise (`drawn_length`).
Edges have a `type`, and an incidence has a `role`. What no edge can say is among the graph's own
attributes, as terms: `statements` and `target`.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

import networkx as nx

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.tables import Tables
from hgrdsl.runtime.hologram.visual import drawn_size
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.plan import ANY_POLYGON, polygon_table
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.primitives.signatures import turnings
from hgrdsl.runtime.primitives.values import MAJOR, Arc, Row
from hgrdsl.runtime.text.instantiation import term_of
from hgrdsl.runtime.text.notation import source_text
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
        statements = list(self._hologram.comparisons)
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


def from_networkx(graph: nx.Graph[str]) -> Problem:
    """The problem that a graph in the form of `to_networkx` states."""
    try:
        statements = [*_vertex_statements(graph), *_edge_statements(graph)]
        placed = (data for _, data in graph.nodes(data=True) if "x" in data)
        positions = {data["points"][0]: (float(data["x"]), float(data["y"])) for data in placed}
    except KeyError as error:
        raise ProblemError(f"a vertex or an edge of the graph has no attribute {error}") from None
    statements += graph.graph.get("statements", ())
    givens = tuple(Given(term, source_text(term)) for term in dict.fromkeys(statements))
    return Problem(graph.name or "graph", givens, graph.graph.get("target"), positions)


def _vertex_statements(graph: nx.Graph[str]) -> Iterator[Term]:
    for _, data in graph.nodes(data=True):
        kind, points = data["kind"], tuple(data["points"])
        if kind in ("point", "segment", "circle") or (
            kind == "polygon" and data.get("named", True)
        ):
            yield Call(kind, points)
        whole = (Call(data.get("extent", kind), points),) if kind in ("arc", "polygon") else points
        for measure in (measure for measure in _MEASURES.get(kind, ()) if measure in data):
            exact = data.get(f"exact_{measure}")
            if exact is None or not math.isclose(constant_value(exact), data[measure]):
                exact = Fraction(str(data[measure]))
            yield call("=", Call(measure, whole), exact)


def _edge_statements(graph: nx.Graph[str]) -> Iterator[Term]:
    for one, other, data in graph.edges(data=True):
        ends = sorted(
            (graph.nodes[one], graph.nodes[other]), key=lambda end: end["kind"] != "point"
        )
        first, second = (tuple(end["points"]) for end in ends)
        if data["type"] in ("parallel", "perpendicular"):
            yield call(data["type"], Call("segment", first), Call("segment", second))
        elif data["type"] in ("similar", "congruent"):
            for relation, *corners in data.get("pairings", [(data["type"], first, second)]):
                yield Call(relation, tuple(Call("polygon", tuple(names)) for names in corners))
        elif data.get("role") == "inside":
            yield call("between", second[0], *first, second[1])
        elif data.get("role") in ("on", "center"):
            yield call(data["role"], *first, *second)
