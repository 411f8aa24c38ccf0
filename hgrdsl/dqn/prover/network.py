"""Scores rows of features, each of which belongs to a theorem that is known by its description."""

import torch
from torch import Tensor, nn

from hgrdsl.dqn.prover.prospects import PROSPECT_FEATURES
from hgrdsl.dqn.prover.sites import SITE_FEATURES
from hgrdsl.dqn.words import VOCABULARY

_WORD_WIDTH = 32
_WIDTH = 64
_WORD_DROPOUT = 0.15


class Scorer(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.words = nn.EmbeddingBag(VOCABULARY, _WORD_WIDTH, mode="sum", padding_idx=0)
        nn.init.normal_(self.words.weight[1:], std=0.02)
        self.theorem = nn.Sequential(nn.LayerNorm(_WORD_WIDTH), nn.Linear(_WORD_WIDTH, 2 * _WIDTH))
        self.first = nn.Linear(features, _WIDTH)
        self.rest = nn.Sequential(
            nn.ReLU(), nn.Linear(_WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 1)
        )

    def encode_theorems(self, words: Tensor, starts: Tensor) -> Tensor:
        if self.training:
            words = words * (torch.rand(words.shape) > _WORD_DROPOUT)
        codes: Tensor = self.theorem(self.words(words, starts))
        return codes

    def forward(self, features: Tensor, codes: Tensor) -> Tensor:
        """A theorem scales the features too, since its points play roles of their own."""
        scores: Tensor = self.rest(self.first(features) * codes[:, :_WIDTH] + codes[:, _WIDTH:])
        return scores[:, 0]


class ProverNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.points = Scorer(SITE_FEATURES)
        self.theorems = Scorer(PROSPECT_FEATURES)
