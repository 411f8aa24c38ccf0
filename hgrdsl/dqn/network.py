"""The Q-network: it scores a theorem's description against an encoding of the hologram."""

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import TransformerConv
from torch_geometric.utils import scatter

from hgrdsl.dqn.observation import EDGE_TYPES, FEATURES, Observation
from hgrdsl.dqn.words import VOCABULARY, theorem_words
from hgrdsl.runtime.ir.theorem import Theorem

CPU = torch.device("cpu")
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
    pairs: Tensor
    """Each question with each theorem that it offers, in order, as two rows."""
    history: Tensor
    """For each question and theorem: whether it was applied, twice or more, and last."""
    sizes: list[tuple[int, int]]
    """For each question, how many vertices and pairs it has."""


def batch_of(questions: Sequence[Question], theorem_count: int, device: torch.device) -> Batch:
    graphs = [question.observation for question in questions]
    sizes = [len(graph.features) for graph in graphs]
    offers = [len(question.candidates) for question in questions]
    edges = np.concatenate([graph.edges for graph in graphs]).astype(np.int64)
    edges[:, :2] += np.repeat(np.cumsum([0, *sizes[:-1]]), [len(g.edges) for g in graphs])[:, None]
    history = np.zeros((len(questions), theorem_count, 3), np.float32)
    for row, (_, _, applied) in enumerate(questions):
        counts = np.bincount(applied, minlength=theorem_count)
        history[row, :, 0], history[row, :, 1] = counts > 0, counts > 1
        history[row, applied[-1:], 2] = 1
    numbers = np.arange(len(questions))
    arrays = (
        np.concatenate([graph.features for graph in graphs]).astype(np.float32),
        np.concatenate([graph.words for graph in graphs]).astype(np.int64),
        np.concatenate([edges[:, :2], edges[:, 1::-1]]).T.copy(),
        np.concatenate([edges[:, 2], edges[:, 2] + len(EDGE_TYPES)]),
        np.repeat(numbers, sizes),
        np.array([np.repeat(numbers, offers), np.concatenate([q.candidates for q in questions])]),
        history,
    )
    tensors = (torch.from_numpy(array).to(device) for array in arrays)
    return Batch._make([*tensors, list(zip(sizes, offers, strict=True))])


def descriptions(theorems: Sequence[Theorem]) -> tuple[Tensor, Tensor]:
    """All their words in one row, and where each theorem's begin."""
    words = list(map(theorem_words, theorems))
    starts = np.cumsum([0, *map(len, words[:-1])])
    return torch.tensor([word for own in words for word in own]), torch.from_numpy(starts)


class Encodings:
    """Encodes each theorem once."""

    def __init__(
        self, encode: Callable[[Tensor, Tensor], Tensor], device: torch.device = CPU
    ) -> None:
        self._encode, self._device = encode, device
        self._known: WeakKeyDictionary[Theorem, Tensor] = WeakKeyDictionary()

    def __call__(self, theorems: Sequence[Theorem]) -> Tensor:
        # One at a time, so that rounding does not depend on which problems came before.
        for theorem in filterfalse(self._known.__contains__, theorems):
            words, starts = (part.to(self._device) for part in descriptions([theorem]))
            self._known[theorem] = self._encode(words, starts)[0]
        return torch.stack([self._known[theorem] for theorem in theorems])


def _perceptron(inputs: int, hidden: int, outputs: int, dropout: float = _DROPOUT) -> nn.Sequential:
    layers = nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, outputs)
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
        self.score = _perceptron(2 * _WIDTH + _PROBES + 3, _WIDTH, 1, dropout=0)

    def encode_theorems(self, words: Tensor, starts: Tensor) -> Tensor:
        """For each, its code and then its probes. These do not depend on the state."""
        if self.training:  # so that no theorem is known by a few words of its own
            words = words * (torch.rand(words.shape, device=words.device) > _DROPOUT)
        bags = functional.embedding_bag(words, self.words.weight, starts, mode="sum", padding_idx=0)
        codes = self.theorem(bags)
        return torch.cat([codes, self.probe(codes)], 1)

    def forward(self, batch: Batch, theorems: Tensor) -> Tensor:
        """A value for each of the batch's pairs."""
        vertices, graphs = self._encode_vertices(batch), batch.graph_of_vertex
        codes, (rows, columns) = theorems[:, : 2 * _WIDTH], batch.pairs
        active, sought = vertices.relu(), batch.features[:, _SOUGHT].amax(1, keepdim=True)
        sizes = [size for size, _ in batch.sizes]
        summary = [
            scatter(vertices, graphs, dim_size=len(sizes), reduce="mean"),
            torch.stack(
                [own.amax(0) for own in torch.split(torch.cat([active, active * sought], 1), sizes)]
            ),
            vertices[np.cumsum([0, *sizes[:-1]]).tolist()],
            batch.history[..., 0] @ codes / 2,
        ]
        state = self.state(torch.cat(summary, 1))
        offered = theorems.index_select(0, columns)
        probes = offered[:, 2 * _WIDTH :].reshape(-1, _WIDTH)
        suited = vertices.index_select(0, _best_vertices(vertices, probes, batch.sizes))
        best = (suited * probes).sum(1).view(-1, _PROBES) / _WIDTH**0.5
        joint = state.index_select(0, rows) * offered[:, : 2 * _WIDTH]
        scores = self.score(torch.cat([joint, best, batch.history[rows, columns]], 1))
        values: Tensor = scores[:, 0] + joint.mean(1)
        return values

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


@torch.no_grad()
def _best_vertices(vertices: Tensor, probes: Tensor, sizes: Sequence[tuple[int, int]]) -> Tensor:
    """Each probe looks for the one vertex of its own graph that suits it best."""
    found, start = [], 0
    for (count, _), own in zip(
        sizes, torch.split(probes, [_PROBES * n for _, n in sizes]), strict=True
    ):
        found.append(start + (own @ vertices[start : start + count].T).max(1).indices)
        start += count
    return torch.cat(found)
