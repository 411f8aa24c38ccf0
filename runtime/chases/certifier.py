"""Certifies the prover's chases, whose multipliers it has already found."""

from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any

from hgrdsl.runtime.certificates.ledger import HALF_TURNS, Fact, Ledger, Premise
from hgrdsl.runtime.certificates.numbers import written
from hgrdsl.runtime.certificates.polynomials import listed, total, variables_in
from hgrdsl.runtime.certifying.lines import Line, certificate_of
from hgrdsl.runtime.chases.grounds import Chase, Lines
from hgrdsl.runtime.chases.replay import Replay
from hgrdsl.runtime.closure.atoms import LENGTH, LINE, Equation, Scale

_DIVIDED = "the figure chooses the part"


class ChaseCertifier:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay

    def ledger(self) -> Ledger:
        premises = [Premise(part.fact) for line in self._lines for part, _ in line.fields["of"]]
        products = (line for line in self._lines if line.rule == "product")
        facts = (part.fact for line in products for part, _ in [(line, 1), *line.fields["of"]])
        lengths = {name for fact in facts for name in variables_in(fact.polynomial)}
        return Ledger(premises, [line.fact for line in self._lines], lengths, cases=[_DIVIDED])

    def certificate(self) -> list[Any]:
        return certificate_of(self._lines)

    @cached_property
    def _lines(self) -> list[Line]:
        replay = self._replay
        moments = [(chase, step.firing.moment) for step in replay.steps for chase in step.chases]
        moments += ((chase, fact.moment) for fact, chase in replay.sources.items())
        timed = [*moments, *((chase, inf) for chase in replay.closing)]
        return [
            self._line(chase, chase.atom, replay.grounds.lines(before))
            for chase, before in sorted(timed, key=lambda pair: pair[1])
            if isinstance(chase.atom, Equation)
        ]

    def _line(self, chase: Chase, equation: Equation, lines: Lines) -> Line:
        used = [(link.fact.atom, link.times) for link in chase.links]
        parts = [
            (Line("premise", self._fact(a, lines)), t) for a, t in used if isinstance(a, Equation)
        ]
        fact = self._fact(equation, lines)
        if equation.scale is Scale.RATIOS:
            sense = _sense(fact)
            powers = [[part, written(t * sense * _sense(part.fact))] for part, t in parts]
            return Line("product", fact, of=powers)
        if equation.scale is not Scale.ANGLES:
            return Line("sum", fact, of=[[part, listed({(): t})] for part, t in parts])
        multiples = [[part, written(t * chase.divisor)] for part, t in parts]
        case = {"case": _DIVIDED} if chase.divisor > 1 else {}
        return Line("turns", fact, of=multiples, divisor=str(chase.divisor), **case)

    def _fact(self, equation: Equation, lines: Lines) -> Fact:
        form = {self._name(v, equation.scale): t for v, t in lines.form(equation).items()}
        if equation.scale is Scale.RATIOS:
            top, bottom = ([n for n, t in form.items() for _ in range(int(s * t))] for s in (1, -1))
            return Fact(total([(top, 1), (bottom, -equation.constant)]))
        terms = [*(([name], Fraction(t)) for name, t in form.items()), ([], -equation.constant)]
        return Fact(total(terms), HALF_TURNS if equation.scale is Scale.ANGLES else "=")

    def _name(self, variable: int, scale: Scale) -> str:
        variables = self._replay.grounds.knowledge.variables
        kind, *points = variables.quantity(variable, LINE if scale is Scale.ANGLES else LENGTH)
        name = f"{kind}({', '.join(self._replay.figure.names[point] for point in points)})"
        return name + "^2" * (scale is Scale.SQUARES and kind == LENGTH)


def _sense(proportion: Fact) -> int:
    """Whether its top is the term that comes first once it is saved."""
    terms = list(proportion.polynomial)
    return 1 if terms == sorted(terms) else -1
