"""What the recogniser takes and gives: a strip of image with one label, and its characters."""

import string

import cv2
import numpy as np

from hgrdsl.readers.image.shapes import Pixels, Symbol

HEIGHT, WIDTH = 32, 160
ALPHABET = f"_{string.ascii_letters}{string.digits}+-=.,()/°'²παβθ∠√⌉⟨|⟩₁₂₃"
"""The first is the blank of CTC. `√13⌉` has its bar over 13, and `⟨1|4⟩` is a stacked fraction."""


def strip_of(pixels: Pixels, box: Symbol, turn: complex = 1) -> Pixels:
    """The ink in and just round the box, light on dark, at the left of the strip."""
    size = box.size + complex(0.2 * min(box.size.real, box.size.imag) + 0.05 * box.size.real, 0)
    down = HEIGHT / (1.1 * size.imag)
    across = min(down, WIDTH / size.real)
    width = max(round(size.real * across), 4)
    fine = 2 if down < 0.8 else 1  # a plain warp would skip pixels
    rotation = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]])
    linear = fine * np.diag([across, down]) @ rotation
    middle = (fine * np.array([width, HEIGHT]) - 1) / 2
    matrix = np.column_stack([linear, middle - linear @ [box.centre.real, box.centre.imag]])
    shape = fine * width, fine * HEIGHT
    crop = cv2.warpAffine(pixels, matrix, shape, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    grey = cv2.resize(
        cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), (width, HEIGHT), None, 0, 0, cv2.INTER_AREA
    )
    darkest, lightest = float(grey.min()), float(grey.max())
    strip = np.zeros((HEIGHT, WIDTH), np.uint8)
    strip[:, :width] = (lightest - grey) * (255 / max(lightest - darkest, 30))
    return strip
