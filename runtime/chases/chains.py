"""Lays a sum of equations out as a chain of equalities, each of which applies one of them."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product

from hgrdsl.runtime.chases.grounds import Chase, Grounds
from hgrdsl.runtime.chases.linking import Form, Link, added
from hgrdsl.runtime.chases.writing import Terms, Writer
from hgrdsl.runtime.closure.atoms import LINE, Equation, Quantity, Scale, Side
from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.closure.variables import FIRST_COMPOUND
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.thresholds.precision import EQUAL_IN_A_MODEL


class Chain:
    def __init__(self, chase: Chase, grounds: Grounds, before: float, writer: Writer) -> None:
        """Angles and ratios are multiplied through, so that no link is a part of an equation."""
        assert isinstance(chase.atom, Equation)
        scale, left, right, constant = chase.atom
        self.divisor = times = chase.divisor if scale in (Scale.ANGLES, Scale.RATIOS) else 1
        constant = constant**times if scale is Scale.RATIOS else constant * times
        if times > 1 and chase.atom.is_modular:
            constant %= 180
        self._equation = Equation(scale, _multiple(left, times), _multiple(right, times), constant)
        self._links = [Link(share * times, fact) for share, fact in chase.links]
        self._scale, self._writer = scale, writer
        self._lines, self._knowledge = grounds.lines(before), grounds.knowledge

    def lines(self) -> tuple[Term, list[tuple[Term, Fact]]]:
        """Its left side, and then each expression that equals it, with the fact that says so."""
        start, end = self._writer.sides(self._equation)
        form = self._lines.form(self._equation._replace(right=()))
        constant, links, lines = Fraction(self._scale is Scale.RATIOS), self._in_order(form), []
        is_modular = any(_equation(link).is_modular for link in links)
        for link, following in pairwise(links):
            form, own = self._after(form, link), _equation(link)
            if self._scale is Scale.RATIOS:
                constant *= own.constant ** int(link.times)
            else:
                constant += own.constant * link.times
                constant = self._tidied(constant, form) if is_modular else constant
            terms = self._named(form, [own, _equation(following), self._equation])
            lines.append((self._writer.sum(self._scale, terms, constant), link.fact))
        return start, lines + [(end, link.fact) for link in links[-1:]]

    def _tidied(self, degrees: Fraction, form: Form) -> Fraction:
        """Any half turn would do. With no directed angle, the one that leaves a sum under 180°."""
        if not form or min(form) < FIRST_COMPOUND:
            return 90 - (90 - degrees) % 180
        terms = [(self._knowledge.variables.quantity(v), int(times)) for v, times in form.items()]
        half_turns = self._knowledge.figure.total(Scale.ANGLES, terms, None) + degrees / 180
        return degrees - 180 * math.floor(float(half_turns) + EQUAL_IN_A_MODEL)

    def _after(self, form: Form, link: Link) -> Form:
        return added(form, self._lines.form(_equation(link)).items(), -link.times)

    def _in_order(self, start: Form) -> list[Link]:
        """Greedily by the size of the next expression, from the end that gives smaller ones."""

        def walk(form: Form, sign: int) -> tuple[float, list[Link]]:
            waiting, order, total = list(self._links), [], 0.0
            while waiting:
                forms = [self._after(form, Link(sign * times, fact)) for times, fact in waiting]
                sizes = [
                    len(each) + sum(abs(float(t)) for t in each.values()) / 4 for each in forms
                ]
                index = sizes.index(min(sizes))
                form, total = forms[index], total + sizes[index] * (len(waiting) > 1)
                order.append(waiting.pop(index))
            return total, order[::sign]

        end = added(start, self._lines.form(self._equation).items(), -1)
        return min(walk(start, 1), walk(end, -1), key=lambda walked: walked[0])[1]

    def _named(self, form: Form, context: Sequence[Equation]) -> Terms:
        quantity = self._knowledge.variables.quantity
        lines = {
            v: t for v, t in form.items() if self._scale is Scale.ANGLES and v < FIRST_COMPOUND
        }
        others = [(quantity(v), times) for v, times in form.items() if v not in lines]
        return [*others, *self._angles(lines, context)]

    def _angles(
        self, lines: Form, context: Sequence[Equation]
    ) -> Iterator[tuple[Quantity, int | Fraction]]:
        """Pairs the lines into angles: as the equations nearby do, or else at a known point."""
        points_on, apart = self._lines.points_on, self._knowledge.figure.apart
        written = [q for equation in context for q, _ in equation.terms if q[0] == LINE]
        spans = [frozenset(quantity[1:]) for quantity in written]
        familiar = [point for quantity in written for point in quantity[1:]]

        def merit(pair: tuple[int, int]) -> tuple[bool, bool]:
            one, other = map(points_on, pair)
            angles = zip(spans[::2], spans[1::2], strict=False)
            is_written = any(
                (a <= one and b <= other) or (b <= one and a <= other) for a, b in angles
            )
            return bool(one & other), is_written

        def through(line: int, vertex: int | None) -> Quantity:
            points = [p for p in (*familiar, *sorted(points_on(line))) if p in points_on(line)]
            own = [p for span in spans if span <= points_on(line) for p in sorted(span)] + points
            first = own[0] if vertex is None else vertex
            return LINE, first, next(point for point in own if apart[first, point])

        while lines:
            starts, ends = ([v for v, times in lines.items() if s * times > 0] for s in (-1, 1))
            start, end = max(product(starts, ends), key=merit)
            times, vertex = (
                min(-lines[start], lines[end]),
                min(points_on(start) & points_on(end), default=None),
            )
            yield from ((through(start, vertex), -times), (through(end, vertex), times))
            lines = added(lines, [(start, times), (end, -times)])


def _equation(link: Link) -> Equation:
    assert isinstance(link.fact.atom, Equation)
    return link.fact.atom


def _multiple(side: Side, times: int) -> Side:
    return tuple((quantity, own * times) for quantity, own in side)
