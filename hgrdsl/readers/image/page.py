"""Takes the prose off a screenshot or a page, and leaves its diagram."""

import re
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np

from hgrdsl.extras import needing_extra
from hgrdsl.readers.image.images import ink, resized
from hgrdsl.readers.image.shapes import Kind, Pixels, Symbol, paint
from hgrdsl.runtime.deadline import off_the_clock

_WORD = re.compile(r"[A-Za-z][a-z]{2,}")
_CHOICE = re.compile(r"\(?\b[A-Ea-e] ?[.)]")
_FEWEST_GLYPHS = 16
"""A row with more blots than this may be prose. The labels of a diagram have fewer."""
_LONGEST_SIDE = 1600
_SIGNS = str.maketrans(
    {"Δ": "△", "∆": "△", "º": "°", "˚": "°", "‖": "∥", "，": ", ", "（": "(", "）": ")"}
)


class Page(NamedTuple):
    diagram: Pixels | None
    """`None` if there is only prose."""
    prose: str


class _Line(NamedTuple):
    box: Symbol
    text: str


def split_page(pixels: Pixels, needs_question: bool) -> Page:
    """The OCR is slow, so it runs only if the question is needed or there seems to be prose."""
    scale = min(1, _LONGEST_SIDE / max(pixels.shape))
    if not (needs_question or _has_long_rows(resized(pixels, scale))):
        return Page(pixels, "")
    lines = _lines_in(pixels)
    prose = _prose_among(lines)
    if not prose:
        return Page(pixels, "")
    choices = _choices_among([line for line in lines if line not in prose])
    mask = np.zeros(pixels.shape[:2], np.uint8)
    paint(mask, [line.box for line in prose + choices], 1, 4)
    rest = np.where(mask[..., None], np.median(pixels[mask > 0], axis=0), pixels).astype(np.uint8)
    text = " ".join(line.text for line in _in_reading_order(prose)).translate(_SIGNS)
    has_diagram = not needs_question or _longest_blot(rest) > 2 * median(
        line.box.size.imag for line in prose
    )
    return Page(rest if has_diagram else None, re.sub(r"(?<=[a-z])- (?=[a-z]{2})", "", text))


def _blots(pixels: Pixels) -> Any:
    """The left, top, width and height of each."""
    return cv2.connectedComponentsWithStats((ink(pixels) > 0.3).astype(np.uint8))[2][1:, :4]


def _longest_blot(pixels: Pixels) -> int:
    return int(_blots(pixels)[:, 2:].max(initial=0))


def _has_long_rows(pixels: Pixels) -> bool:
    left, top, width, height = _blots(pixels).T
    is_glyph = (height > 4) & (width < 3 * height) & (height < max(pixels.shape) / 8)
    bottoms, heights = (top + height)[is_glyph][:500], height[is_glyph][:500]
    in_row = abs(bottoms[:, None] - bottoms) < 0.3 * heights
    is_near = abs(left[is_glyph][:500, None] - left[is_glyph][:500]) < 14 * heights
    return bool(((in_row & is_near).sum(axis=0) >= _FEWEST_GLYPHS).any())


def _lines_in(pixels: Pixels) -> list[_Line]:
    found = _engine()(pixels[..., ::-1].copy(), use_cls=False)
    lines = []
    for corners, text in zip(found.boxes, found.txts, strict=True) if found.txts else ():
        low, high = complex(*corners.min(axis=0)), complex(*corners.max(axis=0))
        lines.append(_Line(Symbol(Kind.TEXT, (low + high) / 2, high - low), text.strip()))
    return lines


def _prose_among(lines: list[_Line]) -> list[_Line]:
    """Those with words, and those that go on from one of them, such as a last line `AB = 5.`."""
    prose = [
        line
        for line in lines
        if _WORD.search(line.text)
        and (len(line.text.split()) > 1 or len(line.text) > 8)
        and not _CHOICE.match(line.text)
    ]
    for line in _in_reading_order(lines) * 2:
        if line not in prose and any(_goes_on(line, other) for other in prose):
            prose.append(line)
    return prose


def _choices_among(lines: list[_Line]) -> list[_Line]:
    """The OCR may find a choice's letter and its value apart, or several choices as one line."""
    marked = [line for line in lines if _CHOICE.match(line.text)]
    if sum(len(_CHOICE.findall(line.text)) for line in marked) < 2:
        return []
    for line in _in_reading_order(lines):
        if line not in marked and any(_is_beside(line, other, 3) for other in marked):
            marked.append(line)
    return marked


def _is_beside(line: _Line, other: _Line, heights: float) -> bool:
    (low, high), (other_low, other_high) = line.box.corners, other.box.corners
    height, drop = other.box.size.imag, (line.box.centre - other.box.centre).imag
    gap = max((low - other_high).real, (other_low - high).real)
    return abs(drop) < 0.4 * height and gap < heights * height


def _goes_on(line: _Line, other: _Line) -> bool:
    height, drop = other.box.size.imag, (line.box.centre - other.box.centre).imag
    if abs(drop) < 0.4 * height:
        return _is_beside(line, other, 0.8)
    indent = (line.box.corners[0] - other.box.corners[0]).real
    is_aligned = abs(indent) < 1.5 * height and abs(drop) < 1.7 * height
    is_a_sentence = "=" in line.text or (line.text[-1:] in ".?," and len(line.text) > 1)
    return is_aligned and is_a_sentence and not _CHOICE.match(line.text)


def _in_reading_order(lines: list[_Line]) -> list[_Line]:
    rows: list[list[_Line]] = []
    for line in sorted(lines, key=lambda line: line.box.centre.imag):
        if rows and (line.box.centre - rows[-1][0].box.centre).imag < 0.5 * line.box.size.imag:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.box.centre.real)]


@cache
@off_the_clock()
def _engine() -> Any:
    with needing_extra("vision", "reading the question from an image"):
        import rapidocr
    # With the paths of the models that it carries, it has no cause to use the network.
    models = Path(rapidocr.__file__).with_name("models")
    paths = {
        f"{part}.model_path": str(max(models.glob(f"*_{part.lower()}_*.onnx")))
        for part in ("Det", "Cls", "Rec")
    }
    settings = {"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    return rapidocr.RapidOCR(
        params=paths | settings | {"Det.limit_type": "max", "Det.limit_side_len": 960}
    )
