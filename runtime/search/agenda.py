"""The matches that would teach something, kept up to date as a state moves on."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.entailment import ANYTHING, NONLINEAR, entailed
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.firing import has_no_value
from hgrdsl.runtime.ir.bindings import figures, unroll
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.primitives.registry import RELATIONS
from hgrdsl.runtime.primitives.values import Binding, Row
from hgrdsl.runtime.search.state import State


@dataclass(eq=False, slots=True)
class Action:
    theorem: Theorem
    row: Row
    binding: Binding
    equations: list[tuple[Polynomial, Template, Binding]]
    """Those of its own that are still news."""
    shown: Any = None
    """For a caller to keep its own record of it in."""


def theorems_on(state: State) -> list[Theorem]:
    """All that a search may use, but for those that add points or circles."""
    drawing = (theorem for theorem in state.pool.constructions if not theorem.constructed)
    return [*state.viable(), *drawing]


def action_at(state: State, theorem: Theorem, row: Row) -> Action:
    binding, fill = dict(zip(theorem.plan.names, row, strict=True)), state.hologram.expressions.fill
    templates = () if theorem.constructed else theorem.templates
    turns = ((template, turn) for template in templates for turn in unroll(template.runs, binding))
    return Action(theorem, row, binding, [(fill(t, turn), t, turn) for t, turn in turns])


class Agenda:
    def __init__(self, state: State) -> None:
        self._state = state
        self._matchers: dict[Theorem, Matcher] = {}
        self._actions: dict[tuple[Theorem, Row], Action] = {}
        self._watchers: defaultdict[int, set[Action]] = defaultdict(set)
        """By variable, or by the kind of change that may make them stale."""
        self._changes_read = self._conditions_read = 0
        self._version = self._epoch = self._facts_version = -1

    def actions(self) -> list[Action]:
        state = self._state
        if self._epoch != (epoch := state.hologram.facts.epoch):  # lines have new names
            self._epoch, self._matchers, self._actions = epoch, {}, {}
        while self._version != state.view.version:  # naming a measure may bring on more matches
            state.hologram.settle()
            self._version = state.view.version
            self._review()
            for theorem in theorems_on(state):
                if (matcher := self._matchers.get(theorem)) is None:
                    matcher = self._matchers[theorem] = Matcher(theorem.plan, state.view)
                for row in matcher.poll():
                    with suppress(UndefinedError, OverflowError):
                        self._consider(action_at(state, theorem, row))
        return list(self._actions.values())

    def row_of(self, shown: object) -> Row | None:
        actions = self._actions.values() if self._version == self._state.view.version else ()
        return next((action.row for action in actions if action.shown is shown), None)

    def drop(self, theorem: Theorem, row: Row) -> None:
        self._actions.pop((theorem, row), None)

    def _review(self) -> None:
        """An action goes stale if its variables change, or if another states what it would."""
        facts, algebra = self._state.hologram.facts, self._state.hologram.algebra
        stated = algebra.conditions[self._conditions_read :]
        changed = {
            *algebra.changes[self._changes_read :],
            *(v for c in stated for v in c.variables[:1]),
        }
        changed.update([NONLINEAR], [ANYTHING] * (self._facts_version != facts.version))
        self._changes_read, self._conditions_read = len(algebra.changes), len(algebra.conditions)
        self._facts_version = facts.version
        for action in set[Action]().union(*(self._watchers.pop(each, ()) for each in changed)):
            if self._actions.get(
                key := (action.theorem, action.row)
            ) is action and not self._teaches(action):
                del self._actions[key]

    def _consider(self, action: Action) -> None:
        if self._teaches(action):
            self._actions[action.theorem, action.row] = action

    def _teaches(self, action: Action) -> bool:
        """If so, it is watched for what could change that."""
        if is_live := teaches(self._state.hologram, action, watched := set[int]()):
            for each in watched:
                self._watchers[each].add(action)
        return is_live


def teaches(hologram: Hologram, action: Action, watched: set[int]) -> bool:
    theorem, binding, equations = action.theorem, action.binding, action.equations
    denials = (t for t in theorem.constraints if isinstance(t, Call) and t.head == "not")
    if any(entailed(hologram, denial.args[0], binding, watched) for denial in denials):
        return False
    while equations and not _is_new_equation(hologram, *equations[-1]):
        equations.pop()
    if equations:
        watched.update(*equations[-1][0])
    return bool(equations) or any(
        _is_news(hologram, t, binding, watched) for t in theorem.expansion
    )


def _is_new_equation(
    hologram: Hologram, polynomial: Polynomial, template: Template, turn: Binding
) -> bool:
    is_news = hologram.algebra.is_news(polynomial, template.sign)
    return is_news and not has_no_value(hologram, template, turn)


def _is_news(hologram: Hologram, statement: Term, binding: Binding, watched: set[int]) -> bool:
    if isinstance(statement, Call) and statement.head in RELATIONS:
        lines, values = hologram.facts.lines, figures(statement, binding)
        whole = [lines.line_of.get(value, value) for value in values]
        if not RELATIONS[statement.head].taking(values).informative(lines, *whole):
            return False
    return not entailed(hologram, statement, binding, watched)
