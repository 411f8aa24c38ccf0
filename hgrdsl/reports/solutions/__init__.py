"""Writes solutions for readers. A format is a header, a part for each solution, and a footer."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hgrdsl.reports.solutions import latex, markdown, page, text
from hgrdsl.reports.solutions.outline import sections_of
from hgrdsl.runtime.results.result import Result


class Format(NamedTuple):
    part: Callable[[Result], str]
    between: str = ""
    head: Callable[[Result], str] = lambda _: ""
    foot: str = ""


def by_sections(write: Callable[[Result], str], between: str) -> Callable[[Result], str]:
    return lambda result: between.join(map(write, sections_of(result)))


FORMATS = {
    "text": Format(by_sections(text.solution_text, "\n"), "\n"),
    "markdown": Format(by_sections(markdown.solution_markdown, "\n"), "\n"),
    "latex": Format(
        by_sections(latex.solution_latex, "\n"), "\n", latex.preamble, latex.DOCUMENT_END
    ),
    "json": Format(lambda result: json.dumps(result.to_dict()) + "\n"),
    "html": Format(by_sections(page.solution_html, ""), "", page.page_head, page.PAGE_END),
}


def written(results: Iterable[Result], form: Format) -> Iterator[str]:
    """One document, in a piece for each result as it arrives."""
    started = False
    for result in results:
        yield (form.between if started else form.head(result)) + form.part(result)
        started = True
    yield form.foot * started
