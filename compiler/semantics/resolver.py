"""Resolves names, and checks sorts and arity, as syntax becomes terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from hgrdsl.compiler.diagnostics import Report, did_you_mean, one_of, with_article
from hgrdsl.compiler.semantics.units import unit_mismatch
from hgrdsl.compiler.syntax.tree import Apply, For, Let, Node, Numeral, Word
from hgrdsl.runtime.ir.constants import why_undefined
from hgrdsl.runtime.ir.measures import (
    accepted_sorts,
    instance,
    signature_text,
    why_too_large,
    why_unusable,
)
from hgrdsl.runtime.ir.terms import Call, Loop, Run, Term, head_of, named
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.vocabulary import (
    CONNECTIVES,
    OPERATORS,
    figure_sort,
    is_written_out,
    spelling_among,
)
from hgrdsl.runtime.primitives.registry import (
    BUILT_IN,
    FIGURES,
    FUNCTIONS,
    MEASURES,
    RESERVED,
    signatures_of,
)
from hgrdsl.runtime.primitives.signatures import Signature, Sort

_MISTAKE = "?"
"""Stands in for what could not be resolved, so that checking goes on."""


class Definitions(Protocol):
    def names(self) -> Sequence[str]: ...

    def measures(self) -> Sequence[str]:
        """Those of the names that are measures."""

    def resolve(self, use: Apply) -> Definition | None:
        """The definition that a visible name refers to, or `None` if it has errors."""


class NoDefinitions:
    """For where only built-in words can stand."""

    def names(self) -> Sequence[str]:
        return ()

    measures = names

    def resolve(self, use: Apply) -> None:
        return None


class Resolver:
    """Holds the names of one theorem, definition or problem."""

    def __init__(
        self,
        report: Report,
        definitions: Definitions | None = None,
        in_problem: bool = False,
        damaged: bool = False,
    ) -> None:
        """With no definitions, as for a problem file, their uses are checked when solving."""
        self.report = report
        self.definitions = definitions
        self.sorts: dict[str, Sort | None] = {}
        """`None` is for a name whose sort has not shown yet."""
        self.abbreviations: dict[str, Term] = {}
        """What each `let` so far stands for."""
        self.declaring = in_problem
        """Whether using a name declares it."""
        self.in_problem = in_problem
        self.in_measure = False
        """A measure's parameter may be a number, or any figure that its uses accept."""
        self._damaged = damaged

    def may_be_own(self, word: str) -> bool:
        """Whether a word names a definition, as far as can be told, even if it is built in."""
        if word in RESERVED:
            return False
        names = None if self.definitions is None else self.definitions.names()
        return names is None or spelling_among(word, names) in names

    def number(self, node: Node) -> Term:
        errors = self.report.error_count
        term = self._number(node)
        is_whole = self.report.error_count == errors and is_written_out(term)
        if is_whole and (cause := why_undefined(term)):
            self.report.error("undefined", f"this has no value: {cause}", node.at)
        return term

    def let(self, node: Let) -> None:
        name, errors = node.name.text, self.report.error_count
        term = self.number(node.expression)
        if name in self.sorts or name in self.abbreviations or name == "pi":
            hint = "a `let` comes before every use of its name"
            self.report.error("duplicate-name", f"`{name}` is already in use", node.name.at, hint)
            return
        if self.report.error_count == errors:
            self.check_formula(term, node.name)
        if self.report.error_count > errors:
            term = _MISTAKE
        elif not self.in_problem and head_of(term) not in MEASURES:
            term = named(name, term)  # a solution says what it stands for, beside each equation
        self.abbreviations[name] = term

    def check_formula(self, term: Term, name: Word) -> None:
        """For what a name is to stand for."""
        if cause := why_too_large(term):
            self.report.error("limit", f"`{name.text}` is too large: {cause}", name.at)
        elif not self.in_problem and (mismatch := unit_mismatch(Call("=", (term, term)))):
            self.report.error("units", mismatch, name.at)

    def untyped(self, node: Node) -> Term:
        """An argument of a word whose signature is not known yet."""
        if isinstance(node, Word) and node.text not in ("pi", *self.abbreviations):
            self.use(node, None)
            return node.text
        if isinstance(node, Apply) and node.head in FIGURES:
            return self.figure(node, FIGURES[node.head].sort)
        return self.number(node)

    def figure(self, node: Node, sort: Sort) -> Term:
        if isinstance(node, Word):
            self.use(node, sort)
            return node.text
        if isinstance(node, Apply) and figure_sort(node.head) is sort:
            term = self.call(node, [FIGURES[node.head].signature])
            return term.args[0] if node.head == "circle" and term.args else term
        self._misfit(node, [sort])
        return _MISTAKE

    def call(self, node: Apply, signatures: Sequence[Signature], distinct: bool = True) -> Call:
        """Checks the arguments against the signature that fits them."""
        fitting = [sorts for s in signatures if (sorts := s.sorts_for(len(node.args))) is not None]
        if not fitting:
            self._miscount(node, one_of(f"({signature})" for signature in signatures))
        if not fitting or not node.args:
            return Call(node.head)
        # Of the figures that overloads differ in, only a circle can be declared by its name.
        at = next((i for i, sorts in enumerate(zip(*fitting, strict=True)) if len({*sorts}) > 1), 0)
        shown = self._sort_of(node.args[at]) or Sort.CIRCLE
        sorts = next((sorts for sorts in fitting if sorts[at] is shown), fitting[0])
        if len(fitting) > 1 and sorts[at] is not shown:
            self._misfit(node.args[at], [sorts[at] for sorts in fitting])
            return Call(node.head)
        is_open = self.in_measure and len(fitting) > 1 and not self._sort_of(node.args[at])
        args = tuple(
            self.untyped(arg) if is_open and arg is node.args[at] else self._of_sort(arg, sort)
            for arg, sort in zip(node.args, sorts, strict=True)
        )
        points = [a for a, sort in zip(node.args, sorts, strict=True) if sort is Sort.POINT]
        words = [point for point in points if isinstance(point, Word)]
        for index, word in enumerate(words if distinct else ()):
            if any(word.text == earlier.text for earlier in words[:index]):
                message = f"`{word.text}` stands twice in this `{node.head}`"
                self.report.error("repeated-point", message, word.at)
        return Call(node.head, args)

    def use(self, word: Word, sort: Sort | None) -> None:
        name = word.text
        if name in self.abbreviations:
            message = f"`{name}` is a number, named by `let`, and no figure"
            self.report.error("type", message, word.at)
        elif name not in self.sorts and not self.declaring:
            if not self._damaged:
                listed = ", ".join(self.sorts) or "nothing"
                hint = did_you_mean(name, self.sorts) or f"the pattern binds {listed}"
                self.report.error(
                    "unbound-name", f"no relation of the pattern binds `{name}`", word.at, hint
                )
        elif self.in_problem and sort not in (None, Sort.POINT, Sort.CIRCLE, Sort.NUMBER):
            assert sort is not None
            message = f"{with_article(sort.value)} is needed here, and `{name}` is only a name"
            self.report.error("type", message, word.at, _how_to_write(sort))
        elif self.sorts.get(name) is None:
            self.sorts[name] = sort
        elif sort is not None and self.sorts[name] is not sort:
            self._misfit(word, [sort])

    def pass_over(self, node: Node) -> None:
        """Declares the names in a faulty item, so that their later uses raise no more errors."""
        if isinstance(node, Word) and self.declaring:
            self.sorts.setdefault(node.text, None)
        elif isinstance(node, Apply):
            for arg in node.args:
                self.pass_over(arg)

    def loop(self, node: For, body: Callable[[Node], list[Term]]) -> list[Term]:
        runs = tuple(
            Run(tuple(word.text for word in corners), self.figure(polygon, Sort.POLYGON))
            for corners, polygon in node.runs
        )
        with self._corners([word for corners, _ in node.runs for word in corners]):
            return [Loop(term, runs) for term in body(node.body)]

    def unknown_word(self, node: Apply, kind: str, candidates: Iterable[str]) -> None:
        if node.head in BUILT_IN or node.head in OPERATORS | CONNECTIVES:
            self.report.error("type", f"`{node.head}` is not {with_article(kind)}", node.at)
        else:
            hint = did_you_mean(node.head, candidates)
            self.report.error("unknown-name", f"there is no {kind} `{node.head}`", node.at, hint)
        self.pass_over(node)

    def _argument(self, node: Node, sorts: list[Sort]) -> Term:
        """One for an author's measure."""
        shown = self._sort_of(node)
        if isinstance(node, Word) and self.in_problem and sorts == [Sort.POLYGON]:
            return self._cornerless(node)
        if shown is None and self.in_measure and len(sorts) > 1:
            return self.untyped(node)
        sort = shown if shown in sorts else Sort.CIRCLE if Sort.CIRCLE in sorts else sorts[0]
        return self._of_sort(node, sort)

    def _of_sort(self, node: Node, sort: Sort) -> Term:
        return self.number(node) if sort is Sort.NUMBER else self.figure(node, sort)

    def _miscount(self, node: Apply, wanted: str) -> None:
        count = f"{len(node.args)} argument{'s' * (len(node.args) != 1)}"
        self.report.error("arity", f"`{node.head}` takes {wanted}, but has {count}", node.at)
        self.pass_over(node)

    @contextmanager
    def _corners(self, words: list[Word]) -> Iterator[None]:
        own = []
        for word in words:
            if word.text in self.sorts or word.text in self.abbreviations:
                message = f"`{word.text}` is already in use"
                self.report.error("duplicate-name", message, word.at, "a loop needs new names")
            else:
                self.sorts[word.text] = Sort.POINT
                own.append(word.text)
        yield
        for name in own:
            del self.sorts[name]

    def _number(self, node: Node) -> Term:
        match node:
            case Numeral(value):
                return value
            case Word("pi"):
                return Call("pi")
            case Word(name) if name in self.abbreviations:
                # A faulty one has been reported where it stands.
                self.report.error_count += self.abbreviations[name] == _MISTAKE
                return self.abbreviations[name]
            case Word(name) if self.in_problem or (self.in_measure and name in self.sorts):
                self.use(node, Sort.NUMBER)
                return name
            case Word(name) if name not in self.sorts:
                hint = "a theorem has no unknowns: write a measure, such as `length(A, B)`"
                self._unbound(node, hint)
            case Apply(head, args) if head in OPERATORS:
                return Call(head, tuple(map(self.number, args)))
            case Apply("sum", (For() as loop,)):
                return Call("sum", tuple(self.loop(loop, lambda body: [self.number(body)])))
            case Apply("sum"):
                hint = "write `sum(length(A, B) for A, B in p)`"
                self.report.error("type", "`sum` takes a loop", node.at, hint)
            case Apply("length", (Apply("segment", ends),)):
                return self.call(Apply("length", ends, node.at), signatures_of("length"))
            case Apply("sides", (Word() as polygon,)) if self.in_problem:
                return Call("sides", (self._cornerless(polygon),))
            case Apply(head) if head not in CONNECTIVES and self.may_be_own(head):
                return self._own_measure(node)
            case Apply(head) if head in MEASURES or head in FUNCTIONS:
                return self.call(node, signatures_of(head))
            case Apply():
                own = self.definitions.measures() if self.definitions else ()
                self.unknown_word(node, "measure or function", [*MEASURES, *FUNCTIONS, "sum", *own])
            case _:
                self._misfit(node, [Sort.NUMBER])
        return _MISTAKE

    def _own_measure(self, node: Apply) -> Term:
        """A theorem has it written out. A problem keeps the call, which solving writes out."""
        if self.definitions is None and _is_jumbled(node.head):
            self.unknown_word(node, "measure or function", [*MEASURES, *FUNCTIONS])
            return _MISTAKE
        if self.definitions is None:
            return Call(node.head, tuple(map(self.untyped, node.args)))
        node = replace(node, head=spelling_among(node.head, self.definitions.names()))
        errors, definition = self.report.error_count, self.definitions.resolve(node)
        if definition is None or definition.formula is None:
            if definition:
                self.report.error("type", f"`{node.head}` is a relation, not a measure", node.at)
            self.report.error_count += 1  # otherwise its own errors have been reported
            self.pass_over(node)
            return _MISTAKE
        accepted = accepted_sorts(definition)
        if len(node.args) != len(accepted):
            self._miscount(node, f"({signature_text(definition)})")
            return _MISTAKE
        args = tuple(map(self._argument, node.args, accepted))
        if self.report.error_count > errors:
            return _MISTAKE
        formula = instance(definition, args)
        if all(map(is_written_out, args)) and (cause := why_unusable(formula)):
            self.report.error("undefined", f"this has no value: {cause}", node.at)
        return Call(definition.name, args) if self.in_problem else formula

    def _cornerless(self, polygon: Word) -> str:
        """In a problem, a polygon that is only a name has an unknown number of sides."""
        if polygon.text in self.abbreviations or self.sorts.get(polygon.text):
            if self.sorts.get(polygon.text) is not Sort.POLYGON:
                self._misfit(polygon, [Sort.POLYGON])
        else:
            self.sorts[polygon.text] = Sort.POLYGON
        return polygon.text

    def _unbound(self, word: Word, hint: str) -> None:
        if self.in_measure:
            message, hint = f"`{word.text}` is not a parameter", "list it in the brackets"
        else:
            message = f"`{word.text}` is not in the pattern"
        nearest = did_you_mean(word.text, self.abbreviations)
        self.report.error("unbound-name", message, word.at, nearest or hint)

    def _sort_of(self, node: Node) -> Sort | None:
        if isinstance(node, Word):
            return Sort.NUMBER if node.text in self.abbreviations else self.sorts.get(node.text)
        return (figure_sort(node.head) if isinstance(node, Apply) else None) or Sort.NUMBER

    def _misfit(self, node: Node, wanted: list[Sort]) -> None:
        needed = one_of(with_article(sort.value) for sort in wanted)
        if isinstance(node, Apply) and node.head not in {*BUILT_IN, *OPERATORS, *CONNECTIVES}:
            self.unknown_word(node, "figure", FIGURES)
            return
        actual = self._sort_of(node)
        if isinstance(node, Word) and actual:
            found = f", but `{node.text}` is {with_article(actual.value)}"
        elif isinstance(node, Apply) and node.head in FIGURES and actual:
            found = f", but this is {with_article(actual.value)}"
        else:
            found = ""
        self.report.error(
            "type", f"{needed} is needed here{found}", node.at, _how_to_write(wanted[0])
        )
        self.pass_over(node)


def _how_to_write(sort: Sort) -> str | None:
    examples = {
        Sort.LINE: "segment(A, B)",
        Sort.POLYGON: "polygon(A, B, C, D)",
        Sort.ARC: "minor_arc(A, B, w)",
    }
    return f"write it like `{examples[sort]}`" if sort in examples else None


def _is_jumbled(word: str) -> bool:
    """Whether it has a built-in measure's letters in another order, which no author intends."""
    return word not in MEASURES and any(sorted(word) == sorted(name) for name in MEASURES)
