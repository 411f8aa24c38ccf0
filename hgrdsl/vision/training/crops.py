"""Random views of an example and of its labels, with what the networks should give for each."""

import cmath
import math
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

import cv2
import numpy as np

from hgrdsl.readers.image import layers
from hgrdsl.readers.image.shapes import Kind, Pixels, Symbol
from hgrdsl.readers.image.strips import strip_of
from hgrdsl.vision.training.example import Example

CROP = 192
_CELLS = CROP // layers.STRIDE
_FRACTION_BITS = 4
_ARROWS = [layers.TIP, layers.LEADER]


class View(NamedTuple):
    """Bytes and halves keep a batch small, on its way from the process that renders it."""

    pixels: Pixels
    heat: Pixels
    """For the peaked and the traced layers, from 0 to 255."""
    is_known: Pixels
    """For the same layers."""
    strokes: Pixels
    """The count of a mark's strokes, or 0."""
    log_size: Any
    size_weight: Any


def random_view(example: Example, random: Random) -> View:
    height, width = example.pixels.shape[:2]
    text_height = example.text_height if random.random() < 0.85 else None
    scale = layers.view_scale(0.92 * max(height, width), text_height) * math.exp(
        random.uniform(-0.25, 0.3)
    )
    places = [*example.points, *(symbol.centre for symbol in example.symbols)]
    jitter = complex(random.uniform(-55, 55), random.uniform(-55, 55)) / scale
    middle = (random.choice(places or [0j]) + jitter) * 0.7 + complex(width, height) * 0.15
    turn = _page_turn(random) * scale
    linear = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]])
    linear *= [[random.choice((1, 1, 1, -1))], [random.choice((1, 1, 1, 1, 1, -1))]]
    linear[0] *= random.choice((1, 1, 1, random.uniform(0.88, 1.12)))
    matrix = np.column_stack([linear, CROP / 2 - linear @ [middle.real, middle.imag]])
    paper = example.pixels[0, 0].tolist()
    crop = cv2.warpAffine(
        example.pixels, matrix, (CROP, CROP), flags=cv2.INTER_CUBIC, borderValue=paper
    )
    return _Targets(example, matrix / layers.STRIDE - [0, 0, 0.25]).view(_weathered(crop, random))


def random_strip(example: Example, box: Symbol, random: Random) -> Pixels:
    """The box is off by as much as the detector's may be."""
    em = min(box.size.real, box.size.imag)
    shift = complex(random.gauss(0, 0.06 * em + 0.012 * box.size.real), random.gauss(0, 0.06 * em))
    growth = complex(
        random.gauss(0, 0.1 * em + 0.025 * box.size.real), random.gauss(0, 0.1 * box.size.imag)
    )
    turn = _page_turn(random)
    size = box.size + growth + abs(turn.imag) * box.size.real * 0.8j
    return strip_of(example.pixels, Symbol(box.kind, box.centre + shift, size), turn)


def _page_turn(random: Random) -> complex:
    return cmath.rect(1, random.gauss(0, 0.12)) if random.random() < 0.25 else 1 + 0j


def _weathered(crop: Any, random: Random) -> Pixels:
    if (chance := random.random()) < 0.2:
        crop = cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    elif chance < 0.3:
        crop = np.ascontiguousarray(crop[..., random.sample(range(3), 3)])
    if random.random() < 0.15:
        crop = cv2.GaussianBlur(crop, (0, 0), random.uniform(0.4, 1))
    if random.random() < 0.25:
        crop = cv2.convertScaleAbs(crop, alpha=random.uniform(0.55, 1), beta=random.uniform(0, 80))
    return np.asarray(crop)


class _Targets:
    def __init__(self, example: Example, to_cells: Any) -> None:
        self._example, self._matrix = example, to_cells
        self._heat = np.zeros((layers.TRACED.stop, _CELLS, _CELLS), np.uint8)
        self._known = np.ones_like(self._heat)
        self._strokes = np.zeros((_CELLS, _CELLS), np.uint8)
        self._log_size = np.zeros((2, _CELLS, _CELLS), np.float16)
        self._size_weight = np.zeros((_CELLS, _CELLS), np.float16)

    def view(self, pixels: Pixels) -> View:
        example = self._example
        if example.unlabelled is not None:
            known = slice(len(layers.SYMBOLS) * example.has_all_marks, None)
            self._known[known] = 1 - cv2.warpAffine(
                example.unlabelled, self._matrix, (_CELLS, _CELLS)
            )
        if not example.has_all_marks:
            self._known[[*range(1, len(layers.SYMBOLS)), *_ARROWS]] = 0
        for point in example.points:
            self._peak(layers.POINT, point, 1 + 1j)
        for shaft in example.leaders:
            self._peak(layers.TIP, shaft[-1], 1.1 + 1.1j)
            self._trace(layers.LEADER, shaft)
        for curve in example.curves:
            self._trace(layers.CIRCLE, curve.path())
        for segment in example.segments:
            start, end = self._cells(segment)
            for layer, share in layers.shares_of(end - start).items():
                self._trace(layer, segment, min(1, 2 * share))
        for symbol in example.symbols:
            self._symbol(symbol)
        return View(
            pixels, self._heat, self._known, self._strokes, self._log_size, self._size_weight
        )

    def _symbol(self, symbol: Symbol) -> None:
        size = complex(*abs(self._matrix[:, :2]) @ [symbol.size.real, symbol.size.imag])
        if symbol.kind is Kind.LEADER:  # its box does not say where in it the arrow runs
            self._known[(_ARROWS, *self._window(symbol.centre, size / 2)[0])] = 0
            return
        spread = complex(min(max(size.real / 7, 1.1), 3), min(max(size.imag / 7, 1.1), 2))
        window, bump = self._peak(layers.SYMBOLS.index(symbol.kind), symbol.centre, spread)
        near = bump > 0.3
        if symbol.kind is Kind.TEXT:
            logs = np.log(np.array([size.real, size.imag]) * layers.STRIDE / layers.UNIT_SIZE)
            self._log_size[(..., *window)][:, near] = logs[:, None]
            self._size_weight[window][near] = bump[near]
        elif symbol.kind is not Kind.RIGHT_ANGLE:
            self._strokes[window][near] = symbol.strokes

    def _cells(self, points: Iterable[complex]) -> Any:
        places = np.array([*points], complex)
        across, down = self._matrix @ [places.real, places.imag, np.ones(len(places))]
        return across + 1j * down

    def _window(self, point: complex, reach: complex) -> tuple[tuple[slice, slice], complex]:
        [at] = self._cells([point])
        spans = ((at.imag, reach.imag), (at.real, reach.real))
        rows, columns = (slice(max(round(c - r), 0), max(round(c + r) + 1, 0)) for c, r in spans)
        return (rows, columns), at

    def _peak(self, layer: int, point: complex, spread: complex) -> tuple[tuple[slice, slice], Any]:
        (window, at), cells = self._window(point, 3 * spread), np.arange(_CELLS)
        down, across = (
            (cells[window[0]] - at.imag) / spread.imag,
            (cells[window[1]] - at.real) / spread.real,
        )
        bump = np.exp(-(down[:, None] ** 2 + across**2) / 2)
        self._heat[layer][window] = np.maximum(self._heat[layer][window], 255 * bump)
        return window, bump

    def _trace(self, layer: int, path: Iterable[complex], strength: float = 1) -> None:
        cells, fine = self._cells(path), np.zeros((_CELLS, _CELLS), np.uint8)
        vertices = np.rint(np.column_stack([cells.real, cells.imag]) * 2**_FRACTION_BITS).astype(
            np.int32
        )
        cv2.polylines(fine, [vertices], False, 255, 1, cv2.LINE_AA, _FRACTION_BITS)
        traced = cv2.convertScaleAbs(np.minimum(fine, 170), alpha=1.5 * strength)
        np.maximum(self._heat[layer], traced, out=self._heat[layer])
