"""A solution as lines and statements, from which reports write any format and draw the figure."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.ir.problem import Position, Problem
from hgrdsl.runtime.ir.terms import Term, names_in
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.results.evidence import Evidence
from hgrdsl.runtime.results.telling import Telling
from hgrdsl.runtime.text.instantiation import Places


class Inference(NamedTuple):
    """A line of a chain. After the first, an equality has an empty left side."""

    line: Term
    reason: str


Chains: TypeAlias = tuple[tuple[Inference, ...], ...]


@dataclass(frozen=True)
class WorkedStep:
    theorem: str
    title: str
    relation: str
    places: Places
    conditions: tuple[Term, ...]
    equations: tuple[Term, ...]
    substituted: tuple[Term, ...]
    """For each equation, the same with what is known put in."""
    cases: tuple[str, ...]
    yields: tuple[Term, ...]
    premises: tuple[Term, ...]
    """This and the next two are in the language, for a picture to go by."""
    added: tuple[Term, ...]
    used: tuple[Term, ...]
    routine: bool
    folded: "tuple[WorkedStep, ...]" = ()
    chains: Chains = ()
    solving: tuple[Term, ...] = ()
    is_cited: bool = False
    """Whether it is told only as a reason in the chains that use it."""

    @property
    def statements(self) -> tuple[Term, ...]:
        return self.premises + self.added + self.used


@dataclass(frozen=True)
class Working:
    problem: Problem
    definitions: Mapping[str, Definition]
    """Those that the problem and the steps use."""
    target: Term | None
    givens: tuple[Term, ...] = ()
    implied: tuple[Term, ...] = ()
    """The equations in unknowns that the givens make by themselves."""
    at_once: tuple[Term, ...] = ()
    """What those yield."""
    steps: tuple[WorkedStep, ...] = ()
    chains: Chains = ()
    conclusion: Term | None = None
    constructed: Mapping[str, Position] = field(default_factory=dict)
    assumed: tuple[str, ...] = ()
    is_modelled: bool = False
    """Whether the positions are those of a model, and not of a drawing."""
    pruned: bool = True
    """False if no short proof replayed, so that the steps are those of the whole run."""
    is_disproved: bool = False
    """Whether the opposite of the claim follows."""
    answer: Number | None = field(default=None, compare=False)
    formula: Term | None = None
    """In place of the answer, where the target is asked in terms of unknowns."""
    evidence: Evidence | None = field(default=None, compare=False)
    telling: Telling | None = field(default=None, compare=False)
    """Set if the steps are still to be written."""

    @property
    def has_directed_angles(self) -> bool:
        chains = (*self.chains, *(chain for step in self.steps for chain in step.chains))
        return any("∡" in name for chain in chains for line, _ in chain for name in names_in(line))
