"""A result that can show itself."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.results.result import Result

if TYPE_CHECKING:
    import sympy


_TOLD = ("givens", "steps", "working")


@dataclass(frozen=True, kw_only=True)
class Solution(Result):
    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def render(self, format: str = "text") -> str:
        """The whole document in `text`, `markdown`, `latex`, `json` or `html`."""
        from hgrdsl.reports.solutions import FORMATS, written

        if format not in FORMATS:
            raise ArgumentError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
        return "".join(written([self], FORMATS[format]))

    def to_sympy(self) -> "sympy.Expr | None":
        """The answer, or `None` if there is none. An angle is a number of degrees.

        So `12*sin(37)` becomes `12*sin(37*pi/180)`. Each unknown is the plain `Symbol` of its name.
        """
        from hgrdsl.reports.symbolic import answer_in_sympy

        return answer_in_sympy(self)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from hgrdsl.reports.solutions import FORMATS
        from hgrdsl.reports.solutions.page import style

        return style() + FORMATS["html"].part(self)


class _ToldLater:
    """A field that is written when it is first read, unless the instance has its own."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, solution: Solution | None, _: type) -> Any:
        if solution is None:
            return getattr(Result, self._name)
        return getattr(vars(solution)["_telling"].result(), self._name)


for _name in _TOLD:
    setattr(Solution, _name, _ToldLater(_name))


def solution_of(result: Result) -> Solution:
    solution = Solution(**vars(result))
    if result.working and result.working.telling:
        for name in _TOLD:
            del vars(solution)[name]
        vars(solution)["_telling"] = result.working.telling
    return solution
