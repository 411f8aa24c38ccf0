"""Tokens, and the trees that are made of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Token:
    text: str
    senses: Mapping[str, str]
    """For each class of word that it may be, its sense there."""
    is_plural: bool = False
    detail: str = ""
    """What a mark over a name says of its extent, or the everyday word for a figure."""


class Node(NamedTuple):
    kind: str
    """A rule of the grammar, or a class of word."""
    parts: tuple[Node, ...]
    start: int
    end: int
    sense: str = ""
    token: Token | None = None

    def each(self, *kinds: str) -> list[Node]:
        return [part for part in self.parts if part.kind in kinds]

    def first(self, *kinds: str) -> Node | None:
        return next((part for part in self.parts if part.kind in kinds), None)

    def descendants(self) -> Iterator[Node]:
        yield self
        for part in self.parts:
            yield from part.descendants()

    def leaves(self) -> Iterator[Node]:
        return (node for node in self.descendants() if node.token)

    @property
    def is_plural(self) -> bool:
        return bool(self.token and self.token.is_plural)
