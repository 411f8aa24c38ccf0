"""Certifies a value that coordinates gave, by a box in which its equations have one solution."""

from functools import cached_property
from typing import Any

from flint import arb

from hgrdsl.runtime.algebra.certified.balls import precision
from hgrdsl.runtime.algebra.systems.equations import Algebraic, Tangent
from hgrdsl.runtime.algebra.systems.ring import BITS, Symbol, fraction
from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.analytic.derivation import Derivation
from hgrdsl.runtime.certificates.checker import check
from hgrdsl.runtime.certificates.ledger import Fact, Ledger, Premise
from hgrdsl.runtime.certificates.numbers import InvalidError, Real, written
from hgrdsl.runtime.certificates.polynomials import less, plus, total
from hgrdsl.runtime.certifying.lines import Line, certificate_of, from_ball, real

_MODELLED = "the solution that the models have"


class SystemCertifier:
    def __init__(self, derivation: Derivation, solution: Solution) -> None:
        self._derivation, self._solution = derivation, solution
        self._equations = [equation for stage in solution.stages for equation, _ in stage.equations]
        self._tangents = [each for each in self._equations if isinstance(each, Tangent)]
        self._unknowns = {symbol for stage in solution.stages for symbol, _ in stage.found}
        lowering = derivation.lowering
        self._numbers = {s: n for s, n in lowering.tower.numbers.items() if s not in self._unknowns}
        self._values = list(lowering.ring.values)

    def ledger(self) -> Ledger:
        functions = {f"s{t.ratio}": ("tan", f"s{t.defines}'") for t in self._tangents}
        premises = list(map(Premise, self._facts))
        return Ledger(premises, [self._goal], functions=functions, cases=[_MODELLED])

    def certificate(self) -> list[Any]:
        symbols = {s for each in self._equations for s in each.symbols} - self._numbers.keys()
        center = {f"s{symbol}": self._value(symbol) for symbol in sorted(symbols)}
        center |= {f"s{t.defines}'": self._value(t.defines) - t.offset for t in self._tangents}
        line = Line(
            "isolation",
            self._goal,
            of=[Line("premise", fact) for fact in self._facts],
            center={name: written(value) for name, value in center.items()},
            free=[f"s{symbol}" for symbol in sorted(symbols - self._unknowns)],
            case=_MODELLED,
        )
        try:
            check(certificate_of([line]), self.ledger())
        except InvalidError:
            line.fields["is_multiple"] = True
        return certificate_of([line])

    @property
    def _goal(self) -> Fact:
        is_claim = self._derivation.statements.setup.problem.claim
        return Fact(
            less(f"s{self._derivation.target}", 0 if is_claim else real(self._solution.value))
        )

    @cached_property
    def _facts(self) -> list[Fact]:
        facts = [self._fact(each) for each in self._equations if isinstance(each, Algebraic)]
        shifts = (
            (less(f"s{t.defines}", t.offset), less(f"s{t.defines}'", 0)) for t in self._tangents
        )
        return facts + [Fact(plus(angle, shifted, -1)) for angle, shifted in shifts]

    def _fact(self, equation: Algebraic) -> Fact:
        terms = []
        for powers, coefficient in equation.polynomial.terms():
            names, factor = [], real(fraction(coefficient))
            for symbol in (s for s in sorted(equation.symbols) for _ in range(powers[s])):
                if symbol in self._numbers:
                    factor *= real(self._numbers[symbol])
                else:
                    names.append(f"s{symbol}")
            terms.append((names, factor))
        return Fact(total(terms))

    def _value(self, symbol: Symbol) -> Real:
        with precision(2 * BITS):
            return from_ball(arb(self._values[symbol]))
