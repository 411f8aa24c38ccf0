"""What a finished search hands on, to be judged and explained."""

from collections.abc import Sequence
from dataclasses import dataclass

from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.firing import Firing
from hgrdsl.runtime.proofs.proof import Proof


@dataclass(frozen=True)
class Trace:
    setup: Setup
    goal: Goal
    firings: Sequence[Firing]
    proof: Proof | None
    """Why the target is reached, if it is."""
    applications: int
    tried: int
    budgets_spent: Sequence[str]
