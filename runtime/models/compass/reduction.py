"""Rewrites statements in the few terms that a ruler and a compass work with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, product

from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.terms import Call, Loop, Term, call, head_of, names_in, rename
from hgrdsl.runtime.ir.unfolding import CENTER_OF
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC, quantities_in
from hgrdsl.runtime.models.compass.scaling import UNIT
from hgrdsl.runtime.primitives.plane import RADIAN
from hgrdsl.runtime.primitives.signatures import sides_of

_TURN = Fraction(360)
_ON_ONE_LINE = ("between", "on_line", "collinear")


def cases_of(statements: Iterable[Term]) -> Iterator[list[Call]]:
    """For each way to choose among the branches of every `or`, the plain statements."""
    for parts in product(*(list(_cases(statement)) for statement in statements)):
        yield list(dict.fromkeys(statement for part in parts for statement in part))


def _cases(statement: Term) -> Iterator[list[Call]]:
    if isinstance(statement, Loop):
        turns = unroll(statement.runs, {}, lambda polygon, _: names_in(polygon))
        yield from cases_of(rename(statement.body, turn) for turn in turns)
        return
    assert isinstance(statement, Call)
    if statement.head == "and":
        yield from cases_of(statement.args)
    elif statement.head == "or":
        yield from (case for branch in statement.args for case in _cases(branch))
    else:
        yield [statement]


class Circles:
    """Takes each circle apart into a point and a number, which are placed like any others."""

    def __init__(self, names: Sequence[str], statements: Iterable[Call]) -> None:
        named = {s.args[1]: s.args[0] for s in statements if _names_a_center(s)}
        self.parts: Mapping[str, tuple[str, str]] = {
            name: (str(named.get(name, f"center of {name}")), f"radius of {name}") for name in names
        }

    def needed_for(self, *terms: Term) -> frozenset[str]:
        return frozenset(part for name in names_in(*terms) for part in self.parts.get(name, [name]))

    def reduced(self, term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        match term:
            case Call(head, [str(circle)]) if head in (CENTER_OF, "radius"):
                return self.parts[circle][head == "radius"]
            case Call("on", [point, str(circle)]):
                center, radius = self.parts[circle]
                return call("=", call("length", self.reduced(point), center), radius)
            case Call("measure", [Call("minor_arc" | "major_arc" as arc, [a, b, str(circle)])]):
                angle = call("angle", a, self.parts[circle][0], b)
                return angle if arc == "minor_arc" else call("-", _TURN, angle)
            case Call("measure", [Call("arc", [a, through, b, _])]):
                return call("-", _TURN, call("*", Fraction(2), call("angle", a, through, b)))
            case Call("length", [Call(_, [*_, str(circle)]) as arc]):
                per_degree = call("*", self.parts[circle][1], Fraction(1 / RADIAN))
                return call("*", self.reduced(call("measure", arc)), per_degree)
            case Call("perimeter", [Call("triangle" | "polygon", corners)]):
                sides = (Call("length", ends) for ends in sides_of(corners))
                return self.reduced(reduce(partial(call, "+"), sides))
            case Call("reflex", points):
                return call("-", _TURN, Call("angle", points))
        return Call(term.head, tuple(map(self.reduced, term.args)))


def lines_in(statements: Iterable[Term]) -> list[tuple[str, ...]]:
    """The points of each line that has three or more."""
    lines: list[set[str]] = []
    for points in ({*names_in(s)} for s in statements if head_of(s) in _ON_ONE_LINE):
        while same := next((line for line in lines if len(line & points) > 1), None):
            lines.remove(same)
            points |= same
        lines.append(points)
    return [tuple(sorted(line)) for line in lines if len(line) > 2]


def corresponding_parts(statement: Call) -> Iterator[Call]:
    """What makes two polygons similar or congruent, as equations."""
    pairs = list(zip(*map(names_in, statement.args), strict=False))
    for corner in zip(pairs[-1:] + pairs, pairs, pairs[1:] + pairs[:1], strict=False):
        yield Call("=", tuple(Call("angle", points) for points in zip(*corner, strict=True)))
    for ends in combinations(pairs, 2) if statement.head == "congruent" else ():
        yield Call("=", tuple(Call("length", points) for points in zip(*ends, strict=True)))


def isolated(quantity: Term, side: Term, value: Term) -> Term | None:
    """What `side = value` makes a quantity that occurs in it once, if there is one such value."""
    if side == quantity:
        return value
    assert isinstance(side, Call)
    first, last = side.args[0], side.args[-1]
    in_first = quantity in quantities_in(first)
    inner, other = (first, last) if in_first else (last, first)
    match side.head:
        case "+" | "*":
            value = call("-" if side.head == "+" else "/", value, other)
        case "-" | "/" if in_first:
            value = call("+" if side.head == "-" else "*", value, other)
        case "-" | "/":
            value = call(side.head, other, value)
        case "negative":
            value = call("negative", value)
        case "sqrt":
            value = call("*", value, value)
        case "^" if other == 2 and (head_of(inner) == "length" or inner == UNIT):
            value = call("sqrt", value)
        case head if head in TRIGONOMETRIC and head_of(inner) == "angle":
            # Any other angle with this value lies between the same two lines.
            value = call(f"a{head}", value)
        case _:
            return None
    return isolated(quantity, inner, value)


def _names_a_center(statement: Call) -> bool:
    return statement.head == "center" and isinstance(statement.args[0], str)
