"""Fires the true instances of the rules, each once its premises are proved."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from hgrdsl.runtime.closure.atoms import COINCIDENT, PRODUCT, Atom, Equation, Relation
from hgrdsl.runtime.closure.knowledge import Knowledge, next_moment
from hgrdsl.runtime.closure.matching import Matcher
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.models.scene import Array


@dataclass(eq=False, slots=True)
class Firing:
    rule: Rule
    points: Mapping[str, int]
    moment: int = field(default_factory=next_moment)

    @property
    def premises(self) -> list[Atom]:
        return [atom.at(self.points) for atom in self.rule.premises]


@dataclass(frozen=True)
class Spares:
    """Instances whose premises were proved by some moment. They may give a shorter proof."""

    rule: Rule
    rows: Array
    moment: int


@dataclass
class Effort:
    """That of a closure and all its forks."""

    applications: int = 0
    tried: int = 0


class Waiting:
    """The instances of one rule that have not fired."""

    def __init__(self, rule: Rule, rows: Array, knowledge: Knowledge) -> None:
        self.rule = rule
        self._atoms = rule.premises + rule.conclusions
        equations = [atom for atom in self._atoms if isinstance(atom, Equation)]
        if products := sum(q[0] == PRODUCT for equation in equations for q, _ in equation.terms):
            rows = rows[:, : knowledge.variables.room // (2 * products)]
        for atom in rule.conclusions:
            if isinstance(atom, Relation) and atom.head == COINCIDENT:
                a, b = (rows[rule.names.index(name)] for name in atom.points)
                rows = rows[:, (a != b) & ~knowledge.figure.apart[a, b]]
        self.rows = rows
        at = dict(zip(rule.names, rows, strict=True))
        self._variables = [knowledge.variables.of_terms(atom, at) for atom in self._atoms]
        self._subjects = {a.scale if isinstance(a, Equation) else a.head for a in rule.premises}
        self._version = -1
        self._ready: Array | None = None

    def __len__(self) -> int:
        return int(self.rows.shape[1])

    def holds(self, index: int, knowledge: Knowledge) -> Array:
        """Where one atom is proved. The premises come first, and then the conclusions."""
        at = dict(zip(self.rule.names, self.rows, strict=True))
        return knowledge.holds_at(self._atoms[index], at, self._variables[index])

    def ready(self, knowledge: Knowledge) -> Array | None:
        """Where all the premises are proved, if anywhere."""
        version = sum(map(knowledge.version, self._subjects))
        if version != self._version and len(self):
            self._version, self._ready, ready = version, None, np.ones(len(self), bool)
            for index in range(len(self.rule.premises)):
                if not (ready := ready & self.holds(index, knowledge)).any():
                    return None
            self._ready = ready
        return self._ready

    def teaching(self, knowledge: Knowledge) -> Array:
        indices = range(len(self.rule.premises), len(self._atoms))
        return np.asarray(~np.all([self.holds(index, knowledge) for index in indices], axis=0))

    def keep(self, mask: Array) -> None:
        self.rows, self._ready = self.rows[:, mask], None
        self._variables = [None if each is None else each[:, mask] for each in self._variables]

    def bindings(self, mask: Array) -> Iterator[dict[str, int]]:
        rows = self.rows[:, mask].T.tolist()
        return (dict(zip(self.rule.names, row, strict=True)) for row in rows)


class Closure:
    def __init__(
        self,
        knowledge: Knowledge,
        rules: Sequence[Rule],
        spoken_of: frozenset[Relation],
        deadline: Deadline,
    ) -> None:
        self.knowledge = knowledge
        self.matcher = Matcher(knowledge.figure, spoken_of, deadline)
        self.spares: list[Spares] = []
        self.makers: dict[int, Firing] = {}
        """For each auxiliary point, the firing that made it."""
        self.effort = Effort()
        self.applied: list[Rule] = []
        self.rules, self._spoken_of, self._deadline = rules, spoken_of, deadline
        self._waiting: dict[Rule, Waiting] = {}

    def fork(self, places: Mapping[str, complex]) -> "Closure":
        other = Closure(self.knowledge.fork(places), self.rules, self._spoken_of, self._deadline)
        other.spares, other.makers = self.spares.copy(), self.makers.copy()
        other.effort, other.applied = self.effort, self.applied.copy()
        return other

    def fire(self, rule: Rule, points: Mapping[str, int]) -> Firing:
        firing = Firing(rule, points)
        self.makers.update((points[name], firing) for name in rule.theorem.constructed)
        for atom in rule.conclusions:
            self.knowledge.add(atom.at(points), firing)
        return firing

    def reach(
        self, goal: Sequence[Atom] | None, order: Callable[[], Iterable[Rule]] | None = None
    ) -> bool:
        """Goes on until the goal is proved or nothing more follows, and says which.

        `order` gives the rules to try next. Without it the cheapest go first.
        """
        compounds = self.knowledge.variables.compounds
        for equation in (atom for atom in goal or () if isinstance(atom, Equation)):
            self.knowledge.variables.row(equation)  # equalities pass only between variables
        while True:
            self.knowledge.pass_equalities()
            if goal is not None and all(map(self.knowledge.holds, goal)):
                return True
            named, count = len(compounds), len(self.applied)
            for rule in order() if order else self.rules:
                if self.apply(rule) or len(compounds) > named:
                    break
            if (named, count) == (len(compounds), len(self.applied)):
                return False

    @property
    def is_unfinished(self) -> bool:
        """Whether more may follow without further points."""
        ready = (self.waiting(rule).ready(self.knowledge) for rule in self.rules)
        return any(mask is not None for mask in ready)

    def count_application(self) -> None:
        self._deadline.count_step()
        self.effort.applications += 1

    def waiting(self, rule: Rule) -> Waiting:
        if (waiting := self._waiting.get(rule)) is None:
            rows = self.matcher.instances(rule)
            waiting = self._waiting[rule] = Waiting(rule, rows, self.knowledge)
        return waiting

    def forget_instances(self) -> None:
        """Frees most of its memory. It can still explain what it knows."""
        self._waiting = {}
        self.matcher = Matcher(self.knowledge.figure, self._spoken_of, self._deadline)

    def missed(self, other: Knowledge) -> Iterator[Atom]:
        """The premises that instances here wait for, and that a fork has proved."""
        for waiting in (each for each in self._waiting.values() if len(each)):
            for index, premise in enumerate(waiting.rule.premises):
                gained = waiting.holds(index, other) & ~waiting.holds(index, self.knowledge)
                yield from map(premise.at, waiting.bindings(gained))

    def apply(self, rule: Rule) -> bool:
        """Fires it wherever that teaches something, and says whether it did anywhere."""
        knowledge, waiting, has_learnt = self.knowledge, self.waiting(rule), False
        self.effort.tried += 1
        if (ready := waiting.ready(knowledge)) is None:
            return False
        self.spares.append(Spares(rule, waiting.rows[:, ready], next_moment()))
        for points in waiting.bindings(ready & waiting.teaching(knowledge)):
            self._deadline.check()
            atoms = [atom.at(points) for atom in rule.conclusions]
            # A conclusion fails where two of its points coincide, or if its theorem is false.
            if not all(map(knowledge.holds, atoms)) and all(map(knowledge.figure.holds, atoms)):
                self.fire(rule, points)
                has_learnt = True
        waiting.keep(~ready)
        if has_learnt:
            self.applied.append(rule)
            self.count_application()
        return has_learnt
