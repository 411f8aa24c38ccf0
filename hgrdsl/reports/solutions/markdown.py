"""A solution as Markdown. Mathematics is in Unicode, which every viewer shows."""

import re

from hgrdsl.reports.escaping import without_controls
from hgrdsl.reports.solutions.outline import Paragraph, joined, outline_of
from hgrdsl.reports.typesetting import unicode_text
from hgrdsl.runtime.results.result import Result

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_MARKUP = re.compile(r"[&<>\\`*_\[\]#|~$@]|(?<=\w):(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )")


def solution_markdown(result: Result) -> str:
    outline = outline_of(result)
    blocks = [f"## {_text([outline.heading])}", *map(_text, outline.opening)]
    for number, item in enumerate(outline.items, 1):
        lines = [f"**{_text([item.title])}**: {_text(item.relation)}"]
        lines += (f"*({_text(aside)})*" for aside in item.asides)
        lines += map(_text, filter(None, (*item.work, item.outcome)))
        marker = f"{number}. "
        blocks.append(marker + f"\\\n{' ' * len(marker)}".join(lines))
    blocks += ["\\\n".join(map(_text, outline.closing))] * bool(outline.closing)
    blocks += [f"**{_text(outline.answer)}**"] * bool(outline.answer)
    blocks += (f"> {_text(note)}" for note in outline.notes)
    return "\n\n".join(blocks) + "\n"


def _text(paragraph: Paragraph) -> str:
    plain = " ".join(without_controls(joined(paragraph, str, unicode_text)).split())
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), plain)
