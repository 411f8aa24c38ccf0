"""Lowers a pattern to its pattern hologram: a typed graph of the same form as a problem's."""

import networkx as nx

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.runtime.hologram.graph import GraphBuilder
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in


def pattern_graph(theorem: CheckedTheorem) -> "nx.Graph[str]":
    """A match is an embedding of this graph that also meets the graph's `statements`.

    Those are the relations that no edge can express, such as named definitions.
    """
    builder = GraphBuilder()
    for name, sort in theorem.sorts.items():
        builder.vertex(sort.value, name)
    for part in (part for relation in theorem.pattern for part in calls_in(relation)):
        if part.head == "segment":
            builder.segment(*names_in(part))
        elif part.head in ("triangle", "polygon") and len(part.args) > 1:
            builder.polygon(names_in(part))
    rest = [relation for relation in theorem.pattern if not _as_edges(relation, builder)]
    builder.graph.graph["statements"] = tuple(rest)
    return builder.graph


def _as_edges(relation: Term, builder: GraphBuilder) -> bool:
    match relation:
        case Call("between", (str(a), str(middle), str(b))):
            builder.incidence(builder.segment(a, b), "inside", middle)
        case Call("on" | "center" as role, (str(point), str(circle))):
            builder.incidence(builder.vertex("circle", circle), role, point)
        case Call(
            "parallel" | "perpendicular" | "similar" | "congruent" as head,
            (Call() as first, Call() as second),
        ):
            builder.relate(head, names_in(first), names_in(second))
        case Call("point" | "circle" | "segment" | "triangle" | "polygon"):
            pass
        case _:
            return False
    return True
