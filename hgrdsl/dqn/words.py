"""Describes a theorem by the parts of its compiled form, and never by its name.

The parts are hashed into one fixed vocabulary, so any theorem has a description, and shares much
of it with the theorems that it resembles.
"""

from collections.abc import Iterator
from itertools import combinations
from zlib import crc32

from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, OPERATORS

VOCABULARY = 4096


def word_number(word: str) -> int:
    """Never 0, which stands for no word."""
    return 1 + crc32(word.encode()) % (VOCABULARY - 1)


def theorem_words(theorem: Theorem) -> list[int]:
    return sorted(set(map(word_number, _words(theorem))))


def _words(theorem: Theorem) -> Iterator[str]:
    blocks = {
        "pattern": theorem.premises,
        "constraint": theorem.constraints,
        "visual": theorem.visual,
        "expansion": theorem.expansion,
        "equation": tuple(template.statement for template in theorem.templates),
    }
    yield from (f"cost {theorem.cost}", f"names {len(theorem.sorts)}")
    yield from (f"binds {sort.value}" for sort in theorem.sorts.values())
    yield from (
        f"degree {max(len(atoms) for _, atoms in t.terms)}" for t in theorem.templates if t.terms
    )
    atoms: list[tuple[str, Call]] = []
    for block, terms in blocks.items():
        yield f"{block} has {len(terms)}"
        parts = list(dict.fromkeys(part for term in terms for part in calls_in(term)))
        for index, part in enumerate(parts):
            yield f"{block} {part.head}"
            yield f"{block} {part.head} no. {sum(p.head == part.head for p in parts[:index])}"
            yield f"{block} {part.head}({sorted(map(_outline, part.args))})"
        atoms += ((f"{block} {p.head}", p) for p in parts if p.head not in OPERATORS | COMPARISONS)
    # How two parts share their points is what tells vertical angles from a linear pair.
    for pair in combinations(atoms, 2):
        (one, first), (other, second) = sorted(pair, key=lambda atom: atom[0])
        shared = {*names_in(first)} & {*names_in(second)}
        middles = sum(len(p.args) == 3 and p.args[1] in shared for p in (first, second))
        yield f"{one} and {other} share {len(shared)}, {middles} in the middle"


def _outline(term: Term) -> str:
    return term.head if isinstance(term, Call) else "_" if isinstance(term, str) else str(term)[:4]
