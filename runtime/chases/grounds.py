"""Finds the facts from which an atom follows, and checks the sum exactly."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from hgrdsl.runtime.chases.linking import Form, Link, Linker, added
from hgrdsl.runtime.closure.atoms import COLLINEAR, FIXED_BY, LINE, Atom, Equation, Relation, Scale
from hgrdsl.runtime.closure.knowledge import Fact, Knowledge
from hgrdsl.runtime.closure.table import Table, as_fraction
from hgrdsl.runtime.closure.variables import FIRST_COMPOUND, PAIR
from hgrdsl.runtime.errors import ReplayError

_INEXACT = "an equation is true in the figure, but does not follow exactly"
_COST_OF_DIVIDING = 4
"""In links. A proof that divides an angle holds only in some configurations."""


class Chase(NamedTuple):
    """An equation as a sum of multiples of others, or a relation with those that give it."""

    atom: Atom
    links: Sequence[Link] = ()
    relations: Sequence[Fact] = ()
    """For an equation, those by which its lines have several names."""

    @property
    def facts(self) -> list[Fact]:
        return [*self.relations, *(link.fact for link in self.links)]

    @property
    def divisor(self) -> int:
        return math.lcm(*(link.times.denominator for link in self.links))


class Lines:
    """Those known at some moment. Each has the variable of one of its pairs of points."""

    def __init__(self, knowledge: Knowledge, before: float) -> None:
        self._knowledge, known = knowledge, knowledge.incidences[COLLINEAR]
        self._stated = [entry for entry in known.stated if entry[1].moment < before]
        self._first: dict[int, int] = {}
        self._points: dict[int, frozenset[int]] = {}
        self._forms: dict[Equation, Form] = {}
        for points in known.merged(points for points, _ in self._stated):
            pairs = (pair for pair in combinations(sorted(points), 2))
            variables = [PAIR[a][b] for a, b in pairs if knowledge.figure.apart[a, b]]
            self._first |= dict.fromkeys(variables, variables[0])
            self._points[variables[0]] = points

    def points_on(self, line: int) -> frozenset[int]:
        return self._points.get(line) or frozenset(self._knowledge.variables.quantity(line)[1:])

    def form(self, equation: Equation) -> Form:
        """Its left side less its right, with one variable for each line."""
        if equation not in self._forms:
            row = added({}, self._knowledge.variables.row(equation))
            self._forms[equation] = self.merged(row, equation.scale)
        return self._forms[equation]

    def merged(self, form: Form, scale: Scale) -> Form:
        first = self._first if scale is Scale.ANGLES else {}
        return added({}, ((first.get(v, v), times) for v, times in form.items()))

    def facts_joining(self, variables: Iterable[int]) -> list[Fact]:
        """Why the pairs of points that share a line do so."""
        spans: dict[int, set[int]] = {}
        for variable in (v for v in variables if v < FIRST_COMPOUND):
            points = self._knowledge.variables.quantity(variable, LINE)[1:]
            spans.setdefault(self._first.get(variable, variable), set()).update(points)
        known = self._knowledge.incidences[COLLINEAR]
        return [fact for span in spans.values() for fact in known.reasons_for(span, self._stated)]


class Grounds:
    def __init__(self, knowledge: Knowledge) -> None:
        """The knowledge must not grow while this is in use."""
        self.knowledge = knowledge
        self._tagged: dict[Scale, Table] = {}
        self._lines: dict[int, Lines] = {}

    def lines(self, before: float) -> Lines:
        count = sum(f.moment < before for _, f in self.knowledge.incidences[COLLINEAR].stated)
        return self._lines.get(count) or self._lines.setdefault(
            count, Lines(self.knowledge, before)
        )

    def first(self, atom: Atom, before: float) -> Chase:
        """By the facts that first proved it."""
        if isinstance(atom, Relation):
            return Chase(atom, relations=self._relations(atom, before))
        facts, variables = self.knowledge.equations[atom.scale], self.knowledge.variables
        if (table := self._tagged.get(atom.scale)) is None:
            table = self._tagged[atom.scale] = Table()
            for tag, fact in enumerate(facts):
                assert isinstance(fact.atom, Equation)
                table.add([*variables.row(fact.atom), (~tag, -1)])
        tags = sorted(table.reduced(variables.row(atom)).items(), reverse=True)
        links = (Link(as_fraction(times), facts[~tag]) for tag, times in tags)
        return self._chase(atom, [link for link in links if not _is_naming(link.fact)], before)

    def best(
        self,
        atom: Atom,
        before: float,
        cost: Callable[[Fact], float] = lambda fact: 1,
        spares: Callable[[Chase], Iterable[Fact]] = lambda chase: (),
    ) -> Chase:
        """The cheapest that a short search finds. `spares` may offer further facts."""
        first, lines = self.first(atom, before), self.lines(before)
        if isinstance(atom, Relation) or (limit := sum(cost(f) for _, f in first.links)) <= 1:
            return first
        known = [*self.knowledge.equations[atom.scale], *spares(first)]
        earlier = ((f, f.atom) for f in known if f.moment < before and not _is_naming(f))
        linker = Linker(((f, lines.form(own)) for f, own in earlier if type(own) is Equation), cost)
        for divisor in dict.fromkeys((1, first.divisor)):
            bound = limit + _COST_OF_DIVIDING * (divisor < first.divisor)
            if links := linker.shortest(added({}, lines.form(atom).items(), divisor), bound):
                return self._chase(atom, [Link(t / divisor, fact) for t, fact in links], before)
        return first

    def _chase(self, equation: Equation, links: Sequence[Link], before: float) -> Chase:
        rest = added({}, self.knowledge.variables.row(equation))
        for times, fact in links:
            assert isinstance(fact.atom, Equation)
            rest = added(rest, self.knowledge.variables.row(fact.atom), -times)
        lines = self.lines(before)
        # A multiplier may be too large to recover from its residue.
        if lines.merged(rest, equation.scale) or any(fact.moment >= before for _, fact in links):
            raise ReplayError(_INEXACT)
        return Chase(equation, links, lines.facts_joining(rest))

    def _relations(self, relation: Relation, before: float) -> list[Fact]:
        if relation.head not in FIXED_BY:
            return [self.knowledge.relations[relation]]
        known = self.knowledge.incidences[relation.head]
        return known.reasons_for(relation.points, (e for e in known.stated if e[1].moment < before))

    def check(self, chase: Chase, before: float) -> None:
        """Raises `ReplayError` unless it adds up in exact arithmetic, constants included.

        A sum of directed angles that is divided by n is known up to 180°/n, and the figure chooses.
        """
        if not isinstance(equation := chase.atom, Equation):
            return
        lines, divisor = self.lines(before), chase.divisor
        rest, is_ratio = lines.form(equation), equation.scale is Scale.RATIOS
        constant = equation.constant**divisor if is_ratio else equation.constant * divisor
        is_modular = equation.is_modular
        for times, fact in chase.links:
            own = fact.atom
            assert isinstance(own, Equation)
            rest, whole = added(rest, lines.form(own).items(), -times), int(times * divisor)
            constant = (
                constant / own.constant**whole if is_ratio else constant - own.constant * whole
            )
            is_modular |= own.is_modular
        if rest or (constant % 180 if is_modular else constant) != Fraction(is_ratio):
            raise ReplayError(_INEXACT)


def _is_naming(fact: Fact) -> bool:
    """Whether it says only that two pairs of points name one line."""
    return isinstance(fact.reason, Relation) and fact.reason.head == COLLINEAR
