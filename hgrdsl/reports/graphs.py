"""Writes a hologram for other programs."""

from typing import Any

import networkx as nx

from hgrdsl.readers.graph_attributes import flattened
from hgrdsl.runtime.text.notation import source_text

# A label is a position in these lists, so that a pattern and a problem number theirs alike.
VERTEX_LABELS = ("point", "segment", "angle", "arc", "circle", "polygon", "sector")
EDGE_LABELS = (
    *("adjacency", "parallel", "perpendicular", "similar", "congruent"),
    *("end", "inside", "vertex", "corner", "center", "on", "circle"),
)


def graphml_text(graph: "nx.Graph[str]") -> str:
    flat: nx.Graph[str] = nx.Graph()
    flat.graph.update(flattened(graph.graph))
    ids = {node: "".join(c if c.isprintable() else ascii(c) for c in node) for node in graph}
    flat.add_nodes_from((ids[node], flattened(data)) for node, data in graph.nodes(data=True))
    flat.add_edges_from((ids[a], ids[b], flattened(data)) for a, b, data in graph.edges(data=True))
    # Character references make the text the same in any encoding.
    return "\n".join(nx.generate_graphml(flat)).encode("ascii", "xmlcharrefreplace").decode()


def grf_text(graph: "nx.Graph[str]") -> str:
    """The vertex count, each vertex and its label, then each vertex's edges and their labels."""
    numbers = {node: number for number, node in enumerate(graph)}
    lines = [str(len(graph))]
    lines += (f"{numbers[n]} {VERTEX_LABELS.index(graph.nodes[n]['kind'])}" for n in graph)
    for node in graph:
        lines.append(str(len(graph[node])))
        for other, data in graph[node].items():
            lines.append(f"{numbers[node]} {numbers[other]} {_edge_label(data)}")
    return "\n".join(lines)


def vf3_text(graph: "nx.Graph[str]") -> str:
    """GRF with no edge labels: each edge is subdivided by a vertex that carries its label."""
    numbers = {node: number for number, node in enumerate(graph)}
    labels = [VERTEX_LABELS.index(graph.nodes[node]["kind"]) for node in graph]
    neighbours: list[list[int]] = [[] for _ in graph]
    for a, b, data in graph.edges(data=True):
        for end in (a, b):
            neighbours[numbers[end]].append(len(labels))
        neighbours.append([numbers[a], numbers[b]])
        labels.append(len(VERTEX_LABELS) + _edge_label(data))
    lines = [str(len(labels)), *(f"{number} {label}" for number, label in enumerate(labels))]
    for number, others in enumerate(neighbours):
        lines += [str(len(others)), *(f"{number} {other}" for other in others)]
    return "\n".join(lines)


def graph_text(graph: "nx.Graph[str]") -> list[str]:
    """A line for each kind of vertex, and for each edge that a figure's name does not imply."""
    lines = []
    for kind in VERTEX_LABELS:
        own = (data["points"] for _, data in graph.nodes(data=True) if data["kind"] == kind)
        if names := ", ".join(map("".join, own)):
            lines.append(f"{kind}: {names}")
    for a, b, data in graph.edges(data=True):
        label = data.get("role", data["type"])
        if label not in ("adjacency", "end", "vertex", "corner", "circle"):
            lines.append(f"{label}: {a} — {b}")
    lines += (f"stated: {source_text(term)}" for term in graph.graph["statements"])
    target = graph.graph.get("target")
    return lines if target is None else [*lines, f"target: {source_text(target)}"]


def _edge_label(data: dict[str, Any]) -> int:
    return EDGE_LABELS.index(data.get("role", data["type"]))
