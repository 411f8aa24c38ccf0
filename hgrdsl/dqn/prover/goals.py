"""What the scorers are told of a goal."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from hgrdsl.runtime.closure.atoms import COLLINEAR, CONCYCLIC, Atom, Equation, Scale
from hgrdsl.runtime.models.scene import Array

_KINDS = (COLLINEAR, CONCYCLIC, *Scale)
GOAL_FEATURES = len(_KINDS) + 2


def kind_of(atom: Atom) -> tuple[Scale | str, bool]:
    """Its table or relation, and whether it is more than a comparison of two things."""
    return atom[0], isinstance(atom, Equation) and len(atom.terms) > 2


def goal_features(goal: Sequence[Atom]) -> list[float]:
    kinds = [kind_of(atom) for atom in goal]
    are_of = [any(own == kind for own, _ in kinds) for kind in _KINDS]
    return [*are_of, any(is_long for _, is_long in kinds), len(goal) > 1]


def pairs_in(atoms: Sequence[Atom], count: int) -> Array:
    """For each two of so many points, whether the atoms speak of their segment."""
    spoken = np.zeros((count, count), bool)
    for atom in atoms:
        groups = [q[1:] for q, _ in atom.terms] if isinstance(atom, Equation) else [atom.points]
        for a, b in (pair for group in groups for pair in combinations(group, 2)):
            spoken[a, b] = spoken[b, a] = True
    return spoken
