"""Words for arithmetic, for counts and for kinds of number."""

from fractions import Fraction
from itertools import combinations, pairwise

from hgrdsl.readers.english.discourse.meanings import formula
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Dimension,
    Ngon,
    Polygon,
    Proportion,
    Unordered,
    Value,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.angles import counted
from hgrdsl.readers.english.semantics.heads import listing
from hgrdsl.readers.english.semantics.naming import as_angle, as_shape, is_a_point
from hgrdsl.readers.english.semantics.phrase import Phrase, Predicate, Things, noun, only, predicate
from hgrdsl.readers.english.semantics.quantities import arranged, folded, make_equal, sizes_of
from hgrdsl.readers.english.semantics.reference import owners_of
from hgrdsl.runtime.ir.terms import Call, call, head_of
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC


@noun("sum", "total", "product", "average", "difference")
def _combined(phrase: Phrase) -> Things:
    phrase.value_labels()
    things = phrase.take("between") or phrase.take_owners()
    if phrase.noun in ("sum", "total") and isinstance(things, Unordered) and things.total:
        return [Value(things.total, Dimension.ANGLE)]
    if phrase.noun == "total" and len(things) == 1:
        return things
    if len(things) < 2 or (phrase.noun == "difference" and len(things) > 2):
        raise MisfitError(f"it is not clear of what it is the {phrase.noun}")
    if phrase.noun == "product":
        return [Value(folded("*", [size_of(thing).term for thing in things]))]
    terms, dimension = sizes_of(things)
    if phrase.noun == "difference":
        return [Value(call("abs", folded("-", terms)), dimension)]
    total = folded("+", terms)
    return [
        Value(
            total if phrase.noun != "average" else call("/", total, Fraction(len(terms))), dimension
        )
    ]


@noun("ratio")
def _ratio(phrase: Phrase) -> Things:
    phrase.value_labels()
    terms = [node for word in ("of", "between", "to") if (node := phrase.take_node(word))]
    things = phrase.evaluate(listing(terms)) if terms else phrase.take_owners()
    if not things:
        values, phrase.values = phrase.values, []
        return [only(values)]
    if len(things) == 1:
        is_written_out = isinstance(things[0], Proportion)
        if not is_written_out and head_of(size_of(things[0]).term) not in ("/", *TRIGONOMETRIC):
            raise MisfitError("a ratio needs two things")
        return things
    things = arranged(phrase.world, things, len(things))
    return [Proportion(tuple(size_of(thing).term for thing in things))]


@noun("square root", "supplement", "complement")
def _of_one_value(phrase: Phrase) -> Things:
    phrase.value_labels()
    world, things = phrase.world, phrase.take_owners()
    things = things or [m.thing for m in world.mentions if "angle" in m.words]
    if phrase.noun == "square root":
        return [Value(call("sqrt", size_of(only(things)).term))]
    return [Angle(formula(phrase.noun, as_angle(world, only(things)).size))]


@noun("number", "integer")
def _numbers(phrase: Phrase) -> Things:
    world = phrase.world
    phrase.value_labels()
    if node := phrase.take_node("of"):
        return [count_of(phrase.evaluator.phrase(world, node, [], []))]
    values, phrase.values = phrase.values, []
    if not values:
        raise MisfitError("it does not say which numbers")
    qualities = [*phrase.qualities, *["integer"] * (phrase.noun == "integer")]
    phrase.qualities = []
    if "consecutive" in qualities and {"even", "odd"} & {*qualities}:
        qualities.remove("consecutive")
        put_in_progression(world, values, Value(Fraction(2)))
    for quality in qualities:
        qualify_numbers(world, values, quality)
    return values


def count_of(phrase: Phrase) -> Value:
    """How many sides or diagonals a polygon has."""
    world = phrase.world
    if phrase.noun not in ("side", "diagonal", "vertex") or phrase.labels or phrase.values:
        raise MisfitError("only sides and diagonals are counted")
    owner = only(
        [as_shape(world, one) for one in phrase.take_place("inside")]
        or owners_of(phrase, lambda s: isinstance(s, Polygon | Ngon))
    )
    phrase.take_quality("distinct", "internal")
    phrase.require_used()
    if phrase.modifiers or not isinstance(owner, Polygon | Ngon):
        raise MisfitError("only all the sides or diagonals of a polygon are counted")
    return Value(
        call("diagonal_count" if phrase.noun == "diagonal" else "sides", counted(world, owner))
    )


@noun("remainder")
def _remainder(phrase: Phrase) -> Things:
    quotient = size_of(only(phrase.take("of"))).term
    if not isinstance(quotient, Call) or quotient.head != "/":
        raise MisfitError("a remainder is left by a division")
    return [Value(Call("remainder", quotient.args))]


@predicate("positive", "integer", "even", "odd", "distinct", "consecutive")
def _of_numbers(words: Predicate, subjects: Things) -> None:
    if not (words.word == "distinct" and all(map(is_a_point, subjects))):
        qualify_numbers(words.world, subjects, words.word)


def qualify_numbers(world: World, things: Things, quality: str) -> None:
    terms = [size_of(thing).term for thing in things]
    if quality == "consecutive":
        put_in_progression(world, things, Value(Fraction(1)))
    elif quality == "distinct":
        world.add(*(Call("!=", pair) for pair in combinations(terms, 2)))
    elif quality == "positive":
        world.add(*(call("<", Fraction(0), term) for term in terms))
    elif quality in ("even", "odd"):
        for term in terms:
            world.state(quality, term)
    elif quality == "integer":
        # `whole` leaves out the negative ones, which a bare letter may be.
        world.add(*(call("whole", call("abs", t) if isinstance(t, str) else t) for t in terms))
    else:
        raise MisfitError(f"numbers cannot be {quality}")


def put_in_progression(world: World, things: Things, step: Value | None = None) -> None:
    if len(things) < 2 + (step is None):
        raise MisfitError("there are too few of them")
    terms = [size_of(thing).term for thing in arranged(world, things, len(things))]
    steps = [Value(call("-", later, earlier)) for earlier, later in pairwise(terms)]
    make_equal(world, [*steps, *([step] if step else [])])


@noun("floor")
def _floor(phrase: Phrase) -> Things:
    return [Value(call("floor", size_of(only(phrase.take("of"))).term))]


@noun("sum of candidates", "product of candidates")
def _over_candidates(phrase: Phrase) -> Things:
    return [Value(call(phrase.noun.split()[0], size_of(only(phrase.take("of"))).term))]
