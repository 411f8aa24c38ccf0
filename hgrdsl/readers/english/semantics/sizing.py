"""Gives things the sizes that a noun phrase states of them."""

from hgrdsl.readers.english.discourse.things import Dimension, Thing, Unordered, Value, size_of
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.semantics.formulas import amount
from hgrdsl.readers.english.semantics.heads import senses
from hgrdsl.readers.english.semantics.phrase import Things
from hgrdsl.readers.english.semantics.quantities import compare, equate, put_in_ratio
from hgrdsl.readers.english.syntax.tree import Node


def give_values(world: World, things: Things, values: Things) -> None:
    if len(values) == 1 and len(things) > 1 and not isinstance(values[0], Value):
        put_in_ratio(world, things, values[0])
    elif values:
        equate(world, things, values)


def give_size(world: World, node: Node, thing: Thing) -> None:
    signs = [sign.sense for sign in node.each("SIGN")] or ["="]
    for sign, part in zip(signs, node.each("amount"), strict=True):
        (size,) = as_called("length" if "length" in senses(node) else "", [amount(world, part)])
        compare(world, thing, sign, thing := size)


def sizes(things: Things, word: str = "") -> Things:
    like = Dimension.LENGTH if word == "length" else Dimension.UNSAID
    return Unordered.like(things, (size_of(thing, like) for thing in things))


def as_called(word: str, values: Things) -> Things:
    """An arc's length is not its measure, even where the number has no unit."""
    return [
        Value(value.term, Dimension.LENGTH)
        if word == "length" and isinstance(value, Value) and not value.dimension
        else value
        for value in values
    ]
