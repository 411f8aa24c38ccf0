"""Guides the prover by a trained network."""

from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch

from hgrdsl.dqn.network import Encodings
from hgrdsl.dqn.prover.network import ProverNetwork
from hgrdsl.dqn.prover.prospects import prospects
from hgrdsl.dqn.prover.sites import Sites, sites_of
from hgrdsl.runtime.closure.atoms import Atom
from hgrdsl.runtime.closure.auxiliary import Candidate, Candidates
from hgrdsl.runtime.closure.exploration import Batch, Guide
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.closure.saturation import Closure
from hgrdsl.runtime.models.scene import Array

_FIRST_BATCH = 4
"""These are added before any theorem is applied, since one application then serves them too."""
_MOST_GUIDED = 24
"""A search that takes more applications will run its closures out, in whatever order."""
_BLIND_EVERY = 4
"""Every so many batches are the prover's own, for points unlike any that the network has seen."""
_HOTTEST = 1.5


class ProverAgent(Guide):
    def __init__(self, network: ProverNetwork) -> None:
        self._network = network.eval()
        self._constructions = Encodings(network.points.encode_theorems)
        self._theorems = Encodings(network.theorems.encode_theorems)
        self._looks: WeakKeyDictionary[Candidates, tuple[Sites, Array]] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return ProverAgent, (self._network,)

    def points(self, batch: Batch) -> Sequence[Candidate]:
        """The best ones at first. Later batches are drawn, ever more widely."""
        if batch.number % _BLIND_EVERY == 0:
            return batch.drawn()
        if (look := self._looks.get(batch.candidates)) is None:
            look = self._looks[batch.candidates] = self._look(batch)
        (sites, scores), heat = look, min((batch.number - 1) ** 0.5 / 2, _HOTTEST)
        chosen: dict[float, int] = {}
        for row in np.argsort(-scores - heat * batch.random.gumbel(size=len(scores))).tolist():
            if len(chosen) == (batch.size if batch.number > 1 else _FIRST_BATCH):
                break
            chosen.setdefault(sites.keys[row], row)
        return list(map(sites.candidate, chosen.values()))

    @torch.inference_mode()
    def order(self, closure: Closure, goal: Sequence[Atom], may_pause: bool) -> Iterable[Rule]:
        if may_pause and not closure.effort.applications:
            return ()
        if closure.effort.applications > _MOST_GUIDED:
            return closure.rules
        rules, features = prospects(closure, goal)
        if len(rules) < 2:
            return rules
        codes = self._theorems([rule.theorem for rule in rules])
        scores = self._network.theorems(torch.from_numpy(features), codes)
        return [rules[row] for row in scores.argsort(descending=True, stable=True).tolist()]

    @torch.inference_mode()
    def _look(self, batch: Batch) -> tuple[Sites, Array]:
        sites = sites_of(batch.candidates, batch.goal, batch.random)
        codes = self._constructions([own.rule.theorem for own in sites.places])
        scores = self._network.points(torch.from_numpy(sites.features), codes[sites.owners])
        return sites._replace(features=sites.features[:0].copy()), scores.numpy()
