"""Writes terms for readers: in a textbook's notation on a problem's points, or as source text."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from hgrdsl.runtime.hologram.figures import (
    CHORD,
    MAJOR,
    Arc,
    Binding,
    Figure,
    Sector,
    figures,
    unroll,
)
from hgrdsl.runtime.hologram.quantities import UNKNOWN, Quantity
from hgrdsl.runtime.terms import Call, Loop, Term
from hgrdsl.runtime.vocabulary import COMPARISONS, MEASURES, turnings

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_BINDS = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negative": 7, "^": 8}
_BINDS |= dict.fromkeys(COMPARISONS, 4)
_ATOM = 9


def source_text(term: Term) -> str:
    """The term as the language writes it."""

    def leaf(term: Call | Loop) -> tuple[str, int]:
        if isinstance(term, Loop):
            runs = (f"{', '.join(run.corners)} in {source_text(run.polygon)}" for run in term.runs)
            return f"{source_text(term.body)} for {', '.join(runs)}", 0
        return f"{term.head}({', '.join(map(source_text, term.args))})", _ATOM

    return _text(term, leaf)[0]


def textbook_text(term: Term, binding: Binding, names: Sequence[str]) -> str:
    """An expression or a comparison on a problem's own points, such as `PQ^2 = PR^2 + QR^2`."""

    def leaf(term: Call | Loop) -> tuple[str, int]:
        if isinstance(term, Loop):
            turns = unroll(term.runs, binding)
            return " + ".join(textbook_text(term.body, turn, names) for turn in turns), _BINDS["+"]
        if term.head in MEASURES:
            return _measure_text(Quantity(term.head, figures(term, binding)), names), _ATOM
        if term.head == "sides":
            return str(len(figures(term, binding)[0])), _ATOM
        if term.head == "sum":
            return _text(term.args[0], leaf)
        return f"{term.head}({textbook_text(term.args[0], binding, names)})", _ATOM

    return _text(term, leaf)[0]


def sentence_text(sentence: str, binding: Binding, names: Sequence[str]) -> str:
    def fill(placeholder: re.Match[str]) -> str:
        name = placeholder[1].strip()
        return figure_text(binding[name], names) if name in binding else placeholder[0]

    return PLACEHOLDER.sub(fill, sentence)


def figure_text(value: Figure, names: Sequence[str]) -> str:
    if isinstance(value, int):
        return names[value]
    if isinstance(value, Sector):
        return figure_text(value.arc, names).replace(
            "arc", "segment" if value.closed_by == CHORD else "sector", 1
        )
    if isinstance(value, Arc):
        points = tuple(point for point in (value.start, value.through, value.end) if point >= 0)
        points = min(points, points[::-1], key=lambda way: names[way[0]])
        return f"{'major ' if value.through == MAJOR else ''}arc {figure_text(points, names)}"
    return "".join(names[point] for point in value)


def quantity_text(quantity: Quantity, names: Sequence[str]) -> str:
    """A measure under its alphabetically first name."""
    kind, of = quantity
    spellings = [of, of[::-1]] if len(of) > 1 else [of]
    if type(of[0]) is tuple:
        spellings = [(corners,) for corners in turnings(of[0])]
    return min(_measure_text(Quantity(kind, spelling), names) for spelling in spellings)


def _measure_text(quantity: Quantity, names: Sequence[str]) -> str:
    kind, of = quantity
    if kind == UNKNOWN:
        return str(of[0])
    if len(of) > 1:
        return {"length": "", "angle": "∠", "reflex": "reflex ∠"}[kind] + figure_text(of, names)
    subject = figure_text(of[0], names)
    return subject if kind == "measure" else f"{kind}({subject})"


def _text(term: Term, leaf: Callable[[Call | Loop], tuple[str, int]]) -> tuple[str, int]:
    """The text, and how tightly it binds."""

    def operand(term: Term, least: int) -> str:
        text, binds = _text(term, leaf)
        return text if binds >= least else f"({text})"

    if isinstance(term, str):
        return term, _ATOM
    if isinstance(term, Fraction):
        return _number_text(term)
    if isinstance(term, Call) and term.head == "pi":
        return "pi", _ATOM
    if isinstance(term, Loop) or term.head not in _BINDS:
        return leaf(term)
    binds, (first, *rest) = _BINDS[term.head], term.args
    if not rest:
        return ("not " if term.head == "not" else "-") + operand(first, binds), binds
    if term.head == "^":
        return f"{operand(first, _ATOM)}^{operand(rest[0], binds)}", binds
    texts = [operand(first, binds), *(operand(arg, binds + 1) for arg in rest)]
    return f" {term.head} ".join(texts), binds


def _number_text(number: Fraction) -> tuple[str, int]:
    decimal = Decimal(number.numerator) / number.denominator
    if decimal != number:
        return str(number), _BINDS["/"]
    return f"{decimal:f}", _ATOM if number >= 0 else _BINDS["negative"]
