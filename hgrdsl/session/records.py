"""What a session's calls give back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.results.result import Step
from hgrdsl.solution import Solution


@dataclass(frozen=True)
class Match:
    """One place where a theorem's premises hold."""

    theorem: Theorem
    relation: str
    binding: Mapping[str, Any] = field(hash=False)
    """As in a step of a solution."""


@dataclass(frozen=True)
class Check:
    verdict: Literal["proved", "refuted", "open"]
    steps: tuple[Step, ...]
    counterexample: Mapping[str, Position] | None = field(hash=False)
    solution: Solution = field(repr=False)
    """The result that the verdict rests on. Its `message` says why one is open."""


class Fact(str):
    """A statement that is known, as a line of the language."""

    depth: int
    """0 for a given, and otherwise 1 more than its deepest premise."""
    premises: "tuple[Fact, ...]"
    theorem: str | None
    """`None` for a given, or for a value that algebra found."""

    def __new__(
        cls, statement: str, premises: "tuple[Fact, ...]" = (), theorem: str | None = None
    ) -> "Fact":
        fact = super().__new__(cls, statement)
        fact.premises, fact.theorem = premises, theorem
        fact.depth = 1 + max((premise.depth for premise in premises), default=0 if theorem else -1)
        return fact

    @property
    def statement(self) -> str:
        return str.__str__(self)
