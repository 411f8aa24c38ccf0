"""Joins a text's worlds into one set of givens and questions, under names that can be shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from string import ascii_uppercase

from hgrdsl.readers.english.discourse.incidence import points_on, settle_contacts
from hgrdsl.readers.english.discourse.symmetry import canonical, replaced
from hgrdsl.readers.english.discourse.things import Line, Polygon, Value
from hgrdsl.readers.english.discourse.world import UNNAMED, World
from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, head_of, names_in, rename

_LETTERS = {
    "point": ascii_uppercase,
    "circle": "wv",
    "polygon": "pq",
    "number": "kt",
    "side": "s",
    "angle": "θφ",
}


@dataclass(frozen=True)
class Statements:
    givens: tuple[Term, ...]
    questions: tuple[Value, ...]
    claims: tuple[Term, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.givens, *self.claims, *(question.term for question in self.questions))

    def renamed(self, renaming: Mapping[str, str]) -> "Statements":
        return Statements(
            tuple(rename(given, renaming) for given in self.givens),
            tuple(replace(asked, term=rename(asked.term, renaming)) for asked in self.questions),
            tuple(rename(claim, renaming) for claim in self.claims),
        )


def joined(worlds: Sequence[World]) -> Statements:
    """What differs between the worlds becomes an `or`."""
    for world in worlds:
        _finish(world)
    first = worlds[0]
    if any(w.claims != first.claims or len(w.questions) != len(first.questions) for w in worlds):
        raise UnreadError("what is asked depends on which part is which")
    questions, alike = list(first.questions), _alike_parts(first)

    def sense(term: Term) -> Term:
        return canonical(replaced(canonical(term), alike))

    for at, question in enumerate(questions):
        if len({sense(world.questions[at].term) for world in worlds}) > 1:
            questions[at] = replace(question, term=f"{UNNAMED}answer {at}")
            for world in worlds:
                world.state("=", questions[at].term, world.questions[at].term)
    spelt = [{sense(given): given for given in world.givens} for world in worlds]
    shared = [given for key, given in spelt[0].items() if all(key in other for other in spelt)]
    keys = set(map(sense, shared))
    cases = list(
        {frozenset(own): [g for key, g in own.items() if key not in keys] for own in spelt}.values()
    )
    if all(cases):
        shared.append(_nested("or", [_nested("and", case) for case in cases]))
    return Statements(tuple(shared), tuple(questions), tuple(first.claims))


def _alike_parts(world: World) -> dict[Term, Term]:
    """Which side of a square is meant makes no difference to its length."""
    alike: dict[Term, Term] = {}
    for fact in world.facts("regular", "equilateral", "square", "rhombus"):
        lengths = [canonical(Call("length", side)) for side in Polygon(names_in(fact)).sides]
        alike |= dict.fromkeys(lengths, lengths[0])
    return alike


def _nested(head: str, terms: Sequence[Term]) -> Term:
    return Call(head, tuple(terms)) if len(terms) > 1 else terms[0]


def _finish(world: World) -> None:
    world.questions = [replace(q, term=rename(q.term, world.aliases)) for q in world.questions]
    # A point may have been given its name since it was put on a line through it.
    world.givens = [g for g in world.givens if head_of(g) != "collinear" or len(names_in(g)) > 2]
    settle_contacts(world)
    for fact in world.facts("inside"):
        # A point "in" a polygon may then be put on a side of it.
        sides = Polygon(names_in(fact.args[1])).sides if isinstance(fact.args[1], Call) else ()
        if any(fact.args[0] in points_on(world, Line(side)) for side in sides):
            world.givens.remove(fact)
    _fill_blanks(world)
    _end_bisectors(world)
    _name_sides(world)
    labels = {known.label for known in world.mentions} - {f.args[0] for f in world.facts("center")}
    if twofold := sorted(labels & {*names_in(*world.terms)}):
        raise UnreadError(f"“{twofold[0]}” stands both for a figure and for something else")
    for note in world.facts("inscribed"):
        inner, outer = (names_in(polygon) for polygon in note.args)
        rim = {point for side in Polygon(outer).sides for point in points_on(world, Line(side))}
        if not {*inner} <= rim:
            raise UnreadError("it does not say on which sides the inscribed polygon's corners lie")
    if any(
        name.startswith(UNNAMED) and name not in names_in(*world.givens)
        for name in names_in(*world.claims)
    ):
        raise UnreadError("the claim speaks of a point that has no name")


def _end_bisectors(world: World) -> None:
    """A bisector whose length is spoken of ends on the triangle's side. No other ray has one."""
    measured = names_in(
        *(part for term in world.terms for part in calls_in(term) if part.head == "length")
    )
    for end in {*world.loose} & {*measured}:
        angles = [fact.args[1:] for fact in world.facts("bisects") if fact.args[0] == end]
        if not angles or not world.knows("triangle", *angles[0]):
            raise UnreadError("it speaks of the length of a line that has no ends")
        world.state("between", angles[0][0], end, angles[0][2])


def _fill_blanks(world: World) -> None:
    """ "AB is ( )" asks for AB."""
    for at, question in enumerate(world.questions):
        for fact in world.facts("=") if str(question.term).startswith(f"{UNNAMED}blank") else ():
            if question.term in fact.args:
                world.givens.remove(fact)
                asked = fact.args[fact.args[0] == question.term]
                world.questions[at] = Value(asked, question.dimension)


def _name_sides(world: World) -> None:
    """In triangle ABC, a, b and c face A, B and C, unless the text has said what they are."""
    triangles = [corners for corners in world.text.polygons[:1] if len(corners) == 3]
    for corners in triangles if not world.text.has_diagram else ():
        letters = [p.lower() for p in corners if p.lower() in names_in(*world.terms) and p in "ABC"]
        for fact in world.facts("="):
            has_a_length = any(
                part.head in ("length", "angle", "x", "y") for part in map(_top, fact.args)
            )
            if has_a_length and {*letters} & {*names_in(fact)} and not _is_own_side(fact, corners):
                return
        for letter in letters if len(letters) > 1 else ():
            side = Call("length", tuple(p for p in corners if p != letter.upper()))
            if world.knows("=", letter, side):
                continue
            world.state("=", letter, side)
            world.warnings.append(f"took {letter} for the side opposite {letter.upper()}")


def _top(term: Term) -> Call:
    return term if isinstance(term, Call) else Call("")


def _is_own_side(fact: Call, corners: Sequence[str]) -> bool:
    letters = [arg for arg in fact.args if isinstance(arg, str)]
    return bool(letters) and {*names_in(fact), letters[0].upper()} == {*corners, letters[0]}


def spare_names(statements: Statements, taken: set[str], has_diagram: bool) -> dict[str, str]:
    """For all that is unnamed. A diagram may use any plain letter, so with one they get digits."""
    taken, renaming = {*taken, *names_in(*statements.terms)}, {}
    for name in names_in(*statements.terms):
        if name.startswith(UNNAMED):
            sort = name[1:].split()[0]
            letters = _LETTERS.get(sort) or [sort if sort != "blank" else "answer"]
            numbered = (f"{letters[-1]}_{number}" for number in count(1))
            spare = chain(() if has_diagram else letters, numbered)
            renaming[name] = next(one for one in spare if one not in taken)
            taken.add(renaming[name])
    return renaming
