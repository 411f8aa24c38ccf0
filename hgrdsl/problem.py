"""A problem that can show itself."""

from dataclasses import dataclass

from hgrdsl.runtime.ir import problem as internal


@dataclass(frozen=True)
class Problem(internal.Problem):
    """What is given and what is asked. It holds no choices and no answer."""

    def render(self, format: str = "text") -> str:
        """With no solution, as `hgp`, English `text` or an `svg` figure."""
        from hgrdsl.reports.problems import rendered

        return rendered(self, format)


def public(problem: internal.Problem) -> Problem:
    return problem if isinstance(problem, Problem) else Problem(**vars(problem))
