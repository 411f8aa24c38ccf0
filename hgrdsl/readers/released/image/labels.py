"""The text of a diagram: what each label says, and where its arrows point."""

import re
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from hgrdsl.readers.formal.parser import FormError, parse_form
from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.figure import Figure
from hgrdsl.readers.released.image.glyphs import Glyph, glyphs_of
from hgrdsl.readers.released.image.leaders import tips_of
from hgrdsl.readers.released.image.ocr import Print, read_print
from hgrdsl.readers.released.image.shapes import Kind, Symbol

_UNIT = re.compile(
    r"(?i)(?<=.)\s*(cm|mm|km|in|ft|yd|mi|units?|inches|feet|(?<=[\d)\sxyzh])m)\.?[²2']?\.?$"
)
_BREAKS_OFF = re.compile(r"[-+=]$|\([^)]*$")
_GOES_ON = re.compile(r"[+=]|[^(]*\)|(cm|mm|in|ft|yd)\b")
_PLAINLY_CAPITALS = set("ABDEFGHJLMNQRT")
_AS_DIGITS = str.maketrans("OoIlSB", "001158")
_AS_LETTERS = str.maketrans("0158", "OISB")


@dataclass(frozen=True)
class Label:
    box: Symbol
    text: str
    confidence: float
    height: float
    """The height of its tallest character, relative to the other labels."""
    tips: tuple[complex, ...]
    """One for a leader arrow, and two for the arrows of a dimension line."""

    @property
    def in_degrees(self) -> bool:
        return "°" in self.text

    @property
    def unit(self) -> str:
        return found[1].lower() if (found := _UNIT.search(self.text)) else ""

    @property
    def quantity(self) -> str:
        """The letter before an equals sign, as in `A = 50`."""
        return self.text.rpartition("=")[0].strip()

    @property
    def name(self) -> str | None:
        """The point that it would name."""
        text = self.text.replace(" ", "").replace("²", "'").translate(_AS_LETTERS)
        return text.upper() if re.fullmatch(r"[A-Za-z]'*", text) else None

    @cached_property
    def value(self) -> str | None:
        """What it would say as a measure, in the formal language."""
        if self.text in _PLAINLY_CAPITALS:
            return None
        if self.text.count("°") > 1 or re.search(r"°.*\d", self.text):
            return None  # two labels have run together
        text = _UNIT.sub("", self.text.rpartition("=")[2].replace("°", ""))
        text = re.sub(r"\s", "", text).rstrip("-").strip(".")
        if re.search(r"\d[OoIl]|[OoIl]\d", text):
            text = text.translate(_AS_DIGITS)
        text = re.sub(r"√([\d.]+)", r"\\sqrt{\1}", text.lower()).replace("π", "\\pi ")
        try:
            parse_form(text)
        except FormError:
            return None
        is_exercise_number = re.fullmatch(r"\d+\.", self.text)
        return None if is_exercise_number or re.search(r"(?<![\\a-z])[a-z]{3}|^0\d", text) else text

    @property
    def number(self) -> float | None:
        return (
            float(self.value) if re.fullmatch(r"[\d.]+", self.value or "") and self.value else None
        )


def labels_in(sighting: Sighting, figure: Figure) -> list[Label]:
    # The bar that a dimension line ends on looks like a 1.
    boxes = [
        symbol
        for symbol in sighting.symbols
        if symbol.kind is Kind.TEXT and all(abs(tip - symbol.centre) > 6 for tip in sighting.tips)
    ]
    printed = _regrouped([glyphs for glyphs in glyphs_of(boxes, sighting, figure) if glyphs])
    heights = [max(glyph.height for glyph in glyphs) for glyphs, _ in printed]
    tight = [_around(glyphs, sighting.zoom) for glyphs, _ in printed]
    tips = tips_of(tight, sighting, figure.tracing)
    labels = (
        Label(box, *read, height / median(heights), own_tips)
        for box, (_, read), height, own_tips in zip(tight, printed, heights, tips, strict=True)
    )
    return sorted(labels, key=lambda label: (label.box.centre.imag, label.box.centre.real))


def _regrouped(groups: list[list[Glyph]]) -> list[tuple[list[Glyph], Print]]:
    """Reads each group. Names in a row may have been seen as one label, and a long label as two."""
    printed: list[tuple[list[Glyph], Print]] = []
    for glyphs in sorted(groups, key=lambda glyphs: glyphs[0].left):
        read, first = read_print(glyphs), glyphs[0]
        if re.fullmatch(r"[A-Z]{2,}", names := read.text.replace(" ", "")) and len(names) == len(
            glyphs
        ):
            printed += (
                ([glyph], read._replace(text=name))
                for glyph, name in zip(glyphs, names, strict=True)
            )
            continue
        for index, (earlier, start) in enumerate(printed):
            last, size = earlier[-1], max(glyph.height for glyph in glyphs + earlier)
            is_next = (
                -2 < first.left - last.right < size
                and last.top < first.bottom
                and first.top < last.bottom
            )
            if is_next and (_BREAKS_OFF.search(start.text) or _GOES_ON.match(read.text)):
                printed[index] = earlier + glyphs, read_print(earlier + glyphs)
                break
        else:
            printed.append((glyphs, read))
    return printed


def _around(glyphs: list[Glyph], zoom: float) -> Symbol:
    low = complex(min(g.left for g in glyphs), min(g.top for g in glyphs)) / zoom
    high = complex(max(g.right for g in glyphs), max(g.bottom for g in glyphs)) / zoom
    return Symbol(Kind.TEXT, (low + high) / 2 - (0.5 + 0.5j), high - low)
