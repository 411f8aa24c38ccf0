"""Reads a problem from a networkx graph in the form that `to_networkx` gives."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

import networkx as nx

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.text.notation import source_text

_MEASURES_OF_KIND = {
    "segment": ("length",),
    "angle": ("angle",),
    "arc": ("measure", "length"),
    "circle": ("radius", "perimeter", "area"),
    "polygon": ("perimeter", "area"),
}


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
        for measure in (measure for measure in _MEASURES_OF_KIND.get(kind, ()) if measure in data):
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
