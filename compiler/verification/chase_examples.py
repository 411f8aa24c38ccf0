"""Runs an example of one of the prover's theorems, in one model."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from hgrdsl.runtime.closure.atoms import COINCIDENT
from hgrdsl.runtime.closure.auxiliary import Candidates, Kind
from hgrdsl.runtime.closure.exploration import Guide, forks_of, with_points
from hgrdsl.runtime.closure.figure import Figure, shown
from hgrdsl.runtime.closure.rules import rules_of
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Term, call
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.posing import clarity

_BATCHES = 12
_DOUBLES = 8


class Trial(NamedTuple):
    has_fired: bool
    is_reached: bool


def tried(setup: Setup, theorem: Theorem, expected: Term | None) -> Trial:
    """A construction is the only one that may add points."""
    setting, rules = Setting(setup), rules_of(setup.pool)
    if not (models := ModelFinder(setup).models()) or models.rounding:
        raise ProblemError("no exact figure was found for this example, and the prover needs one")
    model = models.figures[[int(clarity(models.figures).argmax())]]
    places = {name: at[0] for name, at in setting.placement(model.placement()).items()}
    figure, rule, random = Figure(places), rules.of(theorem), np.random.default_rng(0)
    closure, goal = setting.closure(figure), setting.goal(expected)
    atoms = [atom.at(figure.number) for atom in goal.atoms]
    claim = setting.target if expected is None else call("=", setting.target, expected)
    is_true = goal.is_whole and bool(shown(claim, places, figure.span))
    if any(atom[0] == COINCIDENT for atom in rule.conclusions):  # only auxiliary points coincide
        candidates = Candidates(closure, rules.constructions, random)
        closure = with_points(
            closure, [*filter(None, map(candidates.drawn, [Kind.DOUBLE] * _DOUBLES))]
        )
    closure.reach(None)
    if theorem.constructed:
        forks = islice(forks_of(closure, atoms, [rule], Guide()), _BATCHES)
        return Trial(bool(Candidates(closure, [rule], random)), is_true and any(forks))
    return Trial(any(s.rule is rule for s in closure.spares), is_true and closure.reach(atoms))
