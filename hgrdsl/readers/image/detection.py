"""Runs the detector, and picks the peaks out of its output."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
import onnxruntime

from hgrdsl.readers.image import layers
from hgrdsl.readers.image.images import border, ink, resized
from hgrdsl.readers.image.shapes import Field, Kind, Pixels, Symbol, rescaled
from hgrdsl.runtime.deadline import off_the_clock

SHIPPED = Path(__file__).parent
"""The folder of the networks."""
_LEAST_SYMBOL = 0.25
_LEAST_PEAK = 0.08
_MOST_PEAKS = 120
_NEAR_ENOUGH = 1.15
"""A view that would grow by less than this is not looked at again."""


@dataclass(frozen=True)
class Sighting:
    """Everything here is measured in the view: the diagram at the size that suits the detector."""

    origin: complex
    scale: float
    view: Pixels
    maps: Field
    """For each layer and pixel, how likely it is that such a thing is there."""
    symbols: list[Symbol]
    points: dict[complex, float]
    tips: dict[complex, float]

    @property
    def text_boxes(self) -> list[Symbol]:
        boxes = (symbol for symbol in self.symbols if symbol.kind is Kind.TEXT)
        return sorted(boxes, key=lambda box: (box.centre.imag, box.centre.real))

    def box_in_image(self, box: Symbol) -> Symbol:
        return box._replace(centre=self.in_image(box.centre), size=box.size / self.scale)

    def in_view(self, point: complex) -> complex:
        return complex(rescaled(point - self.origin, self.scale))

    def in_image(self, point: complex) -> complex:
        return self.origin + complex(rescaled(point, 1 / self.scale))


def sight(pixels: Pixels, networks: Path = SHIPPED) -> Sighting:
    origin, content = _content(pixels)
    scale = layers.view_scale(max(content.shape))
    output = _run(view := resized(content, scale), networks)
    heights = [symbol.size.imag / scale for symbol in _symbols(output) if symbol.kind is Kind.TEXT]
    if (
        heights
        and (better := layers.view_scale(max(content.shape), median(heights)))
        > _NEAR_ENOUGH * scale
    ):
        output = _run(view := resized(content, scale := better), networks)
    else:
        output = (output + _run(view, networks, mirrored=True)) / 2
    traced = output[: layers.TRACED.stop]
    maps = np.stack([cv2.resize(m, None, fx=layers.STRIDE, fy=layers.STRIDE) for m in traced])
    points, tips = (
        dict(_peaks(output[layer], _LEAST_PEAK)) for layer in (layers.POINT, layers.TIP)
    )
    return Sighting(origin, scale, view, maps, _symbols(output), points, tips)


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
    margin = int(max(width, height) * 0.04) + 2
    content = pixels[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
    paper = max(
        np.median(border(pixels), axis=0), np.median(pixels[::4, ::4], axis=(0, 1)), key=sum
    )
    padded = cv2.copyMakeBorder(
        content, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paper.tolist()
    )
    return complex(max(left - 2, 0) - margin, max(top - 2, 0) - margin), np.asarray(padded)


def _run(view: Pixels, networks: Path, mirrored: bool = False) -> Field:
    padding = [(0, -side % layers.MULTIPLE) for side in view.shape[:2]]
    batch = np.pad(view, (*padding, (0, 0)), "edge").transpose(2, 0, 1)[None].astype(np.float32)
    way = -1 if mirrored else 1
    [[output]] = network(networks / "detector.onnx").run(None, {"pixels": batch[..., ::way].copy()})
    output = output[..., ::way]
    output[layers.LINES] = output[layers.LINES][way * np.arange(layers.DIRECTIONS)]
    output[: layers.TRACED.stop] = 0.5 + 0.5 * np.tanh(output[: layers.TRACED.stop] / 2)
    return np.ascontiguousarray(output)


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
            strokes = 1 if kind is Kind.RIGHT_ANGLE else int(cell[layers.STROKES].argmax()) + 1
            found.append(Symbol(kind, centre, size, strokes, score))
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
