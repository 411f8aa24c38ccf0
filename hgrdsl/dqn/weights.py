"""Keeps the policy's networks in a file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from hgrdsl.dqn.network import QNetwork
from hgrdsl.dqn.prover.network import ProverNetwork
from hgrdsl.runtime.errors import UnreadableFileError

WEIGHTS_VERSION = 2
"""Must grow with any change to a network, its features or the words.

Format 1 has no network for the prover, and never learnt when to construct.
"""
SHIPPED = Path(__file__).with_name("weights.safetensors")
_KEY = "hgrdsl dqn"
_PROVER = "prover."


class Networks(NamedTuple):
    hologram: QNetwork
    prover: ProverNetwork | None = None
    version: int = WEIGHTS_VERSION


def weights_file(networks: Networks, origin: Mapping[str, Any]) -> bytes:
    """`origin` records the settings of the run that made them."""
    prover = networks.prover.state_dict(prefix=_PROVER) if networks.prover else {}
    tensors = {name: own.cpu() for name, own in (networks.hologram.state_dict() | prover).items()}
    return save(tensors, {_KEY: json.dumps({"version": WEIGHTS_VERSION, **origin})})


def load_networks(path: Path) -> Networks:
    hint = "make weights with `hgrc train`, or name none to use the shipped ones"
    if not path.is_file():
        raise UnreadableFileError(f"{path}: no such file; {hint}")
    with torch.random.fork_rng(devices=[]):  # the host's random numbers are its own
        hologram, prover = QNetwork(), ProverNetwork()
    try:
        version, tensors = _contents(path)
        own = {n.removeprefix(_PROVER): t for n, t in tensors.items() if n.startswith(_PROVER)}
        hologram.load_state_dict({n: t for n, t in tensors.items() if not n.startswith(_PROVER)})
        prover.load_state_dict(own, strict=bool(own))
    except (LookupError, OSError, RuntimeError, SafetensorError, TypeError, ValueError):
        cause = "damaged, or not weights of this policy"
        raise UnreadableFileError(f"{path}: {cause}; {hint}") from None
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise UnreadableFileError(f"{path}: some weights are not numbers; {hint}")
    return Networks(hologram, prover if own else None, version)


def _contents(path: Path) -> tuple[int, dict[str, torch.Tensor]]:
    with safe_open(path, "pt") as file:
        if (version := json.loads(file.metadata()[_KEY])["version"]) > WEIGHTS_VERSION:
            raise UnreadableFileError(f"{path}: has format {version}; upgrade hgrdsl to read it")
        return version, {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
