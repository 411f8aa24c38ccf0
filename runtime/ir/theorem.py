"""Compiled theorems and definitions, and the pool that holds them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from hgrdsl.runtime.ir.plan import Need, Plan, Ratio
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.terms import Call, Loop, Named, Term, calls_in, head_of
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, OPERATORS, TRIGONOMETRIC, spelling_among
from hgrdsl.runtime.primitives.incidence import ON_A_LINE
from hgrdsl.runtime.primitives.registry import BUILT_IN, MEASURES
from hgrdsl.runtime.primitives.signatures import Permutation, Sort

DEFAULT_COST = 2
AXES = "axes"
BUNDLED = "bundled:"
"""Before a definition's name, asks for the bundled one even if a user's shadows it."""
OWN = "own:"
"""Before the name of a user's definition that shadows a built-in word."""


@dataclass(frozen=True, eq=False)
class Theorem:
    name: str
    title: str
    cost: int
    """A hint for policies: cheaper theorems are more elementary, and worth trying first."""
    proving: bool
    """Whether it has an expansion. If not, it is a property theorem."""
    sorts: Mapping[str, Sort] = field(repr=False)
    """Of the names that it binds or constructs."""
    premises: tuple[Term, ...] = field(repr=False)
    constraints: tuple[Term, ...] = field(repr=False)
    visual: tuple[Term, ...] = field(repr=False)
    constructed: tuple[str, ...] = field(repr=False)
    """The new points and circles that its expansion names."""
    making: tuple[Term, ...] = field(repr=False)
    """The statements of its expansion that say where they are."""
    expansion: tuple[Term, ...] = field(repr=False)
    templates: tuple[Template, ...] = field(repr=False)
    sentence: str = field(repr=False)
    symmetries: tuple[tuple[str, ...], ...] = field(repr=False)
    """The orders of the plan's names that give the same instance."""
    plan: Plan = field(repr=False)
    definition: str | None = field(default=None, repr=False)
    """The definition that it is one direction of, if it was made from one."""

    @cached_property
    def recognises(self) -> str | None:
        """The definition that it finds instances of. It is tried only where something asks."""
        return self.definition if self.definition in map(head_of, self.expansion) else None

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
    def is_on_any_points(self) -> bool:
        """Whether it is matched among all the points of a model, and not among drawn facts."""
        return "points" in map(head_of, self.premises)

    @cached_property
    def is_on_axes(self) -> bool:
        """Whether it serves only the method of coordinates."""
        return AXES in map(head_of, self.premises)

    @cached_property
    def is_construction(self) -> bool:
        """Whether it adds points, or does nothing but draw segments."""
        heads = {head_of(s.body if isinstance(s, Loop) else s) for s in self.expansion}
        return bool(self.constructed) or (
            heads == {"segment"} and not self.templates and self.cost > 0
        )

    @property
    def is_routine(self) -> bool:
        """Whether a solution folds it into the step that follows."""
        return self.cost == 0 and not self.constructed

    @cached_property
    def depth(self) -> int:
        """How advanced its equations are. Unlike `cost`, this follows from what it says.

        0 is linear, 1 polynomial, 2 trigonometry in a special figure, and 3 in any figure.
        """
        calls = (call for t in self.templates for call in calls_in(t.statement))
        if any(call.head in TRIGONOMETRIC for call in calls):
            return 2 if self.constraints or len(self.premises) > 1 else 3
        return int(any(len(atoms) > 1 for t in self.templates for _, atoms in t.terms))

    @cached_property
    def is_cued(self) -> bool:
        """Whether it waits for a mention, as one does that only shortens what others can find."""
        return any(head_of(premise) == "mentioned" for premise in self.premises)

    @cached_property
    def merges_lines(self) -> bool:
        heads = {call.head for s in self.expansion for call in calls_in(s)}
        return not heads.isdisjoint(("between", *ON_A_LINE))

    @cached_property
    def trusts_drawn_sizes(self) -> bool:
        return any(call.head in COMPARISONS for test in self.visual for call in calls_in(test))


@dataclass(frozen=True)
class Definition:
    """A named relation, or an author's measure.

    In solving, a relation means the theorems that the compiler makes of its body. A measure's body
    is the one equation `name(parameters) = formula`, and each use of it is written out.
    """

    name: str
    parameters: tuple[str, ...]
    body: tuple[Term, ...]
    sorts: tuple[Sort, ...]
    argument_orders: tuple[Permutation, ...]
    reversible: bool
    """Whether it means the same with its polygons read backwards."""
    sentence: str

    @property
    def formula(self) -> Term | None:
        """What it stands for, if it is a measure."""
        match self.body:
            case [Call("=", (Call(head), formula))] if head == self.name:
                return formula
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Pool:
    """The theorems that a run may use. Solving never changes it."""

    theorems: tuple[Theorem, ...] = ()
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    has_bundled: bool = False
    """Whether the bundled library is in it. A pool file tells that by its sources."""

    @cached_property
    def by_name(self) -> Mapping[str, Theorem]:
        return {theorem.name: theorem for theorem in self.theorems}

    @cached_property
    def plain(self) -> tuple[Theorem, ...]:
        """All but the constructions, and the recognitions that no premise asks for."""
        drawn = [t for t in self.theorems if not (t.is_on_any_points or t.is_on_axes)]
        written = [theorem for theorem in drawn if theorem.definition is None]
        asked = self.definitions_in(p for t in written for p in t.premises + t.constraints)
        return tuple(t for t in drawn if not t.is_construction and t.recognises in (None, *asked))

    def plain_on(self, known: Set[Need]) -> list[Theorem]:
        """The plain theorems whose plans need no more than is known, in the pool's order."""
        filed = (self._plain_by_need.get(need, ()) for need in (None, *known))
        found = [index for needs, index in chain.from_iterable(filed) if needs <= known]
        return [self.plain[index] for index in sorted(found)]

    @cached_property
    def needs(self) -> frozenset[Need]:
        return frozenset().union(*(theorem.plan.needs for theorem in self))

    @cached_property
    def needs_ratios(self) -> bool:
        return any(isinstance(need, Ratio) for need in self.needs)

    @cached_property
    def _plain_by_need(self) -> dict[Need | None, list[tuple[frozenset[Need], int]]]:
        """Each is filed under the need of its own that the fewest others share."""
        counts = Counter(need for theorem in self.plain for need in theorem.plan.needs)
        filed: dict[Need | None, list[tuple[frozenset[Need], int]]] = {}
        for index, needs in enumerate(theorem.plan.needs for theorem in self.plain):
            rarest = min(needs, key=counts.__getitem__, default=None)
            filed.setdefault(rarest, []).append((needs, index))
        return filed

    def plain_for(self, claim: Term) -> tuple[Theorem, ...]:
        asked = self.definitions_in([claim])
        return tuple(dict.fromkeys([*self.plain, *(t for t in self if t.recognises in asked)]))

    def definitions_in(self, terms: Iterable[Term]) -> dict[str, Definition]:
        """Those that the terms use, directly or through others."""
        used: dict[str, Definition] = {}
        pending = list(terms)
        while pending:
            for part in calls_in(pending.pop()):
                pending += [part.name] if isinstance(part, Named) else []
                if (found := self.definition(part.head)) and found.name not in used:
                    used[found.name] = found
                    pending += found.body
        return used

    @cached_property
    def constructions(self) -> tuple[Theorem, ...]:
        """These are tried only when the plain ones are stuck."""
        return tuple(t for t in self.theorems if t.is_construction and not t.is_on_any_points)

    @cached_property
    def constructions_of_points(self) -> tuple[Theorem, ...]:
        """Those that add segments or points, and no circle."""
        return tuple(
            t for t in self.constructions if Sort.CIRCLE not in map(t.sorts.get, t.constructed)
        )

    @cached_property
    def on_any_points(self) -> tuple[Theorem, ...]:
        """The prover's."""
        return tuple(theorem for theorem in self.theorems if theorem.is_on_any_points)

    @cached_property
    def for_coordinates(self) -> tuple[Theorem, ...]:
        """Those among which the method of coordinates finds its formulas."""
        return tuple(t for t in self.theorems if not (t.is_on_any_points or t.proving))

    def definition(self, name: str) -> Definition | None:
        if name in BUILT_IN or name in OPERATORS or name in COMPARISONS:
            return None
        known = self.definitions
        return known.get(name) or known.get(spelling_among(name.removeprefix(BUNDLED), known))

    def __iter__(self) -> Iterator[Theorem]:
        return iter(self.theorems)

    def __len__(self) -> int:
        return len(self.theorems)

    def __repr__(self) -> str:
        return f"<Pool of {len(self)} theorems>"
