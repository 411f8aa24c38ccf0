"""Finds where a theorem comes closest to matching, and which premises it lacks there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.lowering.planner import make_plan
from hgrdsl.compiler.lowering.symmetry import Symmetry
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.visual import looks_true
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.primitives.values import Binding

_MOST_WEAKENED = 3
_MOST_FREE_POINTS = 3
_MOST_CANDIDATES = 5000
_NO_SYMMETRY = Symmetry((), rotatable=False, reversible=False)


@dataclass(frozen=True)
class NearMiss:
    binding: Binding
    lacking: tuple[Term, ...]
    """Relations and constraints that are not known to hold."""
    unseen: Mapping[Term, bool | None]
    """Visual tests that are false, or unknown."""

    def __len__(self) -> int:
        return len(self.lacking) + len(self.unseen)


def near_misses(
    theorem: CheckedTheorem, view: View, definitions: Mapping[str, Definition]
) -> list[NearMiss]:
    """The bindings that lack the fewest premises, and among those the fewest of the pattern's."""
    misses: list[NearMiss] = []
    for count in range(min(len(theorem.pattern), _MOST_WEAKENED) + 1):
        for weakened in combinations(theorem.pattern, count):
            for pattern in _weaker_patterns(theorem, weakened, definitions):
                loose = replace(theorem, pattern=pattern, constraints=(), visual=())
                plan = make_plan(loose, _NO_SYMMETRY)
                rows = Matcher(plan, view).poll()[:_MOST_CANDIDATES]
                bindings = (dict(zip(plan.names, row, strict=True)) for row in rows)
                misses += (miss for b in bindings if len(miss := _weighed(theorem, b, view)))
        if any(len(miss) <= count + 1 for miss in misses):
            break

    def distance(miss: NearMiss) -> tuple[int, int]:
        return len(miss), sum(term in theorem.pattern for term in miss.lacking)

    least = min(map(distance, misses), default=None)
    return [miss for miss in misses if distance(miss) == least]


def _weighed(theorem: CheckedTheorem, binding: Binding, view: View) -> NearMiss:
    view.deadline.check()
    hologram = view.hologram
    premises = theorem.pattern + theorem.constraints
    lacking = tuple(term for term in premises if not entailed(hologram, term, binding, set()))
    seen = {test: looks_true(hologram, test, binding) for test in theorem.visual}
    return NearMiss(binding, lacking, {test: truth for test, truth in seen.items() if not truth})


def _weaker_patterns(
    theorem: CheckedTheorem, weakened: tuple[Term, ...], definitions: Mapping[str, Definition]
) -> Iterator[tuple[Term, ...]]:
    """The pattern with some relations cut down to the figures in them, and then to nothing."""
    kept = [term for term in theorem.pattern if term not in weakened]
    remains = [figure for term in weakened for figure in _figures_in(term, definitions)]
    for pattern in dict.fromkeys([(*kept, *remains), tuple(kept)]):
        free = {
            name: sort for name, sort in theorem.sorts.items() if name not in names_in(*pattern)
        }
        if len(free) <= _MOST_FREE_POINTS and {*free.values()} <= {
            Sort.POINT,
            Sort.CIRCLE,
            Sort.POLYGON,
        }:
            yield (*pattern, *(call(sort.value, name) for name, sort in free.items()))


def _figures_in(relation: Term, definitions: Mapping[str, Definition]) -> list[Call]:
    assert isinstance(relation, Call)
    head, args = relation
    if head in ("triangle", "polygon"):
        return [call("segment", a, b) for a, b in pairwise(args)]
    if head == "between":
        return [call("segment", args[0], args[2])]
    inside = [part for term in written_out([relation], definitions) for part in calls_in(term)]
    return [
        part
        for part in dict.fromkeys(inside)
        if part.head in ("segment", "triangle", "polygon")
        and part != relation
        and all(arg in names_in(relation) for arg in part.args)
    ]
