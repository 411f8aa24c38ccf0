"""Reads a problem's English and its image, where it has no logic forms for them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import TYPE_CHECKING, Any

from hgrdsl.compiler.source import read_bytes
from hgrdsl.readers.json_keys import (
    DIAGRAM_KEYS,
    TEXT_KEYS,
    forms_under,
    image_of,
    kind_of,
    logic_forms,
)
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import ProblemError

if TYPE_CHECKING:
    from hgrdsl.readers.image.diagram import Diagram

MOST_IMAGE_BYTES = 32 * 2**20
_GOAL = re.compile(r"(?i)\s*(find|prove)")


@dataclass
class Printed:
    keys: dict[str, Any] = field(default_factory=dict)
    """What was read, as in a JSON problem."""
    warnings: list[str] = field(default_factory=list)
    diagram: "Diagram | None" = None
    defect: str | None = None
    """Why the question was left out."""


def read_printed(data: Mapping[str, Any]) -> Printed:
    printed, text, forms = Printed(), data.get("problem_text"), logic_forms(data)
    is_annotated = any(forms_under(data, key) for key in TEXT_KEYS[::2]) or any(
        map(_GOAL.match, forms)
    )
    if text and not is_annotated:
        if not isinstance(text, str):
            raise ProblemError(f"`problem_text` must be a string, and is {kind_of(text)}")
        with off_the_clock():
            from hgrdsl.readers.english import read_english
        has_diagram = bool(forms) or any(map(data.get, (*DIAGRAM_KEYS, "image")))
        reading = read_english(text, has_diagram)
        printed.keys["text_logic_form"], printed.warnings, printed.defect = reading
    if (
        data.get("image")
        and not any(map(data.get, DIAGRAM_KEYS))
        and not forms_under(data, "logic_form")
    ):
        _read_image(data, [*forms, *printed.keys.get("text_logic_form", ())], printed)
    return printed


def _read_image(data: Mapping[str, Any], text_forms: list[str], printed: Printed) -> None:
    if (image := image_of(data)) is None:
        raise ProblemError(f"`image` must be a path, and is {kind_of(data['image'])}")
    content = image if isinstance(image, bytes) else read_bytes(image, MOST_IMAGE_BYTES)
    with off_the_clock():
        from hgrdsl.readers.image.candidates import VAGUE_REGION, hints_in
        from hgrdsl.readers.image.diagram import read_diagram
        from hgrdsl.readers.image.transcript import transcribe
    try:
        printed.diagram = read_diagram(content, hints_in(text_forms))
    except ProblemError as error:
        raise ProblemError(str(error) if image is content else f"{image!s}: {error}") from None
    keys, warnings = transcribe(printed.diagram)
    printed.keys |= keys
    printed.warnings += warnings
    if printed.diagram.figure.tracing.has_loose_curve and any(map(VAGUE_REGION.match, text_forms)):
        printed.defect = "the question is left out, since part of a circle may bound the region"
        # Under its own key, a saved problem's text would be read again without this check.
        printed.keys |= {"problem_text": None, "text_left_out": data.get("problem_text")}
        printed.keys |= {key: [] for key in TEXT_KEYS if key in data}
        printed.keys["text_logic_form"] = list(filterfalse(VAGUE_REGION.match, text_forms))
