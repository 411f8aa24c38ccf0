"""Everything known about the variables: the one way in to the algebra."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress

from hgrdsl.runtime.algebra.bounds import lower_bound
from hgrdsl.runtime.algebra.elimination import ONE, Form
from hgrdsl.runtime.algebra.entailment import entails_nonzero, entails_positive, entails_zero
from hgrdsl.runtime.algebra.linear import Shape
from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.algebra.propagation import Propagator
from hgrdsl.runtime.algebra.records import Clash, Condition, Entailed, Fork, Link
from hgrdsl.runtime.algebra.tolerance import EXACT, Tolerance
from hgrdsl.runtime.algebra.variables import Range, Rank
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import UndecidedError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.provenance import Reason


class Algebra(Forkable):
    """Its collections are live, and only for reading. What is undecided counts as not known."""

    def __init__(self, deadline: Deadline | None = None, tolerance: Tolerance = EXACT) -> None:
        self._propagator = propagator = Propagator(deadline or Deadline(), tolerance)
        self._linear = linear = propagator.linear
        self.values: Mapping[int, Number] = linear.values
        self.ranges: Sequence[Range] = linear.ranges
        self.ranks: Sequence[Rank] = linear.ranks
        self.changes: Sequence[int] = linear.changes
        """A log of the variables whose normal form has changed. Readers keep their own place."""
        self.conditions: Sequence[Condition] = propagator.conditions
        """All that was stated, even where it taught nothing."""
        self.linear_equations: Sequence[tuple[Form, Reason]] = linear.inputs
        """Those that taught something, stated or derived."""
        self.waiting: Collection[Condition] = propagator.waiting()
        """The nonlinear equations that are not used up yet."""
        self.links: Mapping[tuple[str, int], Link] = propagator.links
        self.clashes: Sequence[Clash] = propagator.clashes

    @property
    def version(self) -> int:
        """Grows whenever something new is learnt."""
        return self._propagator.version

    @property
    def nonlinear_version(self) -> int:
        """Grows whenever a waiting equation or an inequality is added, or the former changes."""
        return self._propagator.nonlinear_version

    def new_variable(self, allowed: Range, rank: Rank) -> int:
        return self._linear.new_variable(allowed, rank)

    def widen(self, variable: int, allowed: Range) -> None:
        self._linear.ranges[variable] = allowed

    def apply(self, function: str, argument: int) -> int:
        """The variable that stands for a function of another."""
        return self._propagator.apply(function, argument)

    def state(self, polynomial: Polynomial, sign: str, source: Reason) -> None:
        """Takes `polynomial sign 0` as true. Call `settle` after a batch of these."""
        self._propagator.state(polynomial, sign, source)

    def is_news(self, polynomial: Polynomial, sign: str) -> bool:
        return self._propagator.is_news(polynomial, sign)

    def settle(self) -> None:
        self._propagator.settle()

    def deepen(self) -> bool:
        """Takes the waiting equations together, and says whether that taught anything."""
        return self._propagator.deepen()

    def open_forks(self) -> list[Fork]:
        """The variables that must take one of several values."""
        return [fork for v, fork in self._propagator.forks.items() if v not in self.values]

    def supposing(self, variable: int, value: Number) -> dict[int, Form]:
        """The normal forms that would change if an unknown variable took this value."""
        try:
            return self._linear.supposing(variable, value)
        except UndecidedError:
            return {variable: {ONE: value} if value else {}}

    def choose(self, fork: Fork, value: Number, reason: Reason) -> None:
        self._propagator.choose(fork, value, reason)

    def entails(self, polynomial: Polynomial, sign: str) -> Reason | None:
        """Why `polynomial sign 0` holds, where the sign is one of `=`, `!=`, `>` and `>=`."""
        try:
            if sign == "=":
                reason = entails_zero(self._propagator, polynomial)
            elif sign == "!=":
                reason = entails_nonzero(self._propagator, polynomial)
            else:
                reason = entails_positive(self._propagator, polynomial, strictly=sign == ">")
        except UndecidedError:
            return None
        return reason and Entailed(polynomial, sign, reason)

    def bounded(self, polynomial: Polynomial, sign: str) -> Reason | None:
        """As `entails`, for `>` and `>=`, but by all the linear inequalities together."""
        with suppress(UndecidedError):
            bound = lower_bound(self._linear, self._propagator.inequalities, polynomial)
            if bound and (
                float(bound.value) > 0 or (not bound.value and (bound.is_strict or sign == ">="))
            ):
                return Entailed(polynomial, sign, bound.reason)
        return None

    def why(self, variable: int) -> Reason:
        """Why a variable has its value."""
        return self._linear.because({variable: 1})

    def normal_form(self, variable: int) -> Form:
        return self._linear.reduce({variable: 1})

    def shape(self, variable: int) -> Shape:
        return self._linear.shape(variable)

    def key(self, variable: int) -> int:
        """A key that variables share only when they are known to be equal."""
        return self._linear.shape(variable).key

    def ratio_key(self, top: int, bottom: int) -> Hashable:
        """A key that ratios share when they are known to be equal, and rarely otherwise."""
        return self._propagator.proportions().ratio_key(top, bottom)

    def free_variables(self, variables: Iterable[int]) -> set[int]:
        """Those in the normal forms of these."""
        return self._linear.free_variables({tuple(variables): 1})

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        """The polynomial in free variables alone, or as it is if that is undecided."""
        try:
            return self._linear.expand(polynomial)[0]
        except UndecidedError:
            return polynomial

    def may_vanish(self, polynomial: Polynomial) -> bool:
        """A quick test in floats, which only rules out."""
        return self._linear.may_vanish(polynomial)
