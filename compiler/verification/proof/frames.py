"""Lays axes on a theorem's figure, in ways that lose no generality."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, zip_longest

from hgrdsl.compiler.semantics.lints import linked_names
from hgrdsl.compiler.verification.proof.cases import MOTION, WIDTHS, Case
from hgrdsl.compiler.verification.proof.formulas import POSITIVE, ZERO
from hgrdsl.compiler.verification.proof.rationals import DERIVED_SYMBOLS, Rational, Ring
from hgrdsl.compiler.verification.proof.statement import Statement
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, figure_sort, is_anchored, record_of
from hgrdsl.runtime.primitives.registry import BUILT_IN, MEASURES, RELATIONS
from hgrdsl.runtime.primitives.signatures import Sort

Frame = tuple[tuple[str, ...], ...]
"""The names of each part that can move by itself. The first is at the origin, and the second on
the x axis. Later ones are placed by earlier ones where there is a choice."""


def frames_for(statement: Statement) -> list[Frame]:
    """The likeliest first."""
    options = [list(_orders(part, statement)) for part in _parts(statement)]
    frames = (
        tuple(order or own[0] for order, own in zip(row, options, strict=True))
        for row in zip_longest(*options)
    )
    return list(dict.fromkeys(frames))


def symbols_for(statement: Statement) -> int:
    return 4 + sum(WIDTHS[sort] + 1 for sort in statement.sorts.values())


def first_cases(statement: Statement, frame: Frame, ring: Ring) -> list[Case]:
    symbols, zero = count(DERIVED_SYMBOLS), ring.constant(0)
    coordinates: dict[str, tuple[Rational, ...]] = {}
    loose, axes, heights = [], [], []
    for part in frame:
        for index, name in enumerate(part):
            x, y, *rest, spare = (next(symbols) for _ in range(WIDTHS[statement.sorts[name]] + 1))
            own = list(map(ring.symbol, (x, y, *rest)))
            if index > 1 or name in statement.new:
                loose.append((x, y, spare))
                heights += [y] * (index == 2 and name not in statement.new)
            elif index:
                own[1] = zero
                axes.append(x)
            else:
                own[:2] = zero, zero
            coordinates[name] = tuple(own)
    case = Case(coordinates, tuple(loose))
    if anchored := is_anchored(*statement.terms()):
        coordinates[MOTION] = motion = tuple(ring.symbol(next(symbols)) for _ in range(4))
        case = case.choosing(motion[2] ** 2 + motion[3] ** 2, POSITIVE)
    heads = {part.head for term in statement.terms() for part in calls_in(term)}
    can_mirror = not any(record.signed for head in heads for record in BUILT_IN.get(head, ()))
    for symbol in axes + heights * can_mirror:
        case = case.choosing(ring.symbol(symbol), POSITIVE | ZERO)
    if axes and (anchored or all(map(_keeps_to_scale, statement.terms()))):
        return [*case.given({axes[0]: ring.constant(1)}), *case.given({axes[0]: zero})]
    return [case]


def _parts(statement: Statement) -> list[list[str]]:
    """Only comparisons and likenesses tie one part to another, and they ignore where each lies."""
    terms = statement.terms()
    ties: list[Term] = [call("", name) for name in statement.sorts]
    for part in (part for term in terms for part in calls_in(term)):
        is_relation = part.head in RELATIONS and part.head not in ("similar", "congruent", "points")
        if is_relation or part.head in MEASURES or figure_sort(part.head):
            ties.append(part)
    if statement.new or is_anchored(*terms):
        ties.append(call("", *statement.sorts))
    parts = [[name for name in statement.sorts if name in part] for part in linked_names(ties)]
    return sorted(parts, key=lambda part: list(statement.sorts).index(part[0]))


def _orders(names: Sequence[str], statement: Statement) -> Iterator[tuple[str, ...]]:
    """A circle's center, or a point that many lines pass through, makes a good origin."""
    old = [name for name in names if name not in statement.new]
    points = [name for name in old if statement.sorts[name] is Sort.POINT]
    premises = [term for term in statement.premises if isinstance(term, Call)]
    centers = {term.args[0] for term in premises if term.head == "center"}
    ties = Counter(
        name
        for term in premises
        if term.head in ("between", "collinear", "on_line", "on", "=")
        for name in names_in(term)
    )
    hubs = sorted(old, key=lambda name: (-ties[name], statement.sorts[name] is Sort.POINT))
    circles = [name for name in hubs if statement.sorts[name] is Sort.CIRCLE]
    rings = [n for term in premises if term.head in ("triangle", "polygon") for n in names_in(term)]
    order = [name for name in dict.fromkeys([*rings, *points, *old]) if name in old]
    for origin in dict.fromkeys([*circles[:1], *order[:1], *hubs[:2], *order[1:3]]):
        near = (n for term in premises if origin in names_in(term) for n in names_in(term))
        axes = [name for name in points if name != origin and name not in centers]
        axis = [name for name in (*near, *order) if name in axes][:1]
        first = [origin, *axis]
        yield tuple(dict.fromkeys([*first, *order, *names]))
        yield tuple(dict.fromkeys([*first, *order[::-1], *names]))


def _keeps_to_scale(statement: Term) -> bool:
    comparisons = (part for part in calls_in(statement) if part.head in COMPARISONS)
    return all(_dimension(call("+", *part.args)) is not None for part in comparisons)


def _dimension(term: Term) -> Fraction | None:
    """The power of length in an expression, if all its terms have the same."""
    if not isinstance(term, Call):
        return Fraction(0)
    if term.head in MEASURES:
        return Fraction(record_of(term, MEASURES).unit.value[0])
    is_sum = head_of(term) in ("+", "-", "sum")
    found = [_dimension(arg) for arg in term.args if not (is_sum and arg == 0)]
    powers = [power for power in found if power is not None]
    if len(powers) < len(found):
        return None
    if not any(powers):
        return Fraction(0)
    match term.head:
        case "*":
            return powers[0] + powers[1]
        case "/":
            return powers[0] - powers[1]
        case "sqrt":
            return powers[0] / 2
        case "^" if isinstance(exponent := constant_value(term.args[1]), int | Fraction):
            return powers[0] * exponent
        case "+" | "-" | "sum" | "negative" | "abs" if len({*powers}) == 1:
            return powers[0]
    return None
