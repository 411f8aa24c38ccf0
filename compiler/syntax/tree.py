"""The syntax tree, shaped like the source."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from hgrdsl.compiler.source import Span


@dataclass(frozen=True)
class Word:
    text: str
    at: Span


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    at: Span


@dataclass(frozen=True)
class Apply:
    """A call, or an operator with its operands."""

    head: str
    args: tuple[Node, ...]
    at: Span


@dataclass(frozen=True)
class Chain:
    """`a = b = c` or `a < b <= c`."""

    operands: tuple[Node, ...]
    operators: tuple[Word, ...]

    @property
    def at(self) -> Span:
        return self.operators[0].at


@dataclass(frozen=True)
class For:
    body: Node
    runs: tuple[tuple[tuple[Word, ...], Node], ...]
    at: Span


@dataclass(frozen=True)
class Overlap:
    """`A, B may be C, D`."""

    left: tuple[Word, ...]
    right: tuple[Word, ...]
    at: Span


@dataclass(frozen=True)
class Fresh:
    """`new H, K`."""

    names: tuple[Word, ...]
    at: Span


@dataclass(frozen=True)
class Let:
    """`let s = EXPRESSION`."""

    name: Word
    expression: Node
    at: Span


@dataclass(frozen=True)
class InTermsOf:
    """`EXPRESSION in terms of a, b`."""

    goal: Node
    names: tuple[Word, ...]
    at: Span


Node: TypeAlias = Word | Numeral | Apply | Chain | For | Overlap | Fresh | Let | InTermsOf


@dataclass(frozen=True)
class Section:
    """A keyword and its items. A sentence, a cost or a `find` has just one."""

    keyword: Word
    items: tuple[Node, ...]


@dataclass(frozen=True)
class ExampleSyntax:
    keyword: Word
    parts: tuple[Section, ...]


@dataclass(frozen=True)
class TheoremSyntax:
    name: Word
    title: Word | None
    sections: tuple[Section, ...]
    examples: tuple[ExampleSyntax, ...]
    damaged: bool = False
    """Whether parts were dropped to recover from a syntax error."""


@dataclass(frozen=True)
class DefinitionSyntax:
    name: Word
    parameters: tuple[Word, ...]
    sentence: Word | None
    cost: Section | None
    items: tuple[Node, ...]
    formula: Node | None = None
    """A measure has this, and no items."""
    damaged: bool = False


Declaration: TypeAlias = TheoremSyntax | DefinitionSyntax
