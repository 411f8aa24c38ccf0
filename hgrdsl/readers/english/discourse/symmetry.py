"""Finds the choices that differ only in how a polygon's corners are named."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from hgrdsl.readers.english.discourse.things import Points
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in, rename

_RINGS = frozenset(
    {
        *("triangle", "polygon", "isosceles", "right_triangle", "parallelogram", "rectangle"),
        *("rhombus", "square", "trapezoid", "isosceles_trapezoid", "kite"),
    }
)
_REVERSIBLE = frozenset({"angle", "between"})
_UNORDERED = frozenset(
    {"length", "segment", "=", "!=", "parallel", "perpendicular", "or", "collinear"}
)
_FIRST_APART = frozenset(
    {"midpoint", "incenter", "circumcenter", "centroid", "orthocenter", "incircle", "circumcircle"}
)


def canonical(term: Term) -> Term:
    """One spelling for all that mean the same."""
    if not isinstance(term, Call):
        return term
    if term.head in ("similar", "congruent"):
        pairs = zip(*map(names_in, term.args), strict=True)
        return Call(f"{term.head} pairs", tuple(Call("to", pair) for pair in sorted(pairs)))
    args = tuple(map(canonical, term.args))
    if term.head in _RINGS:
        args = min(turns(args), key=repr)
    elif term.head in _REVERSIBLE:
        args = min(args, args[::-1], key=repr)
    elif term.head in _UNORDERED:
        args = tuple(sorted(args, key=repr))
    elif term.head in _FIRST_APART:
        args = (args[0], *sorted(args[1:], key=repr))
    return Call(term.head, args)


def turns(ring: tuple[Term, ...]) -> Iterator[tuple[Term, ...]]:
    return (way[at:] + way[:at] for way in (ring, ring[::-1]) for at in range(len(ring)))


def symmetries(corners: Points, facts: Iterable[Term]) -> list[Mapping[str, str]]:
    """The turns and flips of the corners under which the facts stay the same."""
    known = set(map(canonical, facts))
    renamings = (dict(zip(corners, map(str, way), strict=True)) for way in turns(corners))
    return [r for r in renamings if all(canonical(rename(fact, r)) in known for fact in known)]


def distinct(options: Sequence[Term], renamings: Collection[Mapping[str, str]]) -> list[int]:
    """The place of the first option of each orbit."""
    seen: set[Term] = set()
    kept = []
    for place, option in enumerate(options):
        if canonical(option) not in seen:
            kept.append(place)
            seen.update(canonical(rename(option, renaming)) for renaming in renamings)
            seen.add(canonical(option))
    return kept


def distinct_in_any_order(
    options: Sequence[Term], parts: Sequence[Term], facts: Iterable[Term]
) -> list[int]:
    """As `distinct`, where the parts of a polygon may stand around it in any order."""
    parts = list(map(canonical, parts))
    known = {fact for fact in map(canonical, facts) if not {*parts}.isdisjoint(calls_in(fact))}
    classes = list(range(len(parts)))
    for one, other in permutations(range(len(parts)), 2):
        swap = {parts[one]: parts[other], parts[other]: parts[one]}
        if one < other and all(canonical(replaced(fact, swap)) in known for fact in known):
            classes[other] = classes[one]
    alike: dict[Term, Term] = {part: parts[kind] for part, kind in zip(parts, classes, strict=True)}
    firsts: dict[Term, int] = {}
    for place, option in enumerate(options):
        firsts.setdefault(replaced(canonical(option), alike), place)
    return list(firsts.values())


def replaced(term: Term, parts: Mapping[Term, Term]) -> Term:
    if term in parts or not isinstance(term, Call):
        return parts.get(term, term)
    return Call(term.head, tuple(replaced(arg, parts) for arg in term.args))
