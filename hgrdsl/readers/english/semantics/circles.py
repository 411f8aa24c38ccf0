"""Nouns for circles, on their own and of polygons."""

from fractions import Fraction

from hgrdsl.readers.english.discourse.incidence import centre_of
from hgrdsl.readers.english.discourse.things import (
    Circle,
    Name,
    Points,
    Polygon,
    Thing,
    Value,
    points_of,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.heads import senses
from hgrdsl.readers.english.semantics.naming import as_point, as_shape, circle_about, labelled
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.quantities import identity
from hgrdsl.readers.english.semantics.reference import earlier, owners_of
from hgrdsl.readers.english.semantics.shapes import (
    inscribe,
    is_a_triangle,
    liken,
    one_for_each,
    tell_apart,
)
from hgrdsl.runtime.ir.terms import call


@noun("circle", "semicircle")
def _circles(phrase: Phrase) -> Things:
    world = phrase.world
    if found := earlier(phrase) or _of_that_radius(phrase):
        world.attend([as_shape(world, thing) for thing in found])
        return found
    labels = phrase.take_labels() or list(phrase.take_tags())
    if (
        not labels
        and phrase.determiner == "a"
        and (implied := world.recall(f"implied {world.sentence}"))
    ):
        world.notes.remove(call(f"implied {world.sentence}", implied))
        labels = [Circle(implied)]
    if not labels and (centre := _stated_centre(phrase)):
        labels = [centre]
    circles = [circle_called(world, label, phrase.noun) for label in one_for_each(phrase, labels)]
    for circle in circles:
        world.mention(circle, *phrase.everyday_words.split())
        if phrase.take_quality("unit"):
            world.state("=", call("radius", circle.name), Fraction(1))
    world.attend(circles)
    found = list(circles)
    tell_apart(phrase, found)
    if phrase.take_quality("congruent"):
        liken(world, "congruent", found)
    if how := phrase.take_quality("inscribed", "circumscribed"):
        polygon = only(owners_of(phrase, lambda shape: isinstance(shape, Polygon)))
        inscribe(world, *((only(found), polygon) if how == "inscribed" else (polygon, only(found))))
    if phrase.take_quality("concentric"):
        make_concentric(world, found)
    return found


def _of_that_radius(phrase: Phrase) -> Things:
    """So that "the circle of radius 3" is found again."""
    world, words = phrase.world, senses(phrase.modifiers[0]) if phrase.modifiers else []
    if (
        not phrase.is_definite
        or phrase.labels
        or len(words) != 2
        or words[0] != "radius"
        or not words[1].isdigit()
    ):
        return []
    sized = (
        c
        for c in world.mentioned(Circle)
        if world.knows("=", call("radius", c.name), Fraction(words[1]))
    )
    return [only(found)] if (found := list(sized)) and not phrase.is_plural else list(found)


def _stated_centre(phrase: Phrase) -> Name | None:
    """So that "the circle with center O" is found again."""
    words = [leaf for node in phrase.modifiers[:1] for leaf in node.leaves()]
    if phrase.is_definite and len(words) in (2, 3) and words[0].sense == "center":
        known = labelled(phrase.world, Name((words[-1].sense,)))
        return Name((words[-1].sense,)) if isinstance(known, Circle) else None
    return None


def circle_called(world: World, label: Thing | None, word: str = "circle") -> Circle:
    """A plain capital is its center. Any other letter is only a name."""
    known = label and labelled(world, label)
    match known or label:
        case Circle() as circle:
            return circle
        case Name((centre,)) if word == "circle" and (centre[0] == "O" or "_" not in centre):
            return circle_about(world, centre)
        case None | Name((_,)) | Value(str()):
            circle = Circle(world.new_name("circle"), word == "semicircle")
            world.mention(circle, word, "figure", label=str(size_of(label).term) if label else "")
            return circle
    raise MisfitError("that is no name for a circle")


def implied_circle(world: World) -> Circle:
    """The circle of a chord or an arc, which the sentence may go on to speak of."""
    circle = circle_called(world, None)
    world.note(f"implied {world.sentence}", circle.name)
    return circle


def make_concentric(world: World, circles: Things) -> None:
    if len(circles) < 2 or not all(isinstance(circle, Circle) for circle in circles):
        raise MisfitError("only circles are concentric")
    centre = None
    for circle in circles:
        assert isinstance(circle, Circle)
        centre = centre_of(world, circle, centre)
    world.note("within", *map(identity, circles[:2]))


@noun("incircle", "circumcircle")
def _circles_of_polygons(phrase: Phrase) -> Things:
    world, labels = phrase.world, phrase.take_labels() or list(phrase.take_tags())
    is_bare = not (labels or phrase.owners or phrase.complements)
    if is_bare and (found := [m.thing for m in world.mentions if phrase.noun in m.words]):
        return found if phrase.is_plural else [only(found)]
    polygons = owners_of(phrase, lambda shape: isinstance(shape, Polygon))
    circles: Things = []
    for at, polygon in enumerate(polygons):
        assert isinstance(polygon, Polygon)
        known = world.recall(phrase.noun, *polygon.points) if not labels else None
        circle = (
            Circle(known) if known else circle_called(world, labels[at] if labels[at:] else None)
        )
        inscribe(world, *((circle, polygon) if phrase.noun == "incircle" else (polygon, circle)))
        circles.append(circle)
    return circles


def circle_of(world: World, kind: str, polygon: Polygon) -> Circle:
    known = world.recall(kind, *polygon.points)
    circle = Circle(known) if known else circle_called(world, None)
    with world.presupposing():
        inscribe(world, *((circle, polygon) if kind == "incircle" else (polygon, circle)))
    return circle


@noun("excircle")
def _excircle(phrase: Phrase) -> Things:
    world = phrase.world
    corners = facing(phrase)
    labels = phrase.take_labels() or list(phrase.take_tags())
    known = world.recall("excircle", *corners)
    circle = (
        Circle(known) if known and not labels else circle_called(world, next(iter(labels), None))
    )
    world.state("excircle", circle.name, *corners)
    centre_of(world, circle)
    world.mention(circle, "excircle")
    return [circle]


def facing(phrase: Phrase) -> Points:
    """A triangle's corners, from the one that an excircle is opposite."""
    world, opposite = phrase.world, phrase.take_place("opposite")
    triangle = only(owners_of(phrase, is_a_triangle))
    assert isinstance(triangle, Polygon)
    vertex = points_of(only(opposite)) or (as_point(world, opposite[0]),)
    vertex = vertex[len(vertex) // 2 :][:1] if len(vertex) != 2 else ()
    if not vertex or vertex[0] not in triangle.points:
        raise MisfitError("it does not say which corner it is opposite")
    return (*vertex, *sorted({*triangle.points} - {*vertex}))
