"""A solution as text for a terminal or a pipe."""

from hgrdsl.reports.solutions.outline import Paragraph, joined, outline_of
from hgrdsl.reports.typesetting import unicode_text
from hgrdsl.runtime.results.result import Result, Status

_BOLD, _DIM, _RED, _GREEN, _CYAN = 1, 2, 31, 32, 36


def solution_text(result: Result, colour: bool = False) -> str:
    def styled(paragraph: Paragraph, code: int | None = None) -> str:
        # A problem's text must not send escape sequences to the terminal.
        text = "".join(c if c.isprintable() else " " for c in joined(paragraph, str, unicode_text))
        return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text

    outline = outline_of(result)
    lines = [styled([outline.heading], _GREEN if result.status is Status.SOLVED else _RED)]
    lines += (f"  {styled(paragraph)}" for paragraph in outline.opening)
    for number, item in enumerate(outline.items, 1):
        lines.append(f"  {number}. {styled([item.title], _BOLD)}: {styled(item.relation)}")
        lines += (f"       {styled(['(', *aside, ')'], _DIM)}" for aside in item.asides)
        lines += (f"       {styled(paragraph)}" for paragraph in item.work)
        lines += [f"       {styled(item.outcome, _CYAN)}"] * bool(item.outcome)
    lines += (f"  {' ' * 5 * bool(n)}{styled(line)}" for n, line in enumerate(outline.closing))
    lines += [f"  {styled(outline.answer, _BOLD)}"] * bool(outline.answer)
    lines += (f"  {styled(note)}" for note in outline.notes)
    return "".join(f"{line}\n" for line in lines)
