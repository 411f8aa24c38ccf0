"""Holds a drawing to the sides, insides and turns that its problem gives."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, head_of
from hgrdsl.runtime.ir.theorem import BUNDLED, Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.primitives.registry import FIGURES, VISUAL_TESTS


def with_faithful_drawing(problem: Problem, definitions: Mapping[str, Definition]) -> Problem:
    """Leaves out a drawing that contradicts a given, as its mirror image does too."""
    wrong = contradicted(problem, definitions, problem.pictured)
    if wrong is None or not contradicted(problem, definitions, not problem.pictured):
        return problem
    warning = f"the drawing contradicts `{wrong.text}`, so it is not used"
    return replace(
        problem,
        givens=tuple(replace(given, doubt="") for given in problem.givens if not given.assumed),
        positions={},
        warnings=(*problem.warnings, warning),
    )


def has_y_down(problem: Problem, definitions: Mapping[str, Definition]) -> bool:
    """Whether a faithful drawing must be read in a mirror, for its turns to be as given."""
    return problem.pictured != bool(contradicted(problem, definitions, problem.pictured))


def contradicted(
    problem: Problem, definitions: Mapping[str, Definition], y_down: bool
) -> Given | None:
    """The first visual test among the givens that fails on the positions."""
    tests = [given for given in problem.givens if _word(given.statement) in VISUAL_TESTS]
    if not tests or not problem.positions:
        return None
    placed = _placed(problem, definitions, y_down)
    for given in tests:
        assert isinstance(given.statement, Call)
        # A test that has no positions, or the wrong arguments, says nothing of the drawing.
        with suppress(LookupError, TypeError, AttributeError, ZeroDivisionError):
            figures = [_figure(arg, placed) for arg in given.statement.args]
            if VISUAL_TESTS[_word(given.statement)].taking(figures).meaning(1, *figures) <= 0:
                return given
    return None


def _word(statement: Term) -> str:
    return (head_of(statement) or "").removeprefix(BUNDLED)


def _placed(
    problem: Problem, definitions: Mapping[str, Definition], y_down: bool
) -> dict[Term, Any]:
    """The points and the circles that are drawn, with y up."""
    upright = [(x, -y if y_down else y) for x, y in problem.positions.values()]
    drawing = Drawing(dict(enumerate(upright)))
    numbers: dict[Term, int] = {name: number for number, name in enumerate(problem.positions)}
    placed: dict[Term, Any] = {name: complex(*upright[n]) for name, n in numbers.items()}
    arities = {name: len(definition.parameters) for name, definition in definitions.items()}
    members: dict[Term, dict[str, list[int]]] = {}
    for given in problem.givens:
        parts = calls_in(given.statement)
        fits = all(arities.get(part.head, len(part.args)) == len(part.args) for part in parts)
        for part in calls_in(written_out([given.statement], definitions if fits else {})[0]):
            if part.head in ("center", "on") and part.args[0] in numbers:
                roles = members.setdefault(part.args[1], {"center": [], "on": []})
                roles[part.head].append(numbers[part.args[0]])
    circles = {name: drawing.circle(*roles.values()) for name, roles in members.items()}
    return placed | {name: circle for name, circle in circles.items() if circle}


def _figure(term: Term, placed: Mapping[Term, Any]) -> Any:
    if not isinstance(term, Call):
        return placed[term]
    return FIGURES[term.head].meaning(*(_figure(arg, placed) for arg in term.args))
