"""What a run reports."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any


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
    equations: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Solution:
    id: str
    status: Status
    target: str | None = None
    value: float | None = None
    exact: str | None = None
    message: str | None = None
    """Why it is not solved."""
    seconds: float = 0.0
    applications: int = 0
    assumptions: tuple[str, ...] = ()
    """What was taken from the drawing, unstated."""
    cases: tuple[str, ...] = ()
    """How one root was chosen over another."""
    warnings: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    verification: Verification | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON result."""
        return {name: _plain(value) for name, value in asdict(self).items()}


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    return value.value if isinstance(value, StrEnum) else value
