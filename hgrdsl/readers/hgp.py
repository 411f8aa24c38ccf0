"""Reads a `.hgp` file."""

from dataclasses import replace
from pathlib import Path

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.semantics.problems import check_problem
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax.parser import parse_problem
from hgrdsl.readers.drawing.appearances import with_appearances
from hgrdsl.readers.remarks import with_assumptions_uncovered, with_remarks
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Problem


def problem_from_hgp(source: Source) -> Problem:
    report = Report()
    sections = parse_problem(with_assumptions_uncovered(source), report)
    problem, _ = check_problem(Path(source.name).stem, sections, None, report)
    if errors := report.errors():
        raise ProblemError("\n".join(map(str, errors)))
    problem = with_remarks(problem, source)
    if problem.pictured or problem.clauses:
        return problem
    return replace(problem, givens=tuple(with_appearances(problem.givens, problem.positions)))
