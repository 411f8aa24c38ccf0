"""Describes what each of the prover's theorems would teach now. Nothing is fired to find out."""

from collections.abc import Iterator, Sequence

import numpy as np

from hgrdsl.dqn.prover.goals import GOAL_FEATURES, goal_features, pairs_in
from hgrdsl.runtime.closure.atoms import Atom, Scale, equations_of
from hgrdsl.runtime.closure.figure import Columns
from hgrdsl.runtime.closure.knowledge import Knowledge
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.closure.saturation import Closure
from hgrdsl.runtime.closure.table import MOST_VARIABLES, PRIME
from hgrdsl.runtime.models.scene import Array

_DEPTHS = 3
_MOST_ROWS = 2000
"""Of one rule. A very regular figure has more, and they say the same."""
PROSPECT_FEATURES = GOAL_FEATURES + _DEPTHS + 16


def prospects(closure: Closure, goal: Sequence[Atom]) -> tuple[list[Rule], Array]:
    """The rules that would teach something, and a row of features for each."""
    knowledge, count = closure.knowledge, len(closure.knowledge.figure)
    live = {rule: rows[:, :_MOST_ROWS] for rule, rows in _teaching(closure)}
    if len(live) < 2:
        return list(live), np.zeros((len(live), PROSPECT_FEATURES), np.float32)
    in_goal: Array = pairs_in(goal, count).sum(axis=0) > 0
    is_added = np.isin(np.arange(count), list(closure.makers))
    wanted, bearing = _wanted(closure, goal), _bearing(goal, knowledge)
    shared = [*goal_features(goal), *np.log([1 + len(closure.applied), count, len(live)])]
    features = []
    for rule, rows in live.items():
        at = dict(zip(rule.names, rows, strict=True))
        given = _residues(rule.conclusions, at, knowledge)
        shares = _shares(rule.conclusions, at, bearing, knowledge) * (given > 0)
        distinct = {*given.ravel().tolist()}
        near, added = in_goal[rows].sum(axis=0), is_added[rows].any(axis=0)
        features.append(
            [
                *shared,
                *(np.log1p(len(level & distinct)) for level in wanted),
                *np.log1p([rows.shape[1], added.sum(), closure.applied.count(rule)]),
                np.log1p(len(distinct)),
                shares.max(initial=0),
                np.log1p(np.count_nonzero(shares > 0.7)),
                np.log1p(np.count_nonzero(shares > 0.4)),
                added.all(),
                near.max() / len(rows),
                near.max() / in_goal.sum(),
                near.mean() / len(rows),
                rule in closure.applied[-1:],
                is_added.any(),
            ]
        )
    return list(live), np.array(features, np.float32)


def _teaching(closure: Closure) -> Iterator[tuple[Rule, Array]]:
    for rule in closure.rules:
        waiting = closure.waiting(rule)
        if (ready := waiting.ready(closure.knowledge)) is None:
            continue
        if (teaching := ready & waiting.teaching(closure.knowledge)).any():
            yield rule, waiting.rows[:, teaching]
        else:
            closure.apply(rule)  # it fires nowhere, and only puts those instances away


def _wanted(closure: Closure, goal: Sequence[Atom]) -> list[set[int]]:
    """What the goal lacks; then what the instances that would give that lack; and so on."""
    knowledge = closure.knowledge
    points = {point: np.array([point]) for atom in goal for point in atom.points}
    levels = [{*_residues(goal, points, knowledge).ravel().tolist()} - {0}]
    rows = ((rule, closure.waiting(rule).rows[:, :_MOST_ROWS]) for rule in closure.rules)
    waiting = [(r, dict(zip(r.names, own, strict=True))) for r, own in rows if own.shape[1]]
    given = [_residues(rule.conclusions, at, knowledge) for rule, at in waiting]
    while len(levels) < _DEPTHS:
        sought, lacking = np.array([*levels[-1]]), set[int]()
        for (rule, at), own in zip(waiting, given, strict=True):
            if (serves := np.isin(own, sought, kind="sort").any(axis=0)).any():
                serving = {name: column[serves] for name, column in at.items()}
                lacking.update(_residues(rule.premises, serving, knowledge).ravel().tolist())
        levels.append(lacking.difference([0], *levels))
    return levels


def _bearing(goal: Sequence[Atom], knowledge: Knowledge) -> dict[Scale, Array]:
    """For each table, which variables are tied to what is unproved of the goal."""
    bearing = {scale: np.zeros(MOST_VARIABLES, bool) for scale in Scale}
    for equation in (equation for atom in goal for equation in equations_of(atom)):
        table = knowledge.tables[equation.scale]
        bearing[equation.scale][table.tied_to(table.reduced(knowledge.variables.row(equation)))] = (
            True
        )
    return bearing


def _shares(
    atoms: Sequence[Atom], at: Columns, bearing: dict[Scale, Array], knowledge: Knowledge
) -> Array:
    """For each equation and instance, the share of its terms that bear on the goal."""
    equations = (equation for atom in atoms for equation in equations_of(atom))
    found = [bearing[e.scale][knowledge.variables.of_terms(e, at)].mean(axis=0) for e in equations]
    return np.array(found).reshape(len(found), len(next(iter(at.values()))))


def _residues(atoms: Sequence[Atom], at: Columns, knowledge: Knowledge) -> Array:
    """For each equation and instance, a hash of what is unproved of it, or else 0."""
    found = []
    for equation in (equation for atom in atoms for equation in equations_of(atom)):
        hashes = knowledge.tables[equation.scale].hashes()
        terms = hashes[knowledge.variables.of_terms(equation, at)]
        residue = np.dot([times for _, times in equation.terms], terms) % PRIME
        found.append(np.minimum(residue, PRIME - residue) * (1 + equation.scale))
    return np.array(found, int).reshape(len(found), len(next(iter(at.values()))))
