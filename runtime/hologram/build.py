"""Builds the hologram of a problem."""

from collections.abc import Iterator, Mapping, Sequence

from hgrdsl.runtime.algebra.records import Clash
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ProblemError, UndefinedError
from hgrdsl.runtime.hologram.drawing import Position
from hgrdsl.runtime.hologram.figures import figures
from hgrdsl.runtime.hologram.givens import Resolved, complaint, resolve
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.quantities import UNKNOWN
from hgrdsl.runtime.ir.problem import Problem, check_size
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason
from hgrdsl.runtime.vocabulary import COMPARISONS, RELATIONS, Sort

_EXCLUSIVE = {"parallel": "perpendicular", "center": "on"}


def build_hologram(
    problem: Problem,
    pool: Pool,
    deadline: Deadline,
    strict: bool = False,
    layouts: Sequence[Mapping[str, Position]] = (),
    resolved: Resolved | None = None,
) -> tuple[Hologram, list[str]]:
    """Returns the hologram, and warnings about givens that it leaves out."""
    resolved = resolved or resolve(problem, pool)
    points, circles = resolved.named(Sort.POINT), resolved.named(Sort.CIRCLE)
    hologram = Hologram(
        points, circles, problem.positions, pool.definitions, deadline, strict, layouts
    )
    _take_in(hologram, resolved)
    return hologram, resolved.warnings


def extend_hologram(hologram: Hologram, more: Problem, pool: Pool) -> None:
    """Adds further givens to a hologram under way, and gives it their target if they have one."""
    resolved, facts = resolve(more, pool), hologram.facts
    unknowns = {of[0] for kind, of in hologram.quantities.meanings.values() if kind == UNKNOWN}
    for name, sort in resolved.sorts.items():
        number = hologram.numbers.get(name)
        if number is None:
            before = Sort.NUMBER if name in unknowns else sort
        else:
            before = Sort.POINT if facts.reason_for("point", (number,)) else Sort.CIRCLE
        if before is not sort:
            raise ProblemError(f"`{name}` is used both as a {before.value} and as a {sort.value}")
        if number in hologram.constructed and more.givens:
            raise ProblemError(f"`{name}` was constructed, so nothing can be given of it")
        if number is None and sort is not Sort.NUMBER:
            hologram.add_name(name, sort.value, more.positions.get(name))
    check_size(len(hologram.names), len(resolved.statements))
    _take_in(hologram, resolved)


def _take_in(hologram: Hologram, resolved: Resolved) -> None:
    numbers = hologram.numbers
    # The lines must be whole before any angle is named.
    orders = {figures(s, numbers): why for s, why in resolved.statements if s.head == "between"}
    hologram.order(orders)
    for statement in resolved.implied + resolved.mentioned:
        hologram.state(statement, numbers, EVIDENT)

    for statement, reason in resolved.statements:
        hologram.deadline.check()
        if statement.head in COMPARISONS:
            hologram.settle()
        try:
            hologram.state(statement, numbers, reason)
        except (UndefinedError, OverflowError) as error:
            raise complaint(reason.given, f"has no value: {_cause(error)}") from None
    if resolved.target is not None:
        try:
            hologram.aim_at(resolved.target)
        except (UndefinedError, OverflowError) as error:
            raise ProblemError(f"the target has no value: {_cause(error)}") from None
    hologram.settle()
    hologram.algebra.clashes[:0] = map(Clash, _incompatible(hologram, resolved))


def _incompatible(hologram: Hologram, resolved: Resolved) -> Iterator[Reason]:
    """Given relations that cannot hold together."""
    facts = hologram.facts
    for statement, reason in resolved.statements:
        values = figures(statement, hologram.numbers) if statement.head in RELATIONS else ()
        rival = None
        disordered = statement.head == "between" and values in facts.lines.contradicted
        if disordered or (statement.head == "triangle" and facts.lines.collinear(*values)):
            rival = facts.reason_for("segment", values[:2])
        elif statement.head in _EXCLUSIVE:
            rival = facts.reason_for(_EXCLUSIVE[statement.head], values)
        if rival:
            yield Joint(rival, reason)


def _cause(error: Exception) -> str:
    return "a number is too large" if isinstance(error, OverflowError) else str(error)
