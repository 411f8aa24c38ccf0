"""Checks a problem: the text of a `.hgp` file, or the body of an example."""

from collections.abc import Iterator, Sequence

from hgrdsl.compiler.diagnostics import Report, did_you_mean
from hgrdsl.compiler.semantics.resolver import Definitions, Resolver
from hgrdsl.compiler.semantics.statements import Statements
from hgrdsl.compiler.syntax.tree import Apply, Chain, Node, Section
from hgrdsl.runtime.ir.constants import constant_value, is_undecided
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, names_in
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.notation import source_text


def check_problem(
    name: str, parts: Sequence[Section], definitions: Definitions | None, report: Report
) -> tuple[Problem, Term | None]:
    """Returns the problem, and apart from it the value that its `find` expects, if any."""
    resolver = Resolver(report, definitions, in_problem=True)
    statements = Statements(resolver)

    def items(keyword: str) -> list[Node]:
        return [item for part in parts if part.keyword.text == keyword for item in part.items]

    givens = tuple(
        Given(statement, source_text(statement), str(item.at))
        for item in items("given")
        for statement in statements.check(item, "given")
    )
    for extra in [part for part in parts if part.keyword.text in ("find", "prove")][1:]:
        report.error(
            "duplicate-block", "a problem has just one `find` or `prove`", extra.keyword.at
        )
    target: Term | None = None
    expected = None
    for goal in items("prove")[:1]:
        target = Call("and", tuple(statements.check(goal, "prove")))
    for goal in items("find")[:1]:
        if isinstance(goal, Chain) and [sign.text for sign in goal.operators] == ["="]:
            target, expected = (
                resolver.number(goal.operands[0]),
                _constant(goal.operands[1], report),
            )
        else:
            target = resolver.number(goal)
    positions, warnings = _figure(items("figure"), resolver)
    warnings += tuple(_likely_mistakes(givens, target, resolver))
    defect = "the problem has no `find` or `prove`" if target is None else None
    return Problem(name, givens, target, positions, warnings, defect), expected


def _likely_mistakes(
    givens: Sequence[Given], target: Term | None, resolver: Resolver
) -> Iterator[str]:
    """Names that are allowed, but more likely mistakes."""
    sorts, stated = resolver.sorts, names_in(*(given.statement for given in givens))
    for name, sort in sorts.items():
        if sort is Sort.NUMBER and len(name) == 2 and all(sorts.get(p) is Sort.POINT for p in name):
            yield f"`{name}` is read as an unknown; the distance is `length({name[0]}, {name[1]})`"
    for name in names_in(target) if target is not None and givens else ():
        if name not in stated:
            hint = did_you_mean(name, stated)
            yield f"no given speaks of `{name}`" + (f"; {hint}" if hint else "")


def _figure(
    entries: list[Node], resolver: Resolver
) -> tuple[dict[str, tuple[float, float]], tuple[str, ...]]:
    points = [name for name, sort in resolver.sorts.items() if sort in (Sort.POINT, None)]
    positions: dict[str, tuple[float, float]] = {}
    warnings = []
    for entry in entries:
        assert isinstance(entry, Apply)
        x, y = (_constant(coordinate, resolver.report) for coordinate in entry.args)
        if entry.head in positions:
            resolver.report.error("duplicate-name", f"`{entry.head}` is placed twice", entry.at)
        elif entry.head not in points:
            hint = did_you_mean(entry.head, points)
            text = f"{entry.at}: `{entry.head}` has a position, but no given speaks of such a point"
            warnings.append(f"{text}; {hint}" if hint else text)
        elif x is not None and y is not None:
            positions[entry.head] = (float(constant_value(x)), float(constant_value(y)))
    return positions, tuple(warnings)


def _constant(node: Node, report: Report) -> Term | None:
    errors = report.error_count
    term = Resolver(report, in_problem=True).number(node)
    if report.error_count == errors and names_in(term):
        report.error("type", "a constant is needed here", node.at)
    elif report.error_count == errors and term is not None and is_undecided(term):
        report.error("type", "this constant is too near zero to tell its sign", node.at)
    return term if report.error_count == errors else None
