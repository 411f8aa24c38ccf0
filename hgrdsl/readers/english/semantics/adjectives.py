"""What adjectives say of their subjects."""

from itertools import pairwise

from hgrdsl.readers.english.discourse.incidence import drawn, meeting
from hgrdsl.readers.english.discourse.things import (
    Circle,
    Extent,
    Line,
    Name,
    Polygon,
    Thing,
    points_of,
    segment,
)
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import make_concentric
from hgrdsl.readers.english.semantics.measures import distance
from hgrdsl.readers.english.semantics.naming import as_angle, as_line, as_point, as_shape, points_in
from hgrdsl.readers.english.semantics.phrase import Predicate, Things, only, predicate
from hgrdsl.readers.english.semantics.polygons import qualify
from hgrdsl.readers.english.semantics.quantities import make_equal, paired
from hgrdsl.readers.english.semantics.shapes import QUALITIES, inscribe, liken
from hgrdsl.runtime.ir.terms import Call


def _pairs(words: Predicate, subjects: Things) -> list[tuple[Thing, Thing]]:
    """With no object, the subjects are so to each other."""
    if others := words.take_objects("to", "with"):
        return paired(words.world, subjects, others)
    if len(subjects) < 2:
        raise MisfitError(f"it does not say to what it is {words.word}")
    return list(pairwise(subjects))


@predicate("parallel", "perpendicular")
def _directions(words: Predicate, subjects: Things) -> None:
    world, pairs = words.world, _pairs(words, subjects)
    feet = points_in(world, words.take("at")) if words.word == "perpendicular" else []
    if feet and len(feet) != len(pairs):
        raise MisfitError("each needs its own foot")
    for at, pair in enumerate(pairs):
        one, other = (as_line(world, thing) for thing in pair)
        if (
            words.word == "parallel"
            and not world.is_claiming
            and len({*one.points} & {*other.points}) == 1
        ):
            raise MisfitError("lines that meet are not parallel")
        if feet:
            whole = [
                Line(drawn(world, line), Extent.LINE) if line.extent in ("", "segment") else line
                for line in (one, other)
            ]
            meeting(world, whole, feet[at])
        world.state(words.word, *(segment(drawn(world, line)) for line in (one, other)))


@predicate("congruent", "similar", "equal")
def _alike(words: Predicate, subjects: Things) -> None:
    world = words.world
    for pair in _pairs(words, subjects):
        is_figures = all(
            isinstance(t, Polygon | Circle) or (len(points_of(t)) > 2 and isinstance(t, Name))
            for t in pair
        )
        if words.word == "similar" or (is_figures and words.word == "congruent"):
            liken(world, words.word, [as_shape(world, thing) for thing in pair])
        else:
            make_equal(world, pair)


@predicate("mirror congruent", "mirror similar")
def _mirrored(words: Predicate, subjects: Things) -> None:
    raise MisfitError("without a diagram, nothing shows how their corners pair up")


@predicate("concentric")
def _concentric(words: Predicate, subjects: Things) -> None:
    make_concentric(words.world, [*subjects, *words.take("with")])


@predicate("complementary", "supplementary")
def _adding_up(words: Predicate, subjects: Things) -> None:
    pairs = _pairs(words, subjects)
    if len(pairs) != 1:
        raise MisfitError("it is said of two angles")
    words.world.state(words.word, *(as_angle(words.world, angle).size for angle in pairs[0]))


@predicate("equidistant")
def _equidistant(words: Predicate, subjects: Things) -> None:
    world, others = words.world, words.take("from")
    if len(others) == 1:
        make_equal(world, [distance(world, subject, others[0]) for subject in subjects])
    for subject in subjects if len(others) != 1 else ():
        make_equal(world, [distance(world, subject, other) for other in others])


@predicate(*QUALITIES)
def _kinds(words: Predicate, subjects: Things) -> None:
    world, corner = words.world, words.take("at") if words.word == "right" else []
    for subject in subjects:
        if hasattr(subject, "size") and words.word in ("right", "acute", "obtuse"):
            world.state(words.word, as_angle(world, subject).size)
            continue
        polygon = as_shape(world, subject)
        if (
            corner
            and isinstance(polygon, Polygon)
            and as_point(world, only(corner)) in polygon.points
        ):
            world.state("right", Call("angle", polygon.corner(as_point(world, corner[0]))))
            world.mention(polygon, "right")
        elif corner:
            raise MisfitError("that is none of its corners")
        else:
            qualify(world, polygon, words.word)


@predicate("inscribe", "inscribed", "circumscribe", "circumscribed")
def _inscribed(words: Predicate, subjects: Things) -> None:
    world, is_inner = words.world, words.word.startswith("in")
    for pair in paired(
        world, subjects, words.take_objects(*(("in", "inside") if is_inner else ("about", "to")))
    ):
        one, other = (as_shape(world, thing) for thing in pair)
        inscribe(world, *((one, other) if is_inner else (other, one)))
        world.mention(one, "inscribed" if is_inner else "circumscribed")
