"""What each tool does. Its input is only ever text, and never the name of a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hgrdsl import api
from hgrdsl.compiler.diagnostics import Diagnostic, Report
from hgrdsl.compiler.loading import compile_or_raise, load_library
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax.parser import MOST_PROBLEM_CHARACTERS
from hgrdsl.compiler.verification import checks
from hgrdsl.compiler.verification.verdicts import judge
from hgrdsl.readers.hgp import problem_from_hgp
from hgrdsl.reports.problems import rendered
from hgrdsl.runtime.errors import ArgumentError, ProblemError
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.results.result import Status
from hgrdsl.session import Session

ProblemInput = str | dict[str, Any]
_RESULT_KEYS = ("status", "value", "exact", "message", "assumptions", "cases", "warnings")
_SOURCE_NAME = "source"


@dataclass(frozen=True)
class Reply:
    text: str
    data: Mapping[str, Any] | None = None
    is_error: bool = False


class Tools:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._pool = compile_or_raise(sources).pool

    def solve(self, problem: ProblemInput, strict: bool, seconds: float) -> Reply:
        solution = api.solve(_read(problem), self._pool, timeout=seconds, strict=strict)
        if solution.status is Status.INVALID:
            raise ProblemError("\n".join([str(solution.message), *solution.warnings]))
        data = {key: getattr(solution, key) for key in (*_RESULT_KEYS, "counterexample")}
        return Reply(str(solution), {**data, "solution": str(solution)})

    def check_claim(
        self, problem: ProblemInput, claim: str, tolerance: float, seconds: float
    ) -> Reply:
        check = Session(_read(problem), self._pool, seconds).check(claim, tolerance=tolerance)
        data = {"verdict": check.verdict, "counterexample": check.counterexample}
        text = str(check.solution)
        return Reply(f"The claim is {check.verdict}.\n{text}", {**data, "solution": text})

    def check_theorem(self, text: str) -> Reply:
        if len(text) > MOST_PROBLEM_CHARACTERS:
            raise ArgumentError(f"a source may have at most {MOST_PROBLEM_CHARACTERS:,} characters")
        source, report = Source(_SOURCE_NAME, text), Report()
        sources = [*self._sources, source]
        library = load_library(sources, report, store=False)
        is_malformed = bool(report.errors())
        theorems = [] if is_malformed else checks.written_in(library, [source])
        verdicts = []
        for theorem in theorems:
            verdict = judge(theorem, library.pool.definitions)  # `verdict_on` would cache it
            detail = checks.verdict_text(theorem, verdict)
            verdicts.append({"theorem": theorem.name, "verdict": verdict.name, "detail": detail})
        checks.run_examples(theorems, library, sources, report, store=False)
        found = [d for d in report.diagnostics() if d.file == _SOURCE_NAME or d.severity == "error"]
        found.sort(key=lambda diagnostic: diagnostic.severity != "error")
        lines = [*map(str, found), *(f"{v['theorem']}: {v['detail']}" for v in verdicts)]
        data = {"verdicts": verdicts, "diagnostics": list(map(_described, found))}
        return Reply("\n".join(lines) or "It compiles, and holds no theorem.", data, is_malformed)

    def draw(self, problem: ProblemInput) -> Reply:
        return Reply(rendered(_read(problem), "svg", self._pool))


def _read(problem: ProblemInput) -> Problem:
    if isinstance(problem, str):
        return problem_from_hgp(Source("problem", problem))
    if "image" in problem:
        raise ProblemError("`image` is not allowed, since no file is read: state what it shows")
    return api.read_problem(problem)


def _described(found: Diagnostic) -> dict[str, Any]:
    return {**found.to_dict(), "message": found.message, "suggestion": found.hint}
