"""One attempt at a theorem, in one frame and within a budget."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import islice

from hgrdsl.compiler.verification.proof.angles import UntranslatableError
from hgrdsl.compiler.verification.proof.cases import Case, figure_at, is_proper
from hgrdsl.compiler.verification.proof.formulas import FALSE, TRUE, Formula
from hgrdsl.compiler.verification.proof.frames import Frame, first_cases, symbols_for
from hgrdsl.compiler.verification.proof.rationals import Rational, Ring, Symbol, fraction
from hgrdsl.compiler.verification.proof.smt import solution_of
from hgrdsl.compiler.verification.proof.splitting import Branch, Condition, Leaf, leaves
from hgrdsl.compiler.verification.proof.statement import Statement
from hgrdsl.compiler.verification.proof.translation import Translator
from hgrdsl.runtime.ir.terms import Call, Term, head_of
from hgrdsl.runtime.primitives.reals import NoValueError, Vector, apart, quotient

_MOST_CANDIDATES = 6

Coordinates = Mapping[str, tuple[Fraction, ...]]


@dataclass(frozen=True)
class Model:
    """A figure, to 80 digits."""

    coordinates: Coordinates
    frame: Frame


class Attempt:
    """Each question raises `ExhaustedError` once the budget is spent."""

    def __init__(self, statement: Statement, frame: Frame, budget: int) -> None:
        self._statement, self._frame = statement, frame
        self._ring = Ring(symbols_for(statement), budget)
        self.left_out: dict[Term, str] = {}
        """The premises that have no polynomial meaning, and why. A proof does without them."""
        self.lacks_a_value: set[Term] = set()
        """The claims that seemed to have no value in some case."""
        pairs = [pair for pair in statement.distinct if any({*pair} <= {*p} for p in frame)]
        old = [pair for pair in pairs if {*pair}.isdisjoint(statement.new)]
        self._premises = self._conditions(old, statement.premises)
        self._making = self._conditions([p for p in pairs if p not in old], statement.making)
        self._leaves: list[Leaf] | None = None

    def models(self) -> Iterator[Model]:
        """Figures that meet the premises, one for each case that has any."""
        return self._models(iter(self._of_the_premises()))

    def counterexamples(self, claim: Term) -> Iterator[Model]:
        return self._models(self._with(*self._making, partial(self._fails, claim)))

    def without_a_value(self, claim: Term) -> Iterator[Model]:
        return self._models(self._with(*self._making, partial(_has_no_value, claim)))

    def with_a_value(self, claim: Term) -> Iterator[Model]:
        return self._models(self._with(*self._making, lambda *at: ~_has_no_value(claim, *at)))

    def can_construct(self) -> bool:
        """Whether the new points exist: in each case, some formula for them always serves."""
        for branch, _ in self._of_the_premises():
            candidates = self._candidates(branch)
            case = replace(branch.case, coordinates={**branch.case.coordinates, **candidates})
            misses = [partial(self._misses, name) for name in candidates]
            if any(self._models(leaves([branch._replace(case=case).meeting(*misses)], self._ring))):
                return False
        return True

    def _conditions(
        self, pairs: Sequence[tuple[str, str]], terms: Sequence[Term]
    ) -> list[Condition]:
        distinct: list[Condition] = [partial(_differ, *pair) for pair in pairs]
        return distinct + [partial(self._premise, term) for term in terms]

    def _premise(self, term: Term, translator: Translator, _: Case) -> Formula:
        try:
            formula: Formula = translator.premise(term)
        except UntranslatableError as error:
            self.left_out[term] = str(error)
            return TRUE
        if head_of(term) == "or":  # each branch has equations of its own to solve
            return TRUE if translator.reals.holds(formula) else FALSE
        return formula

    def _fails(self, claim: Term, translator: Translator, _: Case) -> Formula:
        try:
            failure: Formula = ~translator.conclusion(claim)
        except NoValueError:
            self.lacks_a_value.add(claim)
            return FALSE
        return failure

    def _of_the_premises(self) -> list[Leaf]:
        if self._leaves is None:
            cases = first_cases(self._statement, self._frame, self._ring)
            self._leaves = list(
                leaves((Branch(c).meeting(*self._premises) for c in cases), self._ring)
            )
        return self._leaves

    def _with(self, *conditions: Condition) -> Iterator[Leaf]:
        branches = (leaf.branch.meeting(*conditions) for leaf in self._of_the_premises())
        return leaves(branches, self._ring)

    def _models(self, found: Iterator[Leaf]) -> Iterator[Model]:
        for branch, knowledge in found:
            if (values := solution_of(knowledge.as_formula(), self._ring)) is not None:
                case = branch.case
                coordinates = {
                    name: tuple(
                        self._at(each, values) for each in case.moved(case.coordinates[name])
                    )
                    for name in self._statement.sorts
                }
                yield Model(coordinates, self._frame)

    def _at(self, value: Rational, values: Mapping[Symbol, Fraction]) -> Fraction:
        # A symbol that the formula does not hold may be anything.
        exact = {
            s: self._ring.constant(values.get(s, Fraction(s % 7 + 1, 5))) for s in value.symbols
        }
        numerator = value.given(exact).numerator
        return Fraction(0) if numerator.is_zero() else fraction(numerator.leading_coefficient())

    def _candidates(self, branch: Branch) -> dict[str, tuple[Rational, ...]]:
        """Guesses at the new coordinates, as numerators and denominators that may vanish."""
        ring, new, case = self._ring, self._statement.new, branch.case
        own = {s for name in new for each in case.coordinates[name] for s in each.symbols}
        own.update(spare for x, _, spare in case.loose if x in own)
        found: dict[str, tuple[Rational, ...]] = {}
        solved = leaves([branch.meeting(*self._making)], ring, own)
        general = (
            leaf.branch.case
            for leaf in solved
            if all(own.isdisjoint(factor.symbols) for factor in leaf.knowledge.equations())
        )
        for leaf in islice(general, _MOST_CANDIDATES):
            values = [each for name in new for each in leaf.coordinates[name]]
            for free in (Fraction(1, 2), Fraction(-1, 2)):
                anywhere = dict.fromkeys(own, ring.constant(free))
                parts = [part for each in values for part in (each.numerator, each.denominator)]
                guess = tuple(ring.whole(part).given(anywhere) for part in parts)
                found[" ".join(map(str, guess))] = guess
        return found

    def _misses(self, candidate: str, translator: Translator, case: Case) -> Formula:
        reals, statement = translator.reals, self._statement
        parts, placement = iter(case.coordinates[candidate]), {}
        try:
            for name in statement.new:
                own = [quotient(reals, next(parts), next(parts)) for _ in case.coordinates[name]]
                if not reals.holds(is_proper(reals, own)):
                    return TRUE
                placement[name] = figure_at(reals, *case.moved(own))
            old = {n: translator.placement[n] for n in statement.sorts if n not in statement.new}
            missed: Formula = ~Translator(reals, old | placement).conclusion(
                Call("and", statement.making)
            )
        except NoValueError:
            return TRUE
        return missed


def _differ(one: str, other: str, translator: Translator, case: Case) -> Formula:
    ours, theirs, reals = case.coordinates[one], case.coordinates[other], translator.reals
    sizes = (~reals.zero(a - b) for a, b in zip(ours[2:], theirs[2:], strict=True))
    differ: Formula = apart(reals, Vector(*ours[:2]), Vector(*theirs[:2])) | reals.any(sizes)
    return differ


def _has_no_value(claim: Term, translator: Translator, _: Case) -> Formula:
    try:
        translator.conclusion(claim)
    except NoValueError:
        return TRUE
    return FALSE
