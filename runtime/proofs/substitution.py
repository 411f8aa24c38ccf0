"""Puts into each equation the values that a solution's reader has been told so far."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Set
from contextlib import suppress

from hgrdsl.runtime.algebra.elimination import ONE
from hgrdsl.runtime.algebra.functions import evaluate
from hgrdsl.runtime.algebra.numbers import Formula
from hgrdsl.runtime.algebra.variables import Rank
from hgrdsl.runtime.errors import UndecidedError, UndefinedError
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.ir.terms import Call, Named, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC, in_degrees, quantities_in
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.text.findings import decimal, finding, has_decimals
from hgrdsl.runtime.text.notation import in_unit_of, measure_text, textbook
from hgrdsl.runtime.text.number_terms import linear_term, spelt
from hgrdsl.runtime.text.numbers import is_unwieldy, simplest


class Substitution:
    def __init__(self, goal: Goal, first_format: bool = False) -> None:
        """Starts from the givens, before any step. Format 1 rounded sines, and wrote 7/2 as 3.5."""
        self._first_format = first_format
        self._decimals = first_format or has_decimals(goal.hologram.comparisons)
        self._goal = goal
        self._hologram = hologram = goal.hologram
        self._algebra = hologram.algebra
        self._labels: dict[int, Term] = {}
        """The expressions in unknowns that the givens put on measures."""
        self._stated: dict[int, Term] = {}
        self._valued: set[int] = set()
        self._expressed: set[int] = set()
        self._watched: dict[int, Term] = {}
        terms = [*hologram.comparisons, goal.target or ""]
        uses = Counter(quantity for term in terms for quantity in quantities_in(term))
        for quantity, label in (pair for given in hologram.comparisons for pair in _labels(given)):
            # A letter that is used only once serves some other question on the same figure.
            idle = isinstance(label, str) and uses[label] == 1 and not in_degrees(label)
            if not quantities_in(label):
                self._stated.setdefault(self._variable(quantity), label)
            elif isinstance(quantity, Call) and not idle:
                self._labels.setdefault(self._variable(quantity), label)
        self._valued.update(self._stated)
        self._known_at_once = self._algebra.values.keys() - self._valued

    def at_once(self, givens: Iterable[Term]) -> tuple[list[Term], list[Term]]:
        """The equations in unknowns that some givens make by themselves, and what they yield."""

        def instead(quantity: Term) -> Term | None:
            variable = self._variable(quantity)
            label = self._labels.get(variable, self._stated.get(variable))
            return None if label is None or isinstance(quantity, str) else textbook(label)

        equations, letters = list[Term](), set[str]()
        for given in (given for given in givens if head_of(given) == "="):
            line = textbook(given, instead)
            assert isinstance(line, Call)
            sides = [tuple(calls_in(side)) or side for side in line.args]
            labelled = [self._labels.get(self._variable(q), "") for q in quantities_in(given)]
            is_named = any(isinstance(part, Named) for part in calls_in(given))
            is_telling = is_named or any(map(head_of, labelled))
            if line != textbook(given) and sides[0] != sides[1] and is_telling:
                equations.append(line)
            letters |= {q for q in quantities_in(given) if isinstance(q, str)}
        known = (q for q in sorted(letters) if self._variable(q) in self._known_at_once)
        return equations, [self._finding(q, self._variable(q)) for q in known]

    def substituted(self, equation: Term) -> Term:
        algebra, rounded = self._algebra, False
        leaders: dict[Hashable, Term] = {}

        def instead(quantity: Term) -> Term | None:
            nonlocal rounded
            variable = self._variable(quantity)
            if variable in self._labels and variable not in self._valued:
                return textbook(self._labels[variable], instead)
            if variable in algebra.values:
                rounded |= isinstance(simplest(algebra.values[variable]), Formula)
                return self.known(quantity)
            self._watched.setdefault(variable, quantity)
            if variable in self._expressed:
                return self._in_unknowns(variable)
            equal = leaders.setdefault(algebra.key(variable), quantity)
            return None if isinstance(quantity, str) else measure_text(equal)

        line = textbook(equation if self._first_format else self._with_ratios(equation), instead)
        assert isinstance(line, Call)
        return Call("≈", line.args) if rounded and line.head == "=" else line

    def known(self, quantity: Term) -> Term | None:
        """Its value, if it has one."""
        if (value := self._algebra.values.get(self._variable(quantity))) is None:
            return None
        if isinstance(value := simplest(value), Formula):
            return decimal(value)
        return spelt(value, self._decimals or in_degrees(quantity))

    def _with_ratios(self, term: Term) -> Term:
        """Puts 5/13 for the cosine of an angle that is known only as cos⁻¹(5/13)."""
        if not isinstance(term, Call) or term.head in MEASURES or isinstance(term, Named):
            return term
        if term.head in TRIGONOMETRIC and head_of(term.args[0]) in MEASURES:
            angle = self._algebra.values.get(self._variable(term.args[0]))
            with suppress(UndecidedError, UndefinedError):
                if angle and isinstance(simplest(angle), Formula):
                    ratio = simplest(evaluate(term.head, angle))
                    return term if isinstance(ratio, Formula) else spelt(ratio)
        return Call(term.head, tuple(map(self._with_ratios, term.args)))

    def _finding(self, quantity: Term, variable: int, name: Term | None = None) -> Term:
        return finding(quantity, self._algebra.values[variable], name, self._decimals)

    def news(self, known: Set[int]) -> Iterator[Term]:
        """What has been found since just these had values: unknowns first, and the target last."""
        values, target = self._algebra.values, self._goal.variable
        for variable, quantity in sorted(self._watched.items(), key=lambda w: type(w[1]) is Call):
            if variable in known or (variable == target and not self._goal.parameters):
                continue
            if variable in values:
                self._valued.add(variable)
                yield self._finding(quantity, variable)
            elif isinstance(quantity, Call) and variable not in self._expressed:
                form = self._in_unknowns(variable)
                if form is not None and not isinstance(form, str):
                    self._expressed.add(variable)
                    yield call("=", measure_text(quantity), in_unit_of(quantity, form))
        if self._goal.answer() is not None and target not in known:
            yield self.answer(explained=True)

    def has_solved(self, known: Set[int]) -> bool:
        """Whether an unknown has been found since just these had values."""
        found = self._algebra.values.keys() - known
        return any(isinstance(self._watched.get(variable), str) for variable in found)

    def answer(self, explained: bool = False) -> Term:
        """With `explained`, it shows the label or the other name by which the target was found."""
        target, variable = self._goal.target, self._goal.variable
        assert target is not None
        assert variable is not None
        if (formula := self._goal.formula()) is not None:
            return call("=", textbook(target), in_unit_of(target, textbook(formula)))
        alias = self._labels.get(variable, self._watched.get(variable, target))
        differs = explained and {*names_in(alias)} != {*names_in(target)}
        name = textbook(call("=", target, alias)) if differs else None
        return self._finding(target, variable, name)

    def _variable(self, quantity: Term) -> int:
        return self._hologram.expressions.variable(quantity, self._hologram.numbers)

    def _in_unknowns(self, variable: int) -> Term | None:
        if (formula := self._goal.formula(variable)) is not None:
            return textbook(formula)
        form, meanings = self._algebra.normal_form(variable), self._hologram.quantities.meanings
        constant = form.pop(ONE, 0)
        if any(self._algebra.ranks[v] is not Rank.UNKNOWN or v not in self._watched for v in form):
            return None
        if any(map(is_unwieldy, (constant, *form.values()))):
            return None
        parts = sorted(((f, meanings[free].of[0]) for free, f in form.items()), key=lambda p: p[1])
        return linear_term([*parts, (constant, None)], self._decimals)


def _labels(given: Term) -> Iterator[tuple[Term, Term]]:
    """The readings of a given as a quantity, and an expression for it that has no measure."""
    if isinstance(given, Call) and given.head == "=":
        for quantity, label in (given.args, given.args[::-1]):
            alone = isinstance(quantity, str) or head_of(quantity) in MEASURES
            if alone and all(isinstance(part, str) for part in quantities_in(label)):
                yield quantity, label
