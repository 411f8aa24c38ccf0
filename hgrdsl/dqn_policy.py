"""The public face of the DQN policy, which loads torch only when one is made."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.search.policy import Policy, Situation


class DqnPolicy:
    """Ranks theorems by a trained network: the shipped one, or what `hgrc train` wrote.

    Raises `MissingExtraError` without the extra `dqn`, and `UnreadableFileError` for bad weights.
    """

    def __init__(self, weights: str | PathLike[str] | None = None) -> None:
        self._agent = _shipped_agent() if weights is None else _agent(Path(weights))

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        return self._agent.rank(situation)


@off_the_clock()
def _agent(weights: Path) -> Policy:
    from hgrdsl.dqn.agent import Agent, load_network

    return Agent(load_network(weights))


@cache
def _shipped_agent() -> Policy:
    return _agent(Path(__file__).with_name("dqn") / "weights.safetensors")
