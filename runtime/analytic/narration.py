"""Tells a derivation as steps: each equation with what is known put in, and what each block yields."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hgrdsl.runtime.algebra.systems.equations import Equation
from hgrdsl.runtime.algebra.systems.ring import Polynomial, Symbol, degree
from hgrdsl.runtime.algebra.systems.solution import Solution, Stage
from hgrdsl.runtime.analytic.derivation import Derivation
from hgrdsl.runtime.analytic.formulas import Use
from hgrdsl.runtime.analytic.lowering import Source
from hgrdsl.runtime.analytic.writing import Writer
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of
from hgrdsl.runtime.ir.theorem import AXES
from hgrdsl.runtime.results.working import WorkedStep
from hgrdsl.runtime.text.findings import decimal, finding
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.runtime.text.notation import line_text, sentence_at, statement_line, textbook

_BLANK = WorkedStep("", "", "", {}, (), (), (), (), (), (), (), (), routine=False)


class Narrator:
    def __init__(self, derivation: Derivation, solution: Solution) -> None:
        self._derivation, self._solution = derivation, solution
        self._writer = Writer(derivation.lowering, solution)
        self._known = set(derivation.lowering.constants)
        self._definitions = derivation.statements.setup.pool.definitions
        self.givens: dict[Call, None] = {}
        self.steps = [self._axes()] if derivation.frame.axis else []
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

    def _tell(self, stage: Stage) -> None:
        told = (self._step(equation, polynomial) for equation, polynomial in stage.equations)
        steps = list(filter(None, told))
        yields = tuple(self._yields(stage))
        if steps:
            is_alone = len(stage.equations) == 1
            cases = () if is_alone else (f"solve the last {len(steps)} equations together",)
            steps[-1] = replace(steps[-1], yields=yields, cases=cases * (len(steps) > 1))
            self.steps += steps
        elif self.steps and stage.equations[0][0].source is None:
            self.steps[-1] = replace(self.steps[-1], yields=self.steps[-1].yields + yields)

    def _step(self, equation: Equation, polynomial: Polynomial | None) -> WorkedStep | None:
        source: Source | None = equation.source
        if source is None or polynomial is None:
            return None
        demand, (left, right) = source.demand, source.equation.args
        self.givens |= dict.fromkeys(each.given for each in (demand, *source.also) if each)
        uses = [*filter(None, [demand and demand.use]), *source.uses]
        if demand and not uses and self._is_plain_value(source.equation):
            return None
        stated = source.equation if left != right or not uses else uses[0].equations[0]
        line = self._writer.equation(polynomial, self._known)
        step = replace(_BLANK, title="Given" if demand else "Substitution", used=(stated,))
        if uses:
            step = replace(self._cited(uses[0]), routine=False, is_cited=False, used=(stated,))
        if demand and not demand.use:
            step = replace(step, relation=line_text(self._line(demand.given)))
        elif not uses:
            step = replace(step, relation="what is known is put in")
        also = tuple(self._line(each.given) for each in source.also)
        shown = () if left == right and not uses else (textbook(stated),)
        return replace(
            step,
            conditions=also,
            equations=shown or (*filter(None, [line]),),
            substituted=(line,) if line else shown,
            folded=tuple(map(self._cited, uses[1:])),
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
            line = None
            if polynomial is not None and symbol in self._solution.moving:
                line = self._writer.solved(symbol, polynomial, self._known)
            elif polynomial is not None and len(stage.found) > 1 and not index:
                line = degree(polynomial, symbol) > 1 and self._writer.equation(
                    polynomial, self._known
                )
            yield from [line] if line else ()
            if symbol not in self._solution.moving:
                yield self._finding(symbol)
                self._known.add(symbol)

    def _finding(self, symbol: Symbol) -> Term:
        solution, meaning = self._solution, self._writer.meanings.get(symbol, "")
        name, decimals = self._writer.name(symbol), self._derivation.statements.has_decimals
        if symbol == self._derivation.target:
            return finding(meaning, solution.value, name, decimals)
        if symbol in solution.balls:
            return call("≈", name, decimal(round(float(solution.balls[symbol]), 12)))
        return finding(meaning, solution.number(symbol), name, decimals)
