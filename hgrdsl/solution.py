"""A result that can show itself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.results.result import Result

if TYPE_CHECKING:
    import sympy


@dataclass(frozen=True, kw_only=True)
class Solution(Result):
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
