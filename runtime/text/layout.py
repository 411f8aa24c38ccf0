"""Says where a figure's points are, from the givens that only lay it out."""

from collections import defaultdict
from collections.abc import Iterable

from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.vocabulary import is_layout
from hgrdsl.runtime.text.notation import source_text, statement_line


def layout_lines(givens: Iterable[Term]) -> list[Term]:
    """The points of one circle share a sentence. A bare segment or polygon needs none."""
    rims, lines = defaultdict[Term, list[str]](list), set[str]()
    for given in dict.fromkeys(filter(is_layout, givens)):
        assert isinstance(given, Call)
        if given.head == "on":
            rims[given.args[1]].append(str(given.args[0]))
        elif (line := statement_line(given, {})) != source_text(given):
            lines.add(str(line))
    for circle, points in rims.items():
        *first, last = sorted(points)
        lines.add(
            f"{', '.join(first)} and {last} lie on {circle}"
            if first
            else f"{last} lies on {circle}"
        )
    return [*sorted(lines)]
