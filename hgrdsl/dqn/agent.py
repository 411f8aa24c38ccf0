"""Ranks theorems by a Q-network, and keeps one in a file."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from hgrdsl.dqn.network import QNetwork, Question, batch_of, descriptions
from hgrdsl.dqn.observation import observe
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.search.policy import Situation

WEIGHTS_VERSION = 1
"""Must grow with any change to the network, the observation or the words."""
_KEY = "hgrdsl dqn"


class Agent:
    """Gives every theorem that it is offered, once each, from the highest value down."""

    def __init__(self, network: QNetwork) -> None:
        self._network = network.eval()
        self._device = next(network.parameters()).device
        self._encoded: WeakKeyDictionary[Theorem, torch.Tensor] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._network,)

    @torch.inference_mode()
    def rank(self, situation: Situation) -> list[Theorem]:
        offered = list(situation.theorems)
        if len(offered) < 2:
            return offered
        rows = {t: row for row, t in enumerate(dict.fromkeys([*offered, *situation.applied]))}
        applied = np.array([rows[theorem] for theorem in situation.applied], np.int64)
        question = Question(observe(situation), np.arange(len(offered)), applied)
        batch = batch_of([question], len(rows), self._device)
        values = self._network(batch, self._encodings(list(rows)))[0, : len(offered)].tolist()
        return [offered[row] for row in sorted(range(len(offered)), key=lambda row: -values[row])]

    def _encodings(self, theorems: Sequence[Theorem]) -> torch.Tensor:
        # One at a time, so that rounding does not depend on which problems came before.
        for theorem in (theorem for theorem in theorems if theorem not in self._encoded):
            words, owners = (part.to(self._device) for part in descriptions([theorem]))
            self._encoded[theorem] = self._network.encode_theorems(words, owners)[0]
        return torch.stack([self._encoded[theorem] for theorem in theorems])


def weights_file(network: QNetwork, origin: Mapping[str, Any]) -> bytes:
    """`origin` records the settings of the run that made them."""
    tensors = {name: tensor.cpu() for name, tensor in network.state_dict().items()}
    return save(tensors, {_KEY: json.dumps({"version": WEIGHTS_VERSION, **origin})})


def load_network(path: Path) -> QNetwork:
    hint = "make weights with `hgrc train`, or name none to use the shipped ones"
    if not path.is_file():
        raise UnreadableFileError(f"{path}: no such file; {hint}")
    with torch.random.fork_rng(devices=[]):  # the host's random numbers are its own
        network = QNetwork()
    try:
        with safe_open(path, "pt") as file:
            version = json.loads(file.metadata()[_KEY])["version"]
            if version > WEIGHTS_VERSION:
                raise UnreadableFileError(
                    f"{path}: has format {version}; upgrade hgrdsl to read it"
                )
            network.load_state_dict({name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    except (LookupError, OSError, RuntimeError, SafetensorError, TypeError, ValueError):
        raise UnreadableFileError(
            f"{path}: damaged, or not weights of this policy; {hint}"
        ) from None
    if not all(weights.isfinite().all() for weights in network.parameters()):
        raise UnreadableFileError(f"{path}: some weights are not numbers; {hint}")
    return network
