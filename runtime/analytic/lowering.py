"""Lowers equations between measures to polynomials in the coordinates of one frame."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from flint import arb

from hgrdsl.runtime.algebra.systems.equations import Algebraic, Tangent
from hgrdsl.runtime.algebra.systems.ring import IntractableError, Polynomial, Ring, Symbol
from hgrdsl.runtime.algebra.systems.tower import Tower
from hgrdsl.runtime.analytic.formulas import Formulas, Use
from hgrdsl.runtime.analytic.frames import Frame
from hgrdsl.runtime.analytic.quotients import Quotient, Quotients
from hgrdsl.runtime.analytic.statements import Demand
from hgrdsl.runtime.analytic.turns import Sum, Turn, Turns
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC, in_degrees, quantities_in
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.text.number_terms import linear_term

_SPARE_SYMBOLS = 96
_INVERSES = ("asin", "acos", "atan")
_PLACED = ("x", "y", "radius")
_STEEP = 1e-4
"""In degrees. An angle this near to a right one goes by its cotangent."""


@dataclass(eq=False)
class Source:
    """What an equation of the system is told by."""

    equation: Call
    demand: Demand | None = None
    uses: dict[Use, None] = field(default_factory=dict)
    """The formulas that were put into it."""
    also: dict[Demand, None] = field(default_factory=dict)
    """The givens by which its unknowns were replaced."""


class Lowering:
    def __init__(self, formulas: Formulas, frame: Frame) -> None:
        self._formulas, self._frame = formulas, frame
        self.ring = Ring(2 * len(frame.placement) + _SPARE_SYMBOLS)
        self.tower = Tower(self.ring)
        self.quotients = Quotients(self.ring, self.tower)
        self._turns = Turns(self.ring, self.quotients, self._turn, self._size)
        self._symbols: dict[Term, Symbol] = {}
        self._letters: dict[str, tuple[Sum, list[Demand]]] = {}
        """Unknowns that stand for sums of angles."""
        self._tangents: dict[str, Polynomial] = {}
        self._stated: dict[Term, tuple[Term, Demand]] = {}
        """The lengths that are given outright."""
        self._demand: Demand | None = None
        self._open: list[Term] = []
        self.constants = self.tower.constants
        self._source = Source(call("="))

    @property
    def meanings(self) -> Mapping[Symbol, Term]:
        tangents = {s: call("tan", _written(total)) for s, total in self._turns.parts.items()}
        return tangents | {symbol: term for term, symbol in self._symbols.items()}

    def absorbs(self, demand: Demand) -> bool:
        """Whether it serves to write an unknown as a sum of angles. Ask all givens first."""
        for measure, size in (demand.equation.args, demand.equation.args[::-1]):
            if head_of(measure) == "length" and not names_in(size) and not demand.is_rough:
                self._stated.setdefault(_spelt(measure), (size, demand))
        with self._telling(Source(demand.equation, demand)) as source:
            total = self._difference(demand.equation)
        letters = [term for term in total.times if isinstance(term, str)] if total else []
        if total is None or not letters or len(letters) == len(total.times):
            return False
        value = Sum({letters[0]: Fraction(1)}).plus(total, -1 / total.times[letters[0]])
        self._letters[letters[0]] = value, [demand, *source.also]
        return True

    def equation(self, demand: Demand) -> Algebraic:
        self._demand = demand
        with self._telling(Source(demand.equation, demand)) as source:
            total = self._difference(demand.equation)
            if total and any(isinstance(term, Call) for term in total.times):
                return Algebraic(self._turns.closing(total, source), source)
            left, right = map(self._lowered, demand.equation.args)
            whole = self.quotients.sum(left, right, -1).top
            return Algebraic(self.quotients.rationalized(whole), source)

    def target(self, expression: Term) -> Symbol:
        self._demand = None
        with self._telling(Source(call("=", expression, expression))) as source:
            top, bottom = quotient = self._lowered(expression)
            for symbol in self._symbols.values():
                if top == self.ring[symbol] * bottom:
                    return symbol
            symbol = self._symbols[expression] = self.quotients.symbol(
                self.quotients.value(quotient)
            )
            self.quotients.define(symbol, self.ring[symbol] * bottom - top, source)
        return symbol

    @contextmanager
    def _telling(self, source: Source) -> Iterator[Source]:
        outer, self._source = self._source, source
        try:
            yield source
        finally:
            self._source = outer

    def _lowered(self, term: Term) -> Quotient:
        quotients = self.quotients
        if not names_in(term):
            return self._constant(term)
        if (total := self._sum(term)) and any(isinstance(t, Call) for t in total.times):
            bare, factor = total.primitive()
            angle = self.ring[self._angle(bare)] * self.ring.constant(factor)
            return quotients.of(angle + self.ring.constant(total.constant))
        if term in self._frame.fixed:
            return self._lowered(self._frame.fixed[term])
        if isinstance(term, str) and term in self._letters:
            return self._lowered(_written(self._letters[term][0]))
        if isinstance(term, str) or head_of(term) in _PLACED:
            return quotients.of(self.ring[self._symbol(term)])
        assert isinstance(term, Call)
        if term.head in MEASURES:
            return self._measure(term)
        if term.head in TRIGONOMETRIC and (total := self._sum(term.args[0])):
            return self._turns.ratio(term.head, total, self._source)
        return self._operated(term)

    def _constant(self, term: Term) -> Quotient:
        match term:
            case Call(head, [angle]) if head in TRIGONOMETRIC and (total := self._sum(angle)):
                if self._turns.is_in_radicals(total.constant):
                    return self._turns.ratio(head, total, self._source)
            case Call("+" | "-" | "*" | "/"):
                return self._operated(term)
        return self.quotients.number(constant_value(term))

    def _operated(self, term: Call) -> Quotient:
        quotients, x = self.quotients, self._lowered(term.args[0])
        match term.head, term.args[1:]:
            case "negative", _:
                return Quotient(-x.top, x.bottom)
            case "abs", _:
                return quotients.absolute(x)
            case "sqrt", _:
                return quotients.power(x, Fraction(1, 2), self._source)
            case "^", [exponent] if (total := self._sum(exponent)) and not total.times:
                return quotients.power(x, total.constant, self._source)
            case "+" | "-", [other]:
                return quotients.sum(x, self._lowered(other), 1 if term.head == "+" else -1)
            case "*" | "/", [other]:
                y = self._lowered(other)
                return quotients.product(x, y if term.head == "*" else Quotient(y.bottom, y.top))
        raise IntractableError

    def _measure(self, measure: Call) -> Quotient:
        value, demand = self._stated.get(_spelt(measure), (None, None))
        if value is not None and demand and demand is not self._demand:
            self._source.also[demand] = None
            return self._lowered(value)
        use = self._use_for(measure)
        if (equation := use.equations[0]).args[0] != measure or measure in self._open:
            raise IntractableError
        self._open.append(measure)
        with self._telling(Source(equation, uses={use: None})) as own:
            quotient = self._lowered(equation.args[1])
        self._open.pop()
        self._source.uses |= own.uses
        self._source.also |= own.also
        for symbol in self.quotients.radicands:
            if (
                quotient.top == self.ring[symbol] * quotient.bottom
                and symbol not in self._symbols.values()
            ):
                self._symbols[measure] = symbol
        return quotient

    def _use_for(self, measure: Call) -> Use:
        if (use := self._formulas.use_for(measure)) is None:
            raise IntractableError
        return use

    def _symbol(self, term: Term) -> Symbol:
        if term not in self._symbols:
            self._symbols[term] = self.quotients.symbol(arb(self._frame.size_of(term)))
        return self._symbols[term]

    def _difference(self, equation: Call) -> Sum | None:
        return self._sum(call("-", *equation.args))

    def _sum(self, term: Term) -> Sum | None:
        """If it is one of angles and unknowns."""
        if not names_in(term):
            value = constant_value(term)
            return Sum({}, Fraction(value)) if isinstance(value, int | Fraction) else None
        if isinstance(term, str) and term in self._letters:
            total, demands = self._letters[term]
            self._source.also |= dict.fromkeys(demands)
            return self._sum(_written(total))
        if isinstance(term, str) or head_of(term) in _INVERSES:
            return Sum({term: Fraction(1)})
        assert isinstance(term, Call)
        if term.head in MEASURES:
            return self._sum_for(term) if in_degrees(term) else None
        if term.head not in ("+", "-", "*", "/", "negative"):
            return None
        match term.head, [self._sum(arg) for arg in term.args]:
            case "negative", [Sum() as x]:
                return x.scaled(-1)
            case "+" | "-", [Sum() as x, Sum() as y]:
                return x.plus(y, 1 if term.head == "+" else -1)
            case "*", [Sum() as x, Sum() as y] if not (x.times and y.times):
                return x.scaled(y.constant) if x.times else y.scaled(x.constant)
            case "/", [Sum() as x, Sum() as y] if y.constant and not y.times:
                return x.scaled(1 / y.constant)
        return None

    def _sum_for(self, angle: Call) -> Sum | None:
        use = self._use_for(angle)
        self._source.uses[use] = None
        left, right = use.equations[0].args
        return self._sum(right) if left == angle else Sum({angle: Fraction(1)})

    def _size(self, total: Sum) -> float:
        return self._frame.size_of(_written(total))

    def _turn(self, angle: Term) -> Turn:
        one = Fraction(1)
        match angle:
            case str():
                if angle not in self._tangents:
                    self._tangents[angle] = self._turns.tangent(Sum({angle: one}))
                return Turn(self.quotients.one, self._tangents[angle])
            case Call("atan", [ratio]):
                sides: tuple[Term, Term] = one, ratio
            case Call("asin" | "acos", [ratio]):
                other = call("sqrt", call("-", one, call("*", ratio, ratio)))
                sides = (other, ratio) if angle.head == "asin" else (ratio, other)
            case Call():
                sides = _sides_of(self._use_for(angle).equations[0])
        run, rise = map(self._lowered, sides)
        return Turn(self.ring.times(run.top, rise.bottom), self.ring.times(rise.top, run.bottom))

    def _angle(self, total: Sum) -> Symbol:
        """A symbol for its size in degrees, which is tied to one for its tangent."""
        if (term := _written(total)) not in self._symbols:
            offset = 90 * (abs(self._size(total) % 180 - 90) < _STEEP)
            shifted = total.plus(Sum({}, Fraction(offset)), -1)
            own = Source(call("=", term, term), None, {}, self._source.also)
            with self._telling(own):
                self._sum(term)
                run, rise = self._turns.of(shifted, own)
            ratio = self._turns.symbol_of(tangent := self._turns.tangent(shifted))
            self.quotients.define(ratio, tangent * run - rise, own)
            self.quotients.definitions.append(Tangent(self._symbol(term), ratio, offset))
        return self._symbols[term]

    def tie_unknowns(self) -> None:
        """Links each unknown that stands both inside a function and outside. Call this last."""
        for letter, tangent in self._tangents.items():
            if letter in self._symbols:
                link = Tangent(self._symbols[letter], self._turns.symbol_of(tangent), 0)
                self.quotients.definitions.append(link)


def _spelt(measure: Term) -> Term:
    """The same for both names of a length."""
    match measure:
        case Call("length", [str(one), str(other)]):
            return call("length", min(one, other), max(one, other))
    return measure


def _sides_of(equation: Call) -> tuple[Term, Term]:
    """The run and the rise, from `sin(angle) * RUN = cos(angle) * RISE`."""
    match equation.args:
        case [Call("*", [Call("sin") as sine, run]), Call("*", [Call("cos") as cosine, rise])]:
            if sine.args == cosine.args == (*quantities_in(equation)[:1],):
                return run, rise
    raise IntractableError


def _written(total: Sum) -> Term:
    return linear_term([*((n, term) for term, n in total.times.items()), (total.constant, None)])
