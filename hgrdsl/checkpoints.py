"""Saves a training run whole or not at all, and resumes it."""

import io
import pickle
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.runtime.errors import UnreadableFileError

_VERSION = 1


def save_checkpoint(
    path: Path, run: Mapping[str, Any], parts: Mapping[str, Any], progress: Mapping[str, Any]
) -> None:
    """`run` holds the options that identify the run. Each of the parts has a `state_dict`."""
    states = {name: part.state_dict() for name, part in parts.items()}
    buffer = io.BytesIO()
    torch.save({"version": _VERSION, "run": run, "parts": states, "progress": progress}, buffer)
    write_file(path, buffer.getvalue())


def load_checkpoint(path: Path, run: Mapping[str, Any], parts: Mapping[str, Any]) -> dict[str, Any]:
    """Restores the parts and gives the progress, which is empty if there is no checkpoint."""
    if not path.exists():
        return {}
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
        if changed := [key for key in run if saved["run"].get(key) != run[key]]:
            raise UnreadableFileError(
                f"{path} is from a run that differs in {', '.join(changed)}; "
                "repeat that run's options, or delete the file to start afresh"
            )
        for name, part in parts.items():
            part.load_state_dict(saved["parts"][name])
        return dict(saved["progress"])
    except (
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
        TypeError,
        ValueError,
        pickle.PickleError,
    ):
        raise UnreadableFileError(f"{path}: damaged; delete it to start afresh") from None


def packed(rows: Sequence[Sequence[Any]]) -> list[tuple[torch.Tensor, torch.Tensor]]:
    """Rows of arrays as a few long tensors, since very many short ones are slow to save."""
    return [
        (torch.from_numpy(np.concatenate(column)), torch.tensor(list(map(len, column))))
        for column in zip(*rows, strict=True)
    ]


def unpacked(columns: Sequence[tuple[torch.Tensor, torch.Tensor]]) -> Iterator[tuple[Any, ...]]:
    parts = (np.split(column.numpy(), sizes.cumsum(0)[:-1].numpy()) for column, sizes in columns)
    return zip(*parts, strict=True)
