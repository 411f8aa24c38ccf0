"""Writes a reading as logic forms, for the reader that resolves them against a diagram."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hgrdsl.readers.english.discourse.things import is_a_form
from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.readers.english.reading import Reading
from hgrdsl.readers.english.semantics.naming import ANY
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in, rename
from hgrdsl.runtime.ir.vocabulary import OPERATORS
from hgrdsl.runtime.text.notation import source_text

_RENAMED = {
    **{
        word: word.title() for word in ("triangle", "polygon", "angle", "parallel", "perpendicular")
    },
    **{word: word.title() for word in ("similar", "congruent", "regular", "equilateral", "kite")},
    **{
        word: word.title()
        for word in ("parallelogram", "rectangle", "rhombus", "square", "trapezoid")
    },
    **{word: f"{word.title()}Of" for word in ("area", "perimeter", "radius", "sin", "cos", "tan")},
    "segment": "Line",
    "=": "Equals",
    "on": "PointLiesOnCircle",
    **{word: word for word in (*OPERATORS, "sqrt", "pi")},
}
_KINDS = {"isosceles": "Isosceles", "right_triangle": "Right", "isosceles_trapezoid": "Isosceles"}
_CENTRES = ("centroid", "incenter", "circumcenter", "orthocenter")
_ASKED = "answer"


class Forms(NamedTuple):
    stated: list[str]
    asked: list[str]
    """One for each question."""
    others: list[Term]
    """The givens that the formal language cannot say."""


class _NoFormError(Exception):
    pass


def forms_of(reading: Reading) -> Forms:
    """Raises `UnreadError` for what only the diagram can identify and no form can say."""
    writer, forms = _Writer(reading), Forms([], [], [])
    givens = list(reading.givens)
    for at, (target, _) in enumerate(reading.questions):
        try:
            claims = target.args if isinstance(target, Call) and target.head == "and" else ()
            asked = writer.claim(claims) if claims else call("Find", writer.form(target))
        except _NoFormError:
            if claims:
                raise UnreadError(
                    "with a diagram, only one plain statement can be proved"
                ) from None
            asked = call("Find", unknown := f"{_ASKED}_{at + 1}")
            givens.append(call("=", unknown, target))
        forms.asked.append(source_text(asked))
    for given in givens:
        try:
            forms.stated.append(source_text(writer.statement(given)))
        except _NoFormError:
            forms.others.append(writer.plain(given))
    return forms._replace(stated=list(dict.fromkeys(forms.stated)))


class _Writer:
    def __init__(self, reading: Reading) -> None:
        facts = (
            given for given in reading.givens if isinstance(given, Call) and given.head == "center"
        )
        centres = {str(fact.args[1]): str(fact.args[0]) for fact in facts}
        self._centres = {circle: centres.get(circle, ANY) for circle in reading.circles}
        self._unnamed = reading.unnamed

    def claim(self, claims: Sequence[Term]) -> Term:
        stated = [claim for claim in claims if head_of(claim) not in ("triangle", "polygon")]
        if len(stated) != 1:
            raise _NoFormError
        return call("Prove", self.statement(stated[0]))

    def statement(self, term: Term) -> Term:
        match term:
            case Call("=", (Call("radius", (str(one),)), Call("radius", (str(other),)))):
                return call("Congruent", self._circle(one), self._circle(other))
            case Call("=", (Call("angle" | "Angle", (str(), *_)) as angle, size)) if size == 90:
                return call("RightAngle", self.form(angle))
            case Call("between", (start, middle, end)):
                return self.form(call("PointLiesOnLine", middle, call("Line", start, end)))
            case Call("center", (centre, _)):
                return self.form(call("Circle", centre))
            case Call("midpoint", (middle, *ends)):
                return self.form(call("IsMidpointOf", middle, call("Line", *ends)))
            case Call("bisects", (toward, *arms)):
                return self.form(
                    call("BisectsAngle", call("Line", arms[1], toward), call("Angle", *arms))
                )
            case Call(kind, (centre, *corners)) if kind in _CENTRES:
                return self.form(call(f"Is{kind.title()}Of", centre, call("Triangle", *corners)))
            case Call(kind, corners) if kind in _KINDS:
                return self.form(
                    call(
                        _KINDS[kind],
                        Call("Triangle" if len(corners) == 3 else "Trapezoid", corners),
                    )
                )
        return self.form(term)

    def form(self, term: Term) -> Term:
        match term:
            case Fraction():
                return term
            case str() if term in self._centres:
                if [*self._centres.values()].count(ANY) > 1 and self._centres[term] == ANY:
                    raise UnreadError("it is not clear which circle of the diagram is which")
                return self._circle(term)
            case str() if term not in self._unnamed:
                return term
            case Call("length", (str(), str()) as ends):
                return self.form(Call("Line", ends))
            case Call("length" | "measure" as head, (Call() as arc,)):
                return call(f"{head.title()}Of", self.form(arc))
            case Call(head, args) if head in _RENAMED or is_a_form(term):
                return Call(_RENAMED.get(head, head), tuple(map(self.form, args)))
        raise _NoFormError

    def _circle(self, name: str) -> Term:
        return call("Circle", self._centres[name])

    def plain(self, term: Term) -> Term:
        """In the rule language, under the names that the formal reader gives to circles."""
        is_vague = any(self._centres.get(name) in (ANY, *self._unnamed) for name in names_in(term))
        if is_vague or any(map(is_a_form, calls_in(term))):
            raise UnreadError(
                f"`{source_text(term)}` cannot be tied to the diagram; name its points"
            )
        return rename(term, {circle: f"⊙{centre}" for circle, centre in self._centres.items()})
