"""What a proof read from its figure, and so the other figures in which it holds."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from hgrdsl.runtime.chases.replay import Replay
from hgrdsl.runtime.closure.atoms import Atom
from hgrdsl.runtime.closure.auxiliary import position_by
from hgrdsl.runtime.closure.figure import LENIENT, shown
from hgrdsl.runtime.closure.joins import Test
from hgrdsl.runtime.closure.lowering import NON_DEGENERACY
from hgrdsl.runtime.closure.placing import hold
from hgrdsl.runtime.ir.terms import Call, Term, head_of, names_in, rename
from hgrdsl.runtime.models.conditions import span_of
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.registry import argument_orders
from hgrdsl.runtime.text.notation import line_text, statement_line


class Configuration:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._atoms: list[Atom] = [*replay.goal.atoms]
        self._tests = list(map(Test, replay.goal.tests))
        stated: list[Term] = [
            test for own in replay.setting.hypotheses for test in own.meaning.tests
        ]
        for (rule, places), _, _ in replay.steps:
            self._atoms += (atom.at(places) for atom in rule.premises)
            self._tests += (Test(rename(test, places), is_visual) for test, is_visual in rule.tests)
            stated += (rename(test, places) for test, _ in rule.making)
        parts = (part for test in self._tests for part in self._decisive(test))
        read = {_normal(part): None for part in parts if head_of(part) not in NON_DEGENERACY}
        known = {*map(_normal, stated)}
        self.read = [test for test in read if test not in known]
        """The orders, sides and turns that the givens do not state."""

    def cases(self, names: Mapping[str, str]) -> list[str]:
        tests = [rename(test, names) for test in self.read]
        turns = ["△" + "".join(names_in(t)) for t in tests if head_of(t) == "counterclockwise"]
        others = (test for test in tests if head_of(test) != "counterclockwise")
        cases = [line_text(statement_line(test, {})) for test in others]
        if len(turns) > 1:
            way = "the same way" if self._is_symmetric else "counterclockwise"
            cases.append(f"{', '.join(turns[:-1])} and {turns[-1]} turn {way}")
        elif turns and not self._is_symmetric:
            cases.append(f"{turns[0]} turns counterclockwise")
        return cases

    def covers(self, placement: Placement) -> Array:
        """For a batch of figures."""
        points = {name: placement[name] for name in self._replay.setting.points}
        covered = self._holds(points)
        if not covered.all() and self._is_symmetric:
            covered |= self._holds({name: at.conj() for name, at in points.items()})
        return covered

    @cached_property
    def _is_symmetric(self) -> bool:
        """Whether the problem says the same of a mirror image, which the proof then covers too."""
        replay = self._replay
        mirrored = {name: np.conj(at) for name, at in replay.positions.items()}
        return all(
            hold(meaning.atoms, mirrored, replay.figure.span)
            and all(shown(test, mirrored, replay.figure.span) for test in meaning.tests)
            for meaning in (replay.goal, *(own.meaning for own in replay.setting.hypotheses))
        )

    def _holds(self, points: dict[str, Array]) -> Array:
        span = span_of(points)
        with np.errstate(all="ignore"):
            for (rule, places), _, _ in self._replay.steps:
                for new in rule.theorem.constructed:
                    at = {name: points[places[name]] for name in rule.names}
                    points = {**points, places[new]: position_by(rule, at, span, LENIENT)}
            holds: Any = hold(self._atoms, points, span, LENIENT) & np.ones(len(span), bool)
        for test, is_visual in dict.fromkeys(self._tests):
            holds &= shown(test, points, span, is_visual, LENIENT)
        return np.asarray(holds)

    def _decisive(self, test: Test) -> Iterator[Term]:
        """Its plain parts; of an `or`, those of the branch that holds."""
        statement, figure = test.statement, self._replay.figure
        if not isinstance(statement, Call) or statement.head not in ("and", "or"):
            yield statement
            return
        parts = [Test(part, test.is_visual) for part in statement.args]
        true = [
            part for part in parts if figure.shows(part.statement, figure.number, part.is_visual)
        ]
        for part in true[:1] if statement.head == "or" else parts:
            yield from self._decisive(part)


def _normal(test: Term) -> Term:
    assert isinstance(test, Call)
    orders = argument_orders(test.head, len(test.args))
    return Call(test.head, min((tuple(test.args[i] for i in order) for order in orders), key=repr))
