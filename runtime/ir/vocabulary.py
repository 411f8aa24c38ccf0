"""What the heads of terms are: the language's operators, and the record of each built-in word."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, head_of
from hgrdsl.runtime.primitives.cues import HAS_BOUND
from hgrdsl.runtime.primitives.records import Primitive, Unit
from hgrdsl.runtime.primitives.registry import (
    BUILT_IN,
    FIGURES,
    FUNCTIONS,
    MEASURES,
    NAMED_SORTS,
    RELATIONS,
    RESERVED,
    Overloads,
)
from hgrdsl.runtime.primitives.signatures import Sort

P = TypeVar("P", bound=Primitive)

OPERATORS = frozenset({"+", "-", "*", "/", "^", "negative"})
WHOLE = "<= whole"
"""As `<=`, and the sides differ by a whole number. It comes of `whole`, or a count of sides."""
COMPARISONS = frozenset({"=", "!=", "<", "<=", "~=", WHOLE})
CONNECTIVES = frozenset({"not", "and", "or"})
TRIGONOMETRIC = ("sin", "cos", "tan")
_OVER_NUMBERS = OPERATORS | COMPARISONS | CONNECTIVES
_ANY_SORT = tuple(Sort)


def figure_sort(head: str | None) -> Sort | None:
    """The sort of the figure that a word writes, if it writes one."""
    return FIGURES[head].sort if head in FIGURES else None


def record_of(term: Call, words: Mapping[str, Overloads[P]]) -> P:
    """The overload that a checked call uses. A bare name is a point or a circle if that fits."""
    overloads = words[term.head]
    if len(overloads.records) == 1:
        return overloads.first
    for bare in (NAMED_SORTS, _ANY_SORT):
        sorts = [[sort] if (sort := figure_sort(head_of(arg))) else bare for arg in term.args]
        if record := overloads.accepting(sorts):
            return record
    raise TypeError(f"`{term.head}` has no signature for {term.args}")


def is_layout(statement: Term) -> bool:
    """Whether it only lays the figure out."""
    head = statement.head if isinstance(statement, Call) else ""
    return head in RELATIONS and RELATIONS[head].first.is_layout


def implications(figure: Call) -> Iterator[Call]:
    """The relations that hold wherever a figure is written."""
    return (Call(head, tuple(args)) for head, *args in FIGURES[figure.head].implies(*figure.args))


@cache
def specialized_measures() -> frozenset[str]:
    return frozenset(name for name, word in MEASURES.items() if word.first.specialized)


@cache
def cues() -> frozenset[str]:
    """The relations that say only that a measure has been spoken of."""
    return frozenset({HAS_BOUND, *(word.first.cue for word in MEASURES.values() if word.first.cue)})


def is_anchored(*terms: Term) -> bool:
    """Whether the terms speak of coordinates, so that their figure may not be moved."""
    heads = {part.head for term in terms for part in calls_in(term)}
    return any(MEASURES[head].first.anchored for head in heads & MEASURES.keys())


def formula_of(measure: Call) -> Term | None:
    """The expression that a measure abbreviates, if it is such a one."""
    formula = MEASURES[measure.head].first.formula
    return _term_from(formula(*measure.args)) if formula else None


def _term_from(part: Any) -> Term:
    return Call(part[0], tuple(map(_term_from, part[1:]))) if type(part) is tuple else str(part)


def spelling_among(word: str, words: Collection[str]) -> str:
    """The one of the words that differs from this at most in letter case, or else this."""
    if word in words:
        return word
    alike = [other for other in words if other.lower() == word.lower()]
    return alike[0] if len(alike) == 1 else word


def in_degrees(term: Term) -> bool:
    """Whether an expression is an angle, as opposed to a length, an area or a ratio."""
    if isinstance(term, str):
        return term.startswith("∠")
    if not isinstance(term, Call):
        return isinstance(term, Loop) and in_degrees(term.body)
    if term.head in MEASURES:
        return MEASURES[term.head].first.unit is Unit.DEGREES
    if term.head in FUNCTIONS and (units := FUNCTIONS[term.head].units):
        return units[1] is Unit.DEGREES
    if term.head == "/" and any(part.head in MEASURES for part in calls_in(term.args[1])):
        return False
    return any(map(in_degrees, term.args))


def quantities_in(term: Term) -> list[Term]:
    """The measures and unknowns of a concrete expression or statement, in order of use."""
    if not isinstance(term, Call):
        return [term] if isinstance(term, str) else []
    if term.head in MEASURES:
        return [term]
    numeric = term.head in _OVER_NUMBERS or is_numeric_function(term.head)
    return [quantity for arg in term.args if numeric for quantity in quantities_in(arg)]


def is_written_out(expression: Term) -> bool:
    """Whether it has only built-in words, and so no measure that a pool has yet to supply."""
    heads = (part.head for part in calls_in(expression))
    return all(head in OPERATORS or head in RESERVED or head in BUILT_IN for head in heads)


def is_numeric_function(head: str) -> bool:
    return head in FUNCTIONS and FUNCTIONS[head].signature.sorts == (Sort.NUMBER,)
