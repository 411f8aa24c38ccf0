"""How one rendered figure looks: as in a coloured textbook, or as in a small scan of an exam."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

import cv2
import numpy as np

from hgrdsl.readers.image.shapes import Pixels
from hgrdsl.vision.training.canvas import Colour
from hgrdsl.vision.training.typesetting import Typeface

BLACK, WHITE, _BLUE, _PINK = (20, 20, 20), (255, 255, 255), (0, 115, 185), (235, 20, 130)
_COMMONEST = {False: ("Sans", "Helvet", "Arial"), True: ("Serif", "Roman", "Times")}


class Style:
    def __init__(self, random: Random, faces: Sequence[Typeface], is_scan: bool) -> None:
        self._random, self.is_scan = random, is_scan
        every, faces = faces, [face for face in faces if not face.is_script]
        usual = [f for f in faces if any(word in f.upright.name for word in _COMMONEST[is_scan])]
        usual = [
            f for f in usual if "Bold" not in f.upright.name and "DejaVu" not in f.upright.name
        ]
        self.face = random.choice(usual if usual and random.random() < 0.6 else faces)
        self.other_face = Typeface(*[random.choice(faces).upright] * 2)
        """That of letters that were added later."""
        script = next((face for face in every if face.is_script), self.face)
        self.line_face = random.choice((script, self.face))
        if random.random() < 0.15:
            self.face = Typeface(self.face.upright, self.face.upright)
        self.em = random.triangular(8.5, 24, 15) if is_scan else random.uniform(13, 26)
        """The size of the print, in pixels."""
        low, high = (4.5, 17) if is_scan else (5.5, 22)
        self.span = min(self.em * math.exp(random.uniform(math.log(low), math.log(high))), 340)
        self.unit = self.em / 16 * (self.span / self.em / 14) ** random.uniform(0, 0.5)
        """Marks grow with the print, and a little with the figure."""
        self.paper = random.choice([WHITE] * 7 + [self.colour(225, 255)])
        self.ink = random.choice(
            [BLACK] * (8 if is_scan else 1) + [_BLUE, _BLUE, self.colour(0, 170)]
        )
        self.mark = (
            self.ink
            if is_scan and random.random() < 0.9
            else random.choice([_PINK, _PINK, self.ink, self.colour(0, 220)])
        )
        self.print = BLACK if random.random() < 0.9 else self.ink
        self.width = random.triangular(0.6, 2, 1) if is_scan else random.uniform(1, 2.4)
        self.thin = min(self.width, random.uniform(0.6, 1.4))
        self.is_jagged = is_scan and random.random() < 0.25

    def colour(self, low: int, high: int) -> Colour:
        red, green, blue = (self._random.randint(low, high) for _ in range(3))
        return red, green, blue

    def worn(self, pixels: Any) -> Pixels:
        """As by copying, scanning and compressing."""
        random, chance = self._random, 0.25 if self.is_scan else 0.08
        if random.random() < chance:
            pixels = cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.02, 0.055) * self.em)
        if random.random() < chance:
            grain = np.random.default_rng(random.getrandbits(32)).normal(
                0, random.uniform(2, 14), (*pixels.shape[:2], 1)
            )
            pixels = (pixels + grain).clip(0, 255).astype(np.uint8)
        if random.random() < 1.5 * chance:
            black, white = random.uniform(0, 130), random.uniform(225, 255)
            pixels = cv2.LUT(
                pixels, np.interp(range(256), (black, white), (0, 255)).astype(np.uint8)
            )
        if random.random() < chance:
            quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(30, 90)]
            pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
        return np.asarray(pixels)
