"""Writes a problem with no solution: in the rule language, in English, or as a figure."""

from hgrdsl.runtime.errors import ArgumentError, ProblemError
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool

FORMATS = ("hgp", "text", "svg")
_FIGURE_SIZE = 380


def rendered(problem: Problem, format: str, pool: Pool | None = None) -> str:
    """The pool supplies definitions, and is by default the bundled library.

    Raises `ProblemError` for `svg` if there is no figure to draw.
    """
    if format not in FORMATS:
        raise ArgumentError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format == "hgp":
        from hgrdsl.reports.problem_source import problem_source

        return problem_source(problem)
    if pool is None:
        from hgrdsl.compiler.loading import bundled_pool

        pool = bundled_pool()
    if format == "text":
        from hgrdsl.reports.problem_statement import problem_statement

        return problem_statement(problem, pool)
    return _figure(problem, pool)


def _figure(problem: Problem, pool: Pool) -> str:
    from hgrdsl.reports.pictures.of_problem import problem_picture
    from hgrdsl.reports.pictures.svg import picture_svg
    from hgrdsl.runtime.hologram.setup import Setup
    from hgrdsl.runtime.results.working import Working

    problem = Setup(problem, pool).problem  # without a drawing that contradicts the givens
    picture = problem_picture(Working(problem, pool.definitions, None, assumed=problem.assumptions))
    if picture is None:
        raise ProblemError("the problem has no points or circles, or no figure was found to fit it")
    return picture_svg(picture, f"The figure of {problem.id}", size=_FIGURE_SIZE) + "\n"
