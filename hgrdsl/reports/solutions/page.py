"""A solution as HTML, beside its figure.

The steps are radio buttons, and style rules alone light up the chosen one. So the page needs no
script, works from the keyboard, and works in a notebook too.
"""

import re
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

from hgrdsl.compiler.source import read_bytes
from hgrdsl.reports.escaping import escape
from hgrdsl.reports.solutions.outline import Item, Paragraph, joined, outline_of
from hgrdsl.reports.typesetting import unicode_text
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.runtime.results.result import Result

PAGE_END = "</html>\n"
_FIGURE_SIZE = 380
_MOST_EMBEDDED_BYTES = 8 * 2**20
_IMAGE_KINDS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF....WEBP": "webp"}


def page_head(first: Result) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(first.id)}</title>
{style()}
"""  # noqa: E501


def style() -> str:
    return f"<style>{files(__package__).joinpath('page.css').read_text('utf-8')}</style>"


def solution_html(result: Result) -> str:
    outline = outline_of(result)
    opening = "".join(_line(paragraph) for paragraph in outline.opening)
    items = "".join(
        f"<li>{_choice(n, _item(item))}</li>" for n, item in enumerate(outline.items, 1)
    )
    rules = "".join(
        f'.hgrdsl:has([value="{n}"]:checked) :is([data-step="{n}"], [data-from~="{n}"])'
        "{visibility:visible}"
        for n in range(1, len(outline.items) + 1)
    )
    return (
        f'<form class="hgrdsl"><style>{rules}</style><h2>{escape(outline.heading)}</h2>'
        f"{_figure(result)}"
        f'<div role="radiogroup" aria-label="Steps">{_choice(0, opening) * bool(opening)}'
        f"<ol>{items}</ol>{''.join(_line(line, 'work') for line in outline.closing)}"
        f"{_line(outline.answer, 'answer') * bool(outline.answer)}"
        f"{''.join(_line(note, 'note') for note in outline.notes)}</div></form>\n"
    )


def _figure(result: Result) -> str:
    from hgrdsl.reports.pictures.of_problem import problem_picture
    from hgrdsl.reports.pictures.svg import picture_svg

    picture = problem_picture(result.working) if result.working else None
    title = f"The figure of {result.id}"
    content = _original(result) + (
        picture_svg(picture, title, size=_FIGURE_SIZE) if picture else ""
    )
    return f"<figure>{content}</figure>" if content else ""


def _original(result: Result) -> str:
    """Embeds the problem's image file, but only if it really is an image."""
    image = result.working.problem.image if result.working else None
    try:
        data = read_bytes(image, _MOST_EMBEDDED_BYTES) if isinstance(image, Path) else image or b""
    except UnreadableFileError:
        return ""
    kind = next((kind for start, kind in _IMAGE_KINDS.items() if re.match(start, data, re.S)), None)
    source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    return f'<img class="original" alt="The diagram as printed" src="{source}">' if kind else ""


def _choice(number: int, content: str) -> str:
    button = f'<input type="radio" name="step" value="{number}"{" checked" * (not number)}>'
    return f"<label>{button}{content}</label>"


def _item(item: Item) -> str:
    return (
        f"<span><b>{escape(item.title)}</b>: {_text(item.relation)}</span>"
        + "".join(_line(aside, "aside") for aside in item.asides)
        + "".join(_line(paragraph, "work") for paragraph in item.work)
        + _line(item.outcome, "work outcome") * bool(item.outcome)
    )


def _line(paragraph: Paragraph, kind: str = "opening") -> str:
    return f'<span class="{kind}">{_text(paragraph)}</span>'


def _text(paragraph: Paragraph) -> str:
    return joined(paragraph, escape, lambda line: f"<var>{escape(unicode_text(line))}</var>")
