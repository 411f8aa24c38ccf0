"""Trains the detector and the recogniser together, on rendered figures and on real ones."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from hgrdsl.checkpoints import load_checkpoint, save_checkpoint
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.readers.image import strips
from hgrdsl.vision.training.crops import random_strip, random_view
from hgrdsl.vision.training.example import Example
from hgrdsl.vision.training.export import as_onnx
from hgrdsl.vision.training.network import Detector, Recogniser, detection_loss, recognition_loss
from hgrdsl.vision.training.scenes import Scene
from hgrdsl.vision.training.synthetic import rendered
from hgrdsl.vision.training.typesetting import Typeface

DETECTOR_FILE, RECOGNISER_FILE = "detector.onnx", "recogniser.onnx"
"""The recogniser is written last, and so shows that a round has ended."""
RENDERED, REAL, STRIPS = 36, 16, 224
"""How many of each a batch holds."""
_RATE = 2.5e-3
_SAVE_EVERY = 1000


@dataclass
class Batches(Dataset[Any]):
    """Each depends only on the seed and its number, so that a run can be taken up anywhere."""

    real: Sequence[Example]
    scenes: Sequence[Scene]
    faces: Sequence[Typeface]
    seed: str

    def __getitem__(self, step: int) -> Any:
        cv2.setNumThreads(1)
        random = Random(f"{self.seed} {step}")
        examples = [rendered(random, self.scenes, self.faces) for _ in range(RENDERED)]
        examples += random.choices(self.real, k=REAL) if self.real else ()
        views = [random_view(example, random) for example in examples]
        written = [(example, writing) for example in examples for writing in example.writings]
        written = random.choices(written, [len(w.text) ** 0.6 for _, w in written], k=STRIPS)
        texts = [writing.text for _, writing in written]
        return (
            [np.stack(part) for part in zip(*views, strict=True)],
            np.stack([random_strip(example, writing.box, random) for example, writing in written]),
            np.array([*map(strips.ALPHABET.index, "".join(texts))]),
            np.array([*map(len, texts)]),
        )


def train_perception(
    batches: Batches, steps: int, folder: Path, say: Callable[[str], None]
) -> None:
    """Writes the networks to the folder."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(Random(batches.seed).getrandbits(32))
    detector, recogniser = Detector(), Recogniser()
    networks = torch.nn.ModuleList([detector, recogniser]).to(
        device, memory_format=torch.channels_last
    )  # type: ignore[call-overload]
    optimizer = torch.optim.AdamW(networks.parameters(), _RATE, weight_decay=0.05, fused=True)
    parts, run = (
        {"networks": networks, "optimizer": optimizer},
        {"steps": steps, "seed": batches.seed},
    )
    done = load_checkpoint(checkpoint := folder / "checkpoint.pt", run, parts).get("done", 0)
    workers = (os.cpu_count() or 2) - 2 if device == "cuda" else 0
    loader = DataLoader(
        batches, None, sampler=range(done, steps), num_workers=workers, pin_memory=bool(workers)
    )
    losses = []
    for step, (views, rows, characters, lengths) in enumerate(loader, done + 1):
        pixels, *wanted = (part.to(device, non_blocking=True) for part in views)
        with torch.autocast(device, torch.bfloat16):
            seen = detector(pixels.permute(0, 3, 1, 2).float())
            read = recogniser(rows.to(device, non_blocking=True).float())
        errors = torch.stack(
            [
                detection_loss(seen.float(), *wanted),
                recognition_loss(read.float(), characters, lengths),
            ]
        )
        optimizer.zero_grad()
        errors.sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(detector.parameters(), 100)
        torch.nn.utils.clip_grad_norm_(recogniser.parameters(), 5)
        optimizer.param_groups[0]["lr"] = _RATE * min(step / 150, 1, 1.6 * (1 - (step - 1) / steps))
        optimizer.step()
        losses.append(errors.detach())
        if step % _SAVE_EVERY == 0 or step == steps:
            save_checkpoint(checkpoint, run, parts, {"done": step})
            say(
                "step {} of {}: losses {:.2f} and {:.3f}".format(
                    step, steps, *torch.stack(losses).mean(0).tolist()
                )
            )
            losses.clear()
    networks.cpu()
    page, rows = torch.zeros(1, 3, 64, 64), torch.zeros(1, strips.HEIGHT, strips.WIDTH)
    write_file(folder / DETECTOR_FILE, as_onnx(detector, page, "pixels", {2: "height", 3: "width"}))
    write_file(folder / RECOGNISER_FILE, as_onnx(recogniser, rows, "strips", {0: "labels"}))
