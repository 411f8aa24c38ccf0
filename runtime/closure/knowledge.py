"""What is proved of a figure, and why each fact holds."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from itertools import combinations, count
from typing import Any

import numpy as np

from hgrdsl.runtime.closure.atoms import (
    COINCIDENT,
    COLLINEAR,
    FIXED_BY,
    LENGTH,
    LINE,
    Atom,
    Equation,
    Relation,
    Scale,
)
from hgrdsl.runtime.closure.figure import Columns, Figure
from hgrdsl.runtime.closure.incidences import Incidences
from hgrdsl.runtime.closure.table import PRIME, Table
from hgrdsl.runtime.closure.transfer import Transfer
from hgrdsl.runtime.closure.variables import PAIR, Variables
from hgrdsl.runtime.models.scene import Array

next_moment = count().__next__
"""Orders all that is learnt, across forks too."""


@dataclass(eq=False, slots=True)
class Fact:
    atom: Atom
    reason: Any
    """Where it comes from, or an atom of which it is just another form."""
    moment: int = field(default_factory=next_moment)


class Knowledge:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.variables = Variables()
        self.tables = [Table() for _ in Scale]
        self.equations: list[list[Fact]] = [[] for _ in Scale]
        """All that were put to each table, new or not."""
        self.incidences = {kind: Incidences[Fact](n, figure.site) for kind, n in FIXED_BY.items()}
        self.relations: dict[Relation, Fact] = {}
        self._transfer = Transfer()

    def fork(self, places: Mapping[str, complex]) -> "Knowledge":
        """An independent copy, with further points of which nothing is known yet."""
        other = copy(self)
        other.figure = figure = self.figure.with_points(places)
        other.variables, other._transfer = self.variables.copy(), self._transfer.copy()
        other.tables = [table.copy() for table in self.tables]
        other.equations = [facts.copy() for facts in self.equations]
        other.incidences = {kind: own.copy(figure.site) for kind, own in self.incidences.items()}
        other.relations = self.relations.copy()
        return other

    def version(self, subject: Scale | str) -> int:
        """It grows when something is learnt of a table, or of a kind of relation."""
        if isinstance(subject, Scale):
            return len(self.tables[subject])
        return len(self.incidences[subject].stated if subject in FIXED_BY else self.relations)

    def holds(self, atom: Atom) -> bool:
        """For an atom that is true in the figure, whether it is proved."""
        if isinstance(atom, Equation):
            return not self.tables[atom.scale].reduced(self.variables.row(atom))
        if atom.head in FIXED_BY:
            return self.incidences[atom.head].holds(atom.points)
        return atom in self.relations

    def holds_at(self, atom: Atom, at: Columns, variables: Array | None) -> Array:
        """The same for many instances. An equation comes with the variable of each term."""
        if isinstance(atom, Equation):
            hashes = self.tables[atom.scale].hashes()[variables]
            return np.asarray(np.dot([times for _, times in atom.terms], hashes) % PRIME == 0)
        columns = [at[point] for point in atom.points]
        if atom.head in FIXED_BY:
            return self.incidences[atom.head].holds_at(columns)
        instances = zip(*(column.tolist() for column in columns), strict=True)
        return np.array([(atom.head, points) in self.relations for points in instances], bool)

    def add(self, atom: Atom, reason: object) -> bool:
        """Says whether it was new."""
        if isinstance(atom, Equation):
            self.equations[atom.scale].append(Fact(atom, reason))
            return self.tables[atom.scale].add(self.variables.row(atom))
        if self.holds(atom):
            return False
        fact = Fact(atom, reason)
        if atom.head in FIXED_BY:
            points = self.incidences[atom.head].add(atom.points, fact)
            if atom.head == COLLINEAR:
                self._share_a_direction(points)
        else:
            self.relations[atom] = fact
            if atom.head == COINCIDENT:
                self.relations[Relation(COINCIDENT, atom.points[::-1])] = fact
                self._identify(atom)
        return True

    def pass_equalities(self) -> None:
        """Tells each table of lengths what the others have found."""
        while news := self._transfer.news(self.tables, self.variables, self.figure):
            for found, forms in news:
                for form in forms:
                    if not self.holds(form):
                        self.add(form, found)

    def _share_a_direction(self, points: Iterable[int]) -> None:
        apart, table = self.figure.apart, self.tables[Scale.ANGLES]
        first, *others = (pair for pair in combinations(sorted(points), 2) if apart[pair])
        for other in others:
            if table.add([(PAIR[first[0]][first[1]], 1), (PAIR[other[0]][other[1]], -1)]):
                same = Equation(Scale.ANGLES, (((LINE, *first), 1),), (((LINE, *other), 1),))
                reason = Relation(COLLINEAR, tuple({*first, *other}))
                self.equations[Scale.ANGLES].append(Fact(same, reason))

    def _identify(self, coincidence: Relation) -> None:
        """One point has two names, so each line and length from it has two."""
        a, b = coincidence.points
        for other in np.flatnonzero(self.figure.apart[a]).tolist():
            for scale, kind in ((Scale.ANGLES, LINE), (Scale.LENGTHS, LENGTH)):
                sides = (((kind, other, a), 1),), (((kind, other, b), 1),)
                self.add(Equation(scale, *sides), coincidence)
