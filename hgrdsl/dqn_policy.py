"""The public face of the DQN policy, which loads torch only when one is made."""

from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.search.offers import Construction, Offer
from hgrdsl.runtime.search.policy import Policy, Situation

if TYPE_CHECKING:
    from hgrdsl.runtime.closure.atoms import Atom
    from hgrdsl.runtime.closure.exploration import Guide
    from hgrdsl.runtime.closure.rules import Rule
    from hgrdsl.runtime.closure.saturation import Closure


class DqnPolicy:
    """Chooses theorems and points by trained networks: those shipped, or what `hgrc train` wrote.

    Raises `MissingExtraError` without the extra `dqn`, and `UnreadableFileError` for bad weights.
    """

    def __init__(self, weights: str | PathLike[str] | None = None) -> None:
        self._agent, self._guide = _shipped_agents() if weights is None else _agents(Path(weights))

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        return self._agent.rank(situation)

    def construct(self, offer: Offer) -> Iterable[Construction]:
        return list(map(offer.shown, self._guide.points(offer.batch)))

    def _order_closure(
        self, closure: "Closure", goal: "Sequence[Atom]", may_pause: bool
    ) -> "Iterable[Rule]":
        return self._guide.order(closure, goal, may_pause)


@off_the_clock()
def _agents(weights: Path | None) -> "tuple[Policy, Guide]":
    from hgrdsl.dqn.agent import Agent
    from hgrdsl.dqn.prover.agent import ProverAgent
    from hgrdsl.dqn.weights import SHIPPED, load_networks
    from hgrdsl.runtime.closure.exploration import Guide

    hologram, prover, version = load_networks(weights or SHIPPED)
    return Agent(hologram, constructs_early=version > 1), ProverAgent(prover) if prover else Guide()


@cache
def _shipped_agents() -> "tuple[Policy, Guide]":
    return _agents(None)
