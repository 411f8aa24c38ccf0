"""Sets a label in type: italic letters, upright digits, stacked fractions and roots."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_PIECE = re.compile(
    r"⟨(.*?)\|(.*?)⟩|√(.*?)⌉|(∠)|([₁₂₃²])|( (?:[a-z]{2,}\.?|m)|[^A-Za-zℓαβθ⟨√∠₁₂₃² ]+| )|(.)"
)
_SCRIPTS = str.maketrans("₁₂₃²", "1232")
_CHANCERY = "Z003"
_SLANTS = ("Italic", "Oblique")


class Typeface(NamedTuple):
    upright: Path
    italic: Path

    @property
    def is_script(self) -> bool:
        return self.italic.name.startswith(_CHANCERY)


def typefaces_in(folder: Path) -> list[Typeface]:
    """Each upright face that has an italic of the same family and weight, and any script face."""
    files = {_font(file, 10).getname(): file for file in sorted(folder.rglob("*.[ot]tf"))}
    scripts = [face for file in files.values() if (face := Typeface(file, file)).is_script]
    return scripts + [
        Typeface(file, files[family, slanted])
        for (family, style), file in files.items()
        for slanted in (
            f"{style} {slant}".removeprefix("Regular ").removeprefix("Roman ").removeprefix("Book ")
            for slant in _SLANTS
        )
        if (family, slanted) in files
    ]


def typeset(text: str, face: Typeface, size: float) -> Image.Image:
    """As a mask, cut close to the ink."""
    page = Image.new("L", (round(size * (len(text) + 2)), round(size * 4)))
    _Compositor(ImageDraw.Draw(page), face).row(text, size / 2, size * 2.2, size)
    return page.crop(page.getbbox())


class _Compositor:
    def __init__(self, draw: ImageDraw.ImageDraw | None, face: Typeface) -> None:
        self._draw, self._face = draw, face

    def row(self, text: str, x: float, baseline: float, size: float) -> float:
        """Gives where it ends."""
        for top, bottom, root, angle, script, plain, letter in _PIECE.findall(text):
            if top:
                x = self._fraction(top, bottom, x, baseline - 0.3 * size, 0.8 * size)
            elif root:
                end = self.row(root, x + 0.65 * size, baseline, size) + 0.05 * size
                hook = [
                    (0, 0.35),
                    (0.12, 0.43),
                    (0.32, -0.08),
                    (0.58, 0.88),
                    ((end - x) / size, 0.88),
                ]
                self._rule(hook, x, baseline, size)
                x = end
            elif angle:
                self._rule([(0.6, 0.62), (0.05, 0), (0.65, 0)], x, baseline, size)
                x += 0.72 * size
            elif script:
                level = baseline + size * (-0.33 if script == "²" else 0.15)
                x = self._run(script.translate(_SCRIPTS), self._face.upright, x, level, 0.66 * size)
            elif "⟨" in text and plain[0:1] in ("(", ")"):  # brackets grow to hold a fraction
                x = self._run(plain[0], self._face.upright, x, baseline + 0.2 * size, 1.7 * size)
                x = (
                    self._run(plain[1:], self._face.upright, x, baseline - 0.4 * size, size)
                    if plain[1:] == "°"
                    else self.row(plain[1:], x, baseline, size)
                )
            else:
                file = self._face.italic if letter else self._face.upright
                x = self._run((letter or plain).replace("-", "−"), file, x, baseline, size)
        return x

    def _fraction(self, top: str, bottom: str, x: float, level: float, size: float) -> float:
        widths = [_Compositor(None, self._face).row(part, 0, 0, size) for part in (top, bottom)]
        whole = max(widths) + 0.25 * size
        for part, width, drop in zip((top, bottom), widths, (-0.22, 0.92), strict=True):
            self.row(part, x + (whole - width) / 2, level + drop * size, size)
        self._rule([(0.05, 0), (whole / size - 0.05, 0)], x, level, size)
        return x + whole

    def _rule(self, path: list[tuple[float, float]], x: float, y: float, size: float) -> None:
        if self._draw:
            self._draw.line(
                [(x + a * size, y - b * size) for a, b in path], 255, max(1, round(size / 17))
            )

    def _run(self, text: str, file: Path, x: float, baseline: float, size: float) -> float:
        font = _font(file, round(size))
        if self._draw:
            self._draw.text((x, baseline), text, 255, font, "ls")
        return x + font.getlength(text)


@cache
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
