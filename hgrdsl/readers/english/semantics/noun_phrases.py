"""Evaluates a noun phrase to the things that it stands for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise

from hgrdsl.readers.english.discourse.incidence import drawn
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Arc,
    Circle,
    Dimension,
    Line,
    Name,
    Ngon,
    Point,
    Polygon,
    Sector,
    Thing,
    Value,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics import clauses
from hgrdsl.readers.english.semantics.formulas import amount, name_in, number, operation, proportion
from hgrdsl.readers.english.semantics.heads import (
    PHRASES,
    adjective,
    apart_from_its_owner,
    head_noun,
    is_bare,
    items_of,
    senses,
)
from hgrdsl.readers.english.semantics.measures import OF_VALUES
from hgrdsl.readers.english.semantics.naming import as_figure, is_a_point, labelled
from hgrdsl.readers.english.semantics.own_words import own_noun
from hgrdsl.readers.english.semantics.phrase import NOUNS, Evaluator, Phrase, Things, only
from hgrdsl.readers.english.semantics.quantities import equate, make_equal
from hgrdsl.readers.english.semantics.shapes import FIGURE_NOUNS
from hgrdsl.readers.english.semantics.shown_nouns import SHOWN_NOUNS
from hgrdsl.readers.english.semantics.sizing import as_called, give_size, give_values, sizes
from hgrdsl.readers.english.syntax.tree import Node
from hgrdsl.runtime.ir.terms import call

_MUTUAL = (
    *("parallel", "perpendicular", "tangent", "externally tangent", "internally tangent", "equal"),
    *("congruent", "complementary", "supplementary"),
)
_OF_POLYGONS = (
    *("incircle", "circumcircle"),
    *("side", "diagonal", "leg", "base", "hypotenuse", "altitude"),
)
_OF_CIRCLES = ("radius", "diameter", "circumference")
_SIZE_NOUNS = ("length", "measure")


@contextmanager
def blaming(node: Node) -> Iterator[None]:
    try:
        yield
    except MisfitError as error:
        error.span = error.span or (node.start, node.end)
        raise


def evaluate(world: World, node: Node) -> Things:
    with world.presupposing():
        return described(world, node)


def described(
    world: World, node: Node, labels: Sequence[Thing] = (), owners: Sequence[Thing] = ()
) -> Things:
    """`labels` are what the phrase is said to be, and `owners` are what is said to have it."""
    with blaming(node):
        if node.kind in PHRASES:
            return _meaning(_phrase(world, node, list(labels), list(owners)))
        if node.kind == "list":
            return _listed(world, node, labels, owners)
        if labels or owners:
            raise MisfitError("a noun is needed")
        return _unheaded(world, node)


def as_label(world: World, thing: Thing) -> Thing:
    match thing:
        case Point(name):
            return Name((world.name(name),))
        case Line():
            return Name(drawn(world, thing), thing.extent)
        case Polygon(points) | Angle(points=points) if points:
            return Name(world.names(points))
    return thing


def _listed(world: World, node: Node, labels: Sequence[Thing], owners: Sequence[Thing]) -> Things:
    shared = apart_from_its_owner(node.parts[-1])
    are_parts = all(is_bare(p) and head_noun(p) not in FIGURE_NOUNS for p in node.parts[:-1])
    if shared and are_parts and not owners and head_noun(shared[1]) in (*FIGURE_NOUNS, None):
        # In "the length and width of the rectangle", both are the rectangle's.
        node = node._replace(parts=(*node.parts[:-1], shared[0]))
        owners = evaluate(world, shared[1])
    shares = (
        [[label] for label in labels]
        if len(labels) == len(node.parts)
        else [labels] * len(node.parts)
    )
    return [
        thing
        for part, share in zip(node.parts, shares, strict=True)
        for thing in described(world, part, share, owners)
    ]


def _unheaded(world: World, node: Node) -> Things:
    first, last = node.parts[:1], node.parts[-1:]
    match node.kind:
        case "amount" | "measurement":
            return [amount(world, node)]
        case "names":
            return [name_in(name) for name in node.parts]
        case "NAME":
            return [name_in(node)]
        case "LETTER":
            return [number(world, node)]
        case "proportion":
            return [proportion(world, node)]
        case "coordinates":
            return [_at_coordinates(world, node)]
        case "point":
            return [Point(node.sense)]
        case "BLANK":
            return [blank(world)]
        case "PRONOUN":
            return _antecedent(world, node) if node.sense == "it" else []
        case "named" if last[0].kind in (*PHRASES, "amount"):
            return _name_of(world, name_in(first[0]), last[0])
        case "named" if first[0].kind == "names":
            return clauses.say(world, last[0], [name_in(name) for name in first[0].parts])
        case "named":
            return clauses.say(world, last[0], [name_in(first[0])])
        case "apposition":
            name, phrase = node.parts if first[0].token else node.parts[::-1]
            return described(world, phrase, _unheaded(world, name))
        case "multiple":
            factor = _factor(world, node)
            return [operation("*", factor, thing) for thing in evaluate(world, last[0])]
        case "offset":
            return [_offset(world, node)]
        case "operation":
            left, right = (only(evaluate(world, part)) for part in node.parts[::2])
            return [operation(node.parts[1].sense, left, right)]
    raise MisfitError("it is not understood")


def _antecedent(world: World, pronoun: Node) -> Things:
    if pronoun.token and pronoun.token.text == "it":
        is_a_figure = len(world.subjects) == 1 and not is_a_point(world.subjects[0])
        found = world.subjects if is_a_figure else world.focus or world.subjects
        return [only(found)]
    for found in (world.subjects, world.last_parts, world.group):
        if len(found) > 1:
            return list(found)
    raise MisfitError("there is nothing for it to refer to")


def blank(world: World) -> Value:
    """What "is ( )" or "how many times" asks for."""
    world.questions.append(Value(world.new_name("blank")))
    return world.questions[-1]


def _name_of(world: World, name: Name, complement: Node) -> Things:
    """As in "AB of length 4", or "AB of triangle ABC"."""
    if head_noun(complement) in _SIZE_NOUNS:
        described(world, complement, owners=[name])
    elif head_noun(complement) in FIGURE_NOUNS and len(name.points) == 2:
        evaluate(world, complement)
    else:
        raise MisfitError("a name has no such complement")
    return [name]


def _at_coordinates(world: World, node: Node) -> Name:
    name = name_in(node.parts[0]) if len(node.parts) > 2 else Name((world.new_name(),))
    if len(name.points) != 1:
        raise MisfitError("only a point has coordinates")
    for axis, part in zip("xy", node.parts[-2:], strict=True):
        world.state("=", call(axis, *name.points), number(world, part).term)
    return name


def _factor(world: World, node: Node) -> Value:
    first = node.parts[0]
    if first.kind == "FACTOR":
        return Value(Fraction(first.sense))
    if first.kind in ("BLANK", "fraction"):
        return blank(world)
    if first.kind == "percentage":
        return Value(call("/", blank(world).term, Fraction(100)))
    return Value(Fraction(1)) if first.kind in ("DIMENSION", "SIZE") else number(world, first)


def _offset(world: World, node: Node) -> Value:
    step, base = (only(evaluate(world, part)) for part in node.parts[::2])
    if isinstance(step, Value) and step.dimension is Dimension.PERCENT:
        step = operation("*", step, base)
    return operation("+" if node.parts[1].sense == "more" else "-", base, step)


def _phrase(world: World, node: Node, labels: Things, owners: Things) -> Phrase:
    if node.kind not in PHRASES:
        raise MisfitError("a noun is needed")
    phrase = Phrase(world, EVALUATOR, owners=owners)
    if node.kind == "partitive":
        return _partitive(_phrase(world, node.parts[-1], labels, owners), node)
    _gather(phrase, node)
    if not phrase.noun:
        figures = [known for known in world.mentions if world.last_figure in known.words]
        is_of_figures = figures[1:] and {"first", "second"} & {*phrase.qualities}
        phrase.noun = world.last_figure if is_of_figures else world.last_noun
        phrase.is_plural = (phrase.count or 0) > 1
    if (
        phrase.noun == "angle"
        and phrase.size_word
        and any(head_noun(node) == "angle" for _, node in phrase.complements)
    ):
        phrase.noun, phrase.size_word = "measure", ""
    if phrase.noun == "aforesaid":
        phrase.noun = world.last_measure
    if labels and phrase.labels:
        raise MisfitError("it has two names")
    for label in labels:
        (phrase.values if isinstance(label, Value) else phrase.labels).append(label)
    for complement in [*phrase.complements]:
        if complement[0] == "of" and _describes(phrase, complement[1]):
            phrase.complements.remove(complement)
    return phrase


def _partitive(phrase: Phrase, node: Node) -> Phrase:
    """In "one of the legs" the outer words pick among the inner phrase's things."""
    outer = Phrase(phrase.world, EVALUATOR)
    _gather(outer, node._replace(parts=node.parts[:-1]))
    if not phrase.is_plural or outer.owners:
        raise MisfitError("only a plural has parts to pick")
    if outer.determiner == "each" and not outer.qualities:
        return phrase
    phrase.pick = outer
    return phrase


def _gather(phrase: Phrase, node: Node) -> None:
    world = phrase.world
    for part in node.parts:
        match part.kind:
            case "DETERMINER":
                phrase.determiner = part.sense
            case "COUNT":
                phrase.count = int(part.sense)
            case "ADJECTIVE":
                if part.token and part.token.text == "the same" and not phrase.owners:
                    phrase.determiner = "the"
                phrase.qualities.append(part.sense)
            case "NOUN":
                phrase.noun, phrase.is_plural = part.sense, part.is_plural
                phrase.everyday_words = part.token.detail if part.token else ""
            case "SIZE":
                phrase.is_plural, phrase.size_word = part.is_plural or phrase.is_plural, part.sense
            case "possessor" | "their":
                phrase.determiner = "its"
                phrase.owners = (
                    evaluate(world, part.parts[0])
                    if part.parts
                    else phrase.owners or _possessors(phrase, node)
                )
            case "nominal" | "head" | "labels":
                if ("sized", "amount") in pairwise(label.kind for label in part.parts):
                    raise MisfitError("only some of them are given sizes")
                _gather(phrase, part)
            case "complement":
                phrase.complements.append((part.parts[0].sense, part.parts[1]))
            case "amount" | "coordinates" | "measurement" | "proportion":
                thing = only(_unheaded(world, part))
                (phrase.labels if isinstance(thing, Name) else phrase.values).append(thing)
            case "sized":
                label = only(_unheaded(world, part.parts[0]))
                (phrase.labels if isinstance(label, Name) else phrase.values).append(label)
                phrase.modifiers.append(part._replace(sense=str(len(phrase.labels) - 1)))
            case _:
                phrase.modifiers.append(part)


def _possessors(phrase: Phrase, node: Node) -> Things:
    world = phrase.world
    lines = [
        thing
        for thing in world.subjects
        if isinstance(thing, Line | Name) and len(thing.points) == 2
    ]
    is_of_a_line = head_noun(node) in ("midpoint", "extension", "foot", "top", "bottom", "shadow")
    found: Things = [*lines] if lines and (is_of_a_line or not world.focus) else [*world.focus]
    if node.first("their") and len(found) < 2:
        found = [*(world.group or found)]
    if head_noun(node) in _OF_POLYGONS and not any(
        isinstance(one, Polygon | Ngon) for one in found
    ):
        polygons: Things = world.mentioned(Polygon, Ngon)
        found = polygons[-1:]
    if head_noun(node) in _OF_CIRCLES and not any(
        isinstance(one, Circle | Sector) for one in found
    ):
        found = [*world.mentioned(Circle)[-1:]] or found
    if not found and is_of_a_line:
        found = [*world.mentioned(Line)[-1:]]
    if head_noun(node) == "central angle" and (arcs := world.mentioned(Arc)):
        found = [arcs[-1]]
    if head_noun(node) in ("complement", "supplement"):
        found = [*world.mentioned(Angle)[-1:]]
    if not found and not world.text.has_diagram:
        raise MisfitError("there is nothing for it to refer to")
    return found


def _describes(phrase: Phrase, complement: Node) -> bool:
    """Takes in an "of" that gives a size or a feature, and no owner. Says whether it was one."""
    world, noun = phrase.world, head_noun(complement)
    first = complement.parts[0] if complement.kind == "list" else complement
    if (
        noun in _SIZE_NOUNS
        and phrase.noun not in OF_VALUES
        and first.parts[0].kind in ("nominal", "ADJECTIVE")
    ):
        inner = _phrase(world, complement, [], [])
        if phrase.noun not in FIGURE_NOUNS and not (
            inner.complements or {*inner.qualities} - {"integer"}
        ):
            phrase.modifiers += map(adjective, inner.qualities)
            phrase.values += as_called(inner.noun, [*inner.values, *map(size_of, inner.labels)])
            phrase.modifiers += [m for m in inner.modifiers if m.kind != "sized"]
            for sized in (m for m in inner.modifiers if m.kind == "sized"):
                give_size(world, sized, only(_unheaded(world, sized.parts[0])))
            return True
    is_named = first.kind == "amount" and first.parts[0].kind == "NAME" and len(first.parts) == 1
    if first.kind == "amount" and [part.kind for part in first.parts] == ["LETTER"]:
        is_named = bool(labelled(world, Value(first.parts[0].sense)))
    is_a_number = first.kind in ("amount", "multiple", "offset") and not is_named
    is_squared = phrase.noun == "square"
    if (
        is_a_number
        and not is_squared
        and (phrase.owners or phrase.noun not in (*OF_VALUES, *_SIZE_NOUNS))
    ):
        phrase.values += evaluate(world, complement)
        return True
    is_an_owner = phrase.noun == "square" and senses(first)[0] in ("the", "this")
    if (
        phrase.noun in (*FIGURE_NOUNS, "upright")
        and head_noun(first) not in (*FIGURE_NOUNS, None)
        and not is_an_owner
    ):
        phrase.modifiers.append(complement._replace(kind="features", parts=items_of(complement)))
        return True
    return False


def _meaning(phrase: Phrase) -> Things:
    world = phrase.world
    if (phrase.count or 1) > 1 and not phrase.is_plural:
        raise MisfitError("a count needs a plural")
    likened = phrase.take_node("as") if "equal" in phrase.qualities else None
    is_equal = (likened or len(phrase.owners) > 1) and phrase.take_quality("equal") and not likened
    shown = SHOWN_NOUNS.get(phrase.noun) if world.text.has_diagram else None
    things = shown(phrase) if shown else None
    if things is None:
        things = NOUNS.get(phrase.noun, own_noun)(phrase)
    if len(things) > 1:
        phrase.modifiers += map(adjective, iter(lambda: phrase.take_quality(*_MUTUAL), ""))
    elif things and phrase.is_plural and isinstance(things[0], Point | Circle | Polygon):
        raise MisfitError("a plural needs several things")
    if phrase.values and any(
        m.kind == "sized" and m.parts[0].kind == "NAME" for m in phrase.modifiers
    ):
        raise MisfitError("one thing is given several sizes")
    phrase.require_used()
    if phrase.labels or phrase.owners or phrase.pick:
        raise MisfitError(f"“{phrase.noun}” has no meaning there")
    world.last_noun = (
        phrase.noun if phrase.noun not in (*_SIZE_NOUNS, *OF_VALUES) else world.last_noun
    )
    if phrase.noun not in OF_VALUES or (things and isinstance(things[0], Polygon)):
        if phrase.noun in FIGURE_NOUNS:
            world.last_figure = phrase.noun
        else:
            world.last_measure = phrase.noun
    if is_equal:
        make_equal(world, things)
    if likened:
        other = as_figure(world, only(evaluate(world, likened)))
        equate(world, things, measured(world, phrase.noun, other))
    give_values(world, things, as_called(phrase.size_word, phrase.values))
    for modifier in phrase.modifiers:
        if modifier.kind == "sized":
            is_named = modifier.parts[0].kind == "NAME"
            give_size(
                world,
                modifier,
                things[int(modifier.sense)] if is_named else number(world, modifier.parts[0]),
            )
        else:
            things = clauses.say(world, modifier, things)
    return sizes(things, phrase.size_word) if phrase.size_word else things


def measured(world: World, word: str, owner: Thing) -> Things:
    """As if the text had "the WORD of" it."""
    return _meaning(Phrase(world, EVALUATOR, noun=word, determiner="the", owners=[owner]))


EVALUATOR = Evaluator(evaluate, described, _phrase)
