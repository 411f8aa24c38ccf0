"""Collects the firings that a goal needs, each after those that it rests on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum, inf
from typing import NamedTuple

import numpy as np

from hgrdsl.runtime.chases.grounds import Chase, Grounds
from hgrdsl.runtime.closure.atoms import Atom, Equation, Relation
from hgrdsl.runtime.closure.exploration import Lemma
from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.closure.saturation import Closure, Firing
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.inference.constructions import unused

_COST_OF_A_STEP = 1.5
_COST_OF_A_ROUTINE_STEP = 0.2
_MOST_SPARES = 300


class Move(NamedTuple):
    rule: Rule
    places: Mapping[str, str]


class Script(NamedTuple):
    moves: list[Move]
    added: dict[str, complex]
    """Where the auxiliary points are, in the order of their making."""


def firings_behind(closure: Closure, goal: Sequence[Atom], polish: bool) -> dict[Firing, Closure]:
    """In order, each with the fork that it is on. With `polish` it seeks shorter ways."""
    needed: dict[Firing, Closure] = {}
    _Tracer(closure, needed, polish).follow(goal, inf)
    return needed


def traced(closure: Closure, goal: Sequence[Atom], taken: Iterable[str], polish: bool) -> Script:
    """New points get names that are not `taken`."""
    needed = firings_behind(closure, goal, polish)
    names, used, script = dict[Firing, str](), [*taken], Script([], {})
    for firing, own in needed.items():
        figure = own.knowledge.figure
        for new in firing.rule.theorem.constructed:
            used.append(names.setdefault(firing, unused(new, used)))
            script.added[names[firing]] = complex(figure.positions[firing.points[new]])
        places = {
            name: names[own.makers[point]] if point in own.makers else figure.names[point]
            for name, point in firing.points.items()
        }
        script.moves.append(Move(firing.rule, places))
    return script


class _Tracer:
    def __init__(self, closure: Closure, needed: dict[Firing, Closure], polish: bool) -> None:
        self._closure, self._needed, self._polish = closure, needed, polish
        self._grounds = Grounds(closure.knowledge)
        self._followed: set[Fact] = set()
        self._supports: dict[Fact | Firing, frozenset[Firing]] = {}
        self._spares: dict[tuple[Rule, tuple[int, ...]], list[Fact]] = {}
        self._forks: dict[Closure, _Tracer] = {}

    def follow(self, atoms: Iterable[Atom], before: float) -> None:
        for atom in atoms:
            poll()
            if self._polish:
                chase = self._grounds.best(atom, before, self._cost, self._spares_for)
            else:
                chase = self._grounds.first(atom, before)
            for fact in chase.facts:
                self._follow_fact(fact)

    def _follow_fact(self, fact: Fact) -> None:
        if fact in self._followed:
            return
        self._followed.add(fact)
        match fact.reason:
            case Firing() as firing:
                self._follow_firing(firing)
            case Lemma(fork):
                tracer = self._forks.setdefault(fork, _Tracer(fork, self._needed, False))
                tracer.follow([fact.atom], inf)
            case Equation() | Relation() as source:
                self.follow([source], fact.moment)

    def _follow_firing(self, firing: Firing) -> None:
        if firing not in self._needed:
            for maker in map(self._closure.makers.get, firing.points.values()):
                if maker is not None and maker is not firing:
                    self._follow_firing(maker)
            self.follow(firing.premises, firing.moment)
            self._needed[firing] = self._closure

    def _cost(self, fact: Fact) -> float:
        figure, firing = self._closure.knowledge.figure, fact.reason
        if isinstance(firing, Firing) and firing not in self._supports:
            conclusions = (atom.at(firing.points) for atom in firing.rule.conclusions)
            if not all(map(figure.holds, conclusions)):  # a spare has not been tested yet
                return inf
        new = self._support(fact).difference(self._needed)
        costs = (
            _COST_OF_A_ROUTINE_STEP if f.rule.theorem.is_routine else _COST_OF_A_STEP for f in new
        )
        return 1 + fsum(costs)  # a set has no fixed order, and `sum` would round by it

    def _support(self, fact: Fact) -> frozenset[Firing]:
        """The firings behind it, by the facts that first proved each premise."""
        key = fact.reason if isinstance(fact.reason, Firing) else fact
        if key not in self._supports:
            own = [key] if isinstance(key, Firing) else []
            atoms = own[0].premises if own else [fact.reason]
            chases = (self._grounds.first(a, key.moment) for a in atoms if isinstance(a, Atom))
            below = (self._support(earlier) for chase in chases for earlier in chase.facts)
            self._supports[key] = frozenset(own).union(*below)
        return self._supports[key]

    def _spares_for(self, chase: Chase) -> Iterator[Fact]:
        """What other instances would have given, on the points of this chase."""
        assert isinstance(chase.atom, Equation)
        scale, room = chase.atom.scale, _MOST_SPARES
        is_near = np.zeros(len(self._closure.knowledge.figure), bool)
        is_near[
            [p for atom in (chase.atom, *(f.atom for f in chase.facts)) for p in atom.points]
        ] = 1
        for spares in sorted(self._closure.spares, key=lambda each: each.rule.theorem.cost):
            rule = spares.rule
            if not any(isinstance(a, Equation) and a.scale is scale for a in rule.conclusions):
                continue
            rows = spares.rows[:, is_near[spares.rows].all(axis=0)].T[:room].tolist()
            room -= len(rows)
            for row in map(tuple, rows):
                if (rule, row) not in self._spares:
                    firing = Firing(rule, dict(zip(rule.names, row, strict=True)), spares.moment)
                    atoms = (atom.at(firing.points) for atom in rule.conclusions)
                    self._spares[rule, row] = [Fact(atom, firing, spares.moment) for atom in atoms]
                yield from (f for f in self._spares[rule, row] if f.atom[0] is scale)
