"""What is known of signs in one case of a proof."""

from dataclasses import dataclass, field

from hgrdsl.compiler.verification.proof.formulas import (
    ANY_SIGN,
    FALSE,
    NEGATIVE,
    NOT_ZERO,
    POSITIVE,
    TRUE,
    ZERO,
    Atom,
    Formula,
    Junction,
    Signs,
    conjunction,
    junction,
)
from hgrdsl.compiler.verification.proof.rationals import Factor


class ContradictionError(Exception):
    """No figure is in this case."""


class UndecidedError(Exception):
    """The case must be split by whether a factor has one of these signs."""

    def __init__(self, factor: Factor, signs: Signs) -> None:
        self.factor, self.signs = factor, signs


@dataclass
class Knowledge:
    signs: dict[Factor, Signs] = field(default_factory=dict)
    open: dict[Formula, None] = field(default_factory=dict)
    """What holds, and does not come down to the signs of single factors."""

    def copy(self) -> "Knowledge":
        return Knowledge(dict(self.signs), dict(self.open))

    def signs_of(self, factor: Factor) -> Signs:
        known = self.signs.get(factor, ANY_SIGN)
        return known - NEGATIVE if factor.is_semidefinite else known

    def equations(self) -> list[Factor]:
        return [factor for factor in self.signs if self.signs_of(factor) == ZERO]

    def simplified(self, formula: Formula) -> Formula:
        if isinstance(formula, Junction):
            return junction(map(self.simplified, formula.parts), formula.needs_all)
        assert isinstance(formula, Atom)
        if 0 in formula.signs:
            return ~self.simplified(~formula)
        signs, unsigned, parts = formula.signs, [], []
        for factor in formula.factors:
            known = self.signs_of(factor)
            if known <= ZERO:
                return FALSE
            if known >= NOT_ZERO and signs != NOT_ZERO:
                unsigned.append(factor)
            elif -1 in known:
                signs = frozenset(-sign for sign in signs)
            if 0 in known and factor not in unsigned:
                parts.append(Atom((factor,), NOT_ZERO))
        if unsigned:
            return conjunction([*parts, Atom(tuple(unsigned), signs)])
        return conjunction(parts) if 1 in signs else FALSE

    def assume(self, formula: Formula) -> None:
        pending = [formula]
        while pending:
            part = self.simplified(pending.pop())
            if part == FALSE:
                raise ContradictionError
            if isinstance(part, Junction) and part.needs_all:
                pending += part.parts[::-1]
            elif isinstance(part, Atom) and len(part.factors) == 1:
                [factor] = part.factors
                self.signs[factor] = self.signs_of(factor) & part.signs
                pending += self._reopened(factor)
            else:
                self.open[part] = None
                if isinstance(part, Atom) and 0 not in part.signs:
                    pending.append(Atom(part.factors, NOT_ZERO))

    def holds(self, formula: Formula) -> bool:
        if (simple := self.simplified(formula)) in (TRUE, FALSE):
            return simple == TRUE
        atom = next(simple.atoms())
        raise UndecidedError(atom.factors[0], atom.signs if len(atom.factors) == 1 else POSITIVE)

    def split_equations(self) -> None:
        """Raises if some product is zero, so that each factor may be solved."""
        for formula in self.open:
            if all(atom.signs == ZERO for atom in formula.atoms()):
                self.holds(formula)

    def as_formula(self) -> Formula:
        atoms = [Atom((factor,), self.signs_of(factor)) for factor in self.signs]
        return conjunction([*atoms, *self.open]) if all(atom.signs for atom in atoms) else FALSE

    def _reopened(self, factor: Factor) -> list[Formula]:
        touched = [f for f in self.open if any(factor in atom.factors for atom in f.atoms())]
        for formula in touched:
            del self.open[formula]
        return touched
