"""Holograms as other programs take them and give them back."""

import json

import networkx as nx
import pytest
from helpers import ROOT

import hgrdsl

ODD_NAMES = {
    "logic_forms": [
        "Circle(O, 5)",
        "Circle(O, 2)",
        "Equals(Angle(1), 2 * cost)",
        "Equals(Add(cost, x), \\frac{10}{3})",
        "Equals(x, \\sqrt{2})",
        "Find(Add(AreaOf(Circle(O, 5)), Angle(1)))",
    ]
}
SIMILAR = """given { similar(triangle(A, B, C), triangle(R, Q, P)); length(A, B) = 2; length(B, C) = 3; length(R, Q) = 4 }
prove length(Q, P) = 6"""


def through_graphml(hgrc, path, *options):
    return nx.parse_graphml(hgrc("show", path, "--format", "graphml", *options).stdout)


def test_graphml_comes_back_and_solves_alike(hgrc, pool, tmp_path):
    (tmp_path / "odd.json").write_text(json.dumps(ODD_NAMES))
    (tmp_path / "similar.hgp").write_text(SIMILAR)
    examples = [*(ROOT / "examples").glob("*.hgp"), ROOT / "examples" / "chords.json"]
    for path in [*tmp_path.iterdir(), *examples]:
        expected = hgrdsl.solve(hgrdsl.read_problem(path), pool)
        found = hgrdsl.solve(hgrdsl.from_networkx(through_graphml(hgrc, path)), pool)
        assert expected.status == found.status == "solved", path
        assert found.exact == expected.exact, path


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("given { diagonal_count(p) = 0; x != 1 } find regular_exterior_angle(p)", "120"),
        ("given { radius(w) = r } find area(w) in terms of r", "pi*r^2"),
    ],
)
def test_graphml_keeps_a_count_of_sides_and_the_wish_for_a_formula(
    text, exact, hgrc, pool, tmp_path
):
    (path := tmp_path / "p.hgp").write_text(text)
    assert hgrdsl.solve(hgrdsl.from_networkx(through_graphml(hgrc, path)), pool).exact == exact


def test_a_target_may_be_a_numbered_angle(hgrc, pool, tmp_path):
    (path := tmp_path / "p.json").write_text(
        '{"logic_forms": ["Equals(Angle(1), 30)", "Find(Angle(1))"]}'
    )
    for graph in (hgrdsl.to_networkx(hgrdsl.read_problem(path), pool), through_graphml(hgrc, path)):
        assert hgrdsl.solve(hgrdsl.from_networkx(graph), pool).value == 30


def test_graphml_keeps_a_shadowed_definition(hgrc, tmp_path):
    (tmp_path / "mine.hgm").write_text("define square(A) { point(A) }")
    forms = ["Square(A, B, C, D)", "Equals(Line(A, B), 3)", "Find(Line(B, C))"]
    (tmp_path / "p.json").write_text(json.dumps({"logic_forms": forms}))
    graph = through_graphml(hgrc, tmp_path / "p.json", "--theorems", tmp_path / "mine.hgm")
    pool = hgrdsl.load_theorems(tmp_path / "mine.hgm")
    assert hgrdsl.solve(hgrdsl.from_networkx(graph), pool).value == 3


@pytest.mark.parametrize(
    "junk", [None, 7, "", "a b (", float("nan"), [[]], {}, ("A",) * 9, b"x"], ids=repr
)
def test_any_attribute_may_be_junk(junk, pool):
    problem = hgrdsl.make_problem(
        SIMILAR.split("{")[1].split("}")[0], find="length(P, Q)", positions={"A": (0, 0)}
    )
    graph = hgrdsl.to_networkx(problem, pool)
    parts = [*graph.nodes.values(), *graph.edges.values(), graph.graph]
    refused = 0
    for data in {tuple(data): data for data in parts}.values():
        for key, kept in list(data.items()):
            data[key] = junk
            try:
                hgrdsl.solve(hgrdsl.from_networkx(graph), hgrdsl.Pool())
            except hgrdsl.ProblemError:
                refused += 1
            data[key] = kept
    assert refused > 5


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ("graph.xml", "a networkx graph is needed"),
        (nx.path_graph(2), "vertex 0 has no attribute 'kind'"),
    ],
)
def test_what_is_no_hologram_is_refused(graph, cause):
    with pytest.raises(hgrdsl.ProblemError, match=cause):
        hgrdsl.from_networkx(graph)


def read_as_vf3_does(text):
    """Edges are directed, and have no labels."""
    rows = (list(map(int, line.split())) for line in text.splitlines())
    graph, [count] = nx.DiGraph(), next(rows)
    graph.add_nodes_from(
        (node, {"label": label}) for node, label in (next(rows) for _ in range(count))
    )
    for node in range(count):
        for source, target in (next(rows) for _ in range(*next(rows))):
            assert source == node
            graph.add_edge(source, target)
    assert next(rows, None) is None
    return graph


@pytest.mark.parametrize(("relation", "expected"), [("parallel", 8), ("perpendicular", 0)])
def test_the_vf3_form_keeps_edge_labels_and_allows_extra_edges(relation, expected, hgrc, tmp_path):
    (tmp_path / "t.hgm").write_text(
        "theorem t { pattern { parallel(segment(A, B), segment(C, D)) } equations { length(A, B) = length(C, D) } }"
    )
    (tmp_path / "p.hgp").write_text(
        f"given {{ {relation}(segment(P, Q), segment(R, S)); segment(P, R) }} find x"
    )
    problem, pattern = (
        read_as_vf3_does(hgrc("show", tmp_path / name, "--format", "vf3").stdout)
        for name in ("p.hgp", "t.hgm")
    )
    matcher = nx.isomorphism.DiGraphMatcher(problem, pattern, lambda a, b: a == b)
    assert len(list(matcher.subgraph_isomorphisms_iter())) == expected
