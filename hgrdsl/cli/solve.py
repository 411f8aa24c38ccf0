"""`hgrc solve`."""

import json
import sys
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import click

from hgrdsl.batch import Solver, solve_all
from hgrdsl.cli.options import format_option, jobs_option, solver_options
from hgrdsl.readers.files import entries_in
from hgrdsl.runtime.solution import Solution, Status, Verification

_VERIFICATIONS = {
    Verification.AGREES: "the value agrees with figures built to scale",
    Verification.DISAGREES: "the value disagrees with figures built to scale",
    Verification.DETERMINED: "the givens seem to fix the target, so a theorem is missing",
    Verification.UNDETERMINED: "figures that fit the givens differ in the target",
    Verification.UNCHECKED: "it could not be checked, as no figures were found that fit the givens",
}


@click.command()
@click.argument("problems", nargs=-1, required=True, type=click.Path(path_type=Path))
@format_option
@jobs_option
@solver_options
def solve(
    problems: tuple[Path, ...], output_format: str, jobs: int, make_solver: Callable[[], Solver]
) -> None:
    """Solve PROBLEMS: .hgp, .json or .jsonl files, or Geometry3K problem folders."""
    entries = chain(*map(entries_in, problems))
    all_solved = True
    for index, solution in enumerate(solve_all(entries, make_solver(), jobs)):
        all_solved &= solution.status is Status.SOLVED
        if output_format == "json":
            click.echo(json.dumps(solution.to_dict()))
        else:
            click.echo("\n" * bool(index) + solution_text(solution))
    sys.exit(0 if all_solved else 1)


def solution_text(solution: Solution) -> str:
    lines = [f"{solution.id}: {solution.status}"]
    lines += (f"  warning: {warning}" for warning in solution.warnings)
    lines += (f"  assuming: {assumption}" for assumption in solution.assumptions)
    for number, step in enumerate(solution.steps, 1):
        lines.append(f"  {number}. {step.title}: {step.relation}")
        lines += (f"       {equation}" for equation in step.equations)
    lines += (f"  case: {case}" for case in solution.cases)
    if solution.value is None:
        lines += (f"  {line}" for line in str(solution.message).splitlines())
    else:
        decimal = f"{solution.value:.6g}"
        approximation = "" if solution.value.is_integer() else f" ≈ {decimal}"
        if float(decimal) == solution.value:
            approximation = approximation.replace("≈", "=")
        lines.append(f"  {solution.target} = {solution.exact}{approximation}")
    if solution.verification:
        lines.append(f"  verification: {_VERIFICATIONS[solution.verification]}")
    return "\n".join(lines)
