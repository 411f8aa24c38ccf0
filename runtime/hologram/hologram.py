"""All that is known of one problem's figure, with its relations and its algebra kept in step."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from hgrdsl.runtime.algebra.records import Clash
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.expressions import Expressions
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.quantities import Quantities
from hgrdsl.runtime.hologram.right_angles import RightAngles
from hgrdsl.runtime.hologram.sketch import Sketch
from hgrdsl.runtime.ir.bindings import figures, unroll
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.incidence import ON_A_LINE
from hgrdsl.runtime.primitives.registry import RELATIONS, VISUAL_TESTS
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.primitives.values import Binding, Row, points_of
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason


class Hologram(Forkable):
    def __init__(
        self, sorts: Mapping[str, Sort], sketch: Sketch, facts: Facts, algebra: Algebra
    ) -> None:
        """Points and circles are numbered in the order of `sorts`."""
        self.names: list[str] = []
        self.numbers: dict[str, int] = {}
        self.constructed: set[int] = set()
        self.sketch = sketch
        self.facts = facts
        self.algebra = algebra
        self.quantities = Quantities(facts, algebra)
        self.expressions = Expressions(self.quantities, algebra)
        self.comparisons: list[Term] = []
        """The equations and inequalities that were given."""
        self.has_given_sides = False
        """Whether any visual test was given."""
        self._right_angles = RightAngles(facts, self.quantities, algebra)
        self._given_relations: list[tuple[Call, Reason]] = []
        for name, sort in sorts.items():
            self.add_name(name, sort, None)

    @property
    def version(self) -> int:
        """Grows whenever anything is learnt."""
        return self.facts.version + self.algebra.version

    def clashes(self) -> list[Clash]:
        """The given relations that the facts rule out, and then the algebra's clashes."""
        rivals = ((self._rival(given), reason) for given, reason in self._given_relations)
        ruled_out = [Clash(Joint(rival, reason)) for rival, reason in rivals if rival]
        return [*ruled_out, *self.algebra.clashes]

    def add_name(self, name: str, sort: Sort, at: Position | None) -> int:
        """Adds a point or a circle."""
        number = self.numbers[name] = len(self.names)
        self.names.append(name)
        if at is not None and sort is Sort.POINT:
            self.sketch.place(number, at)
        self.facts.add(sort.value, (number,), EVIDENT)
        return number

    def construct(self, name: str, sort: Sort, at: Position | None) -> int:
        """Adds a point or a circle that the problem does not have."""
        self.constructed.add(number := self.add_name(name, sort, at))
        return number

    def state(self, statement: Term, binding: Binding, reason: Reason) -> None:
        """Takes a relation or a comparison as true. Call `settle` after a batch of these."""
        if isinstance(statement, Loop):
            for turn in unroll(statement.runs, binding):
                self.state(statement.body, turn, reason)
            return
        assert isinstance(statement, Call)
        if statement.head in COMPARISONS:
            polynomial, sign, divisor = self.expressions.comparison(statement, binding)
            if any(divisor):
                self.algebra.state(divisor, "!=", reason)
            self.algebra.state(polynomial, sign, reason)
            self.comparisons.append(statement)
        elif statement.head == "between" or statement.head in ON_A_LINE:
            self.lay_lines([(statement, reason)], binding)
        else:
            self.facts.add(statement.head, figures(statement, binding), reason)

    def lay_lines(
        self, statements: Iterable[tuple[Call, Reason]], binding: Binding, given: bool = False
    ) -> None:
        """States those that put points on a line, all at the cost of one."""
        betweens: dict[Row, Reason] = {}
        collinear: dict[Row, Reason] = {}
        for statement, reason in statements:
            if statement.head == "between":
                betweens[figures(statement, binding)] = reason
            elif statement.head in ON_A_LINE:
                points = tuple(sorted(points_of(figures(statement, binding))))
                if len(points) > 2:
                    collinear[points] = reason
                elif len(points) == 2:
                    self.facts.add("segment", points, reason)
        epoch = self.facts.epoch
        self.facts.order(betweens, collinear, given)
        if epoch != self.facts.epoch:
            first, *others = *betweens.values(), *collinear.values()
            self.quantities.follow_lines(Joint(first, *others) if others else first)

    def settle(self) -> None:
        """Draws the consequences of algebra, and of "perpendicular" meaning 90°."""
        version = None
        while version != self.version:
            version = self.version
            self._right_angles.measure_perpendiculars()
            self.algebra.settle()
            self._right_angles.notice_right_angles()

    def watch(self, given: Call, reason: Reason) -> None:
        """Has `clashes` check a built-in relation that was given."""
        self._given_relations.append((given, reason))
        self.has_given_sides |= given.head in VISUAL_TESTS

    def _rival(self, given: Call) -> Reason | None:
        values = figures(given, self.numbers)
        record = RELATIONS[given.head].taking(values)
        if record.impossible(self.facts.lines, *values):
            triples = combinations(sorted(points_of(values)), 3)
            flat = (self.facts.reason_for("on_line", (p, (a, b))) for p, a, b in triples)
            return Joint(*filter(None, flat))
        return self.facts.reason_for(record.excludes, values) if record.excludes else None
