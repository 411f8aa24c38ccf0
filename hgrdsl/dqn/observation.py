"""The hologram as the agent sees it: a typed graph that says what is known and what is sought."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.dqn.words import word_number
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.tables import Tables
from hgrdsl.runtime.ir.plan import polygon_table
from hgrdsl.runtime.ir.terms import calls_in, names_in
from hgrdsl.runtime.primitives.registry import FUNCTIONS, RELATIONS
from hgrdsl.runtime.primitives.signatures import sides_of, turnings
from hgrdsl.runtime.primitives.values import UNKNOWN, Arc, Polygon, Sector, points_of
from hgrdsl.runtime.search.policy import Situation

_KINDS = ("whole", "point", "segment", "circle", "arc", "triangle", "polygon", "fact", UNKNOWN)
# The weights fix these lists. Any other primitive is seen as a definition is, by its hashed name.
_MEASURED = ("angle", "reflex", "measure", "area", "perimeter", "radius")
_OF_VALUES = ("length", "known", "right", "special", "irrational", "equal", "in proportion")
_OF_TIES = ("has an unknown", "tied", "loosely tied", "waiting", "in a function")
_OF_TARGET = ("sought", "moves with the target", "shares with the target", "claimed")
_OF_FIGURES = ("named", "constructed", "inside", "on", "center", "parallel", "perpendicular")
FEATURES = (*_KINDS, *_MEASURED, *_OF_VALUES, *_OF_TIES, *_OF_TARGET, *_OF_FIGURES)
_ROLES = ("end", "inside", "part", "vertex", "arm", "side", "corner", "of", "on", "center")
_RELATIONS = ("parallel", "perpendicular", "similar", "congruent", "equal", "tied")
EDGE_TYPES = (*_ROLES, *_RELATIONS)
_MOST_MEASURES = 60
_MOST_POLYGONS = {3: 16, 4: 4}
_MOST_FACTS = 60
_COLUMNS = {name: column for column, name in enumerate(FEATURES)}


class Observation(NamedTuple):
    features: Any
    """For each vertex, a 0 or a 1 for each of `FEATURES`."""
    words: Any
    """For each vertex, the number of the definition that it states, or 0."""
    edges: Any
    """For each edge, its two ends and its type."""


def observe(situation: Situation) -> Observation:
    graph = _Graph(situation.goal, situation.view.tables)
    graph.add_lines()
    graph.add_measures()
    graph.add_polygons()
    graph.add_facts()
    graph.add_claim()
    return graph.observation()


class _Graph:
    def __init__(self, goal: Goal, tables: Tables) -> None:
        self._goal, self._tables, hologram = goal, tables, goal.hologram
        self._hologram, self._facts, self._lines = hologram, hologram.facts, hologram.facts.lines
        self._focus = {row[0] for row in tables.table("point").rows}
        self._vertices: dict[Hashable, int] = {}
        self._flags: list[tuple[int, int]] = []
        self._words: dict[int, int] = {}
        self._edges: dict[tuple[int, int, int], None] = {}
        self._measures: dict[int, int] = {}
        self._whole = self._vertex("whole", ())[0]

    def observation(self) -> Observation:
        features = np.zeros((len(self._vertices), len(FEATURES)), np.uint8)
        features[tuple(zip(*self._flags, strict=True))] = 1
        words = np.array([self._words.get(v, 0) for v in range(len(features))], np.int16)
        return Observation(features, words, np.array(list(self._edges), np.int16).reshape(-1, 3))

    def add_lines(self) -> None:
        for points in self._lines.points.values():
            for pair in pairwise(point for point in points if point in self._focus):
                self._segment(*pair)

    def add_measures(self) -> None:
        hologram, algebra = self._hologram, self._hologram.algebra
        meanings = hologram.quantities.meanings
        flags = {variable: list(found) for variable, found in self._flags_of_measures()}
        # Those that nothing is known of are the first to be left out of a crowded figure.
        order = sorted(flags, key=lambda v: ("sought" not in flags[v], flags[v] == [], v))
        alike: defaultdict[Hashable, list[int]] = defaultdict(list)
        for variable in order[:_MOST_MEASURES]:
            kind, of = meanings[variable]
            vertex = self._measures[variable] = self._measure(kind, of)
            self._flag(vertex, *[kind] * (kind in _COLUMNS), *flags[variable])
            shape = algebra.shape(variable)
            alike["equal", kind == "length", shape.key].append(vertex)
            if shape.direction:
                alike["tied", shape.direction].append(vertex)
        for key, group in alike.items():
            relation = key[0]  # type: ignore[index]
            for one, other in combinations(group[:5], 2):
                self._edge(one, other, relation)
            for vertex in group if len(group) > 1 else ():
                self._flag(vertex, "equal" if relation == "equal" else "in proportion")

    def add_polygons(self) -> None:
        spoken = points_of(tuple(of for kind, of in self._stated_measures() if kind != UNKNOWN))
        for cycle in self._facts.polygons.named:
            if not self._focus.isdisjoint(cycle):
                self._flag(self._polygon(cycle), "named")
        for size, most in _MOST_POLYGONS.items():
            cycles = {
                min(turnings(row[-1]))
                for row in self._tables.table(polygon_table(size)).rows[:: 2 * size]
            }
            for cycle in sorted(cycles, key=lambda c: (-len(spoken & {*c}), c))[:most]:
                self._polygon(cycle)

    def add_facts(self) -> None:
        log = (f for f in self._facts.log if f[0] not in ("point", "circle", "mentioned", "arc_of"))
        near = (fact for fact in log if not self._focus.isdisjoint(points_of(fact[1])))
        for relation, values, _ in islice(near, _MOST_FACTS):
            parts = [self._figure(value) for value in values]
            if relation in EDGE_TYPES and relation in RELATIONS:
                self._edge(parts[0], parts[-1], relation)
                for part in parts if relation in _COLUMNS else ():
                    self._flag(part, relation)
            else:
                fact = self._vertex("fact", (relation, values))[0]
                self._words[fact] = word_number(relation)
                for part in parts:
                    self._edge(fact, part, "of")

    def add_claim(self) -> None:
        hologram, claim = self._hologram, self._goal.claim
        if claim:
            self._flag(self._whole, "claimed", "sought")
            self._words[self._whole] = word_number([*calls_in(claim)][1].head)
            for name in (name for name in names_in(claim) if name in hologram.numbers):
                self._flag(self._figure(hologram.numbers[name]), "claimed")

    def _stated_measures(self) -> Iterator[tuple[str, Any]]:
        meanings, values = self._hologram.quantities.meanings, self._hologram.algebra.values
        return (meanings[v] for v in (*self._goal.sought(), *values) if v in meanings)

    def _flags_of_measures(self) -> Iterator[tuple[int, Iterator[str]]]:
        algebra, meanings = self._hologram.algebra, self._hologram.quantities.meanings
        sought = self._goal.sought()
        directions = {algebra.shape(variable).direction for variable in sought} - {()}
        wanted = {free for direction in directions for free, _ in direction}  # type: ignore[attr-defined]
        unknowns = {variable for variable, (kind, _) in meanings.items() if kind == UNKNOWN}
        waiting = {variable for equation in algebra.waiting for variable in equation.variables}
        arguments = {argument for function, argument in algebra.links if function in FUNCTIONS}
        for variable, (kind, of) in meanings.items():
            if (
                kind != UNKNOWN
                and self._focus.isdisjoint(points_of(of))
                and kind in ("length", "angle")
            ):
                continue
            direction: Any = algebra.shape(variable).direction
            free, value = {column for column, _ in direction}, algebra.values.get(variable)
            degrees = float(value) if value is not None and kind == "angle" else None
            tests = {
                "known": value is not None,
                "right": degrees == 90,
                "special": degrees in (30, 45, 60),
                "irrational": value is not None and not hasattr(value, "denominator"),
                "has an unknown": not free.isdisjoint(unknowns),
                "tied": len(free) == 1 and variable not in free,
                "loosely tied": len(free) > 1,
                "waiting": variable in waiting,
                "in a function": variable in arguments,
                "sought": variable in sought,
                "moves with the target": direction in directions,
                "shares with the target": not free.isdisjoint(wanted),
            }
            yield variable, filter(tests.__getitem__, tests)

    def _measure(self, kind: str, of: Any) -> int:
        if kind == "length" and not isinstance(of[0], Arc):
            return self._segment(*of)
        vertex, is_new = self._vertex(kind, of)
        if is_new and kind in ("angle", "reflex"):
            self._edge(vertex, self._figure(of[1]), "vertex")
            for end in of[::2]:
                self._edge(vertex, self._figure((of[1], end)), "arm")
                self._edge(vertex, self._figure(end), "end")
        elif is_new and kind != UNKNOWN:
            for figure in of:
                self._edge(vertex, self._figure(figure), "of")
        return vertex

    def _figure(self, value: Any) -> int:
        """A pair of points stands for its whole line."""
        if isinstance(value, int):
            is_point = self._facts.reason_for("point", (value,))
            vertex, is_new = self._vertex("point" if is_point else "circle", value)
            if is_new and value in self._hologram.constructed:
                self._flag(vertex, "constructed")
            return vertex
        if isinstance(value, Arc | Sector):
            arc = value.arc if isinstance(value, Sector) else value
            vertex = self._vertex("arc", arc)[0]
            for part, role in ((arc.start, "end"), (arc.end, "end"), (arc.circle, "of")):
                self._edge(vertex, self._figure(part), role)
            return vertex
        if len(value) > 2:
            return self._polygon(min(turnings(value)))
        line = self._lines.points.get(self._lines.line_of.get(value, value), value)
        return self._segment(line[0], line[-1])

    def _segment(self, a: int, b: int) -> int:
        vertex, is_new = self._vertex("segment", (min(a, b), max(a, b)))
        if is_new:
            for point in sorted(self._lines.span(a, b) & (self._focus | {a, b})):
                self._edge(vertex, self._figure(point), "end" if point in (a, b) else "inside")
                if point not in (a, b):
                    self._flag(self._figure(point), "inside")
            if (line := self._figure((a, b))) != vertex:
                self._edge(vertex, line, "part")
        return vertex

    def _polygon(self, cycle: Polygon) -> int:
        vertex, is_new = self._vertex("triangle" if len(cycle) == 3 else "polygon", cycle)
        for index, (a, b) in enumerate(sides_of(cycle) if is_new else ()):
            self._edge(vertex, self._segment(a, b), "side")
            self._edge(vertex, self._figure(a), "end")
            corner = self._hologram.quantities.find("angle", (cycle[index - 1], a, b))
            if corner in self._measures:
                self._edge(vertex, self._measures[corner], "corner")
        return vertex

    def _vertex(self, kind: str, of: Hashable) -> tuple[int, bool]:
        count = len(self._vertices)
        vertex = self._vertices.setdefault((kind, of), count)
        if vertex == count and kind in _COLUMNS:
            self._flag(vertex, kind)
        elif vertex == count:
            self._words[vertex] = word_number(kind)
        return vertex, vertex == count

    def _flag(self, vertex: int, *features: str) -> None:
        self._flags += [(vertex, _COLUMNS[feature]) for feature in features]

    def _edge(self, one: int, other: int, kind: str) -> None:
        self._edges[one, other, EDGE_TYPES.index(kind)] = None
