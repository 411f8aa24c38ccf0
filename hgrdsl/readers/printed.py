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
    from hgrdsl.readers.english import FormsOfText
    from hgrdsl.readers.image.diagram import Diagram

MOST_IMAGE_BYTES = 32 * 2**20
_BESIDE_A_TEXT = ("problem_text", "image", "logic_form", "logic_forms", *DIAGRAM_KEYS)
_GOAL = re.compile(r"(?i)\s*(find|prove)")


@dataclass
class Printed:
    keys: dict[str, Any] = field(default_factory=dict)
    """What was read, as in a JSON problem."""
    warnings: list[str] = field(default_factory=list)
    diagram: "Diagram | None" = None
    text: "FormsOfText | None" = None
    defect: str | None = None
    """Why the question was left out."""


def is_only_english(data: Mapping[str, Any]) -> bool:
    has_diagram = logic_forms(data) or any(map(data.get, (*DIAGRAM_KEYS, "image")))
    return bool(data.get("problem_text")) and not has_diagram


def printed_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """Those that go with a text that is to be read."""
    if not data.get("problem_text") or _is_annotated(data):
        return {}
    return {key: data[key] for key in _BESIDE_A_TEXT if key in data}


def _is_annotated(data: Mapping[str, Any]) -> bool:
    has_text_forms = any(forms_under(data, key) for key in TEXT_KEYS[::2])
    return has_text_forms or any(map(_GOAL.match, logic_forms(data)))


def read_printed(data: Mapping[str, Any]) -> Printed:
    printed, text, forms = Printed(), data.get("problem_text"), logic_forms(data)
    if text and not _is_annotated(data):
        if not isinstance(text, str):
            raise ProblemError(f"`problem_text` must be a string, and is {kind_of(text)}")
        with off_the_clock():
            from hgrdsl.readers.english import forms_from_english
        has_diagram = bool(forms) or any(map(data.get, (*DIAGRAM_KEYS, "image")))
        printed.text = forms_from_english(text, has_diagram)
        printed.keys["text_logic_form"] = printed.text.first_question
        printed.warnings, printed.defect = list(printed.text.warnings), printed.text.defect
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
        printed.text = None
        printed.keys |= {"problem_text": None, "text_left_out": data.get("problem_text")}
        printed.keys |= {key: [] for key in TEXT_KEYS if key in data}
        printed.keys["text_logic_form"] = list(filterfalse(VAGUE_REGION.match, text_forms))
