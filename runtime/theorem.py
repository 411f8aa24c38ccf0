"""Compiled theorems and definitions, and the pool that holds them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hgrdsl.runtime.plan import Plan
from hgrdsl.runtime.template import Template
from hgrdsl.runtime.terms import Term, calls_in
from hgrdsl.runtime.vocabulary import COMPARISONS, MEASURES, Permutation, Sort

DEFAULT_COST = 2
BUNDLED = "bundled:"
"""Before a definition's name, asks for the bundled one even if a user's shadows it."""


@dataclass(frozen=True, eq=False)
class Theorem:
    name: str
    title: str
    cost: int
    """A hint for policies: cheaper theorems are more elementary, and worth trying first."""
    proving: bool
    """Whether it has an expansion. If not, it is a property theorem."""
    premises: tuple[Term, ...] = field(repr=False)
    constraints: tuple[Term, ...] = field(repr=False)
    visual: tuple[Term, ...] = field(repr=False)
    constructed: tuple[str, ...] = field(repr=False)
    """The new points that its expansion names."""
    making: tuple[Term, ...] = field(repr=False)
    """The statements of its expansion that say where they are."""
    expansion: tuple[Term, ...] = field(repr=False)
    templates: tuple[Template, ...] = field(repr=False)
    sentence: str = field(repr=False)
    symmetries: tuple[tuple[str, ...], ...] = field(repr=False)
    """The orders of the plan's names that give the same instance."""
    plan: Plan = field(repr=False)

    @cached_property
    def measures(self) -> frozenset[str]:
        """The kinds of measure that its equations speak of."""
        heads = {call.head for t in self.templates for call in calls_in(t.statement)}
        return frozenset(heads & MEASURES.keys())

    @cached_property
    def only_bounds(self) -> bool:
        """Whether it concludes nothing but inequalities."""
        return not self.proving and all(template.sign != "=" for template in self.templates)

    @cached_property
    def trusts_drawn_sizes(self) -> bool:
        return any(call.head in COMPARISONS for test in self.visual for call in calls_in(test))


@dataclass(frozen=True)
class Definition:
    """A named relation. In solving, it means the theorems that the compiler makes of its body."""

    name: str
    parameters: tuple[str, ...]
    body: tuple[Term, ...]
    sorts: tuple[Sort, ...]
    argument_orders: tuple[Permutation, ...]
    reversible: bool
    """Whether it means the same with its polygons read backwards."""


@dataclass(frozen=True, eq=False, repr=False)
class Pool:
    """The theorems that a run may use. Solving never changes it."""

    theorems: tuple[Theorem, ...] = ()
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    @cached_property
    def plain(self) -> tuple[Theorem, ...]:
        return tuple(theorem for theorem in self.theorems if not theorem.constructed)

    @cached_property
    def constructions(self) -> tuple[Theorem, ...]:
        """The theorems that add points, which are tried only when the plain ones are stuck."""
        return tuple(theorem for theorem in self.theorems if theorem.constructed)

    def definition(self, name: str) -> Definition | None:
        return self.definitions.get(name) or self.definitions.get(name.removeprefix(BUNDLED))

    def __iter__(self) -> Iterator[Theorem]:
        return iter(self.theorems)

    def __len__(self) -> int:
        return len(self.theorems)

    def __repr__(self) -> str:
        return f"<Pool of {len(self)} theorems>"
