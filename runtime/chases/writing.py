"""Writes the closure's atoms as lines for readers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial, reduce

from hgrdsl.runtime.closure.atoms import (
    ANGLE,
    COINCIDENT,
    FIXED_BY,
    LINE,
    PRODUCT,
    UNIT,
    Atom,
    Equation,
    Quantity,
    Scale,
)
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.text.notation import measure_text, statement_line

Terms = Sequence[tuple[Quantity, int | Fraction]]


class Writer:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def statement(self, atom: Atom) -> Term:
        points = tuple(self.names[point] for point in atom.points)
        if isinstance(atom, Equation):
            return self._of_two_lines(atom) or call("=", *self.sides(atom))
        if atom.head == COINCIDENT:
            return "{} and {} are one point".format(*points)
        return statement_line(
            Call(atom.head, (*sorted(points),) if atom.head in FIXED_BY else points), {}
        )

    def sides(self, equation: Equation) -> tuple[Term, Term]:
        scale, left, right, constant = equation
        return self.sum(scale, left, Fraction(scale is Scale.RATIOS)), self.sum(
            scale, right, constant
        )

    def sum(self, scale: Scale, terms: Terms, constant: Fraction) -> Term:
        """For ratios it is a product. Each line that is taken away pairs with the next added."""
        if scale is Scale.RATIOS:
            return self._product(terms, constant)
        parts = [(self._measure(q, scale), times) for q, times in terms if q[0] not in (LINE, UNIT)]
        starts, ends = ([t for t in terms if t[0][0] == LINE and s * t[1] > 0] for s in (-1, 1))
        parts += (
            (self._turn(a, b), times) for (a, _), (b, times) in zip(starts, ends, strict=True)
        )
        constant += sum(times for quantity, times in terms if quantity[0] == UNIT)
        signed = [
            (t > 0, part if abs(t) == 1 else call("*", Fraction(abs(t)), part)) for part, t in parts
        ]
        if constant or not signed:
            number = call("°", abs(constant)) if scale is Scale.ANGLES else abs(constant)
            signed.append((constant >= 0, number))
        (is_added, total), *rest = sorted(signed, key=lambda entry: not entry[0])
        total = total if is_added else call("negative", total)
        for is_added, part in rest:
            total = call("+" if is_added else "-", total, part)
        return total

    def _of_two_lines(self, equation: Equation) -> Term | None:
        """As parallel or perpendicular lines, if it says so."""
        match equation.terms:
            case [((kind, *one), -1 | 1 as times), ((_, *other), opposite)] if kind == LINE:
                if times == -opposite and equation.constant % 90 == 0:
                    sign = "⊥" if equation.constant % 180 else "∥"
                    return f"{self._joined(one)} {sign} {self._joined(other)}"
        return None

    def _product(self, terms: Terms, constant: Fraction) -> Term:
        def factors(sign: int, number: int) -> list[Term]:
            own = (
                (self._joined(q[1:]), sign * t) for q, t in terms if sign * t > 0 and q[0] != UNIT
            )
            powers = (
                name if times == 1 else call("^", name, Fraction(times)) for name, times in own
            )
            return [*[Fraction(number)] * (number != 1), *powers]

        above, below = factors(1, constant.numerator), factors(-1, constant.denominator)
        top: Term = reduce(partial(call, "*"), above or [Fraction(1)])
        return call("/", top, reduce(partial(call, "*"), below)) if below else top

    def _measure(self, quantity: Quantity, scale: Scale) -> Term:
        kind, *points = quantity
        if kind == ANGLE:
            return f"∠{self._joined(points)}"
        if kind == PRODUCT:
            return call("*", self._joined(points[:2]), self._joined(points[2:]))
        name = self._joined(points)
        return call("^", name, Fraction(2)) if scale is Scale.SQUARES else name

    def _turn(self, start: Quantity, end: Quantity) -> str:
        one, other = ([self.names[point] for point in line[1:]] for line in (start, end))
        if len(shared := {*one} & {*other}) == 1:
            ends = [name for name in one + other if name not in shared]
            return measure_text(call("directed_angle", ends[0], shared.pop(), ends[1]))
        return measure_text(call("directed_angle", call("segment", *one), call("segment", *other)))

    def _joined(self, points: Iterable[int]) -> str:
        return "".join(self.names[point] for point in points)
