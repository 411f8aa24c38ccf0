"""All that `hgrc check` does beyond compiling: the verdicts, and the examples."""

import math
import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from multiprocessing import get_context

from hgrdsl.compiler.cache import cached, is_cached
from hgrdsl.compiler.checked import CheckedTheorem, Library
from hgrdsl.compiler.diagnostics import Diagnostic, Report
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.verification.witnesses import Verdict, Witness
from hgrdsl.runtime.ir.terms import Call, Loop, calls_in
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.text.notation import source_text

_THEOREMS_PER_WORKER = 12


def written_in(library: Library, sources: Sequence[Source]) -> list[CheckedTheorem]:
    """The theorems of these sources, without those that stand for definitions."""
    names = {source.name for source in sources}
    return [t for t in library.theorems.values() if not t.definition and t.at.source.name in names]


def verdict_on(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> Verdict:
    def found() -> Verdict:
        from hgrdsl.compiler.verification.verdicts import judge

        return judge(theorem, definitions)

    return cached(_key(theorem, definitions), found, classes=(Verdict, Witness))


def verdicts_on(
    theorems: Sequence[CheckedTheorem], definitions: Mapping[str, Definition]
) -> Iterator[Verdict]:
    """If many are new, every core takes a share."""
    new = sum(not is_cached(_key(theorem, definitions)) for theorem in theorems)
    workers = min(os.cpu_count() or 1, new // _THEOREMS_PER_WORKER)
    if workers < 2:
        yield from map(verdict_on, theorems, repeat(definitions))
        return
    ignoring = signal.signal, (signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    with get_context("spawn").Pool(workers, *ignoring) as pool:
        yield from pool.imap(partial(verdict_on, definitions=dict(definitions)), theorems)


def _key(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> list[str]:
    blocks = (
        theorem.pattern,
        theorem.constraints,
        theorem.visual,
        theorem.expansion,
        theorem.equations,
    )
    meaning = [(block, written_out(block, definitions)) for block in blocks]
    names = (theorem.sorts, theorem.constructed, sorted(map(sorted, theorem.overlaps)))
    return ["verdict", repr((names, meaning))]


def judge_all(
    theorems: Sequence[CheckedTheorem],
    library: Library,
    report: Report,
    progress: Callable[[], None] = lambda: None,
) -> dict[str, Verdict]:
    verdicts = {}
    for theorem, verdict in zip(
        theorems, verdicts_on(theorems, library.pool.definitions), strict=True
    ):
        verdicts[theorem.name] = verdict
        if verdict.failed is not None:
            at = theorem.places.get(verdict.failed, theorem.at)
            report.error("counterexample", failure_text(theorem, verdict), at, _of_not(theorem))
        elif not verdict.figures:
            message = (
                f"`{theorem.name}` may never fire: no figure was found that meets its premises"
            )
            report.warn("never-fires", message, theorem.at, "its conclusions are untested")
        for claim, witness in verdict.undefined:
            message = f"`{source_text(claim)}` has no value with {witness}"
            hint = "the solver skips it there; a constraint such as `a != b` can rule that out"
            report.warn("no-value", message, theorem.places.get(claim, theorem.at), hint)
        progress()
    return verdicts


def _of_not(theorem: CheckedTheorem) -> str | None:
    """The hint for an author who may have meant `not` as a fact."""
    negations = (part for term in theorem.constraints for part in calls_in(term))
    for negation in (part for part in negations if part.head == "not"):
        hint = f"`{source_text(negation)}` was ignored: `not` means only that it is not known yet"
        if isinstance(denied := negation.args[0], Call) and denied.head == "=":
            return f"{hint}. As a fact, write `{source_text(Call('!=', denied.args))}`"
        return f"{hint}. For a fact, use `!=`"
    return None


def verdict_text(theorem: CheckedTheorem, verdict: Verdict) -> str:
    if verdict.failed is not None:
        return f"Refuted: {failure_text(theorem, verdict)}"
    if not verdict.figures:
        return "Untested: no figure was found that meets the premises."
    if verdict.unproved:
        return f"Tested in {verdict.figures} sampled figures, and not proved: {verdict.unproved}."
    return "Proved."


def failure_text(theorem: CheckedTheorem, verdict: Verdict) -> str:
    failed = verdict.failed
    assert failed is not None
    if isinstance(failed, str):
        what = f"the {theorem.new_sorts[failed].value} `{failed}` does not exist"
    else:
        what = f"`{source_text(failed)}` fails"
    if verdict.sides and all(map(math.isfinite, verdict.sides)):
        left, right = _told_apart(*verdict.sides)
        where = " at one corner" * isinstance(failed, Loop)
        what += f"{where}: the left side is {left} and the right {right}"
    return f"testing found a counterexample to `{theorem.name}`. With {verdict.witness}, {what}"


def run_examples(
    theorems: Sequence[CheckedTheorem],
    library: Library,
    sources: Sequence[Source],
    report: Report,
    store: bool = True,
) -> None:
    def failures() -> list[Diagnostic]:
        from hgrdsl.compiler.verification.examples import run_example

        own, compiled = Report(), {theorem.name: theorem for theorem in library.pool}
        for theorem in theorems:
            for example in theorem.examples:
                run_example(example, compiled[theorem.name], library.pool, own)
        return own.diagnostics()

    report.extend(cached(["examples", *(t.name for t in theorems)], failures, sources, store))


def _told_apart(left: float, right: float) -> tuple[str, str]:
    """Both numbers, with the fewest digits from six to fifteen that show any difference."""
    noise = 1e-13 * max(abs(left), abs(right), 1)
    left, right = (value if abs(value) > noise else 0 for value in (left, right))
    digits = next((n for n in range(6, 16) if f"{left:.{n}g}" != f"{right:.{n}g}"), 6)
    return f"{left:.{digits}g}", f"{right:.{digits}g}"
