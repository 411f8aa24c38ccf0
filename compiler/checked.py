"""Theorems and definitions after checking: resolved, typed, and ready for the later passes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hgrdsl.compiler.source import Span
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Term, head_of, names_in
from hgrdsl.runtime.ir.theorem import DEFAULT_COST, Pool
from hgrdsl.runtime.primitives.signatures import Sort


@dataclass(frozen=True)
class Example:
    problem: Problem
    expected: Term | None
    should_fire: bool
    at: Span


@dataclass(frozen=True)
class CheckedTheorem:
    name: str
    title: str
    at: Span
    sorts: Mapping[str, Sort]
    """The pattern's names, in order of first use."""
    pattern: tuple[Term, ...]
    """The relations that must be known. Those under `not` are among the constraints."""
    overlaps: frozenset[frozenset[str]] = frozenset()
    """The pairs of names that may bind the same vertex."""
    constraints: tuple[Term, ...] = ()
    visual: tuple[Term, ...] = ()
    constructed: tuple[str, ...] = ()
    """The new points and circles that the expansion names."""
    new_circles: tuple[str, ...] = ()
    expansion: tuple[Term, ...] = ()
    equations: tuple[Term, ...] = ()
    sentence: str = ""
    cost: int = DEFAULT_COST
    examples: tuple[Example, ...] = ()
    places: Mapping[Term, Span] = field(default_factory=dict)
    """Where each statement was written."""
    definition: str | None = None

    @property
    def new_sorts(self) -> dict[str, Sort]:
        return {n: Sort.CIRCLE if n in self.new_circles else Sort.POINT for n in self.constructed}

    @property
    def is_on_any_points(self) -> bool:
        return "points" in map(head_of, self.pattern)

    def making(self) -> tuple[Term, ...]:
        """The statements of the expansion that say where its new points are."""
        return tuple(term for term in self.expansion if {*names_in(term)} & {*self.constructed})

    def statements(self) -> tuple[Term, ...]:
        return self.pattern + self.constraints + self.visual + self.expansion + self.equations


@dataclass(frozen=True)
class CheckedDefinition:
    parameters: tuple[str, ...]
    body: CheckedTheorem
    """The body as premises with no conclusion. Its only other names are centres of circles."""


@dataclass(frozen=True)
class Library:
    """A pool, with the checked forms that tools need. Whatever has errors is left out."""

    pool: Pool
    theorems: Mapping[str, CheckedTheorem]
    definitions: Mapping[str, CheckedDefinition]
    certificates: Mapping[str, str]
    replaces: frozenset[str] | None = None
    """If it is only a layer over the bundled library, the theorems that it shadows there."""
