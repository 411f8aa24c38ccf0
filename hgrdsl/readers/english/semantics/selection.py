"""Picks among a polygon's parts, as "one leg", "the other two angles" or "the longest side" do."""

from collections.abc import Sequence
from itertools import combinations

from hgrdsl.readers.english.discourse.symmetry import canonical
from hgrdsl.readers.english.discourse.things import Thing, Unordered, Value, size_of
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.phrase import ORDINALS, Phrase, Things
from hgrdsl.readers.english.semantics.quantities import identity, make_equal
from hgrdsl.readers.english.semantics.reference import the_extreme
from hgrdsl.runtime.ir.terms import Call, Term, names_in, rename


def select(phrase: Phrase, parts: Sequence[Thing]) -> Things:
    """The parts are in order around their polygon."""
    pick, phrase.pick = phrase.pick, None
    if pick:
        values, phrase.values = phrase.values, []
        parts = _select(phrase, parts, is_final=False)
        pick.is_plural, pick.values, phrase.values = (pick.count or 0) > 1, values, values
    chosen = _select(pick or phrase, parts, is_final=True)
    if pick:
        pick.require_used()
    return chosen


def _select(phrase: Phrase, parts: Sequence[Thing], is_final: bool) -> Things:
    world = phrase.world
    count = phrase.count or (len(phrase.values) if len(phrase.values) > 1 else None)
    if not count and not phrase.is_plural and phrase.determiner != "each":
        count = 1
    ordinal = phrase.take_quality(*ORDINALS)
    is_other = (
        phrase.take_quality("other") or phrase.determiner == "another" or ordinal in ORDINALS[1:]
    )
    is_equal = phrase.take_quality("congruent", "equal")
    phrase.take_quality("distinct" if not count else "")
    if phrase.determiner == "this" and phrase.is_plural and (again := _last_picked(world, parts)):
        parts, is_other = again, False
    left = [part for part in parts if not _is_spoken_for(world, part)] if is_other else list(parts)
    chosen: Things
    if extreme := phrase.take_quality("largest", "smallest"):
        chosen = Unordered(the_extreme(world, left, extreme, count))
    elif how := phrase.take_quality("adjacent", "consecutive", "opposite"):
        chosen = _neighbours(
            world, parts, how, count or (len(parts) if how == "consecutive" else 2)
        )
    elif is_equal and phrase.is_definite and (alike := _said_equal(world, left, count)):
        chosen = Unordered(alike)
    elif count is None or count == len(left):
        chosen = Unordered(left)
    else:
        chosen = Unordered(_some(phrase, left, count))
    if not chosen:
        raise MisfitError(f"there is no such {phrase.noun}")
    if is_equal:
        make_equal(world, chosen)
    if is_final and len(chosen) < len(parts) + (phrase.noun in ("leg", "hypotenuse", "base")):
        world.note(f"picked {world.sentence} {len(world.notes)}", _key(chosen))
    return chosen


def _key(parts: Sequence[Thing]) -> Call:
    return Call("or", tuple(map(identity, parts)))


def _some(phrase: Phrase, parts: Things, count: int) -> Sequence[Thing]:
    world = phrase.world
    if count > len(parts):
        raise MisfitError(f"there are only {len(parts)} of them")
    if phrase.is_definite or (not phrase.determiner and not phrase.count):
        sizes = [value.term for value in phrase.values if isinstance(value, Value)]
        sized = [p for p in parts if any(world.knows("=", size_of(p).term, size) for size in sizes)]
        if len(sized) == count:
            return sized
        for note in reversed(_picks(world) if not (sizes or phrase.modifiers) else ()):
            if len(again := [part for part in parts if _is_in(world, part, note)]) == count:
                return again
    else:
        # Within a sentence, "a side of 6 and a side of 8" are two sides.
        own = _picks(world, f"{world.sentence} ")
        fresh = [part for part in parts if not any(_is_in(world, part, note) for note in own)]
        parts = fresh if len(fresh) >= count else parts
    return world.choose(list(combinations(parts, count)), _key)


def _last_picked(world: World, parts: Sequence[Thing]) -> Things:
    groups = ([part for part in parts if _is_in(world, part, note)] for note in _picks(world)[::-1])
    return next((group for group in groups if len(group) > 1), [])


def _picks(world: World, sentence: str = "") -> list[Call]:
    return [note for note in world.notes if note.head.startswith(f"picked {sentence}")]


def _is_in(world: World, part: Thing, note: Call) -> bool:
    group = note.args[0]
    members = group.args if isinstance(group, Call) and group.head == "or" else (group,)
    return _spelt(world, part) in map(canonical, members)


def _spelt(world: World, part: Thing) -> Term:
    return canonical(rename(identity(part), world.aliases))


def _is_spoken_for(world: World, part: Thing) -> bool:
    """Whether it has been singled out, or given a size."""
    if any(
        _is_in(world, part, note)
        for note in world.notes
        if note.head.startswith(("picked", "sized"))
    ):
        return True
    sides = (tuple(map(canonical, fact.args)) for fact in world.facts("="))
    return any(_spelt(world, part) in pair and not all(map(names_in, pair)) for pair in sides)


def _said_equal(world: World, parts: Things, count: int | None) -> Things:
    equal = [
        p for p in parts for q in parts if p != q and world.knows("=", identity(p), identity(q))
    ]
    equal = list(dict.fromkeys(equal))
    return equal if count in (None, len(equal)) else []


def _neighbours(world: World, parts: Sequence[Thing], how: str, count: int) -> Things:
    size = len(parts)
    if count < 2 or count > size or (how == "opposite" and (size % 2 or count != 2)):
        raise MisfitError(f"it is not clear which are {how}")
    steps = (size // 2,) if how == "opposite" else (1, -1)
    runs = [
        [parts[(at + step * n) % size] for n in range(count)]
        for step in steps
        for at in range(size)
    ]
    return world.choose(runs, lambda run: Call("in order", tuple(map(identity, run))))
