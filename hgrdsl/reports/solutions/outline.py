"""The content of a solution, in order, independent of the format.

A paragraph is a list of pieces: words, and lines of mathematics.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.hologram.alternatives import TAKING
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import is_layout
from hgrdsl.runtime.results.combination import SCOPES
from hgrdsl.runtime.results.result import Result, Verification
from hgrdsl.runtime.results.working import Chains, WorkedStep, Working
from hgrdsl.runtime.text.notation import source_text, statement_line


class Math(NamedTuple):
    line: Term


Paragraph: TypeAlias = list[str | Math]

_DIRECTED_ANGLES = "∡ABC is the turn from the line AB to the line BC, modulo 180°."
_VERIFICATIONS = {
    Verification.AGREES: "the result agrees with figures built to scale",
    Verification.DISAGREES: "figures built to scale disagree with it",
    Verification.DETERMINED: "the givens seem to settle it, so a theorem is missing",
    Verification.UNDETERMINED: "figures that fit the givens differ in the target",
    Verification.UNCHECKED: "it could not be checked, as no figures were found that fit the givens",
}


@dataclass(frozen=True)
class Item:
    title: str
    relation: Paragraph
    asides: list[Paragraph]
    """The routine steps that it rests on."""
    work: list[Paragraph]
    outcome: Paragraph


@dataclass(frozen=True)
class Outline:
    heading: str
    opening: list[Paragraph]
    items: list[Item]
    closing: list[Paragraph]
    """The chains that lead from the steps to the answer."""
    answer: Paragraph
    """Empty unless it is solved, or the claim is false."""
    notes: list[Paragraph]


def sections_of(result: Result) -> list[Result]:
    """For each question, the result and then its cases. Each is written out by itself."""
    return [section for own in (result, *result.further) for section in _with_cases(own)]


def _with_cases(result: Result) -> list[Result]:
    if not result.configurations or not result.working:
        return [result]
    own = replace(
        result.working, givens=(), implied=(), at_once=(), steps=(), chains=(), constructed={}
    )
    scopes = tuple(case for case in result.cases if case in SCOPES)
    cases = (
        replace(case, id=f"{result.id}, case {number}", warnings=())
        for number, case in enumerate(result.configurations, 1)
    )
    return [replace(result, working=own, cases=scopes, assumptions=()), *cases]


def outline_of(result: Result) -> Outline:
    working, opening, answer = result.working, list[Paragraph](), Paragraph()
    if working and working.target is not None:
        task = ["Prove that " if working.problem.claim else "Find ", Math(working.target), "."]
        if unknowns := working.problem.parameters:
            task[2:2] = [" in terms of ", *_listed(unknowns)]
        opening += [["Given ", *_listed(working.givens), "."]] * bool(working.givens) + [task]
    opening += ([f"Assume that {assumption}."] for assumption in result.assumptions)
    if working and (working.implied or working.at_once):
        halves = (list(_listed(lines)) for lines in (working.implied, working.at_once) if lines)
        first, *rest = halves
        opening.append(
            ["From the givens, ", *first, *(p for half in rest for p in (", so ", *half)), "."]
        )
    if working and working.conclusion is not None:
        answer = ["Proved: " if working.problem.claim else "Answer: ", Math(working.conclusion)]
    answer = _as_asked(result, answer)
    steps = working.steps if working else ()
    told = {case for step in steps for part in (*step.folded, step) for case in part.cases}
    taken = [case for case in result.cases if case.startswith(TAKING)]
    opening[:0] = ([f"{case[0].upper()}{case[1:]}."] for case in taken)
    opening[:0] = [[f"Read as: {result.understood}"]] * bool(result.understood)
    notes = [f"Case: {case}." for case in result.cases if case not in told and case not in taken]
    notes += (result.message or "").splitlines()
    if result.counterexample is not None:
        answer = ["False", *[": it fails where ", _placed(result)] * bool(result.counterexample)]
    notes += (
        f"Warning: {warning}"
        for warning in result.warnings
        if warning not in (result.message or "")
    )
    if result.estimate is not None:
        notes.append(
            f"Measured in figures built to scale, and not derived: about {result.estimate:.6g}."
        )
    if result.verification:
        notes.append(f"Verification: {_VERIFICATIONS[result.verification]}.")
    items = [_item(step, working) for step in steps if working]
    closing = _chain_lines(working.chains) if working else []
    closing[:0] = [["Hence:"]] if closing else []
    if working and working.has_directed_angles:
        opening.append([_DIRECTED_ANGLES])
    heading = f"{result.id}: {result.status}"
    return Outline(heading, opening, items, closing, answer, [[note] for note in notes])


def joined(paragraph: Paragraph, words: Callable[[str], str], math: Callable[[Term], str]) -> str:
    return "".join(math(p.line) if isinstance(p, Math) else words(p) for p in paragraph)


def _as_asked(result: Result, answer: Paragraph) -> Paragraph:
    """With what a text makes of the value: its rounding and unit, or the number that encodes it."""
    if not (encoded := result.encoded):
        if not (answer and result.answer):
            return answer
        unit = result.answer.removeprefix(str(result.exact))
        is_as_exact = unit != result.answer and (unit[:1] == "%" or unit[1:2].isalpha())
        return [*answer, unit if is_as_exact else f", that is, {result.answer}"]
    values = ", ".join(one["exact"] for one in encoded["candidates"])
    found = answer[1:] or [f"{encoded['target']} is one of {values}"]
    letters = ", ".join(f"{name} = {number}" for name, number in encoded["letters"].items())
    is_a_form = len(encoded["letters"]) > 1
    written = f", which is {encoded['form']} with {letters}" * is_a_form
    asked = result.target if is_a_form else str(result.target).replace("answer", encoded["target"])
    return ["Answer: ", *found, f"{written}, so {asked} = {result.exact}"]


def _placed(result: Result) -> str:
    points = (result.counterexample or {}).items()
    return ", ".join(f"{name} = ({x:.6g}, {y:.6g})" for name, (x, y) in points)


def _item(step: WorkedStep, working: Working) -> Item:
    relation: Paragraph = [step.relation]
    if conditions := [c for c in step.conditions if source_text(c) not in step.relation]:
        relation += [", since ", *_listed(conditions)]
    # An equation that repeats what the step yields is shown only once.
    settled = [_sides(line) for line in step.yields]
    lines = (line for pair in zip(step.equations, step.substituted, strict=True) for line in pair)
    distinct = {source_text(x): x for x in lines if not any(_sides(x) <= s for s in settled)}
    work: list[Paragraph] = [[Math(line)] for line in distinct.values()]
    work += ([Math(line)] for line in step.solving if source_text(line) not in distinct)
    work += ([case] for case in step.cases)
    work[:0] = _chain_lines(step.chains)
    told = (part for part in step.folded if not part.is_cited)
    asides = [aside for part in told if (aside := _aside(part, working))]
    outcome = _chained(step.yields) or (() if step.equations else _concluded(step, working))
    return Item(step.title, relation, asides, work, ["so ", *_listed(outcome)] * bool(outcome))


def _chain_lines(chains: Chains) -> list[Paragraph]:
    return [[Math(line), f"  ({reason})"] for chain in chains for line, reason in chain]


def _aside(step: WorkedStep, working: Working) -> Paragraph:
    lines = list(step.equations)
    if len(lines) <= len(step.yields):
        lines = _chained(step.yields) or _concluded(step, working)
    else:
        lines += _chained([line for line in step.yields if line not in lines])
    joins = not step.equations and {*map(head_of, step.added)} == {"segment"}
    return [step.relation] if joins else [step.relation, ", so ", *_listed(lines)] * bool(lines)


def _concluded(step: WorkedStep, working: Working) -> list[Term]:
    """The relations that a step adds, except those already in its sentence."""
    if working.constructed.keys() & {*names_in(*step.added)} - {*names_in(*step.premises)}:
        return []
    added = (s for s in step.added if not is_layout(s) and head_of(s) != "and")
    lines = (statement_line(statement, working.definitions) for statement in added)
    return [line for line in lines if source_text(line) not in step.relation]


def _chained(findings: Sequence[Term]) -> list[Term]:
    """Writes `AB = 5 and CD = 5` as `AB = CD = 5`."""
    chains: list[Term] = []
    for line in findings:
        match chains[-1:], line:
            case [Call("=", (*names, value))], Call("=", (str(name), same)) if (
                same == value and len(name) > 1 < len(str(names[0]))
            ):
                chains[-1] = call("=", *names, name, value)
            case _:
                chains.append(line)
    return chains


def _sides(line: Term) -> set[str]:
    if isinstance(line, Call) and line.head in ("=", "≈"):
        return {side for arg in line.args for side in _sides(arg)}
    return {source_text(line)}


def _listed(lines: Iterable[Term]) -> Iterator[str | Math]:
    lines = list(lines)
    for index, line in enumerate(lines):
        yield "" if not index else " and " if index == len(lines) - 1 else ", "
        yield Math(line)
