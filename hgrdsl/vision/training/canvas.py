"""Draws smooth strokes and text, given in complex pixels."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hgrdsl.readers.image.shapes import Pixels, Segment, unit

Colour = tuple[int, int, int]
_FINE = 3


class Canvas:
    def __init__(self, size: complex, paper: Colour) -> None:
        self.size = size
        self._image = Image.new("RGB", (int(size.real) * _FINE, int(size.imag) * _FINE), paper)
        self._draw = ImageDraw.Draw(self._image)

    def path(self, points: Sequence[complex], colour: Colour, width: float) -> None:
        self._draw.line(_fine(points), colour, max(2, round(width * _FINE)), joint="curve")

    def dashes(self, segment: Segment, colour: Colour, width: float, dash: float) -> None:
        stops = np.linspace(*segment, 2 * max(2, int(segment.length / dash / 2)))
        for pair in list(pairwise(stops))[::2]:
            self.path(pair, colour, width)

    def fill(self, points: Sequence[complex], colour: Colour) -> None:
        self._draw.polygon(_fine(points), colour)

    def arrowhead(self, tip: complex, direction: complex, size: float, colour: Colour) -> None:
        back = -unit(direction) * size
        self.fill(
            [tip, tip + back * (1 + 0.36j), tip + back * 0.8, tip + back * (1 - 0.36j)], colour
        )

    def text_size(self, text: str, font: str, height: float) -> complex:
        left, top, right, bottom = _font(font, height).getbbox(text)
        return complex(right - left, bottom - top) / _FINE

    def text(self, text: str, centre: complex, font: str, height: float, colour: Colour) -> None:
        face = _font(font, height)
        left, top, right, bottom = face.getbbox(text)
        [(x, y)] = _fine([centre])
        self._draw.text((x - (left + right) / 2, y - (top + bottom) / 2), text, colour, face)

    def pixels(self) -> Pixels:
        return np.array(self._image.reduce(_FINE))


def arc(centre: complex, radius: float, start: float = 0, sweep: float = math.tau) -> list[complex]:
    return [centre + cmath.rect(radius, start + sweep * step / 64) for step in range(65)]


def _font(path: str, height: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, round(height * _FINE))


def _fine(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real * _FINE + 1, point.imag * _FINE + 1) for point in points]
