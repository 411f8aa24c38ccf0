"""Draws strokes and text, given in complex pixels."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from hgrdsl.readers.image.shapes import Pixels, unit

Colour = tuple[int, int, int]
FINE = 3
"""Masks of text are this many times finer than the pixels."""


class Canvas:
    def __init__(self, size: complex, paper: Colour, is_jagged: bool) -> None:
        """Jagged strokes are a whole number of pixels wide, as a paint program draws them."""
        self.size, self._fine = size, 1 if is_jagged else FINE
        shape = int(size.real) * self._fine, int(size.imag) * self._fine
        self._image = Image.new("RGB", shape, paper)
        self._draw = ImageDraw.Draw(self._image)

    def path(self, points: Iterable[complex], colour: Colour, width: float) -> None:
        self._draw.line(self._places(points), colour, max(1, round(width * self._fine)))

    def dashes(
        self, points: Iterable[complex], colour: Colour, width: float, dash: float, gap: float
    ) -> None:
        path = np.array([*points], complex)
        along = np.concatenate([[0], np.cumsum(abs(np.diff(path)))])
        for start, end in pairwise(
            np.linspace(0, along[-1] + gap, 1 + max(2, round(along[-1] / (dash + gap))))
        ):
            self.path(np.interp([start, end - gap], along, path), colour, width)

    def fill(self, points: Iterable[complex], colour: Colour) -> None:
        self._draw.polygon(self._places(points), colour)

    def hatch(
        self, points: Iterable[complex], colour: Colour, spacing: float, slope: float
    ) -> None:
        region, lines = (Image.new("L", self._image.size) for _ in range(2))
        ImageDraw.Draw(region).polygon(self._places(points), 255)
        draw, (width, height) = ImageDraw.Draw(lines), lines.size
        for x in np.arange(-2 * height, width + 2 * height, spacing * self._fine):
            draw.line((x, 0, x + slope * height, height), 255, max(1, self._fine - 1))
        self._image.paste(colour, mask=ImageChops.darker(region, lines))

    def arrowhead(self, tip: complex, direction: complex, size: float, colour: Colour) -> None:
        back = -unit(direction) * size
        self.fill(
            [tip, tip + back * (1 + 0.36j), tip + back * 0.8, tip + back * (1 - 0.36j)], colour
        )

    def stamp(self, mask: Image.Image, centre: complex, colour: Colour) -> None:
        mask = mask.reduce(FINE // self._fine)
        [(x, y)] = self._places([centre])
        self._image.paste(
            colour, (round(x - (mask.width - 1) / 2), round(y - (mask.height - 1) / 2)), mask
        )

    def pixels(self) -> Pixels:
        return np.array(self._image.reduce(self._fine))

    def _places(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        fine = self._fine
        return [(point.real * fine + fine / 2, point.imag * fine + fine / 2) for point in points]
