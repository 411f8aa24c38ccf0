"""One problem's hologram, which keeps its relations and its algebra in step."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.drawing import PLAIN_DEGREES, Drawing, Position
from hgrdsl.runtime.hologram.expressions import Expressions
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.figures import Binding, Row, figures, unroll
from hgrdsl.runtime.hologram.quantities import Quantities
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, head_of
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason
from hgrdsl.runtime.vocabulary import COMPARISONS, quantities_in


class Hologram:
    def __init__(
        self,
        points: Iterable[str],
        circles: Iterable[str],
        positions: Mapping[str, Position],
        definitions: Mapping[str, Definition],
        deadline: Deadline,
        strict: bool,
        layouts: Sequence[Mapping[str, Position]],
    ) -> None:
        kinds = dict.fromkeys(points, "point") | dict.fromkeys(circles, "circle")
        self.names = list(kinds)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.deadline = deadline
        drawn = {self.numbers[n]: at for n, at in positions.items() if kinds.get(n) == "point"}
        self.constructed: set[int] = set()
        self.drawing = Drawing(drawn)
        self.plain_drawing = Drawing(drawn, PLAIN_DEGREES)
        self.close_calls = False
        """Whether visual tests may go by what the drawing shows only narrowly."""
        self.drawing.layouts = [
            Drawing({self.numbers[name]: at for name, at in layout.items()}) for layout in layouts
        ]
        self.strict = strict
        """Whether to take nothing for granted that is not stated."""
        self.algebra = Algebra(deadline)
        self.facts = Facts(definitions, self.drawing, deadline, strict)
        self.quantities = Quantities(self.facts, self.algebra)
        self.expressions = Expressions(self.quantities, self.algebra)
        self.target: Term | None = None
        self.target_variable: int | None = None
        """`None` if the target is a claim."""
        self._sought: list[int] = []
        self.assumptions: Sequence[str] = ()
        self.comparisons: list[Term] = []
        """The equations and inequalities that were given."""
        self._facts_read = self._changes_read = 0
        self._lines = self.facts.lines
        self._undrawn_right_angles: list[int] = []
        for name, kind in kinds.items():
            self.facts.add(kind, (self.numbers[name],), EVIDENT)

    @property
    def version(self) -> int:
        """Grows whenever anything is learnt."""
        return self.facts.version + self.algebra.version + self.close_calls

    def aim_at(self, target: Term) -> None:
        self.target, is_claim = target, head_of(target) == "and"
        self.target_variable = None if is_claim else self.expressions.variable(target, self.numbers)
        self._sought = [self.expressions.variable(q, self.numbers) for q in quantities_in(target)]

    def answer(self) -> Number | None:
        return self.algebra.linear.values.get(self.target_variable or 0)

    def divides_by_zero(self) -> bool:
        """Whether the target does, with what is known by now."""
        quotients = (part for part in calls_in(self.target or "") if part.head == "/")
        divisors = (self.expressions.quotient(part.args[1], self.numbers)[0] for part in quotients)
        return any(not self.algebra.linear.localize(divisor)[0] for divisor in divisors)

    def sought(self) -> set[int]:
        """The measures and unknowns in the target."""
        return self.expressions.underlying(self._sought)

    def add_name(self, name: str, kind: str, at: Position | None) -> int:
        """Adds a `point` or a `circle`."""
        number = self.numbers[name] = len(self.names)
        self.names.append(name)
        if at is not None and kind == "point":
            self.drawing.positions[number] = at
        if self.facts.focus is not None:
            self.facts.focus.add(number)
        self.facts.add(kind, (number,), EVIDENT)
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
            return
        self.facts.add(statement.head, figures(statement, binding), reason)
        self._follow_lines(reason)

    def order(self, betweens: Mapping[Row, Reason]) -> None:
        """States many `between` facts at the cost of one."""
        self.facts.order(betweens.items())
        self._follow_lines(Joint(*betweens.values()))

    def _follow_lines(self, reason: Reason) -> None:
        if self.facts.lines is not self._lines:
            self._lines, self._facts_read = self.facts.lines, 0
            self.quantities.follow_lines(reason)

    def settle(self) -> None:
        """Draws the consequences of algebra, and of "perpendicular" meaning 90°."""
        version = None
        while version != self.version:
            version = self.version
            self._measure_perpendiculars()
            self.algebra.settle()
            self._notice_right_angles()

    def _measure_perpendiculars(self) -> None:
        lines, log = self.facts.lines, self.facts.log
        new, self._facts_read = log[self._facts_read :], len(log)
        for relation, values, reason in new:
            if relation != "perpendicular":
                continue
            first, second = (lines.line_of[pair] for pair in values)
            if (vertex := lines.meeting(first, second)) is not None:
                arms = (
                    sorted({lines.ray(vertex, p) for p in lines.points[line] if p != vertex})
                    for line in (first, second)
                )
                for a, b in product(*arms):
                    angle = self.quantities.variable("angle", (a, vertex, b))
                    self.algebra.state({(angle,): 1, (): -90}, "=", reason)

    def _notice_right_angles(self) -> None:
        linear, meanings = self.algebra.linear, self.quantities.meanings
        changed, self._changes_read = linear.changes[self._changes_read :], len(linear.changes)
        right_angles = self._undrawn_right_angles + [
            variable
            for variable in dict.fromkeys(changed)
            if (value := linear.values.get(variable)) is not None
            and abs(float(value) - 90) < 1e-9
            and variable in meanings
            and meanings[variable].kind == "angle"
        ]
        self._undrawn_right_angles = []
        for variable in right_angles:
            a, vertex, b = meanings[variable].of
            arms = ((vertex, a), (vertex, b))
            drawn = [why for arm in arms if (why := self.facts.reason_for("segment", arm))]
            if len(drawn) == 2:
                self.facts.add("perpendicular", arms, Joint(linear.because({variable: 1}), *drawn))
            else:
                self._undrawn_right_angles.append(variable)
