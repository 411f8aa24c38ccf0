"""Times matcher plans beside networkx's VF2, on the same patterns and holograms.

    python benchmarks/versus_vf2.py SPLIT [EVERY]

The patterns are those that the solver tries on any hologram and a graph can express, without their
constraints. That leaves out the definitions that only a claim asks for: some are six loose points,
which match in millions of ways. A plan's time includes building the tables and indexes that it
needs; VF2 is handed its graphs. Where VF2 runs past its limit it is charged only that, so the ratio
is a lower bound.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import networkx as nx

import hgrdsl
from hgrdsl.compiler.library import compile_theorem
from hgrdsl.compiler.loading import sound_library
from hgrdsl.compiler.lowering.pattern_graph import pattern_graph
from hgrdsl.readers.geometry3k.folders import problem_folders
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.search.state import State

VF2_SECONDS = 0.1


def bare_patterns(library):
    distinct = {}
    for tried in (*library.pool.plain, *library.pool.constructions):
        theorem = library.theorems[tried.name]
        graph = pattern_graph(theorem)
        on_points = {*theorem.sorts.values()} <= {Sort.POINT, Sort.CIRCLE}
        if on_points and not graph.graph["statements"] and not theorem.overlaps:
            distinct.setdefault(theorem.pattern, (theorem, graph))
    for theorem, graph in distinct.values():
        bare = replace(theorem, constraints=(), visual=())
        yield compile_theorem(bare, library.pool.definitions).plan, graph


def has_embedding(graph, pattern):
    """Goes through all the embeddings. `None` if that takes too long."""
    deadline = Deadline(VF2_SECONDS)

    def same_vertex(ours, wanted):
        deadline.check()
        return ours["kind"] == wanted["kind"] and len(ours["points"]) == len(wanted["points"])

    def same_edge(ours, wanted):
        return ours["type"] == wanted["type"] and ours.get("role") == wanted.get("role")

    matcher = nx.isomorphism.GraphMatcher(graph, pattern, same_vertex, same_edge)
    try:
        return bool(list(matcher.subgraph_monomorphisms_iter()))
    except hgrdsl.OutOfTimeError:
        return None


def main(split, every):
    library = sound_library([], bundled=True)
    patterns, folders = list(bare_patterns(library)), problem_folders(split)[::every]
    ours = theirs = cut_short = disagreements = 0
    for folder in folders:
        problem = hgrdsl.read_problem(folder)
        graph = hgrdsl.to_networkx(problem, library.pool)
        view = State(Setup(problem, library.pool).as_drawn()).view
        for plan, pattern in patterns:
            start = time.perf_counter()
            matches = Matcher(plan, view).poll()
            middle = time.perf_counter()
            found = has_embedding(graph, pattern)
            ours, theirs = ours + middle - start, theirs + time.perf_counter() - middle
            cut_short += found is None
            disagreements += found is not None and found != bool(matches)
    print(f"{len(patterns)} patterns on {len(folders)} holograms; VF2 cut short {cut_short} times")
    print(f"they disagree {disagreements} times on whether there is a match")
    print(f"plans {ours:.3f} s, VF2 {theirs:.1f} s: {theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 10)
