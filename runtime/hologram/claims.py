"""What a claim speaks of, though it states nothing. Some theorems wait for this."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import CENTER_OF, written_out
from hgrdsl.runtime.ir.vocabulary import cues
from hgrdsl.runtime.primitives.cues import HAS_BOUND
from hgrdsl.runtime.primitives.incidence import ON_A_LINE


def spoken_of(
    claim: Term, definitions: Mapping[str, Definition], points: Sequence[str]
) -> Iterator[Call]:
    """The cues in its definitions, and each pair of the points that it puts on a line or circle."""
    if empty := [part.head for part in calls_in(claim) if part.head in cues()]:
        raise ProblemError(f"`{empty[0]}` cannot stand in `prove`: it states nothing of the figure")
    if any(part.head in ("<", "<=") for part in calls_in(claim)):
        yield from (Call(HAS_BOUND, (point,)) for point in points)
    own = {*names_in(claim)}
    for part in calls_in(written_out([claim], definitions)[0]):
        names = names_in(part)
        if not own >= {*names} or any(inner.head == CENTER_OF for inner in calls_in(part)):
            continue
        if part.head in cues():
            yield part
        elif part.head in (*ON_A_LINE, "concyclic"):
            yield from (Call("mentioned", pair) for pair in combinations(names, 2))
