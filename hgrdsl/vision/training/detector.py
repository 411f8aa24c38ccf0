"""Trains the detector, on Geometry3K's images and on rendered ones."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch

from hgrdsl.checkpoints import load_checkpoint, save_checkpoint
from hgrdsl.readers.image import layers
from hgrdsl.readers.image.images import resized
from hgrdsl.readers.image.shapes import Circle, Segment, rescaled
from hgrdsl.vision.training.crops import random_view
from hgrdsl.vision.training.example import Example
from hgrdsl.vision.training.export import as_onnx
from hgrdsl.vision.training.geometry3k import distinct_folders, labelled
from hgrdsl.vision.training.network import Detector, loss
from hgrdsl.vision.training.synthetic import synthetic_example

_DETECTOR_BATCH = 12
_RENDERED_IN_A_BATCH = 4
_MOST_RENDERED = 4000
_DETECTOR_RATE = 4e-3
_SAVE_EVERY = 500


def train_detector(
    split: Path, symbols: Path, steps: int, seed: int, checkpoint: Path, say: Callable[[str], None]
) -> bytes:
    """Gives the network as ONNX. It goes on from the checkpoint, if there is one."""
    torch.manual_seed(seed)
    network = Detector().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimizer = torch.optim.AdamW(
        network.parameters(), _DETECTOR_RATE, weight_decay=0.03, fused=True
    )
    parts, run = {"network": network, "optimizer": optimizer}, {"steps": steps, "seed": seed}
    done = load_checkpoint(checkpoint, run, parts).get("done", 0)
    folders = distinct_folders(split) if done < steps else []
    real = [_shrunk(found[0]) for folder in folders if (found := labelled(folder, symbols))]
    rendered: dict[int, Example] = {}
    say(f"{len(real)} of {len(folders)} images have labels that fit them")
    losses = []
    for step in range(done, steps):
        random = Random(f"{seed} {step}")
        seeds = [random.randrange(_MOST_RENDERED) for _ in range(_RENDERED_IN_A_BATCH)]
        rendered |= {own: synthetic_example(own) for own in seeds if own not in rendered}
        batch = [
            *map(rendered.__getitem__, seeds),
            *random.choices(real, k=_DETECTOR_BATCH - len(seeds)),
        ]
        views = [random_view(example, random) for example in batch]
        pixels, wanted, weight = (torch.from_numpy(np.stack(p)) for p in zip(*views, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            output = network(pixels.permute(0, 3, 1, 2).float())
        error = loss(output.float().contiguous(), wanted, weight)
        optimizer.zero_grad()
        error.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 100)
        rate = _DETECTOR_RATE * min((step + 1) / 100, (1 + math.cos(math.pi * step / steps)) / 2)
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
        losses.append(error.item())
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            save_checkpoint(checkpoint, run, parts, {"done": step + 1})
            say(f"step {step + 1} of {steps}: loss {np.mean(losses[-_SAVE_EVERY:]):.2f}")
    return as_onnx(network, torch.zeros(1, 3, 64, 64), "pixels", {2: "height", 3: "width"})


def _shrunk(example: Example) -> Example:
    """To near the size of its crops, which would otherwise skip pixels."""
    scale = min(1, 1.25 * layers.SIDE / max(example.pixels.shape))
    assert example.unlabelled is not None

    moved = partial(rescaled, scale=scale)

    return replace(
        example,
        pixels=resized(example.pixels, scale),
        unlabelled=np.asarray(cv2.resize(example.unlabelled, None, fx=scale, fy=scale)),
        points=[*map(moved, example.points)],
        segments=[Segment(*map(moved, segment)) for segment in example.segments],
        circles=[Circle(moved(centre), radius * scale) for centre, radius in example.circles],
        symbols=[s._replace(centre=moved(s.centre), size=s.size * scale) for s in example.symbols],
    )
