"""Judges what a finished search amounts to. Nothing here changes the hologram."""

from dataclasses import replace

from hgrdsl.runtime.algebra.comparison import key_of
from hgrdsl.runtime.inference.root_choice import Supposed
from hgrdsl.runtime.proofs.explanation import explain
from hgrdsl.runtime.proofs.report import blank_result, solved_result
from hgrdsl.runtime.proofs.trace import Trace
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.consistency import Contradiction, contradictions
from hgrdsl.runtime.search.stuck_report import stuck_report

_LONGEST_ROOT = 24
"""A message gives a longer exact value as a decimal."""


def result_of(trace: Trace) -> Result:
    """Judges the search, and explains it if it stands."""
    result = replace(
        blank_result(trace.setup),
        applications=trace.applications,
        tried=trace.tried,
        warnings=tuple(trace.setup.resolved.warnings),
    )
    if trace.proof is None and trace.goal.divides_by_zero():
        message = "the target has no value: division by zero"
        return replace(result, status=Status.INVALID, message=message)
    found = contradictions(trace.goal.hologram, trace.setup.tolerance)
    if fatal := next((clash for clash in found if _is_fatal(clash, trace)), None):
        return replace(result, status=Status.INCONSISTENT, message=fatal.text())
    result = replace(result, warnings=result.warnings + tuple(clash.text() for clash in found[:1]))
    if trace.proof is None:
        return replace(result, message=stuck_report(trace.goal, str(result.target)))
    if (explanation := explain(trace)) is None:
        message = "a result was reached, but its steps did not pass the replay"
        return replace(result, message=message)
    return solved_result(result, explanation, trace.setup.pool)


def reconciled(stuck: Result, branches: list[Result]) -> Result:
    """One result from those for each root."""
    possible = [branch for branch in branches if branch.status is not Status.INCONSISTENT]
    if not possible:
        return branches[0]
    for branch in possible:
        if branch.status is not Status.SOLVED:
            return branch if branch.status is Status.AMBIGUOUS else stuck
    values = {key_of((b.working and b.working.answer) or 0): b for b in possible}
    if len(values) == 1:
        return possible[0]
    listed = " or ".join(
        exact if len(exact := str(branch.exact)) < _LONGEST_ROOT else f"about {branch.value:.5g}"
        for branch in sorted(values.values(), key=lambda branch: branch.value or 0)
    )
    message = f"{stuck.target} may be {listed}, and neither the givens nor a drawing say which"
    return replace(stuck, status=Status.AMBIGUOUS, message=message)


def _is_fatal(clash: Contradiction, trace: Trace) -> bool:
    sought = trace.goal.sought()
    supposes = any(isinstance(reason, Supposed) for reason in clash.proof.reasons)
    if supposes and not clash.within_rounding:
        return True
    if trace.proof:
        return clash.undermines(trace.proof, sought)
    return clash.is_impossible or (clash.is_firm and not sought.isdisjoint(clash.proof.measures))
