"""Reads a diagram together with its text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from hgrdsl.compiler.loading import bundled_pool
from hgrdsl.readers.annotated import problem_from_forms
from hgrdsl.readers.image.claims import Claims
from hgrdsl.readers.image.diagram import Diagram, read_diagram
from hgrdsl.readers.image.glance import glance_at
from hgrdsl.readers.image.hints import hints_in
from hgrdsl.readers.image.shapes import Pixels
from hgrdsl.readers.image.transcript import transcribe
from hgrdsl.readers.json_keys import logic_forms
from hgrdsl.readers.reconciling import reconciled
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.text.notation import source_text

if TYPE_CHECKING:
    from hgrdsl.readers.english import FormsOfText


def read_picture(
    pixels: Pixels, data: Mapping[str, Any], text: "FormsOfText | None"
) -> tuple[Diagram, dict[str, Any], list[str]]:
    """`data` has the text's forms. Gives the diagram, its keys and its warnings."""

    with off_the_clock():
        pool = bundled_pool()

    def posed(diagram: Diagram) -> Setup:
        keys = transcribe(diagram, with_appearances=False)[0]
        return Setup(problem_from_forms("", {**data, **keys}, text), pool)

    others = [source_text(given.statement) for given in text.others] if text else []
    hints = hints_in([*logic_forms(data), *others])
    claims = Claims(Setup(problem_from_forms("", data, text), pool))
    diagram, changes = reconciled(
        read_diagram(glance_at(pixels, hints.points), hints, claims), posed
    )
    keys, warnings = transcribe(diagram)
    return diagram, keys, changes + warnings
