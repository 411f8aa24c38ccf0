"""What a finished run amounts to."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.root_choice import Supposed
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Call, Term, head_of
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.matching.guards import reached
from hgrdsl.runtime.proofs.explanation import Explanation, explain
from hgrdsl.runtime.proofs.narration import folded
from hgrdsl.runtime.proofs.proof import LAYOUT, Proof
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.results.result import Result, Status, step_of
from hgrdsl.runtime.results.working import Working
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.consistency import Contradiction, contradictions
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.search.stuck_report import impasse_text
from hgrdsl.runtime.text.notation import source_text, statement_line, textbook
from hgrdsl.runtime.text.numbers import exact_text, is_unwieldy, simplest

_LONGEST_ROOT = 24


def verdict(
    problem: Problem, state: State, warnings: Sequence[str], build: Callable[[Problem], Hologram]
) -> Result:
    """`build` makes a fresh hologram, on which the proof is replayed."""
    result = replace(
        unsolved(problem, state.pool, state.hologram),
        applications=len(state.applied),
        tried=state.tried,
        warnings=tuple(warnings),
    )
    if conclusion := reached(state.hologram):
        return _with_answer(result, state, conclusion, build)
    return _without_answer(result, state.hologram)


def unsolved(problem: Problem, pool: Pool, hologram: Hologram | None) -> Result:
    """A result that has only what is needed to show the problem."""
    target = hologram.target if hologram else None
    terms = [given.statement for given in problem.givens]
    definitions = pool.definitions_in(terms if target is None else [*terms, target])
    line = None
    if target is not None:
        line = statement_line(target, definitions) if problem.claim else textbook(target)
    return Result(
        id=problem.id,
        status=Status.STUCK,
        target=None if line is None else source_text(line),
        working=Working(problem, definitions, line),
    )


def _with_answer(
    result: Result, state: State, conclusion: Reason, build: Callable[[Problem], Hologram]
) -> Result:
    hologram = state.hologram
    proof = Proof(hologram, conclusion)
    loop.look_for_clashes(state, proof)
    found = contradictions(hologram)
    for clash in found:
        if clash.undermines(proof, hologram.sought()) or _refutes_supposition(clash):
            return replace(result, status=Status.INCONSISTENT, message=clash.text())
    assert result.working is not None
    explanation = explain(state, proof, result.working.problem, build)
    if explanation is None:
        return replace(
            result, message="a result was reached, but its steps did not pass the replay"
        )
    notes = tuple(clash.text() for clash in found[:1])
    return explained(replace(result, warnings=result.warnings + notes), explanation, state.pool)


def explained(result: Result, explanation: Explanation, pool: Pool) -> Result:
    proof, narrator = explanation.proof, explanation.narrator
    hologram, working = proof.hologram, result.working
    assert working is not None
    used = [g.statement for g in proof.givens if head_of(g.statement) not in LAYOUT]
    givens = {source_text(line): line for line in (_given_line(s, pool) for s in used)}
    steps, answer = folded(narrator.steps), hologram.answer()
    implied, at_once = narrator.board.at_once(sorted(used, key=source_text))
    conclusions = (term for step in narrator.steps for term in step.statements)
    drawn = hologram.drawing.positions.items()
    working = replace(
        working,
        definitions={**working.definitions, **pool.definitions_in(conclusions)},
        givens=tuple(givens[text] for text in sorted(givens)),
        implied=tuple(implied),
        at_once=tuple(at_once),
        steps=steps,
        conclusion=working.target if answer is None else narrator.board.answer(explained=not steps),
        constructed={hologram.names[p]: at for p, at in drawn if p in hologram.constructed},
        assumed=tuple(explanation.assumed),
    )
    result = replace(
        result,
        status=Status.SOLVED,
        givens=tuple(sorted(givens)),
        steps=tuple(map(step_of, steps)),
        assumptions=tuple(dict.fromkeys([*explanation.assumed, *proof.assumptions()])),
        cases=tuple(proof.cases()),
        working=working,
    )
    if answer is None:
        return result
    answer = simplest(answer)
    notes = ("the exact value is too long to write out, so it is rounded",) * is_unwieldy(answer)
    return replace(
        result, value=float(answer), exact=exact_text(answer), warnings=result.warnings + notes
    )


def _without_answer(result: Result, hologram: Hologram) -> Result:
    if hologram.divides_by_zero():
        message = "the target has no value: division by zero"
        return replace(result, status=Status.INVALID, message=message)
    found = contradictions(hologram)
    for clash in found:
        over_target = clash.is_firm and hologram.sought() & clash.proof.measures
        if over_target or clash.is_impossible or _refutes_supposition(clash):
            return replace(result, status=Status.INCONSISTENT, message=clash.text())
    warnings = result.warnings + tuple(clash.text() for clash in found[:1])
    return replace(result, message=impasse_text(hologram, str(result.target)), warnings=warnings)


def reconciled(stuck: Result, branches: list[Result]) -> Result:
    """One verdict from those for each root."""
    possible = [branch for branch in branches if branch.status is not Status.INCONSISTENT]
    if not possible:
        return branches[0]
    for branch in possible:
        if branch.status is not Status.SOLVED:
            return branch if branch.status is Status.AMBIGUOUS else stuck
    values = {round(branch.value or 0, 9): branch.exact for branch in possible}
    if len(values) == 1:
        return possible[0]
    listed = " or ".join(
        exact if len(exact := str(values[value])) < _LONGEST_ROOT else f"about {value:.5g}"
        for value in sorted(values)
    )
    message = f"{stuck.target} may be {listed}, and neither the givens nor a drawing say which"
    return replace(stuck, status=Status.AMBIGUOUS, message=message)


def _given_line(statement: Term, pool: Pool) -> Term:
    assert isinstance(statement, Call)
    definition = pool.definition(statement.head)
    return statement_line(
        Call(definition.name, statement.args) if definition else statement, pool.definitions
    )


def _refutes_supposition(clash: Contradiction) -> bool:
    supposes = any(isinstance(reason, Supposed) for reason in clash.proof.reasons)
    return supposes and not clash.within_rounding
