"""The ways of writing a term that mean the same, and one canonical choice among them."""

from collections.abc import Iterator, Mapping
from itertools import product

from hgrdsl.runtime.ir.terms import Call, Loop, Run, Term, rename
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.registry import RELATIONS, argument_orders
from hgrdsl.runtime.primitives.signatures import Sort, turnings

COMMUTATIVE = frozenset({"+", "*", "=", "!=", "~=", "and", "or", "points"})
CORNERS = "corners"
"""The head of a polygon whose order matters, because its corners are paired with another's."""


def is_polygon(term: Term) -> bool:
    return isinstance(term, Call) and term.head in ("triangle", "polygon") and len(term.args) > 1


def spellings(term: Call, definitions: Mapping[str, Definition]) -> Iterator[tuple[Term, ...]]:
    """The argument lists with which a call means the same."""
    definition = definitions.get(term.head)
    orders = (
        definition.argument_orders if definition else argument_orders(term.head, len(term.args))
    )
    turned = [term.args]
    if definition or (term.head in RELATIONS and RELATIONS[term.head].first.pairs_corners):
        turned = _turned_together(term, definition)
    for args, order in product(turned, orders):
        yield tuple(args[column] for column in order)


def canonical(term: Term, definitions: Mapping[str, Definition]) -> Term:
    if isinstance(term, Loop):
        runs = tuple(Run(run.corners, fixed(run.polygon)) for run in term.runs)
        # A loop's own names say only where in which polygon's run they stand.
        names = {c: f"{run.polygon}[{i}]" for run in runs for i, c in enumerate(run.corners)}
        renamed = rename(Loop(term.body, runs), names)
        assert isinstance(renamed, Loop)
        return Loop(canonical(renamed.body, definitions), tuple(sorted(renamed.runs, key=repr)))
    if not isinstance(term, Call):
        return term
    if term.head in COMMUTATIVE:
        args = (canonical(arg, definitions) for arg in term.args)
        return Call(term.head, tuple(sorted(args, key=repr)))
    each = (tuple(canonical(a, definitions) for a in args) for args in spellings(term, definitions))
    return Call("polygon" if term.head == "triangle" else term.head, min(each, key=repr))


def fixed(term: Term) -> Term:
    return Call(CORNERS, term.args) if isinstance(term, Call) and is_polygon(term) else term


def _turned_together(term: Call, definition: Definition | None) -> list[tuple[Term, ...]]:
    args = tuple(map(fixed, term.args))
    sorts = definition.sorts if definition else RELATIONS[term.head].first.signature.sorts
    polygons = [arg for arg, sort in zip(args, sorts, strict=True) if sort is Sort.POLYGON]
    sizes = {len(polygon.args) if isinstance(polygon, Call) else 0 for polygon in polygons}
    if len(sizes) != 1 or 0 in sizes:
        return [args]
    count = sizes.pop() * (2 if definition is None or definition.reversible else 1)
    return [
        tuple(
            Call(CORNERS, turnings(arg.args)[turn])
            if isinstance(arg, Call) and arg in polygons
            else arg
            for arg in args
        )
        for turn in range(count)
    ]
