"""Runs the detector, and picks the peaks out of its output."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
import onnxruntime

from hgrdsl.readers.released.image import layers
from hgrdsl.readers.released.image.images import border, ink, resized
from hgrdsl.readers.released.image.shapes import Field, Kind, Pixels, Symbol, rescaled
from hgrdsl.runtime.deadline import off_the_clock

DETECTOR = Path(__file__).with_name("detector.onnx")
_TEXT_HEIGHT = 22
"""The height of a label's box in the detector's training images."""
_LONGEST_SIDE = 640
_DETAIL = 3
_LEAST_SYMBOL = 0.3
_MOST_PEAKS = 120


@dataclass(frozen=True)
class Sighting:
    """Everything here is measured in the view: the diagram at the size that suits the detector."""

    origin: complex
    scale: float
    detail: Pixels
    """The view, enlarged by `zoom`, for reading its text."""
    zoom: float
    maps: Field
    """For each layer and pixel, how likely it is that such a thing is there."""
    symbols: list[Symbol]
    points: dict[complex, float]
    tips: dict[complex, float]

    @cached_property
    def darkness(self) -> Field:
        """The ink at each pixel of `detail`."""
        return ink(self.detail, 21)

    @cached_property
    def tint(self) -> Pixels:
        """How far each pixel of the detail is from grey."""
        red, green, blue = cv2.split(self.detail)
        return np.asarray(cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue))

    def in_detail(self, point: Any) -> Any:
        return rescaled(point, self.zoom)

    def in_view(self, point: complex) -> complex:
        return complex(rescaled(point - self.origin, self.scale))

    def in_image(self, point: complex) -> complex:
        return self.origin + (point + 0.5 + 0.5j) / self.scale - (0.5 + 0.5j)


def sight(pixels: Pixels, detector: Path = DETECTOR) -> Sighting:
    origin, content = _content(pixels)
    scale = layers.SIDE / max(content.shape)
    output = _run(resized(content, scale), detector, mirrors=())
    if heights := [s.size.imag for s in _symbols(output) if s.kind is Kind.TEXT]:
        fit = _TEXT_HEIGHT / median(heights)
        scale *= min(max(fit ** (0.5 if fit < 1 else 1), 0.85), _LONGEST_SIDE / layers.SIDE)
    output = _run(resized(content, scale), detector, mirrors=((2,), (3,), (2, 3)))
    traced = output[: layers.TRACED.stop]
    maps = np.stack([cv2.resize(m, None, fx=layers.STRIDE, fy=layers.STRIDE) for m in traced])
    points, tips = (dict(_peaks(output[layer], 0.1)) for layer in (layers.POINT, layers.TIP))
    detail = resized(content, scale * _DETAIL)
    return Sighting(origin, scale, detail, _DETAIL, maps, _symbols(output), points, tips)


@cache
@off_the_clock()
def network(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # so that results do not depend on the number of cores
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _content(pixels: Pixels) -> tuple[complex, Pixels]:
    """The part that has ink in it, with a margin, and where that begins."""
    shrink = min(1, 600 / max(pixels.shape))
    inked = ink(resized(pixels, shrink))
    box = np.array(cv2.boundingRect((inked > 0.25 * inked.max()).astype(np.uint8))) / shrink
    left, top, width, height = np.rint(box).astype(int) if box[2] else (0, 0, *pixels.shape[1::-1])
    margin = int(max(width, height) * 0.035) + 2
    content = pixels[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
    paper = np.median(border(pixels), axis=0)
    padded = cv2.copyMakeBorder(
        content, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paper.tolist()
    )
    return complex(max(left - 2, 0) - margin, max(top - 2, 0) - margin), np.asarray(padded)


def _run(view: Pixels, detector: Path, mirrors: tuple[tuple[int, ...], ...]) -> Field:
    """The mean output for the view and its mirror images."""
    height, width, _ = view.shape
    padded = np.pad(view, ((0, -height % 16), (0, -width % 16), (0, 0)), "edge")
    batch = padded.transpose(2, 0, 1)[None].astype(np.float32)
    outputs = [
        np.flip(network(detector).run(None, {"pixels": np.flip(batch, axes).copy()})[0], axes)[0]
        for axes in ((), *mirrors)
    ]
    for output in outputs:
        output[: layers.TRACED.stop] = 0.5 + 0.5 * np.tanh(output[: layers.TRACED.stop] / 2)
    mean: Field = np.mean(outputs, axis=0)
    return mean


def _peaks(heat: Field, least: float) -> list[tuple[complex, float]]:
    """The strongest first, each located to sub-cell accuracy by a weighted mean."""
    padded, found = np.pad(heat, 1), []
    for row, column in np.argwhere((heat >= cv2.dilate(heat, np.ones((3, 3)))) & (heat > least)):
        patch = padded[row : row + 3, column : column + 3] ** 2
        offset = complex(patch.sum(0) @ [-1, 0, 1], patch.sum(1) @ [-1, 0, 1]) / float(patch.sum())
        at = (complex(column, row) + 1.3 * offset) * layers.STRIDE + 0.5 + 0.5j
        found.append((at, float(heat[row, column])))
    return sorted(found, key=lambda peak: -peak[1])[:_MOST_PEAKS]


def _symbols(output: Field) -> list[Symbol]:
    found = []
    for layer, kind in enumerate(layers.SYMBOLS):
        for centre, score in _peaks(output[layer], _LEAST_SYMBOL):
            cell = output[:, int(centre.imag) // layers.STRIDE, int(centre.real) // layers.STRIDE]
            size = complex(*np.exp(cell[layers.LOG_SIZE].clip(-3, 3))) * layers.UNIT_SIZE
            found.append(Symbol(kind, centre, size, int(cell[layers.STROKES].argmax()) + 1, score))
    kept: list[Symbol] = []
    for symbol in sorted(found, key=lambda symbol: -symbol.score):
        if not any(_is_repeat(symbol, other) for other in kept):
            kept.append(symbol)
    return kept


def _is_repeat(symbol: Symbol, other: Symbol) -> bool:
    if symbol.kind is other.kind is Kind.TEXT:
        return not other._replace(size=other.size * 0.8).gap(symbol.centre)
    apart = abs(symbol.centre - other.centre)
    if symbol.kind is Kind.RIGHT_ANGLE and other.kind is Kind.ARC:
        return apart < 12  # the arcs of a corner that is drawn nearly square
    return apart < (6 if symbol.kind is other.kind or other.kind is Kind.RIGHT_ANGLE else 4)
