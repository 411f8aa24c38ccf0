"""All that `hgrc check` does beyond compiling: the counterexample search, and the examples."""

from collections.abc import Callable, Sequence

from hgrdsl.compiler.cache import cached
from hgrdsl.compiler.checked import CheckedTheorem, Library
from hgrdsl.compiler.diagnostics import Diagnostic, Report
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.verification.witnesses import Verdict, Witness
from hgrdsl.runtime.ir.terms import Loop
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.text.notation import source_text


def written_in(library: Library, sources: Sequence[Source]) -> list[CheckedTheorem]:
    """The theorems of these sources, without those that stand for definitions."""
    names = {source.name for source in sources}
    return [t for t in library.theorems.values() if not t.definition and t.at.source.name in names]


def verdict_on(theorem: CheckedTheorem, library: Library) -> Verdict:
    def search() -> Verdict:
        from hgrdsl.compiler.verification.counterexamples import refute

        return refute(theorem, library.pool.definitions)

    blocks = (
        theorem.pattern,
        theorem.constraints,
        theorem.visual,
        theorem.expansion,
        theorem.equations,
    )
    meaning = [(block, written_out(block, library.pool.definitions)) for block in blocks]
    names = (theorem.sorts, theorem.constructed, sorted(map(sorted, theorem.overlaps)))
    return cached(["verdict", repr((names, meaning))], search, classes=(Verdict, Witness))


def search_for_counterexamples(
    theorems: Sequence[CheckedTheorem],
    library: Library,
    report: Report,
    progress: Callable[[], None] = lambda: None,
) -> dict[str, Verdict]:
    """Returns the verdicts on the theorems that were refuted."""
    refuted = {}
    for theorem in theorems:
        verdict = verdict_on(theorem, library)
        if verdict.failed is not None:
            refuted[theorem.name] = verdict
            at = theorem.places.get(verdict.failed, theorem.at)
            report.error("counterexample", failure_text(theorem, verdict), at)
        elif not verdict.figures:
            message = (
                f"`{theorem.name}` may never fire: testing found no figure that meets its premises"
            )
            report.warn("never-fires", message, theorem.at, "its conclusions are untested")
        progress()
    return refuted


def failure_text(theorem: CheckedTheorem, verdict: Verdict) -> str:
    failed = verdict.failed
    assert failed is not None
    if isinstance(failed, str):
        what = f"the {theorem.new_sorts[failed].value} `{failed}` does not exist"
    else:
        what = f"`{source_text(failed)}` fails"
    if verdict.sides:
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
    """Both numbers, with the fewest digits from six to ten that show any difference."""
    noise = 1e-12 * max(abs(left), abs(right), 1)
    left, right = (value if abs(value) > noise else 0 for value in (left, right))
    digits = next((n for n in range(6, 11) if f"{left:.{n}g}" != f"{right:.{n}g}"), 6)
    return f"{left:.{digits}g}", f"{right:.{digits}g}"
