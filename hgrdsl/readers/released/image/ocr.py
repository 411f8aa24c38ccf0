"""Reads a label's characters, with the recogniser that the rapidocr package carries.

Its model is run directly, so that it can be held to the characters that a diagram may have.
"""

import string
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from hgrdsl.extras import needing_extra
from hgrdsl.readers.released.image.detection import network
from hgrdsl.readers.released.image.glyphs import Glyph, picture_of
from hgrdsl.readers.released.image.shapes import Field

_ALPHABET = f"{string.ascii_letters}{string.digits}+-−–=.()/√π°'²αβθ "
_DASHES = str.maketrans("−–", "--")
_HEIGHT = 48
_PRINT_HEIGHT = 30


class Print(NamedTuple):
    text: str
    confidence: float


def read_print(glyphs: list[Glyph]) -> Print:
    """The recogniser reads one row, and drops small signs. Fractions and those are found first."""
    if not glyphs:
        return Print("", 1)
    for bar in sorted(glyphs, key=lambda glyph: -glyph.width):
        if parts := _fraction(bar, glyphs):
            before, top, bottom, after = map(read_print, parts)
            mixed = "+" * before.text[-1:].isdigit()
            text = f"{before.text}{mixed}\\frac{{{top.text}}}{{{bottom.text}}}{after.text}"
            return Print(text, min(part.confidence for part in (before, top, bottom, after)))
    if 12 < abs(slope := _slope(glyphs)) < 70:
        level = _recognised(_turned(picture_of(glyphs), slope))
        if level.confidence > 0.8 and len(level.text) >= len(glyphs) - 1:
            return level
    if sign := _raised_sign(glyphs):
        rest = read_print(glyphs[:-1])
        return rest._replace(text=rest.text + sign)
    picture = picture_of(glyphs)
    if picture.shape[1] > 2.5 * picture.shape[0] and len(glyphs) == 1:
        return Print("-", 1)
    return _recognised(picture)


def _fraction(bar: Glyph, glyphs: list[Glyph]) -> tuple[list[Glyph], ...] | None:
    """What stands before, over, under and after a bar."""
    if bar.width < 2.5 * bar.height:
        return None
    others = [glyph for glyph in glyphs if glyph is not bar]
    before = [glyph for glyph in others if glyph.left + glyph.right < 2 * bar.left]
    after = [glyph for glyph in others if glyph.left + glyph.right > 2 * bar.right]
    stacked = [g for g in others if 2 * bar.left <= g.left + g.right <= 2 * bar.right]
    over = [glyph for glyph in stacked if glyph.top + glyph.bottom < bar.top + bar.bottom]
    under = [glyph for glyph in stacked if glyph.top + glyph.bottom >= bar.top + bar.bottom]
    is_tall = all(any(glyph.height > 2.5 * bar.height for glyph in row) for row in (over, under))
    return (before, over, under, after) if is_tall else None


def _slope(glyphs: list[Glyph]) -> float:
    """In degrees, if several characters of about one size stand in a straight row."""
    sizes = [glyph.height + glyph.width for glyph in glyphs]
    large = [glyph for glyph, size in zip(glyphs, sizes, strict=True) if size > 0.6 * max(sizes)]
    if len(large) < 3:
        return 0
    x, y = np.array([(g.left + g.right, g.top + g.bottom) for g in large]).T / 2
    rise, start = np.polyfit(x, y, 1) if np.ptp(x) else (0, 0)
    is_straight = abs(start + rise * x - y).max() < 0.1 * max(sizes)
    return float(np.degrees(np.arctan(rise))) if is_straight else 0


def _turned(picture: Field, degrees: float) -> Field:
    padded = np.pad(picture, max(picture.shape) // 2)
    turn = cv2.getRotationMatrix2D((padded.shape[1] / 2, padded.shape[0] / 2), degrees, 1)
    level = cv2.warpAffine(padded, turn, padded.shape[::-1])
    left, top, width, height = cv2.boundingRect((level > 0.3).astype(np.uint8))
    return np.asarray(level[top : top + height, left : left + width], np.float32)


def _raised_sign(glyphs: list[Glyph]) -> str:
    """A degree sign, a prime or a square, at the end."""
    *others, last = glyphs
    if not others:
        return ""
    top, bottom = min(g.top for g in others), float(np.median([g.bottom for g in others]))
    size = bottom - min(top, last.top)
    if (
        last.bottom > bottom - 0.3 * size
        or last.height > 0.72 * size
        or last.width > 1.6 * last.height
    ):
        return ""
    if last.width > 0.82 * last.height or _has_hole(last):
        return "°"
    return "²" if last.height > 0.45 * size and last.width > 0.5 * last.height else "'"


def _has_hole(glyph: Glyph) -> bool:
    paper = np.pad(glyph.darkness < 0.5 * glyph.darkness.max(), 1, constant_values=True)
    return bool(cv2.connectedComponents(paper.astype(np.uint8), connectivity=4)[0] > 2)


def _recognised(picture: Field) -> Print:
    model, columns, characters = _recogniser()
    width = min(max(2, round(picture.shape[1] * _PRINT_HEIGHT / picture.shape[0])), 600)
    small = cv2.resize(picture, (width, _PRINT_HEIGHT), interpolation=cv2.INTER_AREA)
    margin = (_HEIGHT - _PRINT_HEIGHT) // 2
    row = 1 - 2 * np.pad(small, ((margin, margin), (12, 12 + -width % 8)))
    [output] = model.run(None, {model.get_inputs()[0].name: np.tile(row, (1, 3, 1, 1))})
    chances = output[0][:, columns]
    chances /= chances.sum(axis=1, keepdims=True) + 1e-3
    likeliest = chances.argmax(axis=1)
    # Characters that mean the same, such as x and X, pool their probabilities.
    senses = np.array([character.lower().translate(_DASHES) for character in characters])
    confidence = (chances * (senses == senses[likeliest, None])).sum(axis=1)
    runs = groupby(zip(likeliest, confidence, strict=True), lambda step: step[0])
    read = [(characters[index], max(chance for _, chance in run)) for index, run in runs if index]
    sure = [chance for character, chance in read if character != " "]
    return Print(
        "".join(character for character, _ in read).translate(_DASHES).strip(),
        float(min(sure, default=0)),
    )


@cache
def _recogniser() -> tuple[Any, list[int], list[str]]:
    """The model, and the columns and characters of the alphabet. The first is the CTC blank."""
    with needing_extra("vision", "reading an image"):
        package = find_spec("rapidocr")
        models = sorted(Path(str(package and package.origin)).parent.glob("models/*_rec_*.onnx"))
        if not models:
            raise ImportError("rapidocr's recogniser was not found")
    model = network(models[-1])
    known = ["", *model.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    columns = [column for column, character in enumerate(known) if character in ("", *_ALPHABET)]
    return model, columns, [known[column] for column in columns]
