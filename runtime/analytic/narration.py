"""Tells a derivation: each equation with what is known put in, and what each block yields."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hgrdsl.runtime.algebra.systems.equations import Equation, Tangent
from hgrdsl.runtime.algebra.systems.ring import Polynomial, Symbol, degree
from hgrdsl.runtime.algebra.systems.solution import Solution, Stage
from hgrdsl.runtime.analytic.derivation import Derivation
from hgrdsl.runtime.analytic.formulas import Use
from hgrdsl.runtime.analytic.lowering import Source
from hgrdsl.runtime.analytic.writing import LONGEST_LINE, Writer
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in
from hgrdsl.runtime.ir.theorem import AXES
from hgrdsl.runtime.results.working import WorkedStep
from hgrdsl.runtime.text.findings import decimal, finding
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.runtime.text.notation import (
    in_unit_of,
    line_text,
    sentence_at,
    source_text,
    statement_line,
    textbook,
)

_MOST_EXPANDED = 6
"""An equation is not multiplied out to more terms, unless values are put in."""
_BLANK = WorkedStep("", "", "", {}, (), (), (), (), (), (), (), (), routine=False)


class Narrator:
    def __init__(self, derivation: Derivation, solution: Solution) -> None:
        self._derivation, self._solution = derivation, solution
        self._writer = Writer(derivation.lowering, solution)
        self._known = set(derivation.lowering.constants)
        self._found: set[Symbol] = set()
        self._definitions = derivation.statements.setup.pool.definitions
        self.givens: dict[Call, None] = {}
        self.steps = [self._axes()] if derivation.frame.axis else []
        self.steps += [self._special_case()] if derivation.taken else []
        for stage in solution.stages:
            self._tell(stage)

    def _axes(self) -> WorkedStep:
        frame = self._derivation.frame
        origin, second = frame.axis
        where = (
            "at (1, 0), as the scale does not matter"
            if call("x", second) in frame.fixed
            else "on the positive x-axis"
        )
        relation = f"put {origin} at the origin, and {second} {where}"
        places = {"O": origin, "X": second}
        segment = call("segment", origin, second)
        return replace(_BLANK, title="Axes", relation=relation, places=places, premises=(segment,))

    def _special_case(self) -> WorkedStep:
        taken = self._derivation.taken.items()
        lines = tuple(call("=", self._writer.name(symbol), value) for symbol, value in taken)
        relation = "the figure can move and the target does not, so any position will do"
        return replace(_BLANK, title="A special case", relation=relation, yields=lines)

    def _tell(self, stage: Stage) -> None:
        told = (self._step(equation, polynomial) for equation, polynomial in stage.equations)
        steps = list(filter(None, told))
        yields = tuple(self._yields(stage))
        if steps:
            is_alone = len(stage.equations) == 1
            cases = () if is_alone else (f"solve the last {len(steps)} equations together",)
            steps[-1] = replace(steps[-1], yields=yields, cases=cases * (len(steps) > 1))
            self.steps += steps
        elif self.steps and isinstance(stage.equations[0][0], Tangent):
            self.steps[-1] = replace(self.steps[-1], yields=self.steps[-1].yields + yields)

    def _step(self, equation: Equation, polynomial: Polynomial | None) -> WorkedStep | None:
        if isinstance(equation, Tangent) or equation.source is None or polynomial is None:
            return None
        source: Source = equation.source
        demand, (left, right) = source.demand, source.equation.args
        self.givens |= dict.fromkeys(each.given for each in (demand, *source.also) if each)
        uses = [*filter(None, [demand and demand.use]), *source.uses]
        if demand and not uses and self._is_plain_value(source.equation):
            return None
        stated, is_target = source.equation, left == right
        if demand and demand.use:
            step = self._cited(uses.pop(0))
        elif uses and (subject := uses[0].subject) in stated.args and (is_target or demand):
            step = self._cited(use := uses.pop(0))
            is_plain = is_target or not names_in(*{*stated.args} - {subject})
            stated = use.equations[0] if is_plain else stated
            if demand and (is_plain or demand.given != stated):
                step = replace(step, relation=line_text(self._line(demand.given)))
        elif demand:
            is_stated = demand.given == stated
            relation = "as the problem states" if is_stated else line_text(self._line(demand.given))
            step = replace(_BLANK, title="Given", relation=relation)
        elif is_target:
            step = replace(_BLANK, title="Substitution", relation="what is known is put in")
        else:
            step = self._cited(uses.pop(0))
        is_only_named = equation.defines in self._solution.moving
        is_only_expanded = len(polynomial) > _MOST_EXPANDED and not equation.symbols & self._found
        line = (
            None
            if is_only_named or is_only_expanded
            else self._writer.equation(polynomial, self._known)
        )
        shown = [textbook(stated)] if stated.args[0] != stated.args[1] else []
        lines = [*shown, *filter(None, [line])]
        return replace(
            step,
            conditions=tuple(self._line(each.given) for each in source.also),
            equations=tuple(lines[:1]),
            substituted=tuple(lines[-1:]),
            used=(stated,),
            routine=False,
            is_cited=False,
            folded=tuple(map(self._cited, uses)),
        )

    def _cited(self, use: Use) -> WorkedStep:
        theorem, places = use.theorem, use.places
        premises = (concrete(each, places) for each in theorem.premises if head_of(each) != AXES)
        return replace(
            _BLANK,
            theorem=theorem.name,
            title=theorem.title,
            relation=sentence_at(theorem.sentence, places),
            places=places,
            premises=tuple(premises),
            routine=True,
            is_cited=True,
        )

    def _line(self, given: Call) -> Term:
        return statement_line(given, self._definitions)

    def _is_plain_value(self, equation: Call) -> bool:
        sides = {*equation.args}
        named = sides & {*self._writer.meanings.values()}
        return len(named) == 1 and all(isinstance(side, Fraction) for side in sides - named)

    def _yields(self, stage: Stage) -> Iterator[Term]:
        for index, (symbol, polynomial) in enumerate(stage.found):
            if polynomial is None:
                pass
            elif symbol in self._solution.moving:
                yield from filter(None, [self._writer.solved(symbol, polynomial, self._known)])
            elif len(stage.found) > 1 and not index and degree(polynomial, symbol) > 1:
                yield from filter(None, [self._writer.equation(polynomial, self._known)])
            if symbol not in self._solution.moving:
                yield self._finding(symbol)
                self._known.add(symbol)
            self._found.add(symbol)

    def _finding(self, symbol: Symbol) -> Term:
        solution, meaning = self._solution, self._writer.meanings.get(symbol, "")
        name, decimals = self._writer.name(symbol), self._derivation.statements.has_decimals
        if symbol not in solution.balls:
            value = solution.value if symbol == self._derivation.target else solution.number(symbol)
            if len(source_text(line := finding(meaning, value, name, decimals))) <= LONGEST_LINE:
                return line
        size = decimal(round(float(self._derivation.lowering.ring.values[symbol]), 12))
        return call("≈", name, in_unit_of(meaning, size))
