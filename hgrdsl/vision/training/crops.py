"""Random views of an example, with what the detector should give for each."""

import math
from random import Random
from typing import Any

import cv2
import numpy as np

from hgrdsl.readers.image import layers
from hgrdsl.readers.image.shapes import Field, Kind, Pixels, pixel
from hgrdsl.vision.training.example import Example

CROP = 160
_CELLS = CROP // layers.STRIDE
_FRACTION_BITS = 4


def random_view(example: Example, random: Random) -> tuple[Pixels, Field, Field]:
    """The crop, the wanted output, and how much each cell of that counts."""
    height, width = example.pixels.shape[:2]
    scale = layers.SIDE / max(height, width) * math.exp(random.uniform(-0.35, 0.35))
    places = [*example.points, *(symbol.centre for symbol in example.symbols)]
    places += [symbol.centre for symbol in example.symbols if symbol.kind is not Kind.TEXT]
    jitter = complex(random.uniform(-55, 55), random.uniform(-55, 55)) / scale
    middle = (random.choice(places or [0j]) + jitter) * 0.8 + complex(width, height) * 0.1
    across, down = (scale * random.choice((1, 1, 1, -1)) for _ in range(2))
    matrix = np.array([[across, 0, -across * middle.real], [0, down, -down * middle.imag]])
    matrix[:, 2] += CROP / 2
    paper = example.pixels[0, 0].tolist()
    crop = cv2.warpAffine(example.pixels, matrix, (CROP, CROP), borderValue=paper)
    to_cells = matrix / layers.STRIDE - [0, 0, 0.25]
    return _weathered(crop, random), *_Targets(example, to_cells).fields()


def _weathered(crop: Any, random: Random) -> Pixels:
    if (chance := random.random()) < 0.25:
        crop = cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    elif chance < 0.35:
        crop = np.ascontiguousarray(crop[..., random.sample(range(3), 3)])
    if random.random() < 0.25:
        crop = cv2.GaussianBlur(crop, (0, 0), random.uniform(0.4, 0.9))
    if random.random() < 0.25:
        crop = cv2.convertScaleAbs(crop, alpha=random.uniform(0.65, 1), beta=random.uniform(0, 50))
    if random.random() < 0.2:
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(30, 90)]
        crop = cv2.imdecode(cv2.imencode(".jpg", crop, quality)[1], cv2.IMREAD_COLOR)
    return np.asarray(crop)


class _Targets:
    def __init__(self, example: Example, to_cells: Any) -> None:
        self._example, self._matrix, self._scale = example, to_cells, abs(to_cells[0, 0])
        self._wanted = np.zeros((layers.COUNT, _CELLS, _CELLS), np.float32)
        self._weight = np.zeros_like(self._wanted)

    def fields(self) -> tuple[Field, Field]:
        example, weight = self._example, self._weight
        weight[: layers.TRACED.stop] = 1
        if example.unlabelled is not None:
            known = 1 - cv2.warpAffine(example.unlabelled, self._matrix, (_CELLS, _CELLS))
            weight[: layers.TRACED.stop] = known
        for point in example.points:
            self._peak(layers.POINT, point, 1.1 + 1.1j)
        for leader in example.leaders:
            self._peak(layers.TIP, leader[-1], 1.1 + 1.1j)
        turn = np.exp(2j * np.pi * np.arange(61) / 60)
        self._trace(layers.LINE, example.segments)
        self._trace(layers.CIRCLE, [centre + radius * turn for centre, radius in example.circles])
        self._trace(layers.LEADER, example.leaders)
        self._symbols()
        return self._wanted, weight

    def _symbols(self) -> None:
        for symbol in self._example.symbols:
            size = symbol.size * self._scale
            if symbol.kind is Kind.LEADER:  # its box does not say where in it the arrow runs
                for layer in (layers.TIP, layers.LEADER):
                    low, high = (pixel(self._cell(corner)) for corner in symbol.corners)
                    cv2.rectangle(self._weight[layer], low, high, 0, -1)
                continue
            spread = complex(min(max(size.real / 7, 1.1), 3), min(max(size.imag / 7, 1.1), 2))
            bump = self._peak(layers.SYMBOLS.index(symbol.kind), symbol.centre, spread)
            near = bump > 0.3
            logs = np.log(np.array([size.real, size.imag]) * layers.STRIDE / layers.UNIT_SIZE)
            self._wanted[layers.LOG_SIZE, near] = logs[:, None]
            self._weight[layers.LOG_SIZE, near] = bump[near] * (
                1 if symbol.kind is Kind.TEXT else 0.2
            )
            if symbol.kind not in (Kind.TEXT, Kind.RIGHT_ANGLE):
                self._wanted[layers.STROKES, near] = np.eye(4)[symbol.strokes - 1, :, None]
                self._weight[layers.STROKES, near] = bump[near]

    def _cell(self, point: complex) -> complex:
        return complex(*self._matrix @ [point.real, point.imag, 1])

    def _peak(self, layer: int, point: complex, spread: complex) -> Field:
        at, cells = self._cell(point), np.arange(_CELLS, dtype=np.float32)
        down, across = (cells - at.imag) / spread.imag, (cells - at.real) / spread.real
        bump = np.outer(np.exp(-(down**2) / 2), np.exp(-(across**2) / 2))
        np.maximum(self._wanted[layer], bump, out=self._wanted[layer])
        return bump

    def _trace(self, layer: int, paths: list[Any]) -> None:
        fine = np.zeros((_CELLS, _CELLS), np.uint8)
        for path in map(np.array, paths):
            cells = np.stack([path.real, path.imag, np.ones(len(path))], axis=1) @ self._matrix.T
            vertices = np.rint(cells * 2**_FRACTION_BITS).astype(np.int32)
            cv2.polylines(fine, [vertices], False, 255, 1, cv2.LINE_AA, _FRACTION_BITS)
        self._wanted[layer] = np.minimum(fine / np.float32(170), 1)
