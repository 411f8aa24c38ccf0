"""The text of a diagram: what each label may say, and where its arrows point."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from hgrdsl.readers.formal.parser import FormError, parse_form
from hgrdsl.readers.image.detection import Sighting
from hgrdsl.readers.image.leaders import tips_of
from hgrdsl.readers.image.recognition import recognised
from hgrdsl.readers.image.shapes import Pixels, Symbol

_UNIT = re.compile(r"(?<=.)(cm|mm|km|in|ft|yd|mi|units|(?<=[\d)⟩⌉xyzh])m)\.?²?\.?$")
_PLAINLY_CAPITALS = set("ABDEFGHIJLMNQRT")
_SUBSCRIPTS = str.maketrans({"₁": "_1", "₂": "_2", "₃": "_3"})
_AS_A_FORMULA = str.maketrans(
    {
        "⟨": "\\frac{",
        "|": "}{",
        "⟩": "}",
        "√": "\\sqrt{",
        "⌉": "}",
        "π": "\\pi ",
        "²": "^{2}",
        ",": ".",
        "°": "",
    }
)
_PADDING = 0.3 + 0.4j
"""What the detector's boxes have round their ink, as a share of their usual height."""
_LEAST_GUESS = 1e-3


@dataclass(frozen=True)
class Label:
    """One reading of a piece of print, in the recogniser's alphabet."""

    box: Symbol
    text: str
    confidence: float
    height: float
    """Relative to the other labels."""
    tips: tuple[complex, ...]
    """One for a leader arrow, and two for the arrows of a dimension line."""

    @property
    def in_degrees(self) -> bool:
        return "°" in self.text

    @cached_property
    def unit(self) -> str:
        return found[1] if (found := _UNIT.search(self.text)) else ""

    @property
    def quantity(self) -> str:
        """What stands before an equals sign, as in `A = 50`."""
        before = self.text.rpartition("=")[0]
        return before.upper() if len(before) > 1 or "²" in self.text else before

    @cached_property
    def name(self) -> str | None:
        """The point that it would name."""
        text = self.text.replace("0", "O")
        is_a_name = re.fullmatch(r"[A-Za-z][₁₂₃]?'*", text)
        return text.upper().translate(_SUBSCRIPTS) if is_a_name else None

    def is_surely_a_name(self, known: Collection[str]) -> bool:
        """Some capitals look like unknowns, and count only if they are known to name points."""
        return bool(
            self.name
            and self.text[0].isupper()
            and (self.text not in "SVWXYZ" or self.name in known)
        )

    @cached_property
    def letter(self) -> str | None:
        """The line that it would name."""
        is_a_letter = re.fullmatch(r"[a-z][₁₂₃]?", self.text)
        return self.text.translate(_SUBSCRIPTS) if is_a_letter else None

    @cached_property
    def angle_number(self) -> str | None:
        return found[1] if (found := re.fullmatch(r"∠?([1-9]|1\d|20)", self.text)) else None

    @property
    def is_exercise_number(self) -> bool:
        return bool(re.fullmatch(r"\d+\.|\(\d\)", self.text))

    @cached_property
    def value(self) -> str | None:
        """What it would say as a measure, in the formal language."""
        text = _UNIT.sub("", self.text.rpartition("=")[2]).removeprefix("∠")
        is_garbled = re.search(r"°.*[\d°]|[A-Za-z]{3}|^0\d|[A-Za-z]\d|'|^[-+.,]|^0°?$", text)
        if self.is_exercise_number or is_garbled or _PLAINLY_CAPITALS & {*text}:
            return None
        text = re.sub(r"(\d+)(⟨\d+\|\d+⟩)", r"(\1+\2)", text).lower().translate(_AS_A_FORMULA)
        try:
            parse_form(text := text.translate(_SUBSCRIPTS))
        except FormError:
            return None
        return text

    @cached_property
    def number(self) -> float | None:
        return (
            float(self.value) if self.value and re.fullmatch(r"\d+(\.\d+)?", self.value) else None
        )


def labels_in(pixels: Pixels, sighting: Sighting, networks: Path) -> list[list[Label]]:
    """For each piece of print, its readings, the likeliest first."""
    boxes = sighting.text_boxes
    usual = median([box.size.imag for box in boxes] or [1])
    tight = [
        box._replace(size=_at_least(box.size - _PADDING * usual, box.size / 3)) for box in boxes
    ]
    read = recognised(pixels, [*map(sighting.box_in_image, boxes)], networks)
    found = zip(boxes, tight, read, tips_of(tight, sighting), strict=True)
    return [
        [
            Label(box, text, chance, loose.size.imag / usual, tips)
            for text, chance in guesses.items()
            if chance > _LEAST_GUESS
        ]
        for loose, box, guesses, tips in found
    ]


def _at_least(size: complex, least: complex) -> complex:
    return complex(max(size.real, least.real), max(size.imag, least.imag))
