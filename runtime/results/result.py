"""What a run reports."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeAlias

from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.results.prose import seal_of
from hgrdsl.runtime.results.working import Chains, WorkedStep, Working
from hgrdsl.runtime.text.notation import source_text

PROOF_VERSION = 2
CHASING = "chasing"
"""The `method` of a result that the prover found."""
COORDINATES = "coordinates"

ChainTexts: TypeAlias = tuple[tuple[Mapping[str, str], ...], ...]


class Status(StrEnum):
    SOLVED = "solved"
    STUCK = "stuck"
    """Nothing more follows."""
    AMBIGUOUS = "ambiguous"
    """Several values remain."""
    INCONSISTENT = "inconsistent"
    """The givens clash over the target."""
    TIMEOUT = "timeout"
    INVALID = "invalid"


class Verification(StrEnum):
    """How a result compares with figures built to scale from the givens."""

    AGREES = "agrees"
    DISAGREES = "disagrees"
    """The figures do not give the value, or the claim fails in all of them."""
    DETERMINED = "determined"
    """There is no answer, though the target is the same in every figure."""
    UNDETERMINED = "undetermined"
    """There is no answer, and the target differs between figures."""
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Step:
    theorem: str
    title: str
    relation: str
    conditions: tuple[str, ...]
    """The constraints by which a proving theorem applies."""
    equations: tuple[str, ...]
    substituted: tuple[str, ...]
    """For each equation, the same with what is known put in."""
    cases: tuple[str, ...]
    yields: tuple[str, ...]
    binding: Mapping[str, Any]
    """For each of the theorem's names, a name or a list such as `["segment", "A", "B"]`."""
    folded: "tuple[Step, ...]"
    """The routine steps that come just before it."""
    chains: ChainTexts = ()
    """For the prover, how its premises follow: each `line` of each chain, with its `reason`."""
    solving: tuple[str, ...] = ()
    """Where it settles several unknowns, the algebra that does."""


@dataclass(frozen=True, kw_only=True)
class Result:
    id: str
    status: Status
    target: str | None = None
    value: float | None = None
    exact: str | None = None
    message: str | None = None
    """Why it is not solved."""
    seconds: float = 0.0
    applications: int = 0
    tried: int = 0
    """How many times a theorem was tried, whether or not it changed the state."""
    assumptions: tuple[str, ...] = ()
    """What was taken from the drawing, unstated."""
    cases: tuple[str, ...] = ()
    """What a figure chose that the givens are not known to force: roots, sizes and close calls."""
    warnings: tuple[str, ...] = ()
    givens: tuple[str, ...] = ()
    """Those that the steps use, less those that only lay out the figure."""
    steps: tuple[Step, ...] = ()
    method: str | None = None
    chains: ChainTexts = field(default=(), hash=False)
    """For the prover, how the target follows from the steps."""
    verification: Verification | None = None
    estimate: float | None = None
    """The size that models show, of a target that the givens fix and that was not derived."""
    counterexample: Mapping[str, tuple[float, float]] | None = field(default=None, hash=False)
    """Where each point is, in a figure that fits the givens and in which the claim fails."""
    candidates: tuple[Mapping[str, Any], ...] = field(default=(), hash=False)
    """The `value` and `exact` of each value that remains, if all of them were derived."""
    configurations: "tuple[Result, ...]" = ()
    """If the problem was split into cases, the result in each."""
    figure: Mapping[str, tuple[float, float]] | None = field(default=None, hash=False)
    """The model that stood in for a drawing."""
    understood: str | None = None
    """All that was read from a text with no diagram, restated."""
    answer: str | None = None
    """The value as the text asks for it: rounded, and with its unit."""
    encoded: Mapping[str, Any] | None = field(default=None, hash=False)
    """If the value encodes another: the `target`, `value` and `exact` of that, the `form` that it
    is written in, and the number for each of its `letters`."""
    further: "tuple[Result, ...]" = ()
    """The result for each question after the first."""
    working: Working | None = field(default=None, repr=False, compare=False)
    """Internal: what reports are written from."""

    @property
    def length(self) -> int:
        """About how many characters its working takes."""
        chains = (*self.chains, *(chain for step in self.steps for chain in step.chains))
        lines = [line for step in self.steps for line in (*step.substituted, *step.yields)]
        lines += (link["line"] + link["reason"] for chain in chains for link in chain)
        return sum(map(len, lines)) + 60 * len(self.steps)

    def unsolved(self, message: str, status: Status = Status.STUCK) -> "Result":
        """What is left of it without its answer and its steps."""
        working = self.working
        return Result(
            id=self.id,
            status=status,
            target=self.target,
            message=message,
            applications=self.applications,
            tried=self.tried,
            warnings=self.warnings,
            working=working and Working(working.problem, working.definitions, working.target),
        )

    def to_dict(self) -> dict[str, Any]:
        """The JSON result, which is also the saved proof."""
        saved = plain(self)
        pairs = zip(saved["configurations"], self.configurations, strict=True)
        saved["certificate"], saved["further"] = None, [other.to_dict() for other in self.further]
        for record, result in pairs if self.configurations else [(saved, self)]:
            evidence = result.working and result.working.evidence
            record["certificate"] = deepcopy(evidence.certificate) if evidence else None
        return {
            **saved,
            "seal": seal_of(saved) if self.steps or self.configurations else None,
            "version": PROOF_VERSION,
        }


def step_of(step: WorkedStep) -> Step:
    def texts(lines: tuple[Term, ...]) -> tuple[str, ...]:
        return tuple(map(source_text, lines))

    return Step(
        theorem=step.theorem,
        title=step.title,
        relation=step.relation,
        conditions=texts(step.conditions),
        equations=texts(step.equations),
        substituted=texts(step.substituted),
        cases=step.cases,
        yields=texts(step.yields),
        binding=binding_of(step.places),
        folded=tuple(map(step_of, step.folded)),
        chains=chains_of(step.chains),
        solving=texts(step.solving),
    )


def chains_of(chains: Chains) -> ChainTexts:
    return tuple(
        tuple({"line": source_text(line).strip(), "reason": reason} for line, reason in chain)
        for chain in chains
    )


def binding_of(places: Mapping[str, Term]) -> dict[str, Any]:
    return {name: _listed(place) for name, place in places.items()}


def plain(value: Any) -> Any:
    if isinstance(value, Result | Step):
        public = (f.name for f in fields(value) if f.name != "working")
        return {name: plain(getattr(value, name)) for name in public}
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return [plain(part) for part in value]
    return value.value if isinstance(value, StrEnum) else value


def _listed(place: Term) -> Any:
    return [place.head, *map(_listed, place.args)] if isinstance(place, Call) else place
