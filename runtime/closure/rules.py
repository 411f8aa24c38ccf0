"""The theorems that have `points` in their pattern, in the closure's own terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from weakref import WeakKeyDictionary

from hgrdsl.runtime.closure.atoms import ANGLE, Atom, Equation, Relation, equations_of
from hgrdsl.runtime.closure.joins import Apart, Check, Join, Order, Test, planned
from hgrdsl.runtime.closure.lowering import Lowered, lowered
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.plan import Distinct, Ordered
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in
from hgrdsl.runtime.ir.theorem import Definition, Pool, Theorem
from hgrdsl.runtime.primitives.registry import RELATIONS
from hgrdsl.runtime.primitives.signatures import Sort


class OutsideTheClosureError(Exception):
    def __init__(self, part: Term) -> None:
        self.part = part
        """The name or the statement that the closure has no place for."""


@dataclass(frozen=True, eq=False)
class Rule:
    theorem: Theorem
    premises: tuple[Atom, ...]
    tests: tuple[Test, ...]
    conclusions: tuple[Atom, ...]
    making: tuple[Test, ...]
    """The tests among the statements that place its new point, if it has one."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.theorem.plan.names

    @cached_property
    def apart(self) -> list[Apart]:
        steps = self.theorem.plan.routes[0].rest
        pairs = [pair for step in steps if isinstance(step, Distinct) for pair in step.pairs]
        # The plan leaves out those that a built-in relation keeps apart.
        for premise in self.theorem.premises:
            for part in calls_in(premise):
                if part.head in RELATIONS and part.head != "points":
                    pairs += combinations([arg for arg in part.args if isinstance(arg, str)], 2)
        return [Apart(*pair) for pair in sorted({(min(pair), max(pair)) for pair in pairs})]

    @cached_property
    def cues(self) -> list[Relation]:
        """What the problem must have spoken of: angles, and definitions that are not lowered."""
        atoms = (*self.premises, *self.conclusions)
        terms = (term for atom in atoms if isinstance(atom, Equation) for term in atom.terms)
        angles = (Relation(ANGLE, quantity[1:]) for quantity, _ in terms if quantity[0] == ANGLE)
        stated = (a for a in self.premises if isinstance(a, Relation) and not [*equations_of(a)])
        return list(dict.fromkeys([*angles, *stated]))

    @cached_property
    def plan(self) -> list[Join]:
        """It finds the instances whose premises are true in a figure."""
        steps = (step for step in self.theorem.plan.routes[0].rest if isinstance(step, Ordered))
        orders = (Order(step.left, step.right, self._is_empty_at_a_tie(step)) for step in steps)
        checks: list[Check] = [*self.apart, *self.cues, *self.tests, *orders]
        checks += (equation for atom in self.premises for equation in equations_of(atom))
        with off_the_clock():
            return planned(self.names, list(dict.fromkeys(checks)))

    def _is_empty_at_a_tie(self, order: Ordered) -> bool:
        """Whether it then concludes nothing, as when a triangle is similar to itself."""
        tie = {name: name for name in self.theorem.sorts}
        for pair in zip(order.left, order.right, strict=True):
            kept, lost = (tie[name] for name in pair)
            tie = {name: kept if same == lost else same for name, same in tie.items()}
        tied = [atom.at(tie) for atom in self.conclusions]
        return all(isinstance(atom, Equation) and atom.is_empty for atom in tied)


class Rules:
    def __init__(self, pool: Pool) -> None:
        self._definitions = pool.definitions
        self._theorems = sorted(pool.on_any_points, key=lambda theorem: theorem.cost)
        self._made: dict[Theorem, Rule] = {}

    def of(self, theorem: Theorem) -> Rule:
        if theorem not in self._made:
            with off_the_clock():
                self._made[theorem] = rule_of(theorem, self._definitions)
        return self._made[theorem]

    @cached_property
    def plain(self) -> list[Rule]:
        """The cheapest are first."""
        return [self.of(theorem) for theorem in self._theorems if not theorem.constructed]

    @cached_property
    def constructions(self) -> list[Rule]:
        return [self.of(theorem) for theorem in self._theorems if theorem.constructed]


_OF_POOL = WeakKeyDictionary[Pool, Rules]()


def rules_of(pool: Pool) -> Rules:
    return _OF_POOL.get(pool) or _OF_POOL.setdefault(pool, Rules(pool))


def rule_of(theorem: Theorem, definitions: Mapping[str, Definition]) -> Rule:
    """Raises `OutsideTheClosureError`, which the compiler reports."""
    if others := [name for name, sort in theorem.sorts.items() if sort is not Sort.POINT]:
        raise OutsideTheClosureError(others[0])
    if len(theorem.constructed) > 1:
        raise OutsideTheClosureError(theorem.constructed[1])
    premises = _all_lowered(theorem.premises + theorem.constraints, definitions, by_name=True)
    equations = (template.statement for template in theorem.templates)
    conclusions = _all_lowered((*theorem.expansion, *equations), definitions)
    tests = [Test(test) for test in premises.tests] + [Test(t, True) for t in theorem.visual]
    making = map(Test, conclusions.tests if theorem.constructed else ())
    return Rule(theorem, (*premises.atoms,), (*tests,), (*conclusions.atoms,), (*making,))


def _all_lowered(
    statements: Iterable[Term], definitions: Mapping[str, Definition], by_name: bool = False
) -> Lowered:
    """With `by_name`, a definition that cannot be lowered is matched where it is given."""
    whole = Lowered()
    for statement in statements:
        if (part := lowered(statement, definitions)).is_whole:
            whole.atoms += part.atoms
            whole.tests += part.tests
        elif by_name and isinstance(statement, Call) and statement.head in definitions:
            whole.atoms.append(Relation(statement.head, points_listed(statement)))
        else:
            raise OutsideTheClosureError(statement)
    return whole


def points_listed(statement: Call) -> tuple[str, ...]:
    return tuple(name for arg in statement.args for name in names_in(arg))
