"""A problem's givens as equations between its measures and coordinates."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from hgrdsl.runtime.analytic.formulas import Formulas, Use, conjuncts
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.constructions import unused
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.unfolding import CENTER_OF, written_out
from hgrdsl.runtime.primitives.incidence import ON_A_LINE
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.findings import has_decimals
from hgrdsl.runtime.text.instantiation import concrete


class Demand(NamedTuple):
    equation: Call
    given: Call
    """The statement of the problem that makes it."""
    use: Use | None
    """The theorem that it comes from, unless it is stated or is part of a definition."""

    @property
    def is_rough(self) -> bool:
        """Whether it may have been rounded."""
        return has_decimals([self.given])


class Statements:
    def __init__(self, setup: Setup, theorems: Collection[Theorem]) -> None:
        self.setup, resolved = setup, setup.resolved
        self._givens = list(
            dict.fromkeys([*(s for s, _ in resolved.statements), *resolved.implied])
        )
        self.points = resolved.named(Sort.POINT)
        self.centers: dict[str, str] = {}
        """A name for each circle's center, which may be a new one."""
        for statement in written_out(self._givens, setup.pool.definitions):
            for head, args in calls_in(statement):
                if head == "center" and isinstance(args[0], str):
                    self.centers.setdefault(str(args[1]), args[0])
        for circle in resolved.named(Sort.CIRCLE):
            if circle not in self.centers:
                self.centers[circle] = unused("O", [*resolved.sorts, *self.points])
                self.points.append(self.centers[circle])
        self.has_decimals = has_decimals(self._givens)
        self.formulas = Formulas(theorems, self.centers)

    def demands(self, holds: Callable[[Term], bool]) -> list[Demand]:
        """Of an `or` inside a definition, those of the first branch that `holds`."""
        found = (d for given in self._givens for d in self.meaning(given, given, holds))
        return list({demand.equation: demand for demand in found}.values())

    def sought(self) -> Term | None:
        """The expression to find. For a claim that is one equation, its sides' difference."""
        target = self.setup.resolved.target
        if not self.setup.problem.claim or not isinstance(target, Call):
            return None if target is None else concrete(target, {})
        first, *others = conjuncts(concrete(target, {}))
        return Call("-", first.args) if first.head == "=" and not others else None

    def meaning(self, term: Term, given: Call, holds: Callable[[Term], bool]) -> Iterator[Demand]:
        """What no theorem translates, such as a side or an inequality, is left to the figure."""
        definitions = self.setup.pool.definitions
        for statement in conjuncts(concrete(term, {})):
            if statement.head == "=":
                yield Demand(statement, given, None)
            elif statement.head == "or":
                for branch in [*filter(holds, statement.args)][:1]:
                    yield from self.meaning(branch, given, holds)
            elif uses := [*filter(None, map(self.formulas.use_for, _simplest(statement)))]:
                yield from (Demand(each, given, use) for use in uses for each in use.equations)
            elif definition := definitions.get(statement.head):
                [body] = written_out([statement], {definition.name: definition})
                yield from self.meaning(self._centered(body), given, holds)

    def _centered(self, term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        if term.head == CENTER_OF:
            return self.centers[str(term.args[0])]
        return Call(term.head, tuple(map(self._centered, term.args)))


def _simplest(statement: Call) -> list[Call]:
    """Many points on one line or circle, as the fewest that say so at a time."""
    if statement.head in ("between", *ON_A_LINE):
        return [Call("collinear", triple) for triple in combinations(names_in(statement), 3)]
    if statement.head == "concyclic":
        return [Call("concyclic", (*statement.args[:3], other)) for other in statement.args[3:]]
    return [statement]
