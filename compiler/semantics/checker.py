"""Checks one theorem or definition as a whole."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

from hgrdsl.compiler.checked import CheckedDefinition, CheckedTheorem, Example
from hgrdsl.compiler.diagnostics import Report, did_you_mean
from hgrdsl.compiler.lowering.templates import normal_form
from hgrdsl.compiler.semantics.problems import check_problem
from hgrdsl.compiler.semantics.resolver import Definitions, Resolver
from hgrdsl.compiler.semantics.statements import Statements
from hgrdsl.compiler.semantics.units import unit_mismatch
from hgrdsl.compiler.source import Span
from hgrdsl.compiler.syntax.tree import (
    Apply,
    DefinitionSyntax,
    ExampleSyntax,
    Fresh,
    Let,
    Node,
    Numeral,
    Overlap,
    TheoremSyntax,
    Word,
)
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.template import SIGNS
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, names_in
from hgrdsl.runtime.ir.theorem import DEFAULT_COST
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, CONNECTIVES, figure_sort
from hgrdsl.runtime.primitives.registry import VISUAL_TESTS
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.notation import PLACEHOLDER

_HIGHEST_COST = 9


def check_theorem(
    syntax: TheoremSyntax, definitions: Definitions, report: Report
) -> CheckedTheorem | None:
    errors = report.error_count
    checker = _Checker(definitions, report, syntax.damaged)
    sections: defaultdict[str, tuple[Node, ...]] = defaultdict(tuple)
    for section in syntax.sections:
        if section.keyword.text in sections:
            message = f"this theorem already has `{section.keyword.text}`"
            report.error("duplicate-block", message, section.keyword.at, "join the two")
        sections[section.keyword.text] += section.items
    if not syntax.damaged:
        _check_completeness(syntax, sections, report)

    negated = tuple(i for i in sections["pattern"] if isinstance(i, Apply) and i.head == "not")
    overlaps = [item for item in sections["pattern"] if isinstance(item, Overlap)]
    checker.resolver.declaring = True
    relations = tuple(item for item in sections["pattern"] if item not in (*negated, *overlaps))
    pattern = checker.block(relations, "pattern")
    checker.resolver.declaring = not pattern
    checker.require_named_arcs(pattern)
    checker.lets = [i for s in syntax.sections for i in s.items if isinstance(i, Let)]
    title = syntax.title.text if syntax.title else syntax.name.text.replace("_", " ").capitalize()
    premises = CheckedTheorem(
        name=syntax.name.text,
        title=title,
        at=syntax.name.at,
        sorts=checker.sorts(),
        pattern=pattern,
        overlaps=frozenset(pair for overlap in overlaps for pair in checker.overlapping(overlap)),
        constraints=checker.block(negated, "pattern")
        + checker.block(sections["constraints"], "constraints"),
        visual=checker.block(sections["visual"], "visual"),
    )
    constructed, expansion = checker.expansion(sections["expansion"])
    theorem = replace(
        premises,
        constructed=constructed,
        new_circles=tuple(n for n in constructed if checker.resolver.sorts[n] is Sort.CIRCLE),
        expansion=expansion,
        equations=checker.block(sections["equations"], "equations"),
        sentence=checker.sentence(next(iter(sections["relation"]), None), title),
        cost=checker.cost(sections["cost"]),
        examples=tuple(_example(e, syntax, definitions, report) for e in syntax.examples),
        places=checker.places,
    )
    return theorem if report.error_count == errors and not syntax.damaged else None


def check_definition(
    syntax: DefinitionSyntax, key: str, definitions: Definitions, report: Report
) -> CheckedDefinition | None:
    """`key` is the name that the pool will know it by."""
    errors = report.error_count
    checker = _Checker(definitions, report, syntax.damaged)
    parameters = declared_parameters(syntax, checker.resolver)
    checker.resolver.declaring = True
    body = checker.block(syntax.items, "define")
    title = f"Definition of {syntax.name.text.replace('_', ' ')}"
    sentence = checker.sentence(syntax.sentence, syntax.name.text)
    cost = checker.cost(syntax.cost.items if syntax.cost else ())
    if report.error_count > errors or syntax.damaged:
        return None

    visual = tuple(term for term in body if any(c.head in VISUAL_TESTS for c in calls_in(term)))
    pattern = tuple(term for term in body if is_relation(term))
    checker.require_named_arcs(pattern)
    sorts = checker.sorts()
    centres = {t.args[0] for t in pattern if isinstance(t, Call) and t.head == "center"}
    for term in body:
        for name in (n for n in names_in(term) if n not in parameters and n not in centres):
            hint = did_you_mean(name, parameters) or "only a circle's centre may go unlisted"
            report.error("unbound-name", f"`{name}` is not a parameter", checker.places[term], hint)
    for word in syntax.parameters:
        sort = sorts.get(word.text)
        if word.text in names_in(*pattern):
            continue
        if sort in (Sort.POINT, Sort.CIRCLE, Sort.POLYGON):
            pattern += (call(sort.value, word.text),)
        else:
            report.error("unbound-name", f"no relation in the body binds `{word.text}`", word.at)
    checked = CheckedTheorem(
        name=key,
        title=title,
        at=syntax.name.at,
        sorts=sorts,
        pattern=pattern,
        constraints=tuple(term for term in body if term not in pattern + visual),
        visual=visual,
        sentence=sentence,
        cost=cost,
        places=checker.places,
    )
    return CheckedDefinition(parameters, checked) if report.error_count == errors else None


def declared_parameters(syntax: DefinitionSyntax, resolver: Resolver) -> tuple[str, ...]:
    for word in syntax.parameters:
        if word.text in resolver.sorts:
            resolver.report.error("duplicate-name", f"`{word.text}` is a parameter twice", word.at)
        resolver.sorts[word.text] = None
    return tuple(word.text for word in syntax.parameters)


def is_relation(term: Term) -> bool:
    return isinstance(term, Call) and term.head not in {*COMPARISONS, *CONNECTIVES, *VISUAL_TESTS}


def _check_completeness(
    syntax: TheoremSyntax, sections: dict[str, tuple[Node, ...]], report: Report
) -> None:
    name, at = syntax.name.text, syntax.name.at
    if not any(isinstance(i, Apply) and i.head != "not" for i in sections["pattern"]):
        report.error("missing-block", f"`{name}` has no pattern", at, "add `pattern { ... }`")
    if not sections["expansion"] and not sections["equations"]:
        hint = "add `expansion { ... }` or `equations { ... }`"
        report.error("missing-block", f"`{name}` concludes nothing", at, hint)
    if not sections["relation"]:
        hint = 'add `relation "..."`, the sentence that a solution shows'
        report.warn("no-relation", f"`{name}` has no relation", at, hint)
    if not any(example.keyword.text == "example" for example in syntax.examples):
        report.warn("no-example", f"`{name}` has no example", at)


def _example(
    syntax: ExampleSyntax, theorem: TheoremSyntax, definitions: Definitions, report: Report
) -> Example:
    errors = report.error_count
    problem, expected = check_problem(theorem.name.text, syntax.parts, definitions, report)
    should_fire = syntax.keyword.text == "example"
    if (
        should_fire
        and problem.target is None
        and report.error_count == errors
        and not theorem.damaged
    ):
        hint = "add `find MEASURE = VALUE`"
        report.error("missing-block", "this example finds nothing", syntax.keyword.at, hint)
    return Example(problem, expected, should_fire, syntax.keyword.at)


def _precedes(one: Span, other: Span) -> bool:
    return (one.line, one.column) < (other.line, other.column)


class _Checker:
    def __init__(self, definitions: Definitions, report: Report, damaged: bool) -> None:
        self.resolver = Resolver(report, definitions, damaged=damaged)
        self.places: dict[Term, Span] = {}
        self.lets: list[Let] = []
        """Blocks are checked in a fixed order, so these may be needed before their own block."""
        self._statements = Statements(self.resolver)
        self._report = report
        self._damaged = damaged

    def sorts(self) -> dict[str, Sort]:
        return {name: sort for name, sort in self.resolver.sorts.items() if sort}

    def block(self, items: tuple[Node, ...], keyword: str) -> tuple[Term, ...]:
        terms = []
        for item in items:
            while self.lets and _precedes(self.lets[0].at, item.at):
                self._statements.check(self.lets.pop(0), "constraints")
            errors = self._report.error_count
            for term in self._statements.check(item, keyword):
                terms.append(term)
                self.places.setdefault(term, item.at)
                if self._report.error_count == errors:
                    self._require_polynomial(term, item.at)
                if self._report.error_count == errors and (mismatch := unit_mismatch(term)):
                    self._report.error("units", mismatch, item.at)
        return tuple(dict.fromkeys(terms))

    def expansion(self, items: tuple[Node, ...]) -> tuple[tuple[str, ...], tuple[Term, ...]]:
        """The points and circles that it constructs, and its statements."""
        words = [word for item in items if isinstance(item, Fresh) for word in item.names]
        for word in words:
            if word.text in self.resolver.sorts:
                self._report.error("duplicate-name", f"`{word.text}` is already in use", word.at)
            self.resolver.sorts.setdefault(word.text, None)
        terms = self.block(tuple(i for i in items if not isinstance(i, Fresh)), "expansion")
        for word in words:
            if word.text not in names_in(*terms) and not self._damaged:
                message = f"the expansion does not say where `{word.text}` is"
                self._report.error("unbound-name", message, word.at)
            elif (sort := self.resolver.sorts[word.text]) not in (None, Sort.POINT, Sort.CIRCLE):
                message = (
                    f"only a point or a circle can be new, and not the {sort.value} `{word.text}`"
                )
                self._report.error("type", message, word.at)
        return tuple(word.text for word in words), terms

    def _require_polynomial(self, term: Term, at: Span) -> None:
        try:
            for part in calls_in(term):
                if part.head in SIGNS:
                    normal_form(part)
        except UndefinedError as error:
            self._report.error("undefined", f"this cannot be used: {error}", at)

    def require_named_arcs(self, pattern: tuple[Term, ...]) -> None:
        for term in pattern:
            if any(figure_sort(part.head) is Sort.ARC for part in calls_in(term)):
                hint = "bind its points with `on`, and write the arc inside a measure"
                message = "a pattern can only bind an arc to a name"
                self._report.error("misplaced", message, self.places[term], hint)

    def overlapping(self, overlap: Overlap) -> list[frozenset[str]]:
        for word in overlap.left + overlap.right:
            self.resolver.use(word, self.resolver.sorts.get(overlap.left[0].text))
        pairs = product(overlap.left, overlap.right)
        return [frozenset((a.text, b.text)) for a, b in pairs if a.text != b.text]

    def sentence(self, text: Node | None, title: str) -> str:
        names = self.resolver.sorts
        if not isinstance(text, Word):
            return f"{title}: {', '.join(f'{{{name}}}' for name in names)}"
        for placeholder in PLACEHOLDER.finditer(text.text):
            name = placeholder[1].strip()
            if name not in names and not self._damaged:
                column = text.at.column + 1 + placeholder.start()
                at = replace(text.at, column=column, length=len(placeholder[0]))
                message = f"the sentence names `{name}`, which is not in the pattern"
                self._report.error("unbound-name", message, at, did_you_mean(name, names))
        return text.text

    def cost(self, items: tuple[Node, ...]) -> int:
        for item in items:
            if isinstance(item, Numeral) and item.value in range(_HIGHEST_COST + 1):
                return int(item.value)
            message = f"a cost is a whole number from 0 to {_HIGHEST_COST}"
            self._report.error("type", message, item.at)
        return DEFAULT_COST
