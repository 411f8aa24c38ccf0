"""Describes the auxiliary points that could be added: what each is built on, and where it falls."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.dqn.prover.goals import GOAL_FEATURES, goal_features, pairs_in
from hgrdsl.runtime.closure.atoms import COLLINEAR, CONCYCLIC, Atom
from hgrdsl.runtime.closure.auxiliary import Candidate, Candidates, Places, keys_of
from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.closure.saturation import Closure, Firing
from hgrdsl.runtime.closure.setting import Hypothesis
from hgrdsl.runtime.models.scene import Array

_SLOTS = 4
"""The points of a construction that are described. Any others are not."""
_PAIRS = list(combinations(range(_SLOTS), 2))
_OF_A_POINT, _OF_A_PAIR, _OF_A_PLACE = 7, 12, 15
SITE_FEATURES = GOAL_FEATURES + _SLOTS * _OF_A_POINT + len(_PAIRS) * _OF_A_PAIR + _OF_A_PLACE + 7
_MOST_OF_A_RULE = 400
_GRID, _BUCKETS = 10**6, 2**19
"""Values are compared on a grid, by a table of buckets. A rare slip only spoils a feature."""


class Sites(NamedTuple):
    """A short list of candidates, in arrays."""

    places: Sequence[Places]
    owners: Array
    indices: Array
    keys: Array
    """Those at one position share a key."""
    features: Array
    promise: Array
    """A rough guess at their worth, which takes no network."""
    span: float

    def key_of(self, candidate: Candidate) -> float:
        return float(keys_of(np.array(candidate.position), self.span))

    def candidate(self, row: int) -> Candidate:
        return self.places[int(self.owners[row])].candidate(self.indices[row])


def sites_of(candidates: Candidates, goal: Sequence[Atom], random: Generator) -> Sites:
    layout, places = _Layout(candidates.closure, goal), candidates.places
    span = candidates.closure.knowledge.figure.span
    keys = [keys_of(own.positions, span) for own in places]
    ways = np.unique(np.concatenate(keys), return_counts=True)
    rules = np.unique(np.concatenate([np.unique(own) for own in keys]), return_counts=True)
    kept = [layout.short_list(own, random) for own in places]
    rows = np.hstack([_in_slots(own.rows[:, some]) for own, some in zip(places, kept, strict=True)])
    positions, surplus, is_double = (
        np.concatenate([getattr(own, name)[some] for own, some in zip(places, kept, strict=True)])
        for name in ("positions", "coincidences", "is_double")
    )
    own_keys = keys_of(positions, span)
    _, first, group = np.unique(own_keys, return_index=True, return_inverse=True)
    counts = (count[np.searchsorted(every, own_keys)] - 1 for every, count in (ways, rules))
    parts = [
        np.tile(np.array(goal_features(goal), np.float32), (len(positions), 1)),
        *(layout.points[row] for row in rows),
        *(layout.pairs[rows[one], rows[other]] for one, other in _PAIRS),
        layout.surroundings(positions[first])[group],
        np.log1p(np.transpose([surplus, is_double, *counts])),
        layout.on_circles(rows),
    ]
    owners = np.repeat(np.arange(len(places)), list(map(len, kept)))
    features = np.concatenate(parts, axis=1, dtype=np.float32)
    promise = layout.promise(rows, surplus, is_double)
    return Sites(places, owners, np.concatenate(kept), own_keys, features, promise, span)


def _in_slots(rows: Array) -> Array:
    """An empty slot has the point -1, of which every table says nothing."""
    return np.vstack([rows[:_SLOTS], np.full((max(_SLOTS - len(rows), 0), rows.shape[1]), -1)])


class _Layout:
    """The figure's points and pairs of points, as the goal and the givens bear on them."""

    def __init__(self, closure: Closure, goal: Sequence[Atom]) -> None:
        knowledge = closure.knowledge
        figure, count = knowledge.figure, len(knowledge.figure)
        self._span, self._at, apart = figure.span, figure.positions / figure.span, figure.apart
        of_goal = pairs_in(goal, count) & apart
        self._in_goal: Array = of_goal.sum(axis=0) > 0
        turns, lengths = _turns_and_lengths(self._at[None] - self._at[:, None])
        self._turns, self._lengths = turns[apart], lengths[apart]
        self._goal_turns, self._goal_lengths = turns[of_goal], lengths[of_goal]
        lines, self._circles = (
            _members(knowledge.incidences[kind].classes, count) for kind in (COLLINEAR, CONCYCLIC)
        )
        facts = [fact for own in knowledge.equations for fact in own if _is_given(fact)]
        directed, measured = (
            pairs_in([f.atom for f in facts if bool(f.atom[0]) == is_length], count)
            for is_length in (False, True)
        )
        on_line = (turns[:, :, None] == turns[:, None]) & apart[:, None]
        as_far = (lengths[:, :, None] == lengths[:, None]) & apart[:, None]
        halves = on_line & as_far & ~np.eye(count, dtype=bool)
        known_line = (lines * (lines.sum(axis=0) - 2)) @ lines.T
        square, along_goal = turns % (_GRID // 2), (on_line & of_goal[:, None]).any(axis=2)
        pairs = [
            of_goal,
            along_goal | along_goal.T,
            known_line,
            on_line.sum(axis=2) - 1 > known_line,
            directed,
            measured,
            _matches(turns, self._turns) > (known_line + 2) * (known_line + 1),
            _matches(square, self._turns % (_GRID // 2)) > _matches(turns, self._turns),
            _matches(lengths, self._lengths) / 2 - 1,
            halves.any(axis=0),
            self._circles @ self._circles.T,
            _among(square, self._goal_turns % (_GRID // 2)),
        ]
        points = [
            self._in_goal,
            lines.sum(axis=1),
            self._circles.sum(axis=1),
            as_far.sum(axis=2).max(axis=1) - 1,
            halves.any(axis=(1, 2)),
            (directed | measured).sum(axis=1) / 2,
            np.isin(np.arange(count), list(closure.makers)),
        ]
        stacked = np.stack(pairs, axis=2, dtype=np.float32).clip(0) * apart[..., None]
        self.pairs = np.pad(np.log1p(stacked), ((0, 1), (0, 1), (0, 0)))
        self.points = np.pad(np.log1p(np.stack(points, 1, dtype=np.float32)), ((0, 1), (0, 0)))

    def short_list(self, places: Places, random: Generator) -> Array:
        if len(places.positions) <= _MOST_OF_A_RULE:
            return np.arange(len(places.positions))
        promise = self.promise(_in_slots(places.rows), places.coincidences, places.is_double)
        return np.argsort(-promise - 2 * random.random(len(promise)))[:_MOST_OF_A_RULE]

    def promise(self, rows: Array, coincidences: Array, is_double: Array) -> Array:
        """High for points that fall somewhere notable, or are built on lines that matter."""
        matters = self.pairs[..., :6].max(axis=2)
        built_on = sum(matters[rows[one], rows[other]] for one, other in _PAIRS)
        return np.asarray(built_on + 2 * np.log1p(coincidences) + 2 * is_double)

    def on_circles(self, rows: Array) -> Array:
        """Whether the first three points are on a known circle, the last three, and all four."""
        members = np.pad(self._circles, ((0, 1), (0, 0))).astype(bool)[rows]
        parts = (members[:3], members[1:], members)
        return np.transpose([np.any(part.all(axis=0), axis=1) for part in parts])

    def surroundings(self, positions: Array) -> Array:
        """The coincidences that a new point there would have with the figure, and with the goal."""
        steps = self._at[None] - positions[:, None] / self._span
        turns, lengths = _turns_and_lengths(steps)
        square, gaps = turns % (_GRID // 2), abs(steps)
        alike = [
            _among(turns, self._turns),
            _among(square, self._turns % (_GRID // 2)),
            _among(lengths, self._lengths),
            _among(square, self._goal_turns % (_GRID // 2)),
            _among(lengths, self._goal_lengths),
        ]
        columns = [
            *(np.count_nonzero(np.diff(np.sort(each)) == 0, axis=1) for each in (turns, square)),
            np.count_nonzero(np.diff(np.sort(lengths)) == 0, axis=1),
            *(each.sum(axis=1) for each in alike),
            *(each[:, self._in_goal].sum(axis=1) for each in alike[1:4]),
            np.count_nonzero(np.diff(np.sort(lengths[:, self._in_goal])) == 0, axis=1),
            self._in_goal[gaps.argmin(axis=1)] & (gaps.min(axis=1) < 1 / _GRID),
            gaps.min(axis=1),
            np.full(len(positions), len(self._at) / 8),
        ]
        return np.asarray(np.log1p(np.stack(columns, axis=1, dtype=np.float32)))


def _is_given(fact: Fact) -> bool:
    reason = fact.reason
    is_placing = isinstance(reason, Firing) and bool(reason.rule.theorem.constructed)
    return is_placing or isinstance(reason, Hypothesis)


def _members(classes: Sequence[frozenset[int]], count: int) -> Array:
    return np.array([[p in own for own in classes] for p in range(count)], int).reshape(count, -1)


def _turns_and_lengths(steps: Array) -> tuple[Array, Array]:
    turns = np.rint(np.angle(steps) / np.pi * _GRID).astype(int) % _GRID
    return turns, np.rint(abs(steps) * _GRID).astype(int)


def _among(values: Array, known: Array) -> Array:
    table = np.zeros(_BUCKETS, bool)
    table[known % _BUCKETS] = True
    return np.asarray(table[values % _BUCKETS])


def _matches(values: Array, known: Array) -> Array:
    ordered = np.sort(known)
    return np.searchsorted(ordered, values, "right") - np.searchsorted(ordered, values)
