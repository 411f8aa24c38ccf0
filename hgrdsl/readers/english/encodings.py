"""Finds the questions that ask for a number made of an answer, as "it is m/n; find m + n" does."""

from collections.abc import Sequence
from fractions import Fraction

from hgrdsl.readers.english.answer_forms import Declarations
from hgrdsl.readers.english.discourse.things import Value
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.runtime.ir.problem import OVER_CANDIDATES, Encoding
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import OPERATORS

_ARITHMETIC = {*OPERATORS, "sqrt", "pi", "abs", "remainder", "floor"}
_ROUNDINGS = ("remainder", "floor", *OVER_CANDIDATES)


def without_encodings(worlds: Sequence[World], declared: Declarations) -> list[Encoding | None]:
    """Makes each such question one for the answer itself."""
    found = [
        [_taken(world, at, declared) for at in range(len(world.questions))] for world in worlds
    ]
    terms = (t for world in worlds for t in (*world.givens, *(q.term for q in world.questions)))
    if any(part.head in _ROUNDINGS for term in terms for part in calls_in(term)):
        raise UnreadError(
            "a remainder, a whole part or a sum of all values can only be what is asked"
        )
    return found[0]


def _taken(world: World, at: int, declared: Declarations) -> Encoding | None:
    asked = world.questions[at].term
    for fact in world.facts("=") if _is_arithmetic(asked) else ():
        for quantity, form in (fact.args, fact.args[::-1]):
            form, unit = _apart_from_its_unit(form)
            letters = {*names_in(form)}
            others = (given for given in world.givens if given != fact and not _declares(given))
            is_announced = declared.has_a_form or letters <= declared.integers
            is_a_form = len(letters) > 1 and _is_arithmetic(form) and {*names_in(asked)} <= letters
            if is_announced and is_a_form and letters.isdisjoint(names_in(quantity, *others)):
                world.givens = [g for g in world.givens if letters.isdisjoint(names_in(g))]
                world.questions[at] = Value(call("/", quantity, unit) if unit else quantity)
                return Encoding(form, asked)
    if isinstance(asked, Call) and asked.head in _ROUNDINGS:
        world.questions[at] = Value(asked.args[0])
        return Encoding("answer", Call(asked.head, ("answer", *asked.args[1:])))
    return None


def _is_arithmetic(term: Term) -> bool:
    return all(part.head in _ARITHMETIC for part in calls_in(term))


def _declares(given: Term) -> bool:
    """As "m and n are positive" does."""
    return head_of(given) in ("whole", "<") and len(names_in(given)) == 1


def _apart_from_its_unit(term: Term) -> tuple[Term, Term | None]:
    match term:
        case Call("*", (form, str(unit))) if unit.startswith("‹"):
            return form, call("*", Fraction(1), unit)
    return term, None
