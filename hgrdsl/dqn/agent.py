"""Ranks the hologram's theorems by a Q-network."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import torch

from hgrdsl.dqn.network import Encodings, QNetwork, Question, batch_of
from hgrdsl.dqn.observation import observe
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.search.policy import Situation

_CLOSELY_WATCHED = 16
"""A search that is longer than this will mostly try everything, so its order matters less."""
_LOOK_EVERY = 4
_CONTENDERS = 4
"""A construction is made before the search is stuck only if it ranks among so many."""


class _Look(NamedTuple):
    until: int
    """The number of applications at which it is out of date."""
    values: dict[Theorem, float]


class Agent:
    """Gives every theorem that it is offered, once each, from the highest value down."""

    def __init__(self, network: QNetwork, constructs_early: bool = True) -> None:
        self._constructs_early = constructs_early
        self._network = network.eval()
        self._device = next(network.parameters()).device
        self._encodings = Encodings(network.encode_theorems, self._device)
        self._last: WeakKeyDictionary[View, _Look] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._network, self._constructs_early)

    def rank(self, situation: Situation) -> list[Theorem]:
        offered, count = list(situation.theorems), len(situation.applied)
        # Of the prover's theorems it is asked only which may be used.
        if len(offered) < 2 or offered[0].is_on_any_points:
            return offered
        is_short = count < _CLOSELY_WATCHED
        early = situation.constructions if is_short and self._constructs_early else ()
        look = None if is_short else self._last.get(situation.view)
        if not (look and count < look.until and look.values.keys() >= {*offered}):
            values = self._values(situation, [*offered, *early])
            look = self._last[situation.view] = _Look(count + _LOOK_EVERY, values)
        ranked = sorted([*offered, *early], key=look.values.__getitem__, reverse=True)
        return ranked[:_CONTENDERS] + [t for t in ranked[_CONTENDERS:] if t not in early]

    @torch.inference_mode()
    def _values(self, situation: Situation, offered: Sequence[Theorem]) -> dict[Theorem, float]:
        rows = {t: row for row, t in enumerate(dict.fromkeys([*offered, *situation.applied]))}
        applied = np.array([rows[theorem] for theorem in situation.applied], np.int64)
        question = Question(observe(situation), np.arange(len(offered)), applied)
        batch = batch_of([question], len(rows), self._device)
        values = self._network(batch, self._encodings(list(rows))).tolist()
        return dict(zip(offered, values, strict=True))
