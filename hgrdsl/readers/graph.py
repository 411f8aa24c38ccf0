"""Reads a problem from a networkx graph in the form that `to_networkx` gives."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import networkx as nx

from hgrdsl.compiler.diagnostics import one_of
from hgrdsl.readers.graph_attributes import restored
from hgrdsl.readers.python import checked_position, problem_from_terms
from hgrdsl.runtime.errors import HgrError, ProblemError
from hgrdsl.runtime.ir.constants import constant_value, is_constant
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of
from hgrdsl.runtime.text.notation import source_text

_EDGE_TYPES = ("adjacency", "incidence", "parallel", "perpendicular", "similar", "congruent")
_MEASURES_OF_KIND = {
    "point": (),
    "segment": ("length",),
    "angle": ("angle",),
    "arc": ("measure", "length"),
    "circle": ("radius", "perimeter", "area"),
    "polygon": ("perimeter", "area"),
}


def from_networkx(graph: nx.Graph[str]) -> Problem:
    """The problem that a graph states. It is in the form of `to_networkx`, or read from GraphML.

    Raises `ProblemError` if the graph is malformed.
    """
    if not isinstance(graph, nx.Graph):
        raise ProblemError(f"a networkx graph is needed, and this is a {type(graph).__name__}")
    statements: list[Term] = []
    vertices, positions = {}, {}
    for node, attributes in graph.nodes(data=True):
        with _reading(f"the vertex {node!r}"):
            data = vertices[node] = restored(attributes)
            statements += _checked(_vertex_statements(data))
            if data["kind"] == "point" and ("x" in data or "y" in data):
                [name] = data["points"]
                positions[name] = checked_position(name, (data["x"], data["y"]))
    for a, b, attributes in graph.edges(data=True):
        with _reading(f"the edge from {a!r} to {b!r}"):
            statements += _checked(_edge_statements(restored(attributes), vertices[a], vertices[b]))
    with _reading("the graph"):
        # Outside GraphML, a target that is a string is the name of an unknown.
        is_flat = isinstance(graph.graph.get("statements"), str)
        data = restored(graph.graph) if is_flat else graph.graph
        statements += _checked(data.get("statements", ()))
        target, parameters = data.get("target"), tuple(str(data.get("in_terms_of", "")).split())
        if target is not None:
            problem_from_terms("", [("prove" if head_of(target) == "and" else "find", target)])
    givens = tuple(Given(term, source_text(term)) for term in dict.fromkeys(statements))
    return Problem(str(graph.name or "graph"), givens, target, positions, parameters=parameters)


@contextmanager
def _reading(place: str) -> Iterator[None]:
    """An attribute may hold anything, so whatever fails on it is the graph's fault."""
    try:
        yield
    except KeyError as error:
        raise ProblemError(f"{place} has no attribute {error}") from None
    except (HgrError, ArithmeticError, IndexError, RecursionError, TypeError, ValueError) as error:
        raise ProblemError(f"{place} is malformed: {error}") from None


def _checked(statements: Iterable[Term]) -> list[Term]:
    listed = list(statements)
    problem_from_terms("", (("given", statement) for statement in listed))
    return listed


def _vertex_statements(data: Mapping[str, Any]) -> Iterator[Term]:
    kind, points = data["kind"], tuple(data["points"])
    if kind not in _MEASURES_OF_KIND:
        raise ProblemError(f"its `kind` must be {one_of(_MEASURES_OF_KIND)}")
    if not points or not all(isinstance(name, str) for name in points):
        raise ProblemError("its `points` must be names")
    if kind in ("point", "segment", "circle") or (kind == "polygon" and data.get("named", True)):
        yield Call(kind, points)
    whole = (Call(data.get("extent", kind), points),) if kind in ("arc", "polygon") else points
    for measure in (measure for measure in _MEASURES_OF_KIND[kind] if measure in data):
        yield call("=", Call(measure, whole), _value(data[measure], data.get(f"exact_{measure}")))


def _value(number: float, exact: Term | None) -> Term:
    """The exact form, unless the number beside it has been edited."""
    if exact is not None:
        problem_from_terms("", [("find", exact)])
        if is_constant(exact) and math.isclose(constant_value(exact), number):
            return exact
    return Fraction(str(number))


def _edge_statements(data: Mapping[str, Any], *ends: Mapping[str, Any]) -> Iterator[Term]:
    first, second = (
        tuple(end["points"]) for end in sorted(ends, key=lambda e: e["kind"] != "point")
    )
    if data["type"] not in _EDGE_TYPES:
        raise ProblemError(f"its `type` must be {one_of(_EDGE_TYPES)}")
    if data["type"] in ("parallel", "perpendicular"):
        yield call(data["type"], Call("segment", first), Call("segment", second))
    elif data["type"] in ("similar", "congruent"):
        for relation, *corners in data.get("pairings", [(data["type"], first, second)]):
            yield Call(relation, tuple(Call("polygon", tuple(names)) for names in corners))
    elif data.get("role") == "inside":
        yield call("between", second[0], *first, *second[1:])
    elif data.get("role") in ("on", "center"):
        yield call(data["role"], *first, *second)
