"""Judges what a finished search amounts to. Nothing here changes the hologram."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hgrdsl.runtime.algebra.numbers import Formula, bits
from hgrdsl.runtime.hologram.entailment import denials, entailed
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.ir.terms import Call
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.explanation import Checked, explain, plainly_checked
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.proofs.report import blank_result, solved_result, untold_result
from hgrdsl.runtime.proofs.trace import Trace
from hgrdsl.runtime.results.combination import OTHER_ROOTS, combined, distinct_values, parts_of
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.consistency import Contradiction, contradictions, has_open_alternatives
from hgrdsl.runtime.search.stuck_report import stuck_report
from hgrdsl.runtime.text.notation import source_text, textbook

_SIMPLE_BITS = 64


@dataclass(frozen=True)
class Outcome:
    """A result that is not yet tested on models."""

    result: Result
    explanation: Checked | None = None
    clashes: Sequence[Contradiction] = ()
    fatal_clash: Contradiction | None = None
    """The one that overturns it. If the sketch may be to blame, the status is only `stuck`."""
    has_open_alternatives: bool = False
    was_cut_short: bool = False

    @property
    def serious_clashes(self) -> list[Contradiction]:
        return [clash for clash in self.clashes if not clash.within_rounding]

    @property
    def is_disproved(self) -> bool:
        return bool(self.result.working and self.result.working.is_disproved)

    def told(self, **changes: Any) -> "Outcome":
        return replace(self, result=replace(self.result, **changes))


def judge(trace: Trace, tells_later: bool = False) -> Outcome:
    """Judges the search, and explains it if it stands. `tells_later` allows that to wait."""
    setup, goal = trace.setup, trace.goal
    blank = replace(
        blank_result(setup),
        applications=trace.applications,
        tried=trace.tried,
        warnings=tuple(setup.resolved.warnings),
    )
    if trace.proof is None and goal.divides_by_zero():
        message = "the target has no value: division by zero"
        return Outcome(blank).told(status=Status.INVALID, message=message)
    outcome = Outcome(blank, clashes=contradictions(goal.hologram, setup))
    if fatal := [clash for clash in outcome.clashes if _is_fatal(clash, trace)]:
        blamed = [
            clash for clash in fatal if clash.proves_givens_wrong or clash.refutes_supposition
        ]
        outcome = replace(outcome, fatal_clash=(blamed or fatal)[0])
        status = Status.INCONSISTENT if blamed else Status.STUCK
        return outcome.told(status=status, message=(blamed or fatal)[0].text())
    if trace.proof is None:
        return _unreached(outcome, trace)
    outcome = replace(outcome, has_open_alternatives=has_open_alternatives(goal.hologram, setup))
    may_wait = tells_later and not outcome.clashes and _has_simple_numbers(goal)
    if may_wait and (checked := plainly_checked(trace)):
        answer = checked.replay.goal.answer() or 0
        result = untold_result(blank, answer, partial(_told_later, blank, trace))
        return replace(outcome, result=result, explanation=checked)
    if (explanation := explain(trace)) is None:
        return outcome.told(message="a result was reached, but its steps did not pass the replay")
    result = solved_result(blank, explanation, setup.pool)
    return replace(outcome, result=result, explanation=explanation)


def _has_simple_numbers(goal: Goal) -> bool:
    """Then every route writes the answer alike, and telling meets no number that it cannot hold."""
    values = goal.hologram.algebra.values.values()
    are_simple = (type(value) is not Formula and bits(value) < _SIMPLE_BITS for value in values)
    return goal.answer() is not None and all(are_simple)


def _told_later(blank: Result, trace: Trace) -> Result:
    (deadline := trace.setup.deadline).restart(None)
    with deadline.in_force():
        explanation = explain(trace)
        assert explanation is not None
        return solved_result(blank, explanation, trace.setup.pool)


def is_impossible(trace: Trace) -> bool:
    """Whether the search has shown that no figure fits the givens."""
    clashes = contradictions(trace.goal.hologram, trace.setup)
    return any(clash.is_impossible for clash in clashes)


def reconciled(stuck: Outcome, branches: list[Outcome]) -> Outcome:
    """One outcome from those for each root."""
    possible = [branch for branch in branches if branch.result.status is not Status.INCONSISTENT]
    if not possible:
        return branches[0]
    for branch in possible:
        if branch.result.status not in (Status.SOLVED, Status.AMBIGUOUS):
            return cut_short(stuck, "a choice of root") if branch.was_cut_short else stuck
    solved = [part for branch in possible for part in parts_of(branch.result)[0]]
    if len(distinct_values(solved)) == 1:
        return replace(possible[0], result=combined(solved[:1], [OTHER_ROOTS]))
    return replace(stuck, result=combined(solved, []))


def cut_short(outcome: Outcome, what: str) -> Outcome:
    if outcome.was_cut_short:
        return outcome
    note = f"the search was cut short at its budget for {what}, so more may follow"
    return replace(outcome, was_cut_short=True).told(message=f"{outcome.result.message}\n{note}")


def _unreached(outcome: Outcome, trace: Trace) -> Outcome:
    if denial := _denial(trace.goal):
        message = f"the claim is false: {source_text(textbook(denial))}"
        assert outcome.result.working is not None
        working = replace(outcome.result.working, is_disproved=True)
        return outcome.told(message=message, working=working)
    outcome = outcome.told(message=stuck_report(trace.goal, str(outcome.result.target)))
    return cut_short(outcome, " and ".join(trace.budgets_spent)) if trace.budgets_spent else outcome


def _denial(goal: Goal) -> Call | None:
    """A comparison that rules the claim out, and that owes nothing to a figure's choices."""
    hologram = goal.hologram
    for part in goal.claim.args if goal.claim else ():
        for denial in denials(part) if isinstance(part, Call) and part.head in COMPARISONS else ():
            if reason := entailed(hologram, denial, hologram.numbers, set()):
                proof = Proof(hologram, reason)
                assumes = any(given.assumed for given in proof.givens)
                if not assumes and not Choices(proof).need_testing:
                    return denial
    return None


def _is_fatal(clash: Contradiction, trace: Trace) -> bool:
    sought = trace.goal.sought()
    if clash.refutes_supposition:
        return True
    if trace.setup.layout.figures:  # they show that the givens can all hold
        return False
    if trace.proof:
        return clash.undermines(trace.proof, sought)
    return clash.is_impossible or (clash.is_firm and not sought.isdisjoint(clash.proof.measures))
