"""Converts a text's quantities to one unit, and its answers to the unit that it asks for."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from hgrdsl.readers.english.assembly import Statements
from hgrdsl.readers.english.discourse.things import Dimension, Value
from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.readers.english.semantics.quantities import PI, RADIAN
from hgrdsl.readers.english.syntax.lexicon import plural, words
from hgrdsl.runtime.ir.terms import Call, Term, call, names_in
from hgrdsl.runtime.ir.vocabulary import in_degrees

_SIZES = {unit: Fraction(entry["size"]) for unit, entry in words()["units"].items()}
_DEGREES_IN_A_RADIAN = call("/", Fraction(180), PI)


def converted(
    statements: Statements, asked: Sequence[str], has_degrees: bool, has_diagram: bool
) -> tuple[Statements, list[str]]:
    """Lengths are worked in the smallest unit that is given. Also returns each answer's unit."""
    used = [name for name in names_in(*statements.terms) if name.startswith("‹")]
    working = min(
        (_base(name) for name in used if name != RADIAN), key=_SIZES.__getitem__, default=None
    )
    factors = {name: _factor(name, working) for name in used}
    is_in_radians = "radians" in asked or (
        RADIAN in used and not has_degrees and "degrees" not in asked
    )
    lengths = [unit for unit in asked if _base(unit) in _SIZES]
    if len(set(map(_base, lengths))) > 1:
        raise UnreadError("it asks for the answer in different units")
    if has_diagram and len({_base(unit) for unit in (*used, *lengths)} & _SIZES.keys()) > 1:
        raise UnreadError("it has several units, and the diagram's numbers may be in any of them")
    questions, units = [], []
    for question in statements.questions:
        term, unit = _scaled(question.term, factors), ""
        if question.dimension is Dimension.ANGLE or in_degrees(term):
            term, unit = (
                (call("/", term, _DEGREES_IN_A_RADIAN), "radians") if is_in_radians else (term, "")
            )
        elif power := _power(question, lengths):
            base = _base(lengths[0]) if lengths else working
            factor = (
                _factor(f"‹{base}{'²' * (power == 2)}›", working or base) if base else Fraction(1)
            )
            is_own_unit = isinstance(question.term, str) and not question.dimension
            term = call("/", term, factor) if factor != 1 and not is_own_unit else term
            unit = "square " * (power == 2) + plural(base) if base else ""
        questions.append(Value(term, question.dimension))
        units.append(unit)
    givens, claims = (
        tuple(_scaled(t, factors) for t in part) for part in (statements.givens, statements.claims)
    )
    return Statements(givens, tuple(questions), claims), units


def _base(unit: str) -> str:
    return unit.strip("‹²›")


def _power(question: Value, asked: Sequence[str]) -> int:
    stated = {Dimension.LENGTH: 1, Dimension.AREA: 2}.get(question.dimension)
    return stated or (1 + ("²" in asked[0]) if asked else 0)


def _factor(unit: str, working: str | None) -> Term:
    if unit == RADIAN or not working:
        return _DEGREES_IN_A_RADIAN
    return (_SIZES[_base(unit)] / _SIZES[working]) ** (1 + ("²" in unit))


def _scaled(term: Term, factors: Mapping[str, Term]) -> Term:
    if not isinstance(term, Call):
        return term
    args = tuple(_scaled(arg, factors) for arg in term.args)
    if term.head != "*" or args[1] not in factors:
        return Call(term.head, args)
    factor = factors[str(args[1])]
    if isinstance(args[0], Fraction) and isinstance(factor, Fraction):
        return args[0] * factor
    return args[0] if factor == 1 else call("*", args[0], factor)
