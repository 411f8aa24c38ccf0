"""Takes in a sentence: its settings, statements, questions and claims."""

from hgrdsl.readers.english.discourse.things import (
    Line,
    Name,
    Point,
    Thing,
    Unordered,
    Value,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics import clauses, vocabulary  # noqa: F401
from hgrdsl.readers.english.semantics.formulas import number
from hgrdsl.readers.english.semantics.heads import senses
from hgrdsl.readers.english.semantics.measures import distance
from hgrdsl.readers.english.semantics.naming import angle_named, as_point, as_shape, is_a_corner
from hgrdsl.readers.english.semantics.noun_phrases import (
    EVALUATOR,
    blaming,
    described,
    evaluate,
    measured,
)
from hgrdsl.readers.english.semantics.numbers import count_of
from hgrdsl.readers.english.semantics.phrase import Things, only
from hgrdsl.readers.english.syntax.tree import Node
from hgrdsl.runtime.ir.terms import names_in

_DIMENSIONS = {"long": "length", "wide": "width", "tall": "height"}


def take_in(world: World, sentence: Node) -> None:
    world.sentence += 1
    world.is_focus_set = False
    parts = [part for part in sentence.parts if part.kind != "LINK"]
    # "Find x in triangle ABC" is about the triangle from the start.
    for at in range(1, len(parts)):
        if parts[at].kind == "late_setting":
            parts[at - 1 : at + 1] = parts[at], parts[at - 1]
    for part in parts:
        with blaming(part):
            _take_in(world, part)


def _take_in(world: World, part: Node) -> None:
    match part.kind:
        case "setting" | "late_setting" | "settings" | "fragment":
            _set_the_topic(world, part.parts[-1])
        case "existence":
            _bring_in(world, part)
        case "fronted" if part.parts[0].kind == "PLACE":
            _after_a_place(
                world, part._replace(kind="place", parts=part.parts[:-1]), part.parts[-1]
            )
        case "fronted":
            world.start = Point(as_point(world, only(evaluate(world, part.parts[0]))))
            _take_in(world, part.parts[1])
            world.start = None
        case "afterthought":
            clauses.features(world, part.parts[0], world.subjects)
        case "command":
            verb, things, *rest = part.parts
            passive = part._replace(kind="verb", parts=(verb._replace(kind="PASSIVE"), *rest))
            world.subjects = clauses.say(world, passive, evaluate(world, things))
        case "claim":
            world.is_claiming = True
            for claimed in part.parts:
                clauses.clause(world, claimed)
            world.is_claiming = False
            if not world.claims:
                raise MisfitError("it leaves nothing to prove")
        case kind if kind.endswith("question"):
            world.is_focus_set = False
            world.questions += _questions(_asked(world, part))
        case _:
            clauses.clause(world, part)


def _set_the_topic(world: World, node: Node) -> None:
    world.is_focus_set = False
    figures = evaluate(world, node.parts[-1] if node.kind == "settings" else node)
    if not (shapes := [as_shape(world, figure) for figure in figures]):
        raise MisfitError("it is not clear what is meant")
    world.topic = shapes[0]
    world.subjects = [world.topic]
    world.note("setting")


def _bring_in(world: World, node: Node) -> None:
    drawn = next(part for part in node.parts if part.kind != "EXISTS")
    if (complements := node.each("complement")) and drawn.kind != "phrase":
        raise MisfitError("a noun is needed")
    known = len(world.givens)
    things = evaluate(world, drawn._replace(parts=(*drawn.parts, *complements)))
    names_a_measure = drawn.kind == "phrase" and len(world.givens) > known
    if any(isinstance(thing, Value) for thing in things) and not names_a_measure:
        raise MisfitError("only a figure can be drawn")
    world.subjects = things
    for purpose in node.each("purpose"):
        clauses.say(world, purpose.parts[0], things)


def _after_a_place(world: World, place: Node, host: Node) -> None:
    """As in "On AB there is a point D", and "Through P, a line meets AB"."""
    if host.kind == "existence":
        _take_in(world, host)
        clauses.say(world, place, world.subjects)
    elif place.parts[0].sense == "through":
        state = place._replace(kind="state", parts=(place,))
        clauses.clause(world, host._replace(parts=(host.parts[0], state, *host.parts[1:])))
    else:
        raise MisfitError("it is not clear what is there")


def _questions(things: Things) -> list[Value]:
    if not things:
        raise MisfitError("it is not clear what is asked")
    values = [size_of(thing) for thing in things]
    if len(values) > 1 and not all(
        any(name[0] != "‹" for name in names_in(v.term)) for v in values
    ):
        raise MisfitError("a number is no question")
    return values


def _asked(world: World, node: Node) -> Things:
    last = node.parts[-1]
    match node.kind:
        case "question" | "formula_question":
            for label in last.parts if node.kind == "formula_question" else ():
                world.parameters += names_in(number(world, label.parts[0]).term)
            things = evaluate(world, node.parts[1])
            if things[1:] and "each" in senses(node.parts[1]) and isinstance(things, Unordered):
                return [world.choose(things, lambda thing: size_of(thing).term)]
            return [_angle_if_a_corner(world, thing) for thing in things]
        case "count_question":
            owners = [part for part in node.parts[1:] if not part.token or part.kind == "PRONOUN"]
            polygons = evaluate(world, owners[0]) if owners else []
            return [count_of(EVALUATOR.phrase(world, node.parts[0], [], polygons))]
        case "feature_question":
            return described(world, last, owners=evaluate(world, node.parts[0]))
        case "size_question":
            word = _DIMENSIONS.get(node.parts[0].sense, "")
            things = evaluate(world, last)
            is_a_point = isinstance(things[0], Point)
            if not word or is_a_point:
                raise MisfitError("it is not clear what is asked")
            return [size for thing in things for size in measured(world, word, thing)]
        case "distance_question":
            return [distance(world, *(only(evaluate(world, part)) for part in node.parts[1:]))]
    if not world.facts("ladder") or not any(leaf.sense == "reach" for leaf in node.leaves()):
        raise MisfitError("it is not clear what is asked")
    return [Line(names_in(world.facts("ladder")[0])[:2])]


def _angle_if_a_corner(world: World, thing: Thing) -> Thing:
    is_corner = (
        isinstance(thing, Name) and len(thing.points) == 1 and is_a_corner(world, thing.points[0])
    )
    return angle_named(world, thing) if is_corner else thing
