"""Turns lark's parse tree into the syntax tree."""

import re
from fractions import Fraction
from typing import Any

from lark import Token, Transformer, v_args

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.source import Source, Span
from hgrdsl.compiler.syntax.tree import (
    Apply,
    Chain,
    DefinitionSyntax,
    ExampleSyntax,
    For,
    Fresh,
    InTermsOf,
    Let,
    Node,
    Numeral,
    Overlap,
    Section,
    TheoremSyntax,
    Word,
)
from hgrdsl.runtime.primitives.registry import BUILT_IN
from hgrdsl.runtime.thresholds.limits import MOST_DIGITS

_PLAIN_COMPARATORS = {"≤": "<=", "≥": ">=", "≈": "~=", "≠": "!="}


def span_of(token: Token, source: Source) -> Span:
    return Span(source, token.line or 1, token.column or 1, len(token))


def parse_number(text: str) -> Fraction | None:
    """The exact value of a decimal, or `None` if it has too many digits."""
    digits, _, exponent = text.lower().partition("e")
    if len(text) > MOST_DIGITS or len(digits) + abs(int(exponent or 0)) > 2 * MOST_DIGITS:
        return None
    return Fraction(text)


@v_args(inline=True)
class TreeBuilder(Transformer[Token, Any]):
    """Has a method for each rule of the grammar. Every token arrives as a `Word`."""

    def __init__(self, source: Source, report: Report) -> None:
        super().__init__()
        self._source = source
        self._report = report

    def __default_token__(self, token: Token) -> Word:
        text = re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token)
        return Word(text, span_of(token, self._source))

    def __default__(self, rule: str, children: list[Any], meta: object) -> tuple[Any, ...]:
        return tuple(children)

    def theorem(self, _: Word, name: Word, title: Word | None, *clauses: object) -> TheoremSyntax:
        sections = tuple(clause for clause in clauses if isinstance(clause, Section))
        examples = tuple(clause for clause in clauses if isinstance(clause, ExampleSyntax))
        return TheoremSyntax(name, title, sections, examples)

    def definition(self, _: Word, *parts: Any) -> DefinitionSyntax:
        return DefinitionSyntax(*parts)

    def measure(
        self, _: Word, name: Word, parameters: tuple[Word, ...], formula: Node
    ) -> DefinitionSyntax:
        return DefinitionSyntax(name, parameters, None, None, (), formula)

    def section(self, keyword: Word, items: tuple[Node, ...]) -> Section:
        return Section(keyword, items)

    given = section

    def figure(self, keyword: Word, *items: Node) -> Section:
        return Section(keyword, items)

    sentence = find = prove = figure

    def cost(self, keyword: Word, number: Word) -> Section:
        return Section(keyword, (self.numeral(number),))

    def example(self, keyword: Word, parts: tuple[Section, ...]) -> ExampleSyntax:
        return ExampleSyntax(keyword, parts)

    def position(self, name: Word, x: Node, y: Node) -> Apply:
        return Apply(name.text, (x, y), name.at)

    def overlap(self, left: tuple[Word, ...], may_be: Word, right: tuple[Word, ...]) -> Overlap:
        return Overlap(left, right, may_be.at)

    def fresh(self, keyword: Word, names: tuple[Word, ...]) -> Fresh:
        return Fresh(names, keyword.at)

    def let(self, keyword: Word, name: Word, expression: Node) -> Let:
        return Let(self.word(name), expression, keyword.at)

    def in_terms(self, goal: Node, keyword: Word, names: tuple[Word, ...]) -> InTermsOf:
        return InTermsOf(goal, tuple(map(self.word, names)), keyword.at)

    def loop(self, body: Node, keyword: Word, *runs: tuple[tuple[Word, ...], Node]) -> For:
        return For(body, runs, keyword.at)

    def connective(self, *parts: Any) -> Apply:
        return Apply(parts[1].text, parts[::2], parts[1].at)

    def chain(self, *parts: Any) -> Chain:
        signs = (Word(_PLAIN_COMPARATORS.get(s.text, s.text), s.at) for s in parts[1::2])
        return Chain(parts[::2], tuple(signs))

    def infix(self, left: Node, operator: Word, right: Node) -> Apply:
        return Apply(operator.text, (left, right), operator.at)

    def prefix(self, operator: Word, operand: Node) -> Node:
        if operator.text == "+":
            return operand
        head = {"-": "negative", "√": "sqrt"}.get(operator.text, operator.text)
        return Apply(head, (operand,), operator.at)

    def postfix(self, operand: Node, suffix: Word) -> Node:
        if suffix.text == "°":
            return operand
        exponent = Numeral(Fraction(2 if suffix.text == "²" else 3), suffix.at)
        return Apply("^", (operand, exponent), suffix.at)

    def numeral(self, word: Word) -> Numeral:
        value = parse_number(word.text)
        if value is None:
            self._report.error("limit", f"a number may have at most {MOST_DIGITS} digits", word.at)
        return Numeral(Fraction(1) if value is None else value, word.at)

    def word(self, word: Word) -> Word:
        return Word("pi", word.at) if word.text in ("π", "Pi", "PI") else word

    def apply(self, head: Word, *args: Node) -> Apply:
        lower = head.text.lower()
        return Apply(lower if lower in (*BUILT_IN, "sum") else head.text, args, head.at)
