"""Splits a case until every condition is a formula, and every equation that can be is solved."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from hgrdsl.compiler.verification.proof.cases import Case, figure_at, is_proper
from hgrdsl.compiler.verification.proof.elimination import Eliminator
from hgrdsl.compiler.verification.proof.formulas import ANY_SIGN, ZERO, Atom, Formula, Signs
from hgrdsl.compiler.verification.proof.knowledge import (
    ContradictionError,
    Knowledge,
    UndecidedError,
)
from hgrdsl.compiler.verification.proof.rationals import Rational, Ring, Symbol
from hgrdsl.compiler.verification.proof.symbolic import SymbolicReals
from hgrdsl.compiler.verification.proof.translation import Translator

Condition = Callable[[Translator, Case], Formula]


class Branch(NamedTuple):
    case: Case
    conditions: tuple[Condition, ...] = ()
    knowledge: Knowledge | None = None
    """If it is kept: the case's choices, and the conditions that are not `waiting`."""
    waiting: tuple[Condition, ...] = ()

    def meeting(self, *conditions: Condition) -> "Branch":
        both = self.conditions + conditions
        return Branch(self.case, both, self.knowledge, self.waiting + conditions)


class Leaf(NamedTuple):
    branch: Branch
    knowledge: Knowledge
    """It has a solution just if the branch has a figure."""


def leaves(
    branches: Iterable[Branch], ring: Ring, unknowns: Container[Symbol] | None = None
) -> Iterator[Leaf]:
    """Together they hold every figure of the branches. Only `unknowns` are solved for."""
    unknowns = range(len(ring.generators)) if unknowns is None else unknowns
    pending = list(branches)[::-1]
    while pending:
        branch = pending.pop()
        case, conditions = branch.case, branch.conditions
        ring.spend(200)
        try:
            knowledge = branch.knowledge.copy() if branch.knowledge else _chosen(case, ring)
            splits = _assume(
                branch.waiting if branch.knowledge else conditions, case, knowledge, ring
            )
            if (
                smaller := Eliminator(case, SymbolicReals(ring, knowledge), unknowns).step()
            ) is not None:
                pending += (Branch(each, conditions) for each in reversed(smaller))
                continue
            knowledge.split_equations()
            if splits:
                raise next(iter(splits.values()))
        except ContradictionError:
            continue
        except UndecidedError as split:
            value = ring.whole(split.factor.polynomial)
            # The general case goes first, since that is where a false theorem mostly fails.
            for signs in sorted((split.signs, ANY_SIGN - split.signs), key=ZERO.__ne__):
                choice = partial(_choice, Atom((split.factor,), signs))
                pending.append(
                    Branch(case.choosing(value, signs), conditions, knowledge, (choice, *splits))
                )
        else:
            yield Leaf(Branch(case, conditions, knowledge), knowledge)


def _chosen(case: Case, ring: Ring) -> Knowledge:
    reals = SymbolicReals(ring, Knowledge())
    for value, signs in case.choices:
        reals.knowledge.assume(_has_sign(reals, value, signs))
    return reals.knowledge


def _choice(atom: Atom, *_: object) -> Formula:
    return atom


def _assume(
    conditions: Iterable[Condition], case: Case, knowledge: Knowledge, ring: Ring
) -> dict[Condition, UndecidedError]:
    """Takes in all that needs no further split, and returns what each of the others needs."""
    splits: dict[Condition, UndecidedError] = {}
    due = list(conditions)
    while due:
        known = {}
        for condition in due:
            reals = SymbolicReals(ring, knowledge)
            try:
                knowledge.assume(condition(Translator(reals, _Placement(case, reals)), case))
                splits.pop(condition, None)
            except UndecidedError as split:
                splits[condition] = split
                known[condition] = knowledge.signs_of(split.factor)
        due = [c for c, signs in known.items() if knowledge.signs_of(splits[c].factor) != signs]
    return splits


def _has_sign(reals: SymbolicReals, value: Rational, signs: Signs) -> Formula:
    if len(signs) > 1:
        return ~_has_sign(reals, value, ANY_SIGN - signs)
    [sign] = signs
    return reals.positive(value * sign) if sign else reals.zero(value)


class _Placement(Mapping[str, Any]):
    """A figure is made only when it is wanted, since a radius may need a split."""

    def __init__(self, case: Case, reals: SymbolicReals) -> None:
        self._case, self._coordinates, self._reals = case, case.coordinates, reals
        self._figures: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._figures:
            self._reals.knowledge.assume(is_proper(self._reals, self._coordinates[name]))
            self._figures[name] = figure_at(self._reals, *self._case.moved(self._coordinates[name]))
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._coordinates)

    def __len__(self) -> int:
        return len(self._coordinates)
