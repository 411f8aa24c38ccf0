"""One way to take a text so far: its things, its statements and its questions.

Words such as "one side" leave a choice open. Each way to choose makes a world of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from hgrdsl.readers.english.discourse.meanings import definitions, meaning
from hgrdsl.readers.english.discourse.symmetry import (
    canonical,
    distinct,
    distinct_in_any_order,
    symmetries,
)
from hgrdsl.readers.english.discourse.things import Points, Polygon, Shape, Thing, Value, angle_at
from hgrdsl.readers.english.errors import ImpossibleError, MisfitError
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.ir.terms import Call, Term, call, names_in, rename
from hgrdsl.runtime.ir.theorem import Definition

T = TypeVar("T")
UNNAMED = "?"
"""Begins the name of a point, a circle or a number that the text has not named."""


class Mention(NamedTuple):
    thing: Thing
    words: frozenset[str]
    """The nouns and adjectives by which it has been called."""
    label: str = ""


@dataclass(frozen=True)
class Text:
    """What is true of the whole text, in every world."""

    has_diagram: bool
    names: tuple[Points, ...]
    """Every run of capital letters."""
    polygons: tuple[Points, ...]
    nouns: frozenset[str]
    own_words: Mapping[str, Definition]
    own_statements: Sequence[Term]


@dataclass
class World:
    text: Text
    givens: list[Term] = field(default_factory=list)
    claims: list[Term] = field(default_factory=list)
    questions: list[Value] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    notes: list[Call] = field(default_factory=list)
    """What is remembered, and is no statement: a role, or a part that has been singled out."""
    mentions: list[Mention] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    interchangeable: list[Points] = field(default_factory=list)
    """The polygons whose corners the text never tells apart by name."""
    loose: list[str] = field(default_factory=list)
    """Points that stand for any further point of a line."""
    aliases: dict[str, str] = field(default_factory=dict)
    subjects: list[Thing] = field(default_factory=list)
    """What "it" and "they" mean."""
    last_parts: list[Thing] = field(default_factory=list)
    """What "them" means, if the subject is no plural."""
    focus: list[Shape] = field(default_factory=list)
    """What "its" means."""
    group: list[Shape] = field(default_factory=list)
    """What "their" means."""
    topic: Shape | None = None
    """The figure that the text is about, as in "In triangle ABC"."""
    start: Thing | None = None
    """Where lines are drawn from, after "From P,"."""
    last_noun: str = ""
    last_figure: str = ""
    last_measure: str = ""
    sentence: int = 0
    is_focus_set: bool = False
    is_claiming: bool = False
    unnamed: int = 0
    _script: list[int] = field(default_factory=list)
    _forks: list[int] = field(default_factory=list)

    @property
    def terms(self) -> list[Term]:
        return [*self.givens, *self.claims, *(question.term for question in self.questions)]

    def outcomes(self, act: Callable[[World], None]) -> Iterator[World]:
        """A changed copy for each way in which the act can choose."""
        scripts: list[list[int]] = [[]]
        while scripts:
            poll()
            script = scripts.pop()
            world = self._copy()
            world._script, world._forks = script, []
            try:
                act(world)
                yield world
            except ImpossibleError:
                pass
            for depth in range(len(script), len(world._forks)):
                taken = [*script, *[0] * (depth - len(script))]
                scripts += ([*taken, other] for other in range(world._forks[depth] - 1, 0, -1))

    def _copy(self) -> World:
        world = copy(self)
        held = vars(self).items()
        vars(world).update({name: copy(one) for name, one in held if isinstance(one, list | dict)})
        return world

    def choose(self, options: Sequence[T], key: Callable[[T], Term]) -> T:
        """One option in this world. Those that differ only in the names of corners count once."""
        if len(options) > 1:
            options = self._distinct(options, key)
        if not options:
            raise ImpossibleError
        depth = len(self._forks)
        self._forks.append(len(options))
        return options[self._script[depth] if depth < len(self._script) else 0]

    def _distinct(self, options: Sequence[T], key: Callable[[T], Term]) -> Sequence[T]:
        facts = [*self.terms, *self.notes]
        for corners in self.interchangeable:
            keys = [rename(key(option), self.aliases) for option in options]
            if {*corners}.isdisjoint(names_in(*keys)):
                continue
            polygon = Polygon(corners)
            if len(corners) > 3 and self._speaks_only_of_angles():
                angles = [angle_at(*polygon.corner(vertex)).size for vertex in corners]
                kept = distinct_in_any_order(keys, angles, facts)
            else:
                kept = distinct(keys, symmetries(corners, facts))
            options = [options[place] for place in kept]
        return options

    def _speaks_only_of_angles(self) -> bool:
        """The order of a plain polygon's angles is then of no account."""
        plain = {"polygon", "quadrilateral", "pentagon", "hexagon", "heptagon", "octagon"}
        sizes = {"angle", "exterior angle", "measure", "ratio", "sum", "number", "integer"}
        return self.text.nouns <= plain | sizes | {"progression", "difference", "average"}

    def state(self, head: str, *args: Term) -> None:
        self.add(*(meaning(head, *args) if head in definitions() else [Call(head, args)]))

    def add(self, *statements: Term) -> None:
        stated = self.claims if self.is_claiming else self.givens
        for statement in statements:
            if (statement := rename(statement, self.aliases)) not in stated:
                stated.append(statement)

    @contextmanager
    def presupposing(self) -> Iterator[None]:
        """What a claim's noun phrases say is given, and not claimed."""
        was_claiming, self.is_claiming = self.is_claiming, False
        try:
            yield
        finally:
            self.is_claiming = was_claiming

    def knows(self, head: str, *args: Term) -> bool:
        wanted = canonical(rename(Call(head, args), self.aliases))
        return any(canonical(fact) == wanted for fact in self.facts(head))

    def facts(self, *heads: str) -> list[Call]:
        known = (*self.givens, *self.notes)
        return [fact for fact in known if isinstance(fact, Call) and fact.head in heads]

    def note(self, head: str, *args: Term) -> None:
        self.notes.append(Call(head, tuple(rename(arg, self.aliases) for arg in args)))

    def recall(self, head: str, *rest: Term) -> str | None:
        """The first argument of the fact or note that has these others."""
        wanted = canonical(rename(Call(head, (UNNAMED, *rest)), self.aliases))
        alike = (
            f for f in self.facts(head) if canonical(call(head, UNNAMED, *f.args[1:])) == wanted
        )
        return next((str(fact.args[0]) for fact in alike), None)

    def new_name(self, sort: str = "point") -> str:
        self.unnamed += 1
        return f"{UNNAMED}{sort} {self.unnamed}"

    def loose_point(self) -> str:
        self.loose.append(self.new_name())
        return self.loose[-1]

    def name(self, name: str) -> str:
        return self.aliases.get(name, name)

    def names(self, names: Points) -> Points:
        return tuple(map(self.name, names))

    def is_unnamed(self, name: str) -> bool:
        return self.name(name).startswith(UNNAMED)

    def is_new(self, point: str) -> bool:
        return self.name(point) not in names_in(*self.givens)

    def unify(self, one: str, other: str) -> str:
        """Different names are different things, so at most one may be the text's."""
        old, new = self.name(one), self.name(other)
        if old == new:
            return new
        is_older = self.is_unnamed(new) and _age(old) < _age(new) and old not in self.loose
        if not self.is_unnamed(old) or new in self.loose or is_older:
            old, new = new, old
        if not self.is_unnamed(old):
            raise MisfitError(f"{new} and {old} would be one point")
        renaming = {old: new}
        self.aliases = {k: renaming.get(v, v) for k, v in self.aliases.items()} | renaming
        self.givens = [rename(statement, renaming) for statement in self.givens]
        self.claims = [rename(statement, renaming) for statement in self.claims]
        self.notes = [Call(n.head, tuple(rename(a, renaming) for a in n.args)) for n in self.notes]
        self.questions = [replace(q, term=rename(q.term, renaming)) for q in self.questions]
        self.loose = [point for point in self.loose if point != old]
        self.interchangeable = [ring for ring in self.interchangeable if old not in ring]
        return new

    def mention(self, thing: Thing, *words: str, label: str = "") -> None:
        for at, known in enumerate(self.mentions):
            if self.is_same(known.thing, thing):
                self.mentions[at] = Mention(
                    known.thing, known.words | {*words}, known.label or label
                )
                return
        self.mentions.append(Mention(thing, frozenset(words), label))

    def is_same(self, one: Thing, other: Thing) -> bool:
        if isinstance(one, Polygon) and isinstance(other, Polygon):
            rings = (canonical(rename(polygon.term, self.aliases)) for polygon in (one, other))
            return len(set(rings)) == 1
        return one == other

    def words_for(self, thing: Thing) -> frozenset[str]:
        return next((m.words for m in self.mentions if self.is_same(m.thing, thing)), frozenset())

    def mentioned(self, *kinds: type[T]) -> list[T]:
        return [known.thing for known in self.mentions if isinstance(known.thing, kinds)]

    def attend(self, shapes: Sequence[Shape]) -> None:
        """The first figures of a clause become its focus."""
        if not self.is_focus_set:
            self.focus, self.is_focus_set = list(shapes), True
        self.group = list(shapes) if shapes[1:] else self.group
        self.topic = self.topic or shapes[0]


def _age(name: str) -> int:
    return int(name.rpartition(" ")[2]) if name.startswith(UNNAMED) else 0
