"""Reads the characters of labels, and gives the likeliest few readings of each."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from hgrdsl.readers.image.detection import network
from hgrdsl.readers.image.shapes import Field, Pixels, Symbol
from hgrdsl.readers.image.strips import ALPHABET, strip_of

Guesses = dict[str, float]
"""Each text with its probability, the likeliest first."""

_BEAM = 12
_LEAST_CHANCE = 2e-4
_SOFTENING = 1.4
"""The network is surer than it should be of print unlike that of its training."""


def recognised(pixels: Pixels, boxes: list[Symbol], networks: Path) -> list[Guesses]:
    if not boxes:
        return []
    strips = np.stack([strip_of(pixels, box) for box in boxes]).astype(np.float32)
    [logits] = network(networks / "recogniser.onnx").run(None, {"strips": strips})
    chances = np.exp((logits - logits.max(axis=2, keepdims=True)) / _SOFTENING)
    return [
        _beam_search(frames / frames.sum(axis=1, keepdims=True))
        for frames in chances.swapaxes(0, 1)
    ]


def _beam_search(frames: Field) -> Guesses:
    """A path is its text so far, and the character of its last frame."""
    blank = ALPHABET[0]
    paths = {("", blank): 1.0}
    for frame in frames:
        longer: defaultdict[tuple[str, str], float] = defaultdict(float)
        for index in np.flatnonzero(frame > _LEAST_CHANCE):
            character, chance = ALPHABET[index], float(frame[index])
            for (text, last), before in paths.items():
                longer[text + character * (character not in (blank, last)), character] += (
                    before * chance
                )
        paths = dict(sorted(longer.items(), key=lambda path: -path[1])[:_BEAM])
    totals: defaultdict[str, float] = defaultdict(float)
    for (text, _), chance in paths.items():
        totals[text] += chance / sum(paths.values())
    return dict(sorted(totals.items(), key=lambda guess: -guess[1]))
