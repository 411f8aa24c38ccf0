"""A problem as the solver takes it, whatever it was read from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.thresholds.limits import MOST_GIVENS, MOST_POINTS

Position: TypeAlias = tuple[float, float]

CONSTRUCTION_PREFIX = "ag_"
"""Before the name of a construction, gives that of its definition."""


def check_size(points: int, givens: int) -> None:
    for count, most, what in ((points, MOST_POINTS, "points"), (givens, MOST_GIVENS, "givens")):
        if count > most:
            raise ProblemError(f"the problem has {count} {what}, over the limit of {most}")


@dataclass(frozen=True)
class Given:
    statement: Term
    text: str
    """The statement in its author's words."""
    place: str = ""
    assumed: bool = False
    """Whether it was taken from the drawing, unstated."""
    doubt: str = ""
    """Why it looks like an error. It is then left out wherever the assumptions are made."""

    rough: bool = False
    """Whether it is drawn only roughly, in a drawing that is exact. The solver does not assume it,
    but a saved proof that declares it still replays."""

    @property
    def assumption(self) -> str | None:
        """What a solution says where it takes this in, or sets it aside."""
        if self.doubt:
            return f"`{self.text}` is a slip: {self.doubt}"
        return self.text if self.assumed else None


@dataclass(frozen=True)
class Clause:
    """One step of a problem that is stated as a construction."""

    made: tuple[str, ...]
    givens: tuple[Given, ...]
    text: str
    place: str


OVER_CANDIDATES = ("sum", "product")
"""As the head of what an encoding asks, they run over all the values that the target may have."""


class Encoding(NamedTuple):
    """As in "it is m/n; find m + n"."""

    form: Term
    asked: Term


@dataclass(frozen=True)
class Presentation:
    """How a text wants its answer given."""

    unit: str = ""
    places: int | None = None
    significant: int | None = None
    is_a_ratio: bool = False
    encoding: Encoding | None = None


@dataclass(frozen=True)
class Problem:
    """What is given and what is asked. It holds no choices and no answer."""

    id: str
    givens: tuple[Given, ...]
    target: Term | None
    """An expression to find, or an `and` of statements to prove."""
    positions: Mapping[str, Position] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    defect: str | None = None
    """Why there is no target."""
    pictured: bool = False
    """Whether the positions were marked on an image, where y runs down, rather than typed."""
    image: Path | bytes | None = field(default=None, repr=False)
    """The diagram as it was printed, for a solution's page to show."""
    parameters: tuple[str, ...] = ()
    """The unknowns in terms of which the target is asked, if a formula is wanted."""
    target_place: str = field(default="", compare=False)
    abbreviations: Mapping[str, Term] = field(default_factory=dict)
    """What its `let` items name. The givens and the target have these written out."""
    clauses: tuple[Clause, ...] = ()
    """If there are any, they hold all the givens. The claim is then meant for a figure in which it
    is true, since a construction may have several solutions."""
    text: str = ""
    """The English that it was read from."""
    presentation: Presentation = Presentation()
    further: "tuple[Problem, ...]" = ()
    """One for each question after the first."""
    printed_keys: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Its text and diagram as they were given, if the text was read."""

    @property
    def claim(self) -> Call | None:
        return self.target if isinstance(self.target, Call) and self.target.head == "and" else None

    @property
    def is_typed(self) -> bool:
        """Whether no image stands behind it, which would be some evidence that it has a figure."""
        return not (self.pictured and self.positions)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """Those that the solver may make."""
        texts = (given.assumption for given in self.givens if not given.rough)
        return tuple(dict.fromkeys(filter(None, texts)))

    def assuming(self, assumptions: Collection[str | None]) -> "Problem":
        """The problem with just these of its assumptions made."""
        givens = (
            g for g in self.givens if (g.assumption in assumptions) == g.assumed or not g.assumption
        )
        return replace(self, givens=tuple(givens))
