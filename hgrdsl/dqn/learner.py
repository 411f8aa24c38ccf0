"""One update of the Q-network, by temporal differences and by imitation of proofs."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hgrdsl.dqn.episodes import CHANGED, SOLVED, UNCHANGED, Experience
from hgrdsl.dqn.network import QNetwork, batch_of, descriptions
from hgrdsl.runtime.ir.theorem import Pool

DISCOUNT = 0.6
_TEMPERATURE = 0.2
_TARGET_LAG = 0.99


@dataclass(frozen=True)
class Reward:
    alpha: float
    sigma: float

    def __call__(self, outcome: Tensor, work: Tensor) -> Tensor:
        # The paper prints α·exp(−θ/σ), which would favour slow steps. Its code has this form.
        penalty = self.alpha * (1 - torch.exp(-work / self.sigma))
        return torch.where(outcome == UNCHANGED, -1, (outcome == SOLVED).float() - penalty)


class Learner:
    def __init__(self, pool: Pool, reward: Reward, device: torch.device) -> None:
        self.network = QNetwork().to(device)
        self.target = copy.deepcopy(self.network).eval().requires_grad_(False)
        self.optimizer = torch.optim.AdamW(self.network.parameters(), weight_decay=0.05, fused=True)
        self._descriptions = [part.to(device) for part in descriptions(pool.theorems)]
        self._count, self._reward, self._device = len(pool), reward, device

    def update(self, sample: Sequence[Sequence[Experience]], rate: float) -> float:
        states = [steps[0] for steps in sample]
        values = self._values(self.network.train(), states)
        rows = np.repeat(np.arange(len(states)), [len(state.tries) for state in states])
        tries = np.column_stack([rows, np.concatenate([state.tries for state in states])])
        row, theorem, outcome, work = torch.from_numpy(tries).to(self._device).T
        here, onward = self._prospects(sample, values.detach(), row, theorem, outcome)
        future = torch.where(outcome == UNCHANGED, here[row], onward[row] * (outcome == CHANGED))
        wanted = self._reward(outcome, work) + DISCOUNT * future
        errors = functional.huber_loss(values[row, theorem], wanted, reduction="none")
        # A state counts once, however many theorems failed in it.
        loss = (errors / torch.bincount(row)[row]).sum() / len(states) + self._imitation(
            states, values
        )
        self.optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2)
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        for lagging, own in zip(self.target.parameters(), self.network.parameters(), strict=True):
            lagging.lerp_(own.detach(), 1 - _TARGET_LAG)
        return loss.item()

    def _values(self, network: QNetwork, states: Sequence[Experience]) -> Tensor:
        """For each state and theorem. It is −∞ where that is no candidate."""
        batch = batch_of([state.question for state in states], self._count, self._device)
        values: Tensor = network(batch, network.encode_theorems(*self._descriptions))
        table = values.new_full((len(states), self._count), -torch.inf)
        return table.index_put(tuple(batch.pairs), values)

    @torch.no_grad()
    def _prospects(
        self,
        sample: Sequence[Sequence[Experience]],
        values: Tensor,
        row: Tensor,
        theorem: Tensor,
        outcome: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """By the target network, what each state is worth after its failures, and the next one."""
        going_on = [index for index, steps in enumerate(sample) if len(steps) > 1]
        states = [steps[0] for steps in sample] + [sample[index][1] for index in going_on]
        lagging = self._values(self.target, states)
        failed = outcome == UNCHANGED
        left = values.index_put((row[failed], theorem[failed]), values.new_tensor(-torch.inf))
        here = lagging.gather(1, left.argmax(1, keepdim=True))[:, 0]
        onward = torch.full_like(here, -1)  # an episode that was cut off is taken to go badly
        onward[going_on] = lagging[len(sample) :].amax(1)
        return here, onward

    def _imitation(self, states: Sequence[Experience], values: Tensor) -> Tensor:
        useful = np.zeros(values.shape, bool)
        for row, state in enumerate(states):
            useful[row, state.useful] = True
        taught = np.flatnonzero(useful.any(1)).tolist()
        logits = values[taught] / _TEMPERATURE
        others = torch.from_numpy(~useful[taught]).to(self._device)
        missed = logits.logsumexp(1) - logits.masked_fill(others, -torch.inf).logsumexp(1)
        return missed.sum() / len(states)
