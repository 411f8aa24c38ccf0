"""Fills in a result: what the problem asks, and then what its explanation shows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.ir.vocabulary import is_layout
from hgrdsl.runtime.proofs.explanation import Explanation
from hgrdsl.runtime.proofs.narration import folded
from hgrdsl.runtime.results.evidence import Certifier, Evidence
from hgrdsl.runtime.results.result import Result, Status, step_of
from hgrdsl.runtime.results.telling import Telling
from hgrdsl.runtime.results.working import Working
from hgrdsl.runtime.text.layout import layout_lines
from hgrdsl.runtime.text.notation import source_text, statement_line, textbook
from hgrdsl.runtime.text.numbers import TOO_LONG, compact_text, exact_text, is_unwieldy, simplest


def blank_result(setup: Setup) -> Result:
    """A result that has only what is needed to show the problem."""
    problem, target = setup.problem, setup.resolved.target
    assert target is not None
    definitions = setup.pool.definitions_in([*(g.statement for g in problem.givens), target])
    line = statement_line(target, definitions) if problem.claim else textbook(target)
    return Result(
        id=problem.id,
        status=Status.STUCK,
        target=source_text(line),
        working=Working(problem, definitions, line),
    )


def solved_result(result: Result, explanation: Explanation, pool: Pool) -> Result:
    proof, narrator, working = explanation.proof, explanation.narrator, result.working
    assert working is not None
    hologram, told = proof.hologram, narrator.substitution
    used = [given.statement for given in proof.givens if not is_layout(given.statement)]
    givens = {source_text(line): line for line in (_given_line(s, pool) for s in used)}
    laid_out = (given.statement for given in proof.givens if not given.assumed)
    steps, answer = folded(narrator.steps), explanation.replay.goal.answer()
    formula = explanation.replay.goal.formula()
    assumed, choices = explanation.replay.setup.assumptions, explanation.choices
    implied, at_once = told.at_once(sorted(used, key=source_text))
    conclusions = (term for step in narrator.steps for term in step.statements)
    is_certified = formula is None and not explanation.replay.goal.rests_on_formulas
    drawn = hologram.sketch.positions.items()
    working = replace(
        working,
        definitions={**working.definitions, **pool.definitions_in(conclusions)},
        givens=(*layout_lines(laid_out), *(givens[text] for text in sorted(givens))),
        implied=tuple(implied),
        at_once=tuple(at_once),
        steps=steps,
        conclusion=working.target if working.problem.claim else told.answer(explained=not steps),
        constructed={hologram.names[p]: at for p, at in drawn if p in hologram.constructed},
        assumed=assumed,
        is_modelled=bool(hologram.sketch.layouts),
        pruned=explanation.pruned,
        answer=answer,
        formula=formula,
        evidence=Evidence(partial(_certifier, explanation) if is_certified else None),
    )
    result = replace(
        result,
        status=Status.SOLVED,
        givens=tuple(sorted(givens)),
        steps=tuple(map(step_of, steps)),
        assumptions=tuple(dict.fromkeys([*assumed, *choices.assumptions()])),
        cases=tuple(choices.cases()),
        working=working,
    )
    if answer is None:
        return result if formula is None else replace(result, exact=compact_text(formula))
    return _with_answer(result, answer)


def untold_result(result: Result, answer: Number, telling: Callable[[], Result]) -> Result:
    """A solved result whose givens and steps are written when they are first read."""
    assert result.working is not None
    working = replace(result.working, answer=answer, telling=Telling(telling))
    return _with_answer(replace(result, status=Status.SOLVED, working=working), answer)


def _with_answer(result: Result, answer: Number) -> Result:
    answer = simplest(answer)
    notes = (TOO_LONG,) * is_unwieldy(answer)
    return replace(
        result, value=float(answer), exact=exact_text(answer), warnings=result.warnings + notes
    )


def _given_line(statement: Term, pool: Pool) -> Term:
    assert isinstance(statement, Call)
    definition = pool.definition(statement.head)
    return statement_line(
        Call(definition.name, statement.args) if definition else statement, pool.definitions
    )


def _certifier(explanation: Explanation) -> Certifier:
    from hgrdsl.runtime.certifying.certifier import AlgebraCertifier

    return AlgebraCertifier(explanation.replay.goal, explanation.proof.conclusion)
