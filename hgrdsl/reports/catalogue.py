"""A library of theorems as one self-contained HTML page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from hgrdsl.compiler.checked import CheckedTheorem, Library
from hgrdsl.compiler.verification.checks import verdict_text, verdicts_on
from hgrdsl.compiler.verification.witnesses import Verdict
from hgrdsl.reports.escaping import escape
from hgrdsl.reports.mathml import statement_html
from hgrdsl.reports.pictures.of_theorem import theorem_picture
from hgrdsl.reports.pictures.svg import picture_svg
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.text.notation import PLACEHOLDER


def catalogue_html(
    title: str, entries: Sequence[CheckedTheorem], library: Library, progress: Callable[[], None]
) -> str:
    """`entries` are theorems, and the bodies of definitions."""
    contents, sections = [], []
    ordered = sorted(entries, key=lambda entry: (entry.at.source.name, entry.at.line))
    figured = [entry for entry in ordered if not _is_measure(entry, library)]
    verdicts = verdicts_on(figured, library.pool.definitions)
    for number, (file, group) in enumerate(groupby(ordered, lambda entry: entry.at.source.name)):
        topic = escape(Path(file).stem.replace("_", " ").capitalize())
        articles = []
        for entry in group:
            verdict = Verdict(0) if _is_measure(entry, library) else next(verdicts)
            articles.append(_article(entry, verdict, library))
            progress()
        contents.append(f'<li><a href="#topic-{number}">{topic}</a> {len(articles)}</li>')
        sections.append(
            f'<section id="topic-{number}"><h2>{topic}</h2>{"".join(articles)}</section>'
        )
    style, script = (
        files(__package__).joinpath(f"catalogue.{kind}").read_text("utf-8")
        for kind in ("css", "js")
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{style}</style>
<nav>
<h1>{escape(title)}</h1>
<input type="search" placeholder="Filter" aria-label="Filter the theorems">
<ul>{"".join(contents)}</ul>
</nav>
<main>{"".join(sections)}</main>
<script>{script}</script>
</html>
"""


def _is_measure(entry: CheckedTheorem, library: Library) -> bool:
    definition = library.definitions.get(entry.name)
    is_definition = definition is not None and definition.body is entry
    return is_definition and library.pool.definitions[entry.name].formula is not None


def _article(entry: CheckedTheorem, verdict: Verdict, library: Library) -> str:
    definition = library.definitions.get(entry.name)
    is_definition = definition is not None and definition.body is entry
    name = (
        f"{entry.name}({', '.join(definition.parameters)})"
        if definition and is_definition
        else entry.name
    )
    anchor = escape(f"define-{entry.name}" if is_definition else entry.name)
    figure = ""
    if verdict.witness:
        picture = theorem_picture(entry, verdict.witness, library.pool.definitions)
        figure = picture_svg(picture, entry.title)
    sentence = PLACEHOLDER.sub(lambda placeholder: placeholder[1].strip(), entry.sentence)
    return (
        f'<article id="{anchor}"><div><h3><a href="#{anchor}">{escape(entry.title)}</a></h3>'
        f"<p><code>{escape(name)}</code></p><p>{escape(sentence)}</p>"
        f"<dl>{''.join(_rows(entry, is_definition))}</dl>"
        f"{'' if is_definition else _status(entry, verdict)}</div>"
        f"<figure>{figure}</figure></article>\n"
    )


def _rows(entry: CheckedTheorem, is_definition: bool) -> Iterator[str]:
    def texts(terms: Iterable[Term]) -> list[str]:
        return [statement_html(term, entry.sorts) for term in terms]

    def code(text: str) -> str:
        return f"<code>{escape(text)}</code>"

    overlaps = sorted(" may be ".join(sorted(pair)) for pair in entry.overlaps)
    rows = {
        "Means" if is_definition else "Given": texts(entry.pattern),
        "Sharing": [code("; ".join(overlaps))] * bool(overlaps),
        "Where": texts(entry.constraints),
        "As drawn": texts(entry.visual),
        "Is" if is_definition else "Then": [code(f"new {name}") for name in entry.constructed]
        + texts(entry.expansion + entry.equations),
    }
    for heading, items in rows.items():
        if items:
            lines = "".join(f"<div>{item}</div>" for item in items)
            yield f"<dt>{heading}</dt><dd>{lines}</dd>"


def _status(entry: CheckedTheorem, verdict: Verdict) -> str:
    style = verdict.name if verdict.figures else "refuted"
    return f'<p class="{style}">{escape(verdict_text(entry, verdict))}</p>'
