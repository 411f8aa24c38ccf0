"""What a finished run amounts to."""

from dataclasses import replace

from hgrdsl.runtime import loop
from hgrdsl.runtime.algebra.display import exact_text, is_unwieldy, simplest
from hgrdsl.runtime.cases import SUPPOSED
from hgrdsl.runtime.clashes import Contradiction, contradictions
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.impasse import impasse_text
from hgrdsl.runtime.problem import Problem
from hgrdsl.runtime.proof import Proof
from hgrdsl.runtime.solution import Solution, Status
from hgrdsl.runtime.state import State
from hgrdsl.runtime.terms import head_of


def with_answer(solution: Solution, state: State, problem: Problem) -> Solution:
    hologram = state.hologram
    answer, target = hologram.answer(), hologram.target_variable
    assert answer is not None
    assert target is not None
    proof = Proof(hologram, hologram.algebra.linear.because({target: 1}))
    loop.look_for_clashes(state, proof)
    found = contradictions(hologram)
    for clash in found:
        if clash.undermines(proof, hologram.sought()) or _refutes_supposition(clash):
            return replace(solution, status=Status.INCONSISTENT, message=clash.text())
    answer = simplest(answer)
    notes = [clash.text() for clash in found[:1]]
    notes += ["the exact value is too long to write out, so it is rounded"] * is_unwieldy(answer)
    # A point on a line decides which angles are one, which no step of the proof shows.
    assumed = [
        given.text
        for given in problem.givens
        if given.assumed and (given in proof.givens or head_of(given.statement) == "between")
    ]
    assumed += proof.assumptions()
    return replace(
        solution,
        status=Status.SOLVED,
        value=float(answer),
        exact=exact_text(answer),
        steps=tuple(proof.steps()),
        assumptions=tuple(dict.fromkeys(assumed)),
        cases=tuple(case for case in proof.cases() if case != SUPPOSED),
        warnings=(*solution.warnings, *notes),
    )


def without_answer(solution: Solution, hologram: Hologram) -> Solution:
    found = contradictions(hologram)
    for clash in found:
        over_target = clash.is_firm and hologram.sought() & clash.proof.measures
        if over_target or clash.is_impossible or _refutes_supposition(clash):
            return replace(solution, status=Status.INCONSISTENT, message=clash.text())
    warnings = solution.warnings + tuple(clash.text() for clash in found[:1])
    return replace(
        solution, message=impasse_text(hologram, str(solution.target)), warnings=warnings
    )


def reconciled(stuck: Solution, branches: list[Solution]) -> Solution:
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
    listed = " or ".join(str(values[value]) for value in sorted(values))
    message = f"{stuck.target} may be {listed}, and neither the givens nor a drawing say which"
    return replace(stuck, status=Status.AMBIGUOUS, message=message)


def _refutes_supposition(clash: Contradiction) -> bool:
    return not clash.within_rounding and SUPPOSED in clash.proof.cases()
