"""Parses source text, and recovers from each syntax error so that one run reports them all.

Each declaration is parsed alone. At an error its tokens are repaired (a keyword respelt, a brace
added or an item dropped) and parsed again.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lark import PostLex

from hgrdsl.compiler.diagnostics import Report, nearest, one_of
from hgrdsl.compiler.source import LOOK_ALIKES, Source, Span
from hgrdsl.compiler.syntax.tree import Declaration, Node, Section
from hgrdsl.compiler.syntax.tree_builder import TreeBuilder, span_of
from hgrdsl.grammar import grammar_text
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.thresholds.limits import MOST_NESTING

MOST_PROBLEM_CHARACTERS = 200_000
_MOST_REPAIRS = 20
_DECLARATIONS = ("THEOREM", "DEFINE")
_CLAUSES = ("PATTERN", "CONSTRAINTS", "VISUAL", "EXPANSION", "EQUATIONS", "RELATION", "COST")
_PARTS = ("GIVEN", "FIGURE", "FIND", "PROVE")
_KEYWORDS = (*_DECLARATIONS, *_CLAUSES, "EXAMPLE", "NONEXAMPLE", *_PARTS)
_RESERVED = (*_KEYWORDS, "NEW", "FOR", "IN", "OR", "AND", "NOT")
_BOUNDARIES = ("_BREAK", "LBRACE", "RBRACE")
CONTINUING = ("COMMA", "EQUALS", "COMPARATOR", "PLUS", "MINUS", "TIMES", "OVER", "OR", "AND")
_DESCRIPTIONS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "text in double quotes",
    "LPAR": "`(`",
    "RPAR": "`)`",
    "COMMA": "`,`",
    "LBRACE": "`{`",
    "RBRACE": "`}`",
    "IN": "`in`",
}


def parse_library(source: Source, report: Report) -> list[Declaration]:
    chunks: list[list[Token]] = [[]]
    for token in _tokens(source, "library"):
        if token.type in _DECLARATIONS:
            chunks.append([])
        chunks[-1].append(token)
    declarations: list[Declaration] = []
    for chunk in chunks:
        errors = report.error_count
        parsed = _parse(chunk, "library", source, report) or ()
        declarations += (replace(found, damaged=report.error_count > errors) for found in parsed)
    return declarations


def parse_problem(source: Source, report: Report) -> tuple[Section, ...]:
    if len(source.text) > MOST_PROBLEM_CHARACTERS:
        message = f"a problem may have at most {MOST_PROBLEM_CHARACTERS:,} characters"
        report.error("limit", message, Span(source, 1, 1))
        return ()
    return _parse(_tokens(source, "problem"), "problem", source, report) or ()


def parse_items(source: Source, report: Report, several: bool) -> tuple[Node, ...]:
    errors = report.error_count
    items: tuple[Node, ...] = _parse(_tokens(source, "items"), "items", source, report) or ()
    if not several and len(items) != 1 and report.error_count == errors:
        report.error("syntax", "just one item is needed here", Span(source, 1, 1))
    return items


class _KeywordsInAnyCase(PostLex):
    always_accept = ("STRAY", *_KEYWORDS, "STRING")  # whichever the start is

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        for token in stream:
            is_keyword = token.type == "NAME" and token.upper() in _RESERVED
            yield token.update(token.upper(), token.lower()) if is_keyword else token


@cache
@off_the_clock()
def hgm_parser(start: str) -> Lark:
    """One for each start, since a run seldom needs two and the tables are slow to build."""
    return Lark(
        grammar_text("hgm"),
        start=start,
        parser="lalr",
        lexer="basic",
        postlex=_KeywordsInAnyCase(),
    )


def _tokens(source: Source, start: str) -> list[Token]:
    """The tokens, without the line breaks that do not end an item."""
    tokens: list[Token] = []
    opened: list[int] = []
    breaks: list[int] = []
    bracketed: set[int] = set()
    for token in hgm_parser(start).lex(source.text.translate(LOOK_ALIKES)):
        if token.type == "STRING":
            token = token.update(value=source.text[token.start_pos : token.end_pos])
        if token == "\n" and tokens and tokens[-1].type in CONTINUING:
            continue
        while token.type == "LBRACE" and tokens and tokens[-1] == "\n":
            tokens.pop()
        if token.type == "LPAR":
            opened.append(len(tokens))
        elif token.type == "RPAR" and opened:
            first = opened.pop()
            while breaks and breaks[-1] > first:
                bracketed.add(breaks.pop())
        elif token == "\n":
            breaks.append(len(tokens))
        elif token.type in ("LBRACE", "RBRACE"):
            opened, breaks = [], []
        tokens.append(token)
    return [token for index, token in enumerate(tokens) if index not in bracketed]


def _parse(tokens: list[Token], start: str, source: Source, report: Report) -> Any:
    for _ in range(_MOST_REPAIRS):
        parser = hgm_parser(start).parse_interactive()
        position = 0
        try:
            for token in tokens:
                parser.feed_token(token)
                position += 1
            tree = parser.feed_eof()
        except UnexpectedToken:
            repaired = _Repair(tokens, position, start, source, report).attempt()
            if repaired is None:
                return None
            tokens = repaired
            continue
        if (token := _too_deep(tree)) is not None:
            message = f"an expression may nest at most {MOST_NESTING} deep"
            report.error("limit", message, span_of(token, source))
            return None
        return TreeBuilder(source, report).transform(tree)
    return None


def _too_deep(tree: Tree[Token]) -> Any:
    """A token that lies too deep in the tree, if there is one."""
    level: list[Any] = [tree]
    for _ in range(MOST_NESTING):
        level = [child for node in level if isinstance(node, Tree) for child in node.children]
    while level and not any(isinstance(node, Token) for node in level):
        level = [child for node in level if isinstance(node, Tree) for child in node.children]
    return next((node for node in level if isinstance(node, Token)), None)


class _Repair:
    """Reports the error at one token, and repairs the tokens so that parsing can go on."""

    def __init__(
        self, tokens: list[Token], position: int, start: str, source: Source, report: Report
    ) -> None:
        self._tokens = tokens
        self._position = position
        self._source = source
        self._report = report
        parser = hgm_parser(start).parse_interactive()
        for token in tokens[:position]:
            parser.feed_token(token)
        self._accepted = parser.accepts()

    def attempt(self) -> list[Token] | None:
        tokens, position = self._tokens, self._position
        if position == len(tokens):
            return self._close_brace()
        token = tokens[position]
        keywords = [keyword.lower() for keyword in _KEYWORDS if keyword in self._accepted]
        if token.type == "NAME" and (keyword := nearest(token, keywords)):
            self._error(f"there is no keyword `{token}`", token, f"did you mean `{keyword}`?")
            respelt = token.update(keyword.upper(), keyword)
            return [*tokens[:position], respelt, *tokens[position + 1 :]]
        starts_clause = tokens[position - 1].type in _BOUNDARIES or "RBRACE" in self._accepted
        if token.type in _KEYWORDS and starts_clause and self._braces_left_open(len(tokens)):
            return self._close_brace()
        first, last = self._item_bounds()
        self._explain(token, tokens[first:last], keywords)
        if any(dropped.type in _DECLARATIONS for dropped in tokens[first:last]):
            return None
        return tokens[:first] + tokens[last:]

    def _explain(self, token: Token, item: list[Token], keywords: list[str]) -> None:
        previous = self._tokens[self._position - 1]
        unclosed = _unmatched(item, "LPAR", "RPAR")
        if token.type == "STRAY" and token in '"“':
            self._error("this text has no closing quote", token)
        elif token.type == "STRAY":
            shown = f"`{token}`" if token.isprintable() else f"U+{ord(token):04X}"
            hint = "a comment begins with `#`" if token == "%" else None
            self._error(f"{shown} has no meaning here", token, hint)
        elif unclosed and token.type in _BOUNDARIES and "RPAR" in self._accepted:
            self._error("this `(` is never closed", unclosed[-1])
        elif previous.type == "NUMBER" and token.type in ("NAME", "LPAR", "ROOT"):
            self._error("an operator is missing", token, f"write a product as `{previous}*{token}`")
        elif previous.type == "EQUALS" and token.type == "EQUALS":
            self._error("`==` is not an operator", previous, "write `=`")
        elif previous.lower() == "let" and item[0] is previous and token.type == "NAME":
            self._error("this `let` is malformed", previous, "write `let NAME = EXPRESSION`")
        elif "_BREAK" in self._accepted and not keywords and token.type in ("NAME", "COMMA"):
            self._error(f"`{token}` is not expected here", token, "items end at `;` or a new line")
        else:
            expected = [f"`{keyword}`" for keyword in keywords]
            expected += (text for kind, text in _DESCRIPTIONS.items() if kind in self._accepted)
            found = "the end of the line" if token == "\n" else f"`{token}`"
            hint = f"expected {one_of(expected)}" if expected else None
            self._error(f"{found} is not expected here", token, hint)

    def _item_bounds(self) -> tuple[int, int]:
        """The tokens to drop: the item at fault, with the block that it opens, if any."""
        tokens = self._tokens
        first = last = self._position
        while first and tokens[first - 1].type not in _BOUNDARIES:
            first -= 1
        depth = 0
        while last < len(tokens) and (depth or tokens[last].type not in ("_BREAK", "RBRACE")):
            depth += {"LBRACE": 1, "RBRACE": -1}.get(tokens[last].type, 0)
            last += 1
            if not depth and tokens[last - 1].type == "RBRACE":
                break
        return first, max(last, first + 1)

    def _braces_left_open(self, end: int) -> list[Token]:
        return _unmatched(self._tokens[:end], "LBRACE", "RBRACE")

    def _close_brace(self) -> list[Token] | None:
        tokens, position = self._tokens, self._position
        opened = self._braces_left_open(position)
        if not opened or "RBRACE" not in self._accepted:
            last = tokens[min(position, len(tokens) - 1)]
            self._error(f"the text breaks off at `{last}`", last)
            return None
        self._error("this `{` is never closed", opened[-1])
        return [*tokens[:position], opened[-1].update("RBRACE", "}"), *tokens[position:]]

    def _error(self, message: str, token: Token, hint: str | None = None) -> None:
        at: Span = span_of(token, self._source)
        self._report.error("syntax", message, at, hint)


def _unmatched(tokens: list[Token], opening: str, closing: str) -> list[Token]:
    opened = []
    for token in tokens:
        if token.type == opening:
            opened.append(token)
        elif token.type == closing and opened:
            opened.pop()
    return opened
