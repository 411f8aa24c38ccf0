"""Checks moves one by one on a figure, with no search, and finds the chase for each premise."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from hgrdsl.runtime.chases.grounds import Chase, Grounds
from hgrdsl.runtime.chases.tracing import Move
from hgrdsl.runtime.chases.writing import Writer
from hgrdsl.runtime.closure.atoms import Atom, Equation, Relation
from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.closure.joins import Test
from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.closure.lowering import Lowered
from hgrdsl.runtime.closure.saturation import Firing
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.ir.terms import names_in, rename
from hgrdsl.runtime.text.notation import line_text, source_text


class Replayed(NamedTuple):
    move: Move
    firing: Firing
    chases: list[Chase]


class Replay:
    def __init__(
        self,
        setting: Setting,
        goal: Lowered,
        positions: Mapping[str, complex],
        moves: Sequence[Move],
    ) -> None:
        """Raises `ReplayError`, whose `step` counts the moves. `positions` has new points too."""
        positions = dict(sorted(positions.items()))  # the wording must not depend on their order
        self.setting, self.goal, self.positions = setting, goal, positions
        self.figure = Figure(positions)
        self._made = {*setting.points}
        for hypothesis in setting.hypotheses:
            if not self._shows(hypothesis.meaning):
                raise ReplayError(f"the figure does not fit `{hypothesis.givens[0].text}`")
        self._closure = setting.closure(self.figure, rules=())
        self.grounds = Grounds(self._closure.knowledge)
        firings, number = [], 0
        try:
            for number, move in enumerate(moves, 1):  # noqa: B007 (an error reports it)
                firings.append(self._take(move))
        except ReplayError as error:
            raise ReplayError(str(error), number) from None
        atoms = [atom.at(self.figure.number) for atom in goal.atoms]
        if not (goal.is_whole and atoms and self._shows(goal) and self._closure.reach(atoms)):
            raise ReplayError("the steps do not reach the target")
        self.sources: dict[Fact, Chase] = {}
        """For each fact that is only another form of some atom, the chase of that."""
        self.steps = [
            Replayed(move, firing, self._chases(firing.premises, firing.moment))
            for move, firing in zip(moves, firings, strict=True)
        ]
        self.closing = self._chases(atoms, inf)

    @property
    def constructions(self) -> list[Move]:
        return [move for move, _, _ in self.steps if move.rule.theorem.constructed]

    def facts_behind(self, chases: Sequence[Chase]) -> Iterator[Fact]:
        for fact in (fact for chase in chases for fact in chase.facts):
            yield from self.facts_behind([self.sources[fact]] if fact in self.sources else ())
            yield fact

    def needed(self) -> list[Move]:
        """The moves that the chases cite, each just before the first that needs it."""
        steps, needed = {step.firing: step for step in self.steps}, dict[Firing, Move]()

        def follow(chases: Sequence[Chase]) -> None:
            for fact in self.facts_behind(chases):
                if isinstance(fact.reason, Firing):
                    take(fact.reason)

        def take(firing: Firing) -> None:
            if firing not in needed:
                for maker in map(self._closure.makers.get, firing.points.values()):
                    if maker is not None and maker is not firing:
                        take(maker)
                follow(steps[firing].chases)
                needed[firing] = steps[firing].move

        follow(self.closing)
        return list(needed.values())

    def _take(self, move: Move) -> Firing:
        (rule, places), figure = move, self.figure
        self.setting.setup.deadline.check_time()
        if places.keys() != rule.theorem.sorts.keys():
            raise ReplayError(f"it must bind just {', '.join(rule.theorem.sorts)}")
        for name, point in places.items():
            if (point in self._made) == (name in rule.theorem.constructed):
                cause = "is not new" if point in self._made else "has not been made"
                raise ReplayError(f"{point} {cause}")
            if point not in figure.number:
                raise ReplayError(f"the figure has no {point}")
        points = {name: figure.number[point] for name, point in places.items()}
        for one, other in rule.apart:
            if not figure.apart[points[one], points[other]]:
                raise ReplayError(f"{one} and {other} must be different")
        for test in rule.tests + rule.making:
            if not self._passes(test, points):
                unmet = source_text(rename(test.statement, places))
                raise ReplayError(f"the figure does not show `{unmet}`")
        for atom in (atom.at(points) for atom in rule.premises):
            if not self.figure.holds(atom) or not self._closure.reach([atom]):
                raise ReplayError(f"`{self._text(atom)}` does not follow from what comes before")
        for atom in (atom.at(points) for atom in rule.conclusions):
            if not self.figure.holds(atom):
                raise ReplayError(f"`{self._text(atom)}` fails in the figure")
        self._made.update(places.values())
        return self._closure.fire(rule, points)

    def _chases(self, atoms: Sequence[Atom], before: float) -> list[Chase]:
        chases = [self.grounds.best(atom, before) for atom in atoms]
        for chase in chases:
            self.grounds.check(chase, before)
            for fact in chase.facts:
                if isinstance(fact.reason, Atom) and fact not in self.sources:
                    [self.sources[fact]] = self._chases([fact.reason], fact.moment)
        return chases

    def _shows(self, meaning: Lowered) -> bool:
        number = self.figure.number
        return all(self.figure.holds(atom.at(number)) for atom in meaning.atoms) and all(
            self._passes(Test(test), number) for test in meaning.tests
        )

    def _passes(self, test: Test, points: Mapping[str, int]) -> bool:
        at = {name: points[name] for name in names_in(test.statement)}
        return bool(self.figure.shows(test.statement, at, test.is_visual))

    def _text(self, atom: Equation | Relation) -> str:
        return line_text(Writer(self.figure.names).statement(atom))
