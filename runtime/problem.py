"""A problem as the solver takes it, whatever it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hgrdsl.runtime.terms import Term


@dataclass(frozen=True)
class Given:
    statement: Term
    text: str
    """The statement in its author's words."""
    place: str = ""
    assumed: bool = False
    """Whether it was taken from the drawing, unstated."""
    doubt: str = ""
    """Why it looks like a slip. It is then left out wherever the assumptions are taken in."""


@dataclass(frozen=True)
class Problem:
    """What is given and what is asked. It holds no choices and no answer."""

    id: str
    givens: tuple[Given, ...]
    target: Term | None
    positions: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    defect: str | None = None
    """Why there is no target."""

    def stated(self) -> "Problem":
        """The problem without what was taken from its drawing."""
        return replace(self, givens=tuple(given for given in self.givens if not given.assumed))

    def as_drawn(self) -> "Problem":
        """The problem with its assumptions, and without the givens that are in doubt."""
        doubts = (f"set aside `{g.text}`: {g.doubt}" for g in self.givens if g.doubt)
        return replace(
            self,
            givens=tuple(given for given in self.givens if not given.doubt),
            warnings=(*self.warnings, *doubts),
        )
