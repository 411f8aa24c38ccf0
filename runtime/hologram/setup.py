"""Builds the hologram of a problem."""

from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.tolerance import TEXTBOOK, Tolerance
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ProblemError, UndefinedError
from hgrdsl.runtime.hologram.claims import spoken_of
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.given_sides import contradicted, has_y_down, with_faithful_drawing
from hgrdsl.runtime.hologram.givens import Resolved, complaint, resolve
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.sketch import Sketch
from hgrdsl.runtime.ir.bindings import figures
from hgrdsl.runtime.ir.problem import Given, Position, Problem, check_size
from hgrdsl.runtime.ir.renaming import with_own_words
from hgrdsl.runtime.ir.terms import calls_in, head_of
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, figure_sort
from hgrdsl.runtime.primitives.registry import NAMED_SORTS, RELATIONS
from hgrdsl.runtime.primitives.signatures import Sort, sides_of
from hgrdsl.runtime.primitives.values import UNKNOWN
from hgrdsl.runtime.provenance import EVIDENT
from hgrdsl.runtime.text.notation import figure_name
from hgrdsl.runtime.thresholds.margins import MODEL_DEGREES


@dataclass(frozen=True)
class Layout:
    """Figures sampled from the givens, to stand in for a drawing."""

    figures: Sequence[Mapping[str, Position]] = ()
    orders: tuple[Given, ...] = ()
    """The orders of points on a line that the givens leave unsaid, and all figures share."""
    margin: float = MODEL_DEGREES
    """Within this many degrees, a figure abstains."""


@dataclass(frozen=True)
class Setup:
    """All that is fixed for one attempt at a problem. The search and the replay both start here."""

    problem: Problem
    pool: Pool
    deadline: Deadline = field(default_factory=Deadline)
    strict: bool = False
    """Whether to take nothing for granted that is not stated."""
    tolerance: Tolerance = TEXTBOOK
    assumptions: tuple[str, ...] = ()
    """Those of the problem's that are made."""
    layout: Layout = field(default_factory=Layout)
    host_names: frozenset[str] | None = None
    """In a session, the names that a new point must avoid. Its proofs then rename no point."""
    seed: int = 0
    """For the prover's figures and auxiliary points."""
    _resolved: dict[Hashable, Resolved] = field(default_factory=dict)
    """Shared with the setups that are made from this one."""

    def __post_init__(self) -> None:
        problem = with_own_words(self.problem, self.pool)
        object.__setattr__(self, "problem", with_faithful_drawing(problem, self.pool.definitions))

    def assuming(self, assumptions: Iterable[str]) -> "Setup":
        return replace(self, assumptions=tuple(assumptions))

    def of_problem(self, problem: Problem) -> "Setup":
        return replace(self, problem=problem, _resolved={})

    def as_drawn(self) -> "Setup":
        """With every assumption that is allowed."""
        return self if self.strict else self.assuming(self.problem.assumptions)

    def extended(self, more: Problem, known: Container[str]) -> "Setup":
        """With further givens, any new target, and the positions of points not `known` yet."""
        problem = self.problem
        placed = {name: at for name, at in more.positions.items() if name not in known}
        problem = replace(
            problem,
            givens=problem.givens + more.givens,
            positions={**problem.positions, **placed},
            abbreviations={**problem.abbreviations, **more.abbreviations},
        )
        if more.target is not None:
            problem = replace(problem, target=more.target, parameters=more.parameters, defect=None)
        problem = with_own_words(problem, self.pool)
        if wrong := contradicted(problem, self.pool.definitions, self.y_down):
            raise complaint(wrong, "contradicts the drawing, on which earlier steps may rest")
        return self.of_problem(problem)

    @cached_property
    def y_down(self) -> bool:
        return has_y_down(self.problem, self.pool.definitions)

    @cached_property
    def resolved(self) -> Resolved:
        key = (frozenset(self.assumptions), self.layout.orders)
        if key not in self._resolved:
            problem = self.problem.assuming(self.assumptions)
            problem = replace(problem, givens=problem.givens + self.layout.orders)
            self._resolved[key] = resolve(problem, self.pool)
        return self._resolved[key]

    def build(self) -> Goal:
        """A new hologram, which the goal holds."""
        resolved = self.resolved
        points = {name: number for number, name in enumerate(resolved.named(Sort.POINT))}

        def numbered(positions: Mapping[str, Position]) -> dict[int, Position]:
            return {points[name]: at for name, at in positions.items() if name in points}

        layouts = (Drawing(numbered(figure), self.layout.margin) for figure in self.layout.figures)
        sketch = Sketch(numbered(self.problem.positions), layouts, self.y_down)
        hologram = Hologram(
            {name: sort for sort in NAMED_SORTS for name in resolved.named(sort)},
            sketch,
            Facts(self.pool.definitions, sketch, self.strict),
            Algebra(self.deadline, self.tolerance),
        )
        return _take_in(hologram, resolved, self.pool, self.deadline)


def extend(goal: Goal, more: Problem, pool: Pool, deadline: Deadline) -> Goal:
    """Adds further givens to a hologram under way. If they have a target, it is the new goal."""
    resolved, hologram = resolve(with_own_words(more, pool), pool), goal.hologram
    unknowns = {of[0] for kind, of in hologram.quantities.meanings.values() if kind == UNKNOWN}
    for name, sort in resolved.sorts.items():
        number = hologram.numbers.get(name)
        if number is None:
            before = Sort.NUMBER if name in unknowns else sort
        else:
            before = Sort.POINT if hologram.facts.reason_for("point", (number,)) else Sort.CIRCLE
        if before is not sort:
            raise ProblemError(f"`{name}` is used both as a {before.value} and as a {sort.value}")
        if number in hologram.constructed and more.givens:
            raise ProblemError(f"`{name}` was constructed, so nothing can be given of it")
        if number is None and sort is not Sort.NUMBER:
            hologram.add_name(name, sort, more.positions.get(name))
    check_size(len(hologram.names), len(resolved.statements))
    new_goal = _take_in(hologram, resolved, pool, deadline)
    return goal if resolved.target is None else new_goal


def _take_in(hologram: Hologram, resolved: Resolved, pool: Pool, deadline: Deadline) -> Goal:
    numbers = hologram.numbers
    # The lines must be whole before any angle is named.
    hologram.lay_lines(resolved.statements, numbers, given=True)
    asked = spoken_of(resolved.target or "", pool.definitions, resolved.named(Sort.POINT))
    for statement in (*resolved.implied, *resolved.mentioned, *asked):
        hologram.state(statement, numbers, EVIDENT)
    for shape in resolved.claimed:
        hologram.facts.polygons.note_claimed(corners := figures(shape, numbers))
        for side in sides_of(corners):
            hologram.facts.add("segment", side, EVIDENT)
    for part in calls_in(resolved.target or "") if head_of(resolved.target or "") != "and" else ():
        is_polygon = figure_sort(part.head) is Sort.POLYGON
        if is_polygon and hologram.facts.polygons.is_drawn_crossed(figures(part, numbers)):
            cause = f"{figure_name(part)} crosses itself as drawn"
            raise ProblemError(f"the target has no value: {cause}")

    for statement, reason in resolved.statements:
        deadline.check()
        if statement.head in COMPARISONS:
            hologram.settle()
        try:
            hologram.state(statement, numbers, reason)
        except (UndefinedError, OverflowError) as error:
            raise complaint(reason.given, f"has no value: {_cause(error)}") from None
    try:
        goal = Goal(hologram, resolved.target, resolved.parameters)
    except (UndefinedError, OverflowError) as error:
        raise ProblemError(f"the target has no value: {_cause(error)}") from None
    hologram.settle()
    for statement, reason in resolved.statements:
        if statement.head in RELATIONS:
            hologram.watch(statement, reason)
    return goal


def _cause(error: Exception) -> str:
    return "a number is too large" if isinstance(error, OverflowError) else str(error)
