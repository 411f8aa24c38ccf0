"""Reads a problem's English and its image, where it has no logic forms for them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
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
_KEYS = ("problem_text", "image", "logic_form", *TEXT_KEYS, *DIAGRAM_KEYS, "logic_forms")
_GOAL = re.compile(r"(?i)\s*(find|prove)")


@dataclass
class Printed:
    keys: dict[str, Any] = field(default_factory=dict)
    """What was read, as in a JSON problem."""
    warnings: list[str] = field(default_factory=list)
    diagram: "Diagram | None" = None
    text: "FormsOfText | None" = None
    is_only_prose: bool = False
    """Whether the image holds a question and no diagram."""

    @property
    def defect(self) -> str | None:
        """Why the question was left out."""
        return self.text.defect if self.text else None


def is_only_english(data: Mapping[str, Any]) -> bool:
    has_diagram = logic_forms(data) or any(map(data.get, (*DIAGRAM_KEYS, "image")))
    return bool(data.get("problem_text")) and not has_diagram


def has_text_to_read(data: Mapping[str, Any]) -> bool:
    return bool(data.get("problem_text")) and not _is_annotated(data)


def has_image_to_read(data: Mapping[str, Any]) -> bool:
    is_transcribed = any(map(data.get, DIAGRAM_KEYS)) or forms_under(data, "logic_form")
    return bool(data.get("image")) and not is_transcribed


def _is_annotated(data: Mapping[str, Any]) -> bool:
    has_text_forms = any(forms_under(data, key) for key in TEXT_KEYS[::2])
    return has_text_forms or any(map(_GOAL.match, logic_forms(data)))


def printed_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """Those that go with a text or an image that is to be read."""
    is_printed = has_text_to_read(data) or has_image_to_read(data)
    return {key: data[key] for key in _KEYS if is_printed and key in data}


def image_bytes(data: Mapping[str, Any]) -> bytes:
    if (image := image_of(data)) is None:
        raise ProblemError(f"`image` must be a path, and is {kind_of(data['image'])}")
    return image if isinstance(image, bytes) else read_bytes(image, MOST_IMAGE_BYTES)


def read_printed(data: Mapping[str, Any]) -> Printed:
    if not has_image_to_read(data):
        return _read_text(data)
    content = image_bytes(data)
    with off_the_clock():
        from hgrdsl.readers.image.images import decode
        from hgrdsl.readers.image.page import split_page
        from hgrdsl.readers.pictured import read_picture
    needs_question = not (data.get("problem_text") or _is_annotated(data))
    with _placed_in(data):
        page = split_page(decode(content), needs_question)
    found: dict[str, Any] = {"problem_text": page.prose} if needs_question and page.prose else {}
    found |= {"image": None} if page.diagram is None else {}
    printed = _read_text({**data, **found})
    printed.keys |= found
    if "problem_text" in found:
        printed.warnings.insert(0, f"the question is read as “{page.prose}”")
    if page.diagram is None:
        printed.is_only_prose = True
        return printed
    with _placed_in(data):
        printed.diagram, keys, warnings = read_picture(
            page.diagram, {**data, **printed.keys}, printed.text
        )
    printed.keys |= keys
    printed.warnings += warnings
    return printed


@contextmanager
def _placed_in(data: Mapping[str, Any]) -> Iterator[None]:
    """An error then names the image's file."""
    try:
        yield
    except ProblemError as error:
        if isinstance(image := image_of(data), bytes):
            raise
        raise ProblemError(f"{image}: {error}") from None


def _read_text(data: Mapping[str, Any]) -> Printed:
    if not has_text_to_read(data):
        return Printed()
    if not isinstance(text := data["problem_text"], str):
        raise ProblemError(f"`problem_text` must be a string, and is {kind_of(text)}")
    with off_the_clock():
        from hgrdsl.readers.english import forms_from_english
    read = forms_from_english(text, has_diagram=not is_only_english(data))
    return Printed({"text_logic_form": read.first_question}, [*read.warnings], text=read)
