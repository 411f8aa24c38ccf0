"""Certifies what a hologram's algebra derived, in the order in which it did so."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from hgrdsl.runtime.algebra import polynomials as solver
from hgrdsl.runtime.algebra.combination import Combination
from hgrdsl.runtime.algebra.elimination import polynomial_of
from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
from hgrdsl.runtime.algebra.records import Condition, Entailed, Enumerated, Rewritten
from hgrdsl.runtime.certificates.checker import whole_values
from hgrdsl.runtime.certificates.ledger import Fact, Ledger, Premise
from hgrdsl.runtime.certificates.numbers import Real, arguments_for, value_of, written
from hgrdsl.runtime.certificates.polynomials import (
    ONE,
    Polynomial,
    less,
    plus,
    total,
    variables_in,
    with_roots,
)
from hgrdsl.runtime.certifying.lines import Branch, Line, certificate_of, real
from hgrdsl.runtime.certifying.names import variable_names
from hgrdsl.runtime.certifying.tactics import Tactics
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.provenance import Reason, ancestry


class AlgebraCertifier:
    def __init__(self, goal: Goal, conclusion: Reason) -> None:
        self._goal, self._conclusion = goal, conclusion
        self._algebra = algebra = goal.hologram.algebra
        self._names = variable_names(goal.hologram)
        self._forms = {reason: polynomial_of(form) for form, reason in algebra.linear_equations}
        self._reasons = ancestry(*self._forms, conclusion)
        self._functions = {
            self._names[link.result]: (link.function, self._names[link.argument])
            for link in algebra.links.values()
        }
        self._positive = {self._names[v] for v, own in enumerate(algebra.ranges) if own.positive}
        self._lines: dict[Reason, Line | None] = {}
        self._roots: dict[Line, Sequence[Real]] = {}
        self._tactics = Tactics(self._positive, [Line("premise", f) for f in self._ranges])

    def ledger(self) -> Ledger:
        conditions = (reason for reason in self._reasons if isinstance(reason, Condition))
        premises = [Premise(self._fact(c), list(map(self._fact, _needs(c)))) for c in conditions]
        # A sine that rounding has lifted just over 1 is taken as 1.
        rounded = (clash.reason for clash in self._algebra.clashes if clash.reason in self._forms)
        premises += (Premise(Fact(self._named(self._forms[reason]))) for reason in rounded)
        windows = (r for r in self._reasons if isinstance(r, Enumerated) and r.is_conventional)
        premises += (Premise(fact) for window in windows for fact in self._bounds(window))
        cases = [reason.explanation for reason in self._reasons if isinstance(reason, Chosen)]
        premises += map(Premise, self._ranges)
        return Ledger(premises, self._goals(), self._positive, self._functions, cases)

    def certificate(self) -> list[Any] | None:
        tactics = self._tactics
        for reason, form in self._forms.items():
            if line := self._derived(reason, self._named(form)):
                tactics.learn(line)
        lines = [self._line(need) for need in _needs(self._conclusion)]
        lines += (tactics.equation(goal.polynomial) for goal in self._goals()[len(lines) :])
        return certificate_of(filter(None, lines)) if all(lines) else None

    def _goals(self) -> list[Fact]:
        goals = list(map(self._fact, _needs(self._conclusion)))
        if self._goal.variable is not None and (answer := self._goal.answer()) is not None:
            goals.append(Fact(less(self._names[self._goal.variable], real(answer))))
        return goals

    @cached_property
    def _ranges(self) -> list[Fact]:
        facts = [Fact(ONE, ">")]
        for name, allowed in zip(self._names, self._algebra.ranges, strict=True):
            if (low := allowed.end(-1)) is not None:
                facts.append(Fact(less(name, real(low)), ">=" if allowed.low_included else ">"))
            if (high := allowed.end(1)) is not None:
                facts.append(Fact(plus({}, less(name, real(high)), -1), ">="))
        return facts

    def _named(self, polynomial: solver.Polynomial) -> Polynomial:
        return total(([self._names[v] for v in m], real(c)) for m, c in polynomial.items())

    def _fact(self, statement: Condition | Entailed) -> Fact:
        return Fact(self._named(statement.polynomial), statement.sign)

    def _bounds(self, fork: Enumerated) -> list[Fact]:
        name = self._names[fork.variable]
        ends = zip(fork.bounds, (1, -1), strict=False)
        return [Fact(plus({}, less(name, real(end)), side), ">=") for end, side in ends]

    def _line(self, reason: Reason) -> Line | None:
        """Of a reason that says what it shows."""
        if reason not in self._lines:
            self._lines[reason] = self._shown(reason)
        return self._lines[reason]

    def _shown(self, reason: Reason) -> Line | None:
        tactics = self._tactics
        if isinstance(reason, Condition):
            needs = [self._line(need) for need in _needs(reason)]
            return Line("premise", self._fact(reason), filter(None, needs)) if all(needs) else None
        others = self._others(reason)
        equations = [line for line in others if line.fact.sign == "="]
        if isinstance(reason, Entailed):
            fact = self._fact(reason)
            if fact.sign != "=":
                return tactics.inequality(fact, others)
            return self._equation(fact.polynomial, equations)
        if isinstance(reason, Rewritten):
            original = self._equation(self._named(reason.original), equations)
            wanted, divisor = self._named(reason.polynomial), self._named({reason.divisor: 1})
            return original and tactics.equation(wanted, [original], divisor)
        assert isinstance(reason, Enumerated)
        return self._enumerated(reason, others)

    def _equation(self, polynomial: Polynomial, others: Sequence[Line]) -> Line | None:
        tactics = self._tactics
        return tactics.equation(polynomial, others) or tactics.proportion(polynomial, others)

    def _others(self, reason: Reason) -> list[Line]:
        """What it rests on directly, besides linear equations."""
        grounds = (g for g in self._grounds(reason) if not isinstance(g, Chosen))
        return list(filter(None, map(self._line, grounds)))

    def _grounds(self, reason: Reason) -> Iterator[Reason]:
        pending, seen = list(reason.grounds()), set()
        while pending:
            if (ground := pending.pop()) not in seen and not self._is_linear(ground):
                seen.add(ground)
                if isinstance(ground, Condition | Rewritten | Enumerated | Chosen):
                    yield ground
                else:
                    pending += ground.grounds()

    def _is_linear(self, reason: Reason) -> bool:
        is_stepping_stone = isinstance(reason, Rewritten) and solver.degree(reason.polynomial) > 1
        return reason in self._forms and not is_stepping_stone

    def _derived(self, reason: Reason, polynomial: Polynomial) -> Line | None:
        tactics = self._tactics
        if isinstance(reason, Condition | Rewritten):
            line = self._line(reason)
            return line and self._equation(polynomial, [line])
        if any(clash.reason is reason for clash in self._algebra.clashes):
            return Line("premise", Fact(polynomial))
        [name], value = variables_in(polynomial), polynomial.get((), 0)
        forks = (ground for ground in self._grounds(reason) if isinstance(ground, Enumerated))
        others = [line for each in (reason, *forks) for line in self._others(each)]
        choices = [
            ground.explanation for ground in self._grounds(reason) if isinstance(ground, Chosen)
        ]
        for equation in others:
            if equation.fact.sign == "=" and variables_in(equation.polynomial) == [name]:
                return self._root(equation, name, value, others, choices)
        function, argument = self._functions.get(name, ("", ""))
        if function and (known := tactics.value(argument)):
            found = value_of(function, -known.polynomial.get((), 0))
            return Line("value", Fact(less(name, found)), of=known)
        return None

    def _enumerated(self, fork: Enumerated, others: Sequence[Line]) -> Line | None:
        """The equation whose roots are the values that a variable may take."""
        tactics, name, wanted = self._tactics, self._names[fork.variable], self._bounds(fork)
        if fork.is_conventional:
            bounds: list[Line | None] = [Line("premise", fact) for fact in wanted]
        else:
            bounds = [tactics.inequality(fact, others) for fact in wanted]
        cited = dict(zip(("low", "high"), bounds, strict=False))
        low, high = map(real, fork.bounds or (0, 0))
        if isinstance(fork.source, Condition):
            rule, known = "whole", self._line(fork.source)
            roots = whole_values(known.polynomial, low, high) if known else []
        else:
            rule, known = "inverse", tactics.value(self._names[fork.source.result])
            value = -known.polynomial.get((), 0) if known else 0
            roots = arguments_for(fork.source.function, value, low, high)
        if not known or not all(bounds):
            return None
        self._roots[line := Line(rule, Fact(with_roots(name, roots)), of=known, **cited)] = roots
        return line

    def _root(
        self, equation: Line, name: str, value: Real, others: Sequence[Line], choices: Sequence[str]
    ) -> Line | None:
        rivals: list[Real] = []
        for root in self._roots_of(equation):
            rivals += [root] * all(root - seen for seen in (value, *rivals))
        fates: list[dict[str, Any]] = []
        for root in rivals:
            tactics = self._tactics.supposing(supposition := Line("", Fact(less(name, root))))
            lines = (line for line in (*others, *tactics.ranges) if line is not equation)
            absurd = (line for line in map(tactics.rewritten, lines) if line.fact.is_absurd)
            if absurdity := next(absurd, None):
                fates.append({"root": written(root), "steps": Branch(supposition, absurdity)})
            elif choices:
                fates.append({"root": written(root), "case": choices[0]})
            else:
                return None
        return Line("root", Fact(less(name, value)), of=equation, others=fates)

    def _roots_of(self, equation: Line) -> Sequence[Real]:
        if equation in self._roots:
            return self._roots[equation]
        [source] = [
            r for r, line in self._lines.items() if line is equation and isinstance(r, Rewritten)
        ][:1]
        [variable] = solver.variables_of(source.polynomial)
        coefficients = [c.get((), 0) for c in solver.by_powers(source.polynomial, variable)]
        return list(map(real, real_roots(coefficients) or ()))


def _needs(reason: Reason) -> list[Entailed]:
    """The constraints that it rests on directly."""
    found, seen = [], set()
    pending: list[Reason] = [reason] if isinstance(reason, Entailed) else [*reason.grounds()]
    while pending:
        if (ground := pending.pop()) not in seen:
            seen.add(ground)
            if isinstance(ground, Entailed):
                found.append(ground)
            elif not isinstance(ground, Condition | Combination):
                pending += ground.grounds()
    return found
