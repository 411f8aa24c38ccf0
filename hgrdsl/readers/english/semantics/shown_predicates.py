"""Predicates that become logic forms, as the nouns of `shown_nouns` do."""

from collections.abc import Callable
from itertools import pairwise, product

from hgrdsl.readers.english.discourse.things import Angle, Arc, Shown, Value
from hgrdsl.readers.english.semantics.circles import circle_called
from hgrdsl.readers.english.semantics.naming import as_shape, is_a_point, points_in, the_circle
from hgrdsl.readers.english.semantics.phrase import Predicate, Things
from hgrdsl.readers.english.semantics.quantities import paired
from hgrdsl.readers.english.semantics.shown_nouns import SHOWN_QUALITIES, form_of
from hgrdsl.runtime.ir.terms import call

ShownPredicate = Callable[[Predicate, Things], Things | None]


def _is_shown(things: Things) -> bool:
    return any(isinstance(thing, Shown | Value) for thing in things)


def _related(words: Predicate, subjects: Things) -> Things | None:
    world = words.world
    if not _is_shown(subjects) or (isinstance(subjects[0], Value) and words.word == "congruent"):
        return None
    others = words.take_objects("to")
    for pair in paired(world, subjects, others) if others else pairwise(subjects):
        world.state(words.word.title(), *(form_of(world, thing) for thing in pair))
    return subjects


def _tangent(words: Predicate, subjects: Things) -> Things | None:
    world = words.world
    circles = words.take_objects("to")
    forms = [form_of(world, circle) for circle in circles] or [
        (the_circle(world) or circle_called(world, None)).name
    ]
    words.take_quality("externally", "internally")
    for subject, circle in product(subjects, forms):
        world.state("Tangent", form_of(world, subject), circle)
    for point, circle in product(
        points_in(world, words.take("at")), forms[:1] if len(forms) == 1 else ()
    ):
        world.state("on", point, circle)
    return subjects


def _mirrored(words: Predicate, subjects: Things) -> Things:
    world, relation = words.world, words.word.title().replace(" ", "")
    for pair in paired(world, subjects, words.take_objects("to")):
        world.state(relation, *(form_of(world, as_shape(world, thing)) for thing in pair))
    return subjects


def _bisects(words: Predicate, subjects: Things) -> Things | None:
    if (
        not (words.object or words.patients)
        or words.complements
        or {*words.qualities} - {"perpendicularly"}
        or is_a_point(subjects[0])
    ):
        return None
    relation = (
        "IsPerpendicularBisectorOf" if words.take_quality("perpendicularly") else "BisectsAngle"
    )
    for pair in paired(words.world, subjects, words.take_objects()):
        words.world.state(relation, *(form_of(words.world, thing) for thing in pair))
    return subjects


def _meets(words: Predicate, subjects: Things) -> Things | None:
    world = words.world
    if (
        words.object
        or words.qualities
        or [preposition for preposition, _ in words.complements] != ["at"]
    ):
        return None
    for point in points_in(world, words.take("at")):
        world.state("IntersectAt", *(form_of(world, subject) for subject in subjects), point)
    return subjects


def _inscribed(words: Predicate, subjects: Things) -> Things | None:
    world, is_inner = words.world, words.word.startswith("in")
    for pair in paired(world, subjects, words.take_objects("in", "inside", "about", "to")):
        world.state(
            "InscribedIn" if is_inner else "CircumscribedTo", *(form_of(world, one) for one in pair)
        )
    return subjects


def _on_a_circle(words: Predicate, subjects: Things) -> Things | None:
    """Of an angle or an arc, it only says where to look."""
    if not (isinstance(subjects[0], Angle | Arc) and words.object):
        return None
    return subjects if words.evaluate(words.take_object("circle") or words.object) else None


def _of_a_kind(words: Predicate, subjects: Things) -> Things | None:
    if not isinstance(subjects[0], Shown):
        return None
    words.world.add(
        *(call(words.word.title(), form_of(words.world, subject)) for subject in subjects)
    )
    return subjects


SHOWN_PREDICATES: dict[str, ShownPredicate] = {
    **dict.fromkeys(("parallel", "perpendicular", "similar", "congruent"), _related),
    **dict.fromkeys(("inscribe", "inscribed", "circumscribe", "circumscribed"), _inscribed),
    **dict.fromkeys(SHOWN_QUALITIES, _of_a_kind),
    **dict.fromkeys(("mirror similar", "mirror congruent"), _mirrored),
    "on": _on_a_circle,
    "tangent": _tangent,
    "bisect": _bisects,
    "meet": _meets,
}
