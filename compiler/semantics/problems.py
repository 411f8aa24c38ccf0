"""Checks a problem: the text of a `.hgp` file, or the body of an example."""

from collections.abc import Iterator, Mapping, Sequence

from hgrdsl.compiler.diagnostics import Report, did_you_mean
from hgrdsl.compiler.semantics.resolver import Definitions, NoDefinitions, Resolver
from hgrdsl.compiler.semantics.statements import Statements
from hgrdsl.compiler.syntax.tree import Apply, Chain, InTermsOf, Node, Section, Word
from hgrdsl.runtime.ir.constants import constant_value, is_undecided
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call, names_in
from hgrdsl.runtime.ir.vocabulary import is_written_out
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.notation import source_text


def check_problem(
    name: str,
    parts: Sequence[Section],
    definitions: Definitions | None,
    report: Report,
    abbreviations: Mapping[str, Term] | None = None,
) -> tuple[Problem, Term | None]:
    """Returns the problem, and apart from it the value that its `find` expects, if any.

    `abbreviations` are those of a problem that this one adds to.
    """
    resolver = Resolver(report, definitions, in_problem=True)
    resolver.abbreviations.update(abbreviations or {})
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
    expected, parameters, place = None, tuple[str, ...](), ""
    for goal in items("prove")[:1]:
        target, place = Call("and", tuple(statements.check(goal, "prove"))), str(goal.at)
    for asked in items("find")[:1]:
        goal, words = (asked.goal, asked.names) if isinstance(asked, InTermsOf) else (asked, ())
        givens += tuple(_parameters(words, resolver))
        parameters, place = tuple(word.text for word in words), str(goal.at)
        if isinstance(goal, Chain) and [sign.text for sign in goal.operators] == ["="]:
            target, expected = (
                resolver.number(goal.operands[0]),
                _constant(goal.operands[1], resolver, parameters),
            )
        else:
            target = resolver.number(goal)
    positions, warnings = _figure(items("figure"), resolver)
    warnings += tuple(_likely_mistakes(givens, target, parameters, resolver))
    defect = "the problem has no `find` or `prove`" if target is None else None
    problem = Problem(
        name,
        givens,
        target,
        positions,
        warnings,
        defect,
        parameters=parameters,
        target_place=place,
        abbreviations=resolver.abbreviations,
    )
    return problem, expected


def _parameters(words: Sequence[Word], resolver: Resolver) -> Iterator[Given]:
    """Checks those of a formula. One that a `let` named becomes an unknown with that value."""
    for index, word in enumerate(words):
        if word.text == "pi" or any(word.text == earlier.text for earlier in words[:index]):
            cause = "is a constant" if word.text == "pi" else "is listed twice"
            resolver.report.error("duplicate-name", f"`{word.text}` {cause}", word.at)
        elif word.text in resolver.abbreviations:
            statement = call("=", word.text, resolver.abbreviations[word.text])
            yield Given(statement, source_text(statement), str(word.at))
        else:
            resolver.use(word, Sort.NUMBER)


def _likely_mistakes(
    givens: Sequence[Given], target: Term | None, parameters: Sequence[str], resolver: Resolver
) -> Iterator[str]:
    """Names that are allowed, but more likely mistakes."""
    sorts, stated = resolver.sorts, names_in(*(given.statement for given in givens))
    for name, sort in sorts.items():
        if sort is Sort.NUMBER and len(name) == 2 and all(sorts.get(p) is Sort.POINT for p in name):
            yield f"`{name}` is read as an unknown; the distance is `length({name[0]}, {name[1]})`"
    for name in names_in(target, *parameters) if target is not None and givens else ():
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
        x, y = (_constant(coordinate, resolver) for coordinate in entry.args)
        if entry.head in positions:
            resolver.report.error("duplicate-name", f"`{entry.head}` is placed twice", entry.at)
        elif entry.head not in points:
            hint = did_you_mean(entry.head, points)
            text = f"{entry.at}: `{entry.head}` has a position, but no given speaks of such a point"
            warnings.append(f"{text}; {hint}" if hint else text)
        elif x is not None and y is not None:
            positions[entry.head] = (float(constant_value(x)), float(constant_value(y)))
    return positions, tuple(warnings)


def _constant(node: Node, outer: Resolver, parameters: Sequence[str] = ()) -> Term | None:
    """With parameters, a formula in them."""
    report, errors = outer.report, outer.report.error_count
    resolver = Resolver(report, NoDefinitions(), in_problem=True)
    resolver.abbreviations = {n: t for n, t in outer.abbreviations.items() if n not in parameters}
    term = resolver.number(node)
    if report.error_count > errors:
        return None
    if not ({*names_in(term)} <= {*parameters} and is_written_out(term)):
        wanted = f"a formula in {', '.join(parameters)}" if parameters else "a constant"
        report.error("type", f"{wanted} is needed here", node.at)
    elif not names_in(term) and is_undecided(term):
        report.error("type", "this constant is too near zero to tell its sign", node.at)
    return term if report.error_count == errors else None
