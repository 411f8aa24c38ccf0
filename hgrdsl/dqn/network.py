"""The Q-network: it scores a theorem's description against an encoding of the hologram."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import TransformerConv
from torch_geometric.utils import scatter, to_dense_batch

from hgrdsl.dqn.observation import EDGE_TYPES, FEATURES, Observation
from hgrdsl.dqn.words import VOCABULARY, theorem_words
from hgrdsl.runtime.ir.theorem import Theorem

_WIDTH = 64
_LAYERS = 2
_HEADS = 4
_PROBES = 4
_DROPOUT = 0.15
_SOUGHT = [FEATURES.index("sought"), FEATURES.index("moves with the target")]


class Question(NamedTuple):
    """Which of some theorems to try. Each is given by its row in a table of theorems."""

    observation: Observation
    candidates: Any
    applied: Any


class Batch(NamedTuple):
    features: Tensor
    words: Tensor
    edges: Tensor
    edge_types: Tensor
    graph_of_vertex: Tensor
    candidates: Tensor
    """For each question, which theorems it offers."""
    history: Tensor
    """For each question and theorem: whether it was applied, twice or more, and last."""


def batch_of(questions: Sequence[Question], theorem_count: int, device: torch.device) -> Batch:
    graphs = [question.observation for question in questions]
    sizes = [len(graph.features) for graph in graphs]
    edges = np.concatenate([graph.edges for graph in graphs]).astype(np.int64)
    edges[:, :2] += np.repeat(np.cumsum([0, *sizes[:-1]]), [len(g.edges) for g in graphs])[:, None]
    candidates = np.zeros((len(questions), theorem_count), bool)
    history = np.zeros((*candidates.shape, 3), np.float32)
    for row, (_, offered, applied) in enumerate(questions):
        candidates[row, offered] = True
        counts = np.bincount(applied, minlength=theorem_count)
        history[row, :, 0], history[row, :, 1] = counts > 0, counts > 1
        history[row, applied[-1:], 2] = 1
    arrays = (
        np.concatenate([graph.features for graph in graphs]).astype(np.float32),
        np.concatenate([graph.words for graph in graphs]).astype(np.int64),
        np.concatenate([edges[:, :2], edges[:, 1::-1]]).T.copy(),
        np.concatenate([edges[:, 2], edges[:, 2] + len(EDGE_TYPES)]),
        np.repeat(np.arange(len(graphs)), sizes),
        candidates,
        history,
    )
    return Batch(*(torch.from_numpy(array).to(device) for array in arrays))


def descriptions(theorems: Sequence[Theorem]) -> tuple[Tensor, Tensor]:
    """All their words in one row, and the theorem that each belongs to."""
    words = list(map(theorem_words, theorems))
    owners = np.repeat(np.arange(len(words)), list(map(len, words)))
    return torch.tensor([word for own in words for word in own]), torch.from_numpy(owners)


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    layers = nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(_DROPOUT), nn.Linear(hidden, outputs)
    return nn.Sequential(*layers)


class QNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words = nn.Embedding(VOCABULARY, _WIDTH, padding_idx=0)
        nn.init.normal_(
            self.words.weight[1:], std=0.02
        )  # a word never met then says nearly nothing
        self.theorem = nn.Sequential(
            nn.LayerNorm(_WIDTH), _perceptron(_WIDTH, 2 * _WIDTH, 2 * _WIDTH)
        )
        self.vertex = _perceptron(2 * len(FEATURES), 2 * _WIDTH, _WIDTH)
        self.edge = nn.Embedding(2 * len(EDGE_TYPES), _WIDTH // _HEADS)
        self.layers = nn.ModuleList(
            TransformerConv(_WIDTH, _WIDTH // _HEADS, _HEADS, edge_dim=_WIDTH // _HEADS)
            for _ in range(_LAYERS)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(_LAYERS))
        self.state = _perceptron(6 * _WIDTH, 4 * _WIDTH, 2 * _WIDTH)
        self.probe = nn.Linear(2 * _WIDTH, _PROBES * _WIDTH)
        self.score = _perceptron(2 * _WIDTH + _PROBES + 3, _WIDTH, 1)

    def encode_theorems(self, words: Tensor, owners: Tensor) -> Tensor:
        if self.training:  # so that no theorem is known by a few words of its own
            words = words * (torch.rand(words.shape, device=words.device) > _DROPOUT)
        encoded: Tensor = self.theorem(scatter(self.words(words), owners, reduce="sum"))
        return encoded

    def forward(self, batch: Batch, theorems: Tensor) -> Tensor:
        """A value for each question and theorem, which is −∞ where it is no candidate."""
        vertices, present = to_dense_batch(self._encode_vertices(batch), batch.graph_of_vertex)
        sought = batch.features[:, _SOUGHT].amax(1)
        is_sought = to_dense_batch(sought, batch.graph_of_vertex)[0] > 0
        summary = [
            vertices.sum(1) / present.sum(1, keepdim=True),
            vertices.relu().amax(1),
            (vertices.relu() * is_sought[..., None]).amax(1),
            vertices[:, 0],
            batch.history[..., 0] @ theorems / 2,
        ]
        state = self.state(torch.cat(summary, 1))
        # Each theorem also looks for the one vertex that suits it best.
        probes = self.probe(theorems).view(-1, _WIDTH)
        best = (vertices @ probes.T).max(1).values.view(len(state), -1, _PROBES) / _WIDTH**0.5
        rows, columns = batch.candidates.nonzero(as_tuple=True)
        pairs = [state[rows] * theorems[columns], best[rows, columns], batch.history[rows, columns]]
        values = self.score(torch.cat(pairs, 1))[:, 0] + pairs[0].mean(1)
        table = torch.full(batch.candidates.shape, -torch.inf, device=values.device)
        return table.index_put((rows, columns), values)

    def _encode_vertices(self, batch: Batch) -> Tensor:
        # Attention averages, so it cannot count a triangle's known sides. This sum can.
        sources, ends = batch.edges
        around = scatter(batch.features[sources], ends, dim_size=len(batch.features)).log1p()
        vertices = self.vertex(torch.cat([batch.features, around], 1)) + 10 * self.words(
            batch.words
        )
        edges = self.edge(batch.edge_types)
        for layer, norm in zip(self.layers, self.norms, strict=True):
            vertices = norm(vertices + layer(vertices, batch.edges, edges).relu())
        return vertices  # type: ignore[no-any-return]
