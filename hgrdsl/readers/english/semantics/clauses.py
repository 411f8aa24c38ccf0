"""Applies what a clause or a modifier says to its subjects."""

from itertools import pairwise

from hgrdsl.readers.english.discourse.things import (
    Angle,
    Line,
    Name,
    Ngon,
    Point,
    Polygon,
    Proportion,
    Unordered,
    Value,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics import noun_phrases as phrases
from hgrdsl.readers.english.semantics.formulas import amount, number, with_unit
from hgrdsl.readers.english.semantics.heads import head_noun, is_names, items_of, listing, senses
from hgrdsl.readers.english.semantics.measures import distance
from hgrdsl.readers.english.semantics.naming import as_point, as_shape
from hgrdsl.readers.english.semantics.phrase import PREDICATES, Predicate, Things, only, predicate
from hgrdsl.readers.english.semantics.quantities import arranged, compare, equate, paired
from hgrdsl.readers.english.semantics.shapes import FIGURE_NOUNS
from hgrdsl.readers.english.semantics.shown_predicates import SHOWN_PREDICATES
from hgrdsl.readers.english.semantics.sizing import sizes
from hgrdsl.readers.english.syntax.tree import Node
from hgrdsl.runtime.ir.terms import Term, call

_DIMENSIONS = {
    "long": "length",
    "wide": "width",
    "tall": "height",
    "on a side": "side",
    "in diameter": "diameter",
}
_OF_THE_SUBJECT = (
    *("extend", "inscribe", "circumscribe", "center", "join"),
    *("reflect", "fold", "rotate", "land"),
)
"""Their passives are said of the subject as they stand. Any other is turned round."""
_PURE_MEASURES = (
    *("length", "measure", "width", "area", "perimeter", "semiperimeter", "circumference"),
    *("distance", "inradius", "circumradius", "apothem", "scale factor", "aforesaid"),
    *("sum", "total", "floor", "difference", "product", "average", "ratio", "square root"),
    *("sine", "cosine", "supplement", "complement"),
)
_CALLED_BY_A_LETTER = (
    *("circle", "incircle", "circumcircle", "excircle"),
    *("line", "perpendicular bisector"),
)


def clause(world: World, node: Node) -> None:
    world.is_focus_set = False
    with phrases.blaming(node):
        if node.kind == "STATEMENT":
            world.add(world.text.own_statements[int(node.sense)])
        elif node.kind == "chain":
            _chain(world, node)
        elif node.kind == "elided":
            identify(world, phrases.evaluate(world, node.parts[0]), node.parts[1])
        elif node.kind == "relation":
            _relation(world, node)
        elif node.kind == "continued":
            if node.parts[0].kind != "relation":
                raise MisfitError("an equation cannot do that")
            _relation(world, node.parts[0])
            say(world, node.parts[1], world.subjects)
        else:
            _predication(world, node.parts[0], node.parts[1:])


def _predication(world: World, subject: Node, verb_phrases: tuple[Node, ...]) -> None:
    first = verb_phrases[0]
    names = first.parts[1] if first.kind == "copula" else None
    if names and is_names(names) and head_noun(subject) not in (None, *_PURE_MEASURES):
        subjects = phrases.described(world, subject, phrases.evaluate(world, names))
        verb_phrases = verb_phrases[1:]
    else:
        subjects = phrases.evaluate(world, subject)
    if not subjects:
        raise MisfitError("it is not clear what is meant")
    verb = first.parts[0].token.text if first.parts[0].token else ""
    is_one_name = subject.kind == "amount" and len(senses(subject)) == 1
    if (verb in ("is", "has", "lies") and subject.kind == "list") or (
        verb == "are" and is_one_name
    ):
        raise MisfitError("the verb does not agree with its subject")
    for verb_phrase in verb_phrases:
        # In "CD is parallel to it", that is no word for CD.
        if verb_phrase.kind == "having" and not isinstance(subjects[0], Value | Proportion):
            world.subjects = subjects
        subjects = say(world, verb_phrase, subjects)
    if not isinstance(subjects[0], Value | Proportion):
        world.subjects = subjects


def _chain(world: World, node: Node) -> None:
    sides, signs = node.parts[::2], node.each("SIGN")
    if len(sides) == 2 and sides[1].kind == "coordinates" and signs[0].sense == "=":
        identify(world, phrases.evaluate(world, sides[0]), sides[1])
        return
    things = [_as_a_side(world, side) for side in sides]
    for (these, those), sign in zip(pairwise(things), signs, strict=True):
        equate(world, these, those, sign.sense)


def _as_a_side(world: World, node: Node) -> Things:
    """In an equation, a lone corner is its angle."""
    return [number(world, node.parts[0])] if is_names(node) else phrases.evaluate(world, node)


def _relation(world: World, node: Node) -> None:
    sides = [part for part in node.parts if part.kind not in ("RELATION", "complement")]
    things = [phrases.evaluate(world, side) for side in sides]
    complements = [(part.parts[0].sense, part.parts[1]) for part in node.each("complement")]
    for (these, those), relation in zip(pairwise(things), node.each("RELATION"), strict=True):
        _apply(
            Predicate(world, phrases.EVALUATOR, [], complements, relation.sense, patients=those),
            these,
        )
    world.subjects = things[0]
    if len(figures := [one for side in things for one in side if isinstance(one, Polygon)]) > 1:
        world.group = list(figures)


def say(world: World, node: Node, subjects: Things) -> Things:
    """Returns the subjects, as they are afterwards."""
    with phrases.blaming(node):
        match node.kind:
            case "copula":
                identify(world, subjects, node.parts[1])
            case "having" | "with" | "features":
                features(world, node.first("features") or node, subjects)
            case "state" | "relative":
                for part in node.parts:
                    subjects = say(world, part, subjects) if not part.token else subjects
            case "gapped":
                subjects = say(world, node.parts[0], subjects)
                for gap in _gaps(node.parts[1]):
                    say(world, _filled(node.parts[0], gap), subjects)
            case "whose" | "whose_size":
                _whose(world, node, subjects)
            case "distant":
                pairs = paired(world, subjects, phrases.evaluate(world, node.parts[1]))
                equate(
                    world,
                    [distance(world, *pair) for pair in pairs],
                    [amount(world, node.parts[0])],
                )
            case "apart":
                if len(subjects) != 2:
                    raise MisfitError("it takes two things to be apart")
                equate(world, [distance(world, *subjects)], [amount(world, node.parts[0])])
            case "comparison":
                sign = ">" if node.parts[0].sense == "more" else "<"
                equate(world, subjects, phrases.evaluate(world, node.parts[1]), sign)
            case "closer":
                near, far = (only(phrases.evaluate(world, part)) for part in node.parts)
                for subject in subjects:
                    compare(
                        world, distance(world, subject, near), "<", distance(world, subject, far)
                    )
            case "where":
                _where(world, node, subjects)
            case "dimensions":
                identify(world, subjects, node)
            case "place" | "quality" | "verb":
                return _predicate(world, node, subjects)
            case _:
                raise MisfitError("it is not understood")
    return subjects


def _gaps(node: Node) -> list[Node]:
    return [node] if node.kind == "gap" else [gap for part in node.parts for gap in _gaps(part)]


def _filled(model: Node, gap: Node) -> Node:
    """ "… and AC at N" repeats the verb, or the adjective and its preposition."""
    words = tuple(part for part in model.parts if part.token)
    if model.kind == "quality" and (first := model.first("complement")):
        return gap._replace(
            kind=model.kind,
            parts=(*words, first._replace(parts=(first.parts[0], gap.parts[0])), *gap.parts[1:]),
        )
    if purpose := model.first("purpose"):
        return _filled(purpose.parts[0], gap)
    return gap._replace(kind=model.kind, parts=(*words, *gap.parts))


def _where(world: World, node: Node, points: Things) -> None:
    """ "The point where they meet" is the one that they meet at."""
    said = node.parts[1] if node.parts[1].kind == "verb" else node.parts[1].parts[-1]
    places = [Node("point", (), node.start, node.start, as_point(world, point)) for point in points]
    at = Node(
        "complement", (places[0]._replace(sense="at"), listing(places)), node.start, node.start
    )
    if said.kind not in ("verb", "quality"):
        raise MisfitError("nothing happens there")
    say(world, said._replace(parts=(*said.parts, at)), phrases.evaluate(world, node.parts[0]))


def _whose(world: World, node: Node, owners: Things) -> None:
    if (
        node.parts[1].kind == "copula"
        and is_names(names := node.parts[1].parts[1])
        and len(node.parts) == 2
        and head_noun(node.parts[0]) not in _PURE_MEASURES
    ):
        phrases.described(world, node.parts[0], phrases.evaluate(world, names), owners)
        return
    parts = phrases.described(world, node.parts[0], owners=owners)
    if node.kind == "whose_size":
        equate(world, parts, phrases.evaluate(world, node.parts[2]), node.parts[1].sense)
    for verb_phrase in node.parts[1:] if node.kind == "whose" else ():
        say(world, verb_phrase, parts)


def _predicate(world: World, node: Node, subjects: Things) -> Things:
    words = Predicate(world, phrases.EVALUATOR)
    for part in node.parts:
        if part.kind == "ADVERB":
            words.qualities.append(part.sense)
        elif part.kind == "complement":
            words.complements.append((part.parts[0].sense, part.parts[1]))
        elif part.token and not words.word:
            words.word, words.is_passive = part.sense, part.kind == "PASSIVE"
        elif part.kind != "purpose":
            words.object = part
    if words.is_passive and words.word not in _OF_THE_SUBJECT:
        agents, words.patients = words.take("by"), subjects
        if not agents:
            raise MisfitError("it does not say by what")
        _apply(words, agents)
    else:
        subjects = _apply(words, subjects)
    for purpose in node.each("purpose"):
        say(world, purpose.parts[0], subjects)
    return subjects


def _apply(words: Predicate, subjects: Things) -> Things:
    if not (meaning := PREDICATES.get(words.word)):
        raise MisfitError(f"“{words.word}” has no meaning there")
    shown = SHOWN_PREDICATES.get(words.word) if words.world.text.has_diagram else None
    changed = (shown and shown(words, subjects)) or meaning(words, subjects)
    words.require_used()
    if words.object or words.patients:
        raise MisfitError(f"“{words.word}” takes no object")
    return changed or subjects


def features(world: World, node: Node, owners: Things) -> None:
    """What follows "has" or "with"."""
    for feature in node.parts:
        with phrases.blaming(feature):
            if feature.kind == "chain":
                _chain(world, feature)
            elif feature.kind == "side_count":
                _count_sides(world, number(world, feature.parts[0]).term, owners)
            elif feature.kind == "relation":
                _relation(world, feature)
            elif feature.kind == "absolute":
                subjects = _subjects_within(world, feature.parts[0], owners)
                for part in feature.parts[1:]:
                    subjects = say(world, part, subjects)
            elif feature.kind == "role":
                named = [
                    phrases.as_label(world, thing)
                    for thing in phrases.evaluate(world, feature.parts[0])
                ]
                is_a_part = "of" not in senses(feature.parts[1])
                phrases.described(world, feature.parts[1], named, owners if is_a_part else ())
            elif head_noun(feature) in ("point", "line", "segment") and owners:
                phrases.evaluate(world, feature)
            elif not owners:
                raise MisfitError("it is not clear what has it")
            elif feature.kind == "multiple" and (word := head_noun(feature.parts[-1])):
                # As in "has twice the area of the square".
                own = [size for one in owners for size in phrases.measured(world, word, one)]
                equate(world, own, phrases.evaluate(world, feature))
            else:
                _feature(world, feature, owners)


def _count_sides(world: World, count: Term, owners: Things) -> None:
    for owner in owners:
        if not isinstance(owner, Ngon):
            raise MisfitError("its number of sides is known")
        world.state("=", call("sides", owner.name), count)


def _feature(world: World, node: Node, owners: Things) -> None:
    if "of" in senses(node) and _has_its_own_owner(node):
        phrases.evaluate(world, node)
    else:
        phrases.described(world, node, owners=owners)


def _has_its_own_owner(node: Node) -> bool:
    """As in "with the measure of angle A equal to 90"."""
    return next(node.leaves()).sense == "the" and head_noun(node) in ("length", "measure")


def _subjects_within(world: World, node: Node, owners: Things) -> Things:
    is_a_part = head_noun(node) not in (None, "point", "line", "segment", *FIGURE_NOUNS)
    has_an_owner = "of" in senses(node)
    return phrases.described(world, node, owners=owners if is_a_part and not has_an_owner else ())


def identify(world: World, subjects: Things, node: Node, is_by_size: bool = False) -> None:
    """The subjects are what the phrase describes, or have its size."""
    items, noun = items_of(node), head_noun(items_of(node)[0])
    if node.kind == "dimensions":
        _give_dimensions(world, subjects, node)
    elif all(item.kind == "amount" and item.first("DIMENSION") for item in items) and (
        len(items) > 1 or not isinstance(subjects[0], Line | Name | Value)
    ):
        for item in items:
            word = _DIMENSIONS[item.parts[-1].sense]
            for subject in subjects:
                equate(world, phrases.measured(world, word, subject), [amount(world, item)])
    elif noun in ("number", "integer") and "of" not in senses(node):
        ordered = (
            arranged(world, subjects, len(subjects)) if "consecutive" in senses(node) else subjects
        )
        phrases.described(world, node, sizes(ordered))
    elif (
        noun is not None
        and noun not in _PURE_MEASURES
        and not is_by_size
        and _take_names(world, subjects, noun, node)
    ):
        phrases.described(world, node, [phrases.as_label(world, thing) for thing in subjects])
    elif (
        node.kind == "coordinates"
        and len(node.parts) == len(subjects) == 2
        and isinstance(subjects[0], Value)
    ):
        equate(world, subjects, [number(world, part) for part in node.parts])
    elif isinstance(subjects, Unordered) and all(
        item.kind == "coordinates" and item.first("NAME") for item in items
    ):
        phrases.evaluate(world, node)  # their names say which they are
    elif items[0].kind == "coordinates" or isinstance(subjects[0], Point):
        for one, other in paired(world, subjects, phrases.evaluate(world, node)):
            world.unify(as_point(world, one), as_point(world, other))
    else:
        equate(world, subjects, phrases.evaluate(world, node))


def _take_names(world: World, subjects: Things, noun: str, node: Node) -> bool:
    """Whether the subjects are figures that a phrase can describe, and not just sizes."""
    first = subjects[0]
    if isinstance(first, Value):
        return isinstance(first.term, str) and noun in _CALLED_BY_A_LETTER
    if isinstance(first, Line):
        return bool(first.points) and not world.is_unnamed(first.points[0])
    if isinstance(first, Angle):
        is_a_kind = noun.endswith("angle") and {"of", "the"}.isdisjoint(senses(node))
        return is_a_kind or (bool(first.points) and noun != "angle")
    return not isinstance(first, Proportion)


def _give_dimensions(world: World, rectangles: Things, node: Node) -> None:
    """A unit after the second number is that of both."""
    units = [part.sense for part in node.each("UNIT")]
    sizes = [number(world, part) for part in node.parts if part.kind != "UNIT"]
    sizes = [
        with_unit(size, units[at * (len(units) > 1)]) if units else size
        for at, size in enumerate(sizes)
    ]
    for rectangle in rectangles:
        equate(world, phrases.measured(world, "dimension", as_shape(world, rectangle)), sizes)


@predicate("measure")
def _measures(words: Predicate, subjects: Things) -> None:
    node, words.object = words.object, None
    if not node:
        raise MisfitError("it does not say how much")
    identify(words.world, subjects, node, is_by_size=True)
