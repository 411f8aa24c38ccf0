"""Nouns that are the names of an author's definitions."""

from hgrdsl.readers.english.discourse.things import Point, Value, points_of
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.naming import as_figure, as_point, is_a_point
from hgrdsl.readers.english.semantics.phrase import Phrase, Things
from hgrdsl.readers.english.semantics.reference import owners_of
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.signatures import Sort


def own_noun(phrase: Phrase) -> Things:
    """A measure of its owners, a point that they place, or a kind of polygon."""
    world = phrase.world
    if not (definition := world.text.own_words.get(phrase.noun)):
        raise MisfitError(f"“{phrase.noun}” has no meaning there")
    labels, owners = phrase.take_labels(), phrase.take_owners()
    if len(labels) == 1 and not is_a_point(labels[0]) and not (owners or definition.formula):
        world.state(definition.name, *_arguments(phrase, definition, labels))
        return [as_figure(world, labels[0])]
    owners = owners or list(owners_of(phrase))
    if definition.formula and not labels:
        return [Value(Call(definition.name, _arguments(phrase, definition, owners)))]
    points: Things = []
    for label in labels or [Point(world.new_name())]:
        _, *rest = _arguments(phrase, definition, [label, *owners])
        world.state(definition.name, as_point(world, label), *rest)
        points.append(Point(as_point(world, label)))
    return points


def _arguments(phrase: Phrase, definition: Definition, things: Things) -> tuple[Term, ...]:
    """A segment or a polygon may stand for its points."""
    world, args = phrase.world, list[Term]()
    for thing in things:
        points = (
            (as_point(world, thing),) if is_a_point(thing) else points_of(as_figure(world, thing))
        )
        sort = definition.sorts[len(args)] if definition.sorts[len(args) :] else Sort.POINT
        args += points if sort is Sort.POINT else [Call(sort.value, points)]
    if len(args) != len(definition.sorts):
        raise MisfitError(f"`{definition.name}` takes {len(definition.sorts)} arguments")
    return tuple(args)
