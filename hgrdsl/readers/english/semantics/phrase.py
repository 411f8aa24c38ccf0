"""A noun phrase, taken apart. A noun's meaning takes out what it uses, and nothing may be left."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias, TypeVar

from hgrdsl.readers.english.discourse.things import Name, Thing, Value, size_of
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.heads import head_noun
from hgrdsl.readers.english.syntax.tree import Node
from hgrdsl.runtime.ir.terms import Call

T = TypeVar("T")
ORDINALS = ("first", "second", "third", "fourth", "fifth")
Things: TypeAlias = list[Thing]


class Evaluator(NamedTuple):
    """Leads from a word's meaning back to the phrases within it."""

    things: Callable[[World, Node], Things]
    described: Callable[[World, Node, Things, Things], Things]
    phrase: Callable[[World, Node, Things, Things], Phrase]


@dataclass
class Words:
    """What phrases and predicates share: adjectives or adverbs, and complements."""

    world: World
    evaluator: Evaluator
    qualities: list[str] = field(default_factory=list)
    complements: list[tuple[str, Node]] = field(default_factory=list)

    def evaluate(self, node: Node) -> Things:
        return self.evaluator.things(self.world, node)

    def describe(
        self, node: Node, labels: Sequence[Thing] = (), owners: Sequence[Thing] = ()
    ) -> Things:
        return self.evaluator.described(self.world, node, list(labels), list(owners))

    def take(self, *prepositions: str) -> Things:
        node = self.take_node(*prepositions)
        return self.evaluate(node) if node else []

    def take_node(self, *prepositions: str) -> Node | None:
        for at, (preposition, _) in enumerate(self.complements):
            if preposition in prepositions:
                return self.complements.pop(at)[1]
        return None

    def take_quality(self, *qualities: str) -> str:
        found = next((quality for quality in self.qualities if quality in qualities), "")
        if found:
            self.qualities.remove(found)
        return found

    def require_used(self) -> None:
        if unused := [*self.qualities, *(preposition for preposition, _ in self.complements)]:
            raise MisfitError(f"“{unused[0]}” has no meaning there")


@dataclass
class Phrase(Words):
    noun: str = ""
    everyday_words: str = ""
    is_plural: bool = False
    determiner: str = ""
    count: int | None = None
    labels: Things = field(default_factory=list)
    """The names that it is given."""
    values: Things = field(default_factory=list)
    """The sizes that it is given."""
    owners: Things = field(default_factory=list)
    """Whose it is, if that is understood or said before the noun."""
    modifiers: list[Node] = field(default_factory=list)
    pick: Phrase | None = None
    """The words before "of", as in "the longer of the legs"."""
    size_word: str = ""
    """ "Length" or "measure", if its noun was followed by one."""

    @property
    def is_definite(self) -> bool:
        return self.determiner in ("the", "this", "each", "its")

    def take_owners(self) -> Things:
        node, owners, self.owners = self.take_node("of"), self.owners, []
        return self.evaluate(node) if node else owners

    def take_labels(self) -> Things:
        labels, self.labels = self.labels, []
        if labels and self.count not in (None, len(labels)):
            raise MisfitError(f"it gives {len(labels)} names to {self.count} things")
        return labels

    def value_labels(self) -> None:
        """A name after a measure is its value."""
        self.values += map(size_of, self.take_labels())

    def take_names(self, size: int) -> Sequence[tuple[str, ...]]:
        names = self.take_labels()
        if not all(isinstance(name, Name) and len(name.points) == size for name in names):
            raise MisfitError(f"that is no name for a {self.noun}")
        return [name.points for name in names if isinstance(name, Name)]

    def take_tags(self) -> list[Value]:
        """Bare letters and numbers that serve as names, as in "angle 1" and "line m"."""
        tags = [v for v in self.values if isinstance(v, Value) and not v.dimension]
        if len(tags) < len(self.values) or any(isinstance(tag.term, Call) for tag in tags):
            return []
        self.values = []
        return tags

    def take_place(self, *places: str) -> Things:
        """The object of a modifier such as "opposite angle A"."""
        for at, node in enumerate(self.modifiers):
            head = node.first("PLACE")
            if node.kind == "place" and head and head.sense in places and len(node.parts) == 2:
                return self.evaluate(self.modifiers.pop(at).parts[1])
        return []


@dataclass
class Predicate(Words):
    word: str = ""
    is_passive: bool = False
    object: Node | None = None
    patients: Things = field(default_factory=list)
    """Its objects, if they were evaluated before it."""

    def take_object(self, *nouns: str) -> Node | None:
        """Unevaluated, if it has one of these heads."""
        node = self.object if self.object and head_noun(self.object) in nouns else None
        self.object = None if node else self.object
        return node

    def take_objects(self, *prepositions: str) -> Things:
        node, patients, self.object, self.patients = self.object, self.patients, None, []
        return self.evaluate(node) if node else patients or self.take(*prepositions)


NounMeaning: TypeAlias = Callable[[Phrase], Things]
PredicateMeaning: TypeAlias = Callable[[Predicate, Things], Things | None]
"""It may return its subjects as they have become, such as a side that is extended."""
NOUNS: dict[str, NounMeaning] = {}
PREDICATES: dict[str, PredicateMeaning] = {}


def noun(*words: str) -> Callable[[NounMeaning], NounMeaning]:
    def register(meaning: NounMeaning) -> NounMeaning:
        NOUNS.update(dict.fromkeys(words, meaning))
        return meaning

    return register


def predicate(*words: str) -> Callable[[PredicateMeaning], PredicateMeaning]:
    def register(meaning: PredicateMeaning) -> PredicateMeaning:
        PREDICATES.update(dict.fromkeys(words, meaning))
        return meaning

    return register


def only(things: Sequence[T]) -> T:
    if len(things) != 1:
        raise MisfitError("it needs just one thing")
    return things[0]
