"""Writes terms for readers: in a textbook's notation, or as source text.

A *line* is a term for display. Its leaves are texts such as `∠ABC`, and it may hold `≈` and `°`.
A line that is only a text is a sentence.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import product

from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call, Loop, Named, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED, OWN, Definition
from hgrdsl.runtime.ir.vocabulary import (
    COMPARISONS,
    TRIGONOMETRIC,
    WHOLE,
    in_degrees,
    quantities_in,
    record_of,
)
from hgrdsl.runtime.primitives.registry import (
    FIGURES,
    MEASURES,
    RELATIONS,
    argument_orders,
)
from hgrdsl.runtime.primitives.values import UNKNOWN, Binding, Figure, Quantity
from hgrdsl.runtime.text.instantiation import Places, concrete, places_of, term_of

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
BINDS = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negative": 7, "^": 8}
BINDS |= dict.fromkeys((*COMPARISONS, "≈"), 4)
ATOM = 9
WHERE = ", where"
"""The head of a line that is followed by what the names in it stand for."""
IN_TERMS_OF = "in terms of"
"""The head of a line that asks for a formula: the target, and then the unknowns."""


def source_text(term: Term) -> str:
    """The term as the language writes it. A line comes out in plain text."""
    return _text(term)[0]


def line_text(line: Term) -> str:
    """A line as part of a sentence, with its degree signs."""

    def signed(term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        if term.head == "°" and isinstance(term.args[0], Fraction):
            return f"{source_text(term)}°"
        return Call(term.head, tuple(map(signed, term.args)))

    return source_text(signed(line))


def textbook(
    term: Term, instead: Callable[[Term], Term | None] | None = None, degrees: bool = False
) -> Term:
    """A concrete expression or comparison as a line, such as `PQ^2 = PR^2 + QR^2`.

    `instead` may give a line to stand for a measure or an unknown. What an author has named is then
    written out, and otherwise it goes by its name.
    """
    line = _textbook(term, instead, degrees)
    if instead is None and head_of(term) in COMPARISONS and (lets := lets_in(term)):
        return call(WHERE, line, *(_textbook(call("=", *let), None, False) for let in lets.items()))
    return line


def lets_in(*terms: Term) -> dict[str, Term]:
    """What each name that a `let` gave stands for, each after those that it uses."""
    parts = (part for term in terms for part in reversed(list(calls_in(term))))
    return {p.name: Call(*p) for p in parts if isinstance(p, Named) and isinstance(p.name, str)}


def _textbook(term: Term, instead: Callable[[Term], Term | None] | None, degrees: bool) -> Term:
    if isinstance(term, Named):
        if instead is None:
            return _name_of(term)
        line = _textbook(Call(*term), instead, degrees)
        return _worked_out(line) if isinstance(term.name, str) else line
    if isinstance(term, Call) and term.head == "sides":
        term = concrete(term, {})
    if type(term) is Fraction:
        return call("°", term) if degrees else term
    if isinstance(term, str) or (isinstance(term, Call) and term.head in MEASURES):
        other = instead(term) if instead else None
        line = measure_text(term) if other is None else other
        return _with_degrees(line) if degrees else line
    assert isinstance(term, Call)
    if term.head in COMPARISONS:
        measures = [quantity for quantity in quantities_in(term) if isinstance(quantity, Call)]
        degrees = in_degrees(term) and all(map(in_degrees, measures))
    elif degrees and term.head == "/" and isinstance(term.args[0], Fraction):
        return call("/", call("°", term.args[0]), _textbook(term.args[1], instead, False))
    elif degrees and not in_degrees(term):
        return call("°", _textbook(term, instead, False))
    # Degrees belong to the terms of a sum, and to what is multiplied or divided by a plain number.
    return Call(
        term.head,
        tuple(
            _textbook(
                arg,
                instead,
                term.head in TRIGONOMETRIC
                or (degrees and (term.head in (*COMPARISONS, "+", "-") or in_degrees(arg))),
            )
            for arg in term.args
        ),
    )


def _name_of(term: Named) -> Term:
    if not isinstance(term.name, Call):
        return term.name
    args = (figure_name(a) if head_of(a) in FIGURES else textbook(a) for a in term.name.args)
    return Call(_unmarked(term.name.head), tuple(args))


def _worked_out(line: Term) -> Term:
    """Its value, if it is plain arithmetic on numbers."""
    if not names_in(line) and all(part.head in "+-*/" for part in calls_in(line)):
        with suppress(UndefinedError):
            if isinstance(value := constant_value(line), int | Fraction):
                return Fraction(value)
    return line


def _unmarked(word: str) -> str:
    return word.removeprefix(OWN).removeprefix(BUNDLED)


def in_unit_of(quantity: Term, line: Term) -> Term:
    return _with_degrees(line) if in_degrees(quantity) else line


def statement_line(statement: Term, definitions: Mapping[str, Definition]) -> Term:
    """A concrete statement: a comparison as a line, and a relation as a sentence."""
    assert isinstance(statement, Call)
    head, args = statement
    if head == WHOLE:
        least = f" of at least {source_text(args[0])}" * (args[0] != 0)
        return f"{line_text(textbook(args[1]))} is a whole number{least}"
    if head in COMPARISONS:
        return textbook(statement)
    if head == "not":
        return call(head, statement_line(args[0], definitions))
    if head in ("and", "or"):
        parts = tuple(statement_line(arg, definitions) for arg in args)
        return parts[0] if len(parts) == 1 else Call(head, parts)
    if head in definitions:
        definition = definitions[head]
        return sentence_at(definition.sentence, dict(zip(definition.parameters, args, strict=True)))
    if head in RELATIONS and (sentence := record_of(statement, RELATIONS).notation):
        names = list(map(_marked_name, args))
        return sentence.format(*names, all=f"{', '.join(names[:-1])} and {names[-1]}")
    return source_text(statement)


def textbook_text(term: Term, binding: Binding, names: Sequence[str]) -> str:
    return source_text(textbook(concrete(term, places_of(binding, names))))


def sentence_at(sentence: str, places: Places) -> str:
    def fill(placeholder: re.Match[str]) -> str:
        name = placeholder[1].strip()
        return _marked_name(places[name]) if name in places else placeholder[0]

    return PLACEHOLDER.sub(fill, sentence).replace("△△", "△")


def sentence_text(sentence: str, binding: Binding, names: Sequence[str]) -> str:
    return sentence_at(sentence, places_of(binding, names))


def figure_name(figure: Term) -> str:
    if isinstance(figure, Call):
        return FIGURES[figure.head].notation(*map(figure_name, figure.args))
    return str(figure)


def figure_text(value: Figure, names: Sequence[str]) -> str:
    return figure_name(term_of(value, names))


def measure_text(measure: Term) -> str:
    """The name of a concrete measure, or of an unknown."""
    if not isinstance(measure, Call):
        return str(measure)
    return record_of(measure, MEASURES).notation(*map(figure_name, measure.args))


def quantity_text(quantity: Quantity, names: Sequence[str]) -> str:
    """A measure under its alphabetically first name."""
    return min(map(measure_text, _spellings(quantity_term(quantity, names))))


def quantity_term(quantity: Quantity, names: Sequence[str]) -> Term:
    kind, of = quantity
    return str(of[0]) if kind == UNKNOWN else Call(kind, tuple(term_of(v, names) for v in of))


def _spellings(term: Term) -> list[Term]:
    if not isinstance(term, Call):
        return [term]
    orders = argument_orders(term.head, len(term.args))
    each = product(*map(_spellings, term.args))
    return [Call(term.head, tuple(args[i] for i in order)) for args in each for order in orders]


def number_text(number: Fraction) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    decimal = Decimal(number.numerator) / number.denominator
    if decimal != number:
        return str(number), BINDS["/"]
    return f"{decimal:f}", ATOM if number >= 0 else BINDS["negative"]


def _marked_name(figure: Term) -> str:
    return "△" * (head_of(figure) == "triangle") + figure_name(figure)


def _with_degrees(line: Term) -> Term:
    if not _names_an_angle(line):
        return call("°", line)
    is_sum = isinstance(line, Call) and line.head in ("+", "-")
    return (
        Call(line.head, tuple(map(_with_degrees, line.args)))
        if isinstance(line, Call) and is_sum
        else line
    )


def _names_an_angle(line: Term) -> bool:
    if isinstance(line, Call):
        return line.head in ("°", "asin", "acos", "atan") or any(map(_names_an_angle, line.args))
    return isinstance(line, str) and ("∠" in line or "∡" in line or "arc " in line)


def _text(term: Term) -> tuple[str, int]:
    def operand(term: Term, least: int) -> str:
        text, binds = _text(term)
        return text if binds >= least else f"({text})"

    if isinstance(term, str):
        return term, ATOM
    if isinstance(term, Fraction):
        return number_text(term)
    if isinstance(term, Loop):
        runs = (f"{', '.join(run.corners)} in {source_text(run.polygon)}" for run in term.runs)
        return f"{source_text(term.body)} for {', '.join(runs)}", 0
    if isinstance(term, Named):
        return _text(term.name)
    if term.head == WHERE:
        line, *meanings = map(source_text, term.args)
        return f"{line}{WHERE} {' and '.join(meanings)}", 0
    if term.head == IN_TERMS_OF:
        target, *unknowns = map(source_text, term.args)
        return f"{target} {IN_TERMS_OF} {', '.join(unknowns)}", 0
    if term.head in ("pi", "°"):
        return _text(term.args[0] if term.args else "pi")
    if term.head not in BINDS:
        return f"{term.head.removeprefix(OWN)}({', '.join(map(source_text, term.args))})", ATOM
    binds, (first, *rest) = BINDS[term.head], term.args
    if not rest:
        return ("not " if term.head == "not" else "-") + operand(first, binds), binds
    if term.head == "^":
        return f"{operand(first, ATOM)}^{operand(rest[0], binds)}", binds
    texts = [operand(first, binds), *(operand(arg, binds + 1) for arg in rest)]
    return f" {term.head} ".join(texts), binds
