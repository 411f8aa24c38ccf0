"""A solution as LaTeX, in a document that needs no package."""

from hgrdsl.reports.solutions.outline import Paragraph, joined, outline_of
from hgrdsl.reports.typesetting import latex, latex_text
from hgrdsl.runtime.results.result import Result

DOCUMENT_END = "\\end{document}\n"


def preamble(_: Result) -> str:
    # Lines that are mostly formulas have too little stretch to be justified.
    return "\\documentclass{article}\n\\parskip=4pt\n\\begin{document}\n\\raggedright\n"


def solution_latex(result: Result) -> str:
    outline = outline_of(result)
    blocks = [rf"\section*{{{latex_text(outline.heading)}}}", *map(_text, outline.opening)]
    items = []
    for item in outline.items:
        lines = [rf"\item \textbf{{{latex_text(item.title)}}}: {_text(item.relation)}"]
        lines += (rf"{{\small ({_text(aside)})}}" for aside in item.asides)
        lines += map(_text, filter(None, (*item.work, item.outcome)))
        items.append("\n  \\par ".join(lines))
    blocks += ["\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"])] * bool(items)
    blocks += map(_text, outline.closing)
    blocks += [rf"\textbf{{\boldmath {_text(outline.answer)}}}"] * bool(outline.answer)
    blocks += map(_text, outline.notes)
    return "\n\n".join(blocks) + "\n"


def _text(paragraph: Paragraph) -> str:
    return joined(paragraph, latex_text, latex)
