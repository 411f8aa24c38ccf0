"""Statements about the signs of irreducible polynomials."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from hgrdsl.compiler.verification.proof.rationals import Factor

Signs: TypeAlias = frozenset[int]

ZERO, POSITIVE, NEGATIVE = frozenset({0}), frozenset({1}), frozenset({-1})
NOT_ZERO = POSITIVE | NEGATIVE
ANY_SIGN = NOT_ZERO | ZERO


class Formula:
    def __and__(self, other: Formula) -> Formula:
        return conjunction((self, other))

    def __or__(self, other: Formula) -> Formula:
        return disjunction((self, other))

    def __invert__(self) -> Formula:
        raise NotImplementedError

    def atoms(self) -> Iterator[Atom]:
        raise NotImplementedError


@dataclass(frozen=True)
class Atom(Formula):
    """The product of the factors has one of these signs."""

    factors: tuple[Factor, ...]
    signs: Signs

    def __invert__(self) -> Formula:
        return Atom(self.factors, ANY_SIGN - self.signs)

    def atoms(self) -> Iterator[Atom]:
        yield self


@dataclass(frozen=True)
class Junction(Formula):
    parts: tuple[Formula, ...]
    needs_all: bool

    def __invert__(self) -> Formula:
        return Junction(tuple(~part for part in self.parts), not self.needs_all)

    def atoms(self) -> Iterator[Atom]:
        return (atom for part in self.parts for atom in part.atoms())


TRUE, FALSE = Junction((), needs_all=True), Junction((), needs_all=False)


def conjunction(parts: Iterable[Formula]) -> Formula:
    return junction(parts, needs_all=True)


def disjunction(parts: Iterable[Formula]) -> Formula:
    return junction(parts, needs_all=False)


def junction(parts: Iterable[Formula], needs_all: bool) -> Formula:
    """It takes no further part once one has decided it."""
    kept: dict[Formula, None] = {}
    for part in parts:
        if isinstance(part, Junction) and part.needs_all == needs_all:
            kept |= dict.fromkeys(part.parts)
        elif isinstance(part, Junction) and not part.parts:
            return part
        else:
            kept[part] = None
    return next(iter(kept)) if len(kept) == 1 else Junction(tuple(kept), needs_all)
