"""Plans against networkx's VF2, and incremental matching against matching from scratch."""

from itertools import combinations, permutations

from helpers import EMPTY, ROOT, library_of, problem_of
from hypothesis import given, settings
from hypothesis import strategies as st
from networkx.algorithms.isomorphism import GraphMatcher

import hgrdsl
from hgrdsl.compiler.lowering.pattern_graph import pattern_graph
from hgrdsl.compiler.lowering.symmetry import find_symmetry
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.graph import to_networkx
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.primitives.signatures import turnings
from hgrdsl.runtime.provenance import EVIDENT
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.state import State

SHAPES = [
    "segment({0}, {1})",
    "between({0}, {1}, {2})",
    "triangle({0}, {1}, {2})",
    "polygon({0}, {1}, {2}, {3})",
    "on({0}, w)",
    "center({0}, w)",
    "parallel(segment({0}, {1}), segment({2}, {3}))",
    "perpendicular(segment({0}, {1}), segment({1}, {2}))",
    "similar(triangle({0}, {1}, {2}), triangle({0}, {3}, {4}))",
]
EQUALITIES = [
    "length({0}, {1}) = length({2}, {3})",
    "length({0}, {1}) = length({0}, {2})",
    "length({0}, {1}) = 2",
    "angle({0}, {1}, {2}) = 60",
    "angle({0}, {1}, {2}) = angle({2}, {3}, {4})",
    "length({0}, {1}) * length({2}, {3}) = length({1}, {2}) * length({3}, {4})",
]


def statements(templates, points, **sizes):
    one = st.builds(lambda t, p: t.format(*p), st.sampled_from(templates), st.permutations(points))
    return st.lists(one, **sizes)


@st.composite
def figures(draw):
    """A figure with true incidences: points of a small grid, and some of the lines through them."""
    grid = [(x, y) for x in range(3) for y in range(3)]
    at = dict(zip("PQRSTU", draw(st.permutations(grid)), strict=False))
    facts = [f"segment({a}, {b})" for a, b in combinations(at, 2) if draw(st.integers(0, 3))]
    for a, m, b in permutations(at, 3):
        if a < b and all(at[a][axis] + at[b][axis] == 2 * at[m][axis] for axis in (0, 1)):
            facts.append(f"between({a}, {m}, {b})")
    return facts + draw(statements(SHAPES[4:], list(at), min_size=3, max_size=6))


def state_for(facts):
    return State(Setup(problem_of(f"given {{ {'; '.join(facts)} }}"), EMPTY))


def vf2_matches(theorem, state):
    graph, pattern = to_networkx(state.goal, state.view.tables), pattern_graph(theorem)

    def same_vertex(ours, wanted):
        return ours["kind"] == wanted["kind"] and len(ours["points"]) == len(wanted["points"])

    def same_edge(ours, wanted):
        return ours["type"] == wanted["type"] and ours.get("role") == wanted.get("role")

    for embedding in GraphMatcher(
        graph, pattern, same_vertex, same_edge
    ).subgraph_monomorphisms_iter():
        image = {wanted: ours for ours, wanted in embedding.items()}
        names = {
            n: graph.nodes[image[f"{s.value} {n}"]]["points"][0] for n, s in theorem.sorts.items()
        }

        def pairs(first, second):
            return {
                frozenset(zip(*sides, strict=True)) for sides in ((first, second), (second, first))
            }

        if all(
            any(
                frozenset((names[a], names[b]) for a, b in zip(first, second, strict=True))
                in pairs(*known[1:])
                for known in graph.edges[image[u], image[v]]["pairings"]
            )
            for u, v, data in pattern.edges(data=True)
            for _, first, second in data.get("pairings", ())
        ):
            yield names


def is_plain(facts):
    """A simple graph has one edge between two vertices, so contradictory facts cannot both show."""
    hologram = state_for(facts).hologram
    table = hologram.facts.table
    similar = [polygon for row in table("similar").rows for polygon in row]
    return (
        not {*table("on").rows} & {*table("center").rows}
        and not {*table("parallel").rows} & {*table("perpendicular").rows}
        and all(hologram.facts.reason_for("triangle", polygon) for polygon in similar)
        and all(second not in turnings(first) for first, second in table("similar").rows)
    )


@settings(max_examples=120)
@given(
    statements(SHAPES, "ABCDE", min_size=1, max_size=2).filter(is_plain),
    figures().filter(is_plain),
    st.booleans(),
)
def test_a_plan_finds_what_vf2_finds_once_for_each_symmetry_class(pattern, facts, lopsided):
    first = next(name for name in pattern[0] if name.isupper())
    conclusion = f"expansion {{ point({first}) }}" if lopsided else "equations { 1 = 1 }"
    library = library_of(f"theorem t {{ pattern {{ {'; '.join(pattern)} }} {conclusion} }}")
    checked, plan = library.theorems["t"], library.pool.theorems[0].plan
    state = state_for(facts)
    hologram = state.hologram
    group = find_symmetry(checked, {}).renamings

    found = [dict(zip(plan.names, row, strict=True)) for row in Matcher(plan, state.view).poll()]
    orbits = [
        tuple(hologram.names[match[renaming[name]]] for name in plan.names)
        for match in found
        for renaming in group
    ]
    expected = {tuple(names[n] for n in plan.names) for names in vf2_matches(checked, state)}
    assert sorted(orbits) == sorted(expected)


GATED = library_of(
    """
    theorem one { pattern { triangle(A, B, C) }
      constraints { length(A, B) = length(A, C) } equations { 1 = 1 } }
    theorem two {
      pattern { segment(A, B); segment(B, C); segment(C, D) }
      constraints { angle(A, B, C) = 60 or parallel(segment(A, B), segment(C, D)) }
      equations { 1 = 1 }
    }
    theorem keyed {
      pattern { triangle(A, B, C); triangle(D, E, F); A, B, C may be D, E, F }
      constraints { length(A, B) = length(D, E); angle(A, B, C) = angle(D, E, F) }
      equations { 1 = 1 }
    }
    theorem ratio {
      pattern { triangle(A, B, C); triangle(D, E, F); A, B, C may be D, E, F }
      constraints { length(A, B) / length(D, E) = length(B, C) / length(E, F) }
      equations { 1 = 1 }
    }
    theorem lines { pattern { perpendicular(segment(A, B), segment(B, C)); on(A, w) }
      equations { 1 = 1 } }
    theorem rings { pattern { polygon(p) } constraints { length(A, B) = 2 for A, B in p }
      equations { 1 = 1 } }
    """
).pool


@given(figures(), statements(EQUALITIES, "PQRSTU", max_size=8), st.randoms(use_true_random=False))
def test_matching_fact_by_fact_equals_matching_from_scratch(facts, equalities, random):
    orders = [fact for fact in facts if fact.startswith("between")]
    later = [fact for fact in facts if fact not in orders] + equalities
    random.shuffle(later)
    state = state_for([*orders, "circle(w)", *(f"point({name})" for name in "PQRSTU")])
    hologram = state.hologram
    matchers = {theorem: Matcher(theorem.plan, state.view) for theorem in GATED}
    found = {theorem: [] for theorem in GATED}
    for fact in later:
        [stated] = problem_of(f"given {{ {fact} }}").givens
        hologram.state(stated.statement, hologram.numbers, EVIDENT)
        hologram.settle()
        for theorem, matcher in matchers.items():
            if random.random() < 0.7:
                found[theorem] += matcher.poll()
    for theorem, matcher in matchers.items():
        incremental = found[theorem] + matcher.poll()
        assert sorted(incremental) == sorted(Matcher(theorem.plan, state.view).poll()), theorem.name


def test_a_whole_run_misses_no_match_of_the_bundled_theorems(pool, monkeypatch):
    monkeypatch.setattr("hgrdsl.runtime.search.state.CONSTRUCTION_BUDGET", 10**9)
    for name in ("ladder.hgp", "sector.hgp", "chords.json"):
        problem = hgrdsl.read_problem(ROOT / "examples" / name)
        state = State(Setup(problem, pool).as_drawn())
        while loop.advance(state, hgrdsl.HeuristicPolicy()):
            pass
        afresh = state.forked(Deadline())
        assert not [t.name for t in (*pool.plain, *pool.constructions) if afresh.apply(t)]
