"""Writes a hologram for other programs."""

from typing import Any

import networkx as nx

from hgrdsl.runtime.text.notation import source_text

# A label is a position in these lists, so that a pattern and a problem number theirs alike.
VERTEX_LABELS = ("point", "segment", "angle", "arc", "circle", "polygon", "sector")
EDGE_LABELS = (
    *("adjacency", "parallel", "perpendicular", "similar", "congruent"),
    *("end", "inside", "vertex", "corner", "center", "on", "circle"),
)


def graphml_text(graph: "nx.Graph[str]") -> str:
    flat: nx.Graph[str] = nx.Graph()
    flat.graph.update(_scalars(graph.graph))
    flat.add_nodes_from((node, _scalars(data)) for node, data in graph.nodes(data=True))
    flat.add_edges_from((a, b, _scalars(data)) for a, b, data in graph.edges(data=True))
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
            label = EDGE_LABELS.index(data.get("role", data["type"]))
            lines.append(f"{numbers[node]} {numbers[other]} {label}")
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


def _scalars(attributes: dict[str, Any]) -> dict[str, Any]:
    scalars = {}
    for key, value in attributes.items():
        if key == "points":
            scalars[key] = " ".join(value)
        elif key == "pairings":
            scalars[key] = "; ".join(f"{how} {' '.join(p)} / {' '.join(q)}" for how, p, q in value)
        elif key == "statements":
            scalars[key] = "; ".join(map(source_text, value))
        elif value is not None:
            is_term = key == "target" or key.startswith("exact_")
            scalars[key] = source_text(value) if is_term else value
    return scalars
