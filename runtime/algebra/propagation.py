"""Draws the consequences of each equation as it arrives.

A linear equation goes straight into elimination. Any other waits, and is looked at again when one
of its variables changes, until it turns linear or has one variable left. The costlier methods,
which take waiting equations together, run only when `deepen` is called.

An equation that contradicts earlier ones is set aside as a `Clash`, so whatever came first wins.
One that needs an undecided number teaches nothing and clashes with nothing. Each step does all its
arithmetic before it changes anything, so giving up leaves no trace.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from hgrdsl.runtime.algebra import functions, polynomials
from hgrdsl.runtime.algebra.bounds import lower_bound, whole_values
from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.elimination import ONE, form_of, value_of
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.nonlinear.coupled import CoupledEquations, expansion, is_small
from hgrdsl.runtime.algebra.nonlinear.roots import barely_rootless, real_roots
from hgrdsl.runtime.algebra.numbers import Number, divide, power
from hgrdsl.runtime.algebra.objections import objection
from hgrdsl.runtime.algebra.polynomials import Polynomial, constant, variables_of
from hgrdsl.runtime.algebra.ratios import Proportions
from hgrdsl.runtime.algebra.records import Clash, Condition, Enumerated, Fork, Link, Rewritten
from hgrdsl.runtime.algebra.tolerance import Tolerance
from hgrdsl.runtime.algebra.variables import NOT_NEGATIVE, REAL, Range, Rank
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import UndecidedError, UndefinedError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.provenance import Joint, Reason

_FUNCTION_RANGES = {
    "abs": NOT_NEGATIVE,
    "sin": Range(-1, 1),
    "cos": Range(-1, 1),
    "asin": Range(-90, 90),
    "acos": Range(0, 180),
    "atan": Range(-90, 90),
}
_WIDEST_ANGLE_RANGE = 3600
"""An angle whose bounds are wider than this counts as unbounded."""


class Propagator(Forkable):
    def __init__(self, deadline: Deadline, tolerance: Tolerance) -> None:
        self.linear = LinearSystem()
        self.conditions: list[Condition] = []
        """All that was stated, even where it taught nothing."""
        self.links: dict[tuple[str, int], Link] = {}
        self.clashes: list[Clash] = []
        self.forks: dict[int, Fork] = {}
        self.inequalities: dict[Condition, None] = {}
        """Those that are not yet settled."""
        self.version = 0
        """Grows whenever something new is learnt."""
        self.nonlinear_version = 0
        """Grows whenever a waiting equation or an inequality is added, or the former changes."""
        self._deadline = deadline
        self._tolerance = tolerance
        self._waiting: dict[Condition, None] = {}
        self._open_links: set[Link] = set()
        self._watchers: defaultdict[int, list[Condition | Link]] = defaultdict(list)
        self._stated: set[Hashable] = set()
        self._changes_read = 0
        self._proportions: Proportions | None = None
        self._expanded: dict[Condition, tuple[Polynomial, Reason] | None] = {}
        self._coupled: CoupledEquations | None = None

    def state(self, polynomial: Polynomial, sign: str, source: Reason) -> None:
        """Takes `polynomial sign 0` as true. Call `settle` after a batch of these."""
        condition = Condition(polynomial, sign, source)
        self.conditions.append(condition)
        if sign == "=" and polynomials.degree(polynomial) <= 1:
            with suppress(UndecidedError):
                self._admit(polynomial, condition, polynomial)
            return
        identity = (sign, polynomials.identity(polynomial))
        if identity in self._stated:
            return
        self._stated.add(identity)
        undecided = self._waiting if sign == "=" else self.inequalities
        undecided[condition] = None
        self._revisit(condition)
        if condition in undecided:
            self.version += 1
            self.nonlinear_version += 1
            for variable in condition.variables:
                self._watchers[variable].append(condition)

    def is_news(self, polynomial: Polynomial, sign: str) -> bool:
        """Whether it has an unknown, and seems not to have been stated or to follow."""
        if self.linear.values.keys() >= {v for monomial in polynomial for v in monomial}:
            return False
        if sign == "=" and self.linear.may_vanish(polynomial, 1e-12):
            return False
        is_linear = sign == "=" and polynomials.degree(polynomial) <= 1
        return is_linear or (sign, polynomials.identity(polynomial)) not in self._stated

    def apply(self, function: str, argument: int) -> int:
        """The variable that stands for a function of another."""
        link = self.links.get((function, argument))
        if link is None:
            result = self.linear.new_variable(_FUNCTION_RANGES.get(function, REAL), Rank.AUXILIARY)
            link = self.links[function, argument] = Link(function, argument, result)
            self._open_links.add(link)
            self._watchers[argument].append(link)
            self._watchers[result].append(link)
            self._revisit(link)
        return link.result

    def settle(self) -> None:
        """Revisits whatever waits on a changed variable, until nothing more changes."""
        changes = self.linear.changes
        while self._changes_read < len(changes):
            changed, self._changes_read = changes[self._changes_read :], len(changes)
            woken = (item for v in dict.fromkeys(changed) for item in self._watchers.get(v, ()))
            for item in dict.fromkeys(woken):
                self._deadline.check()
                self._revisit(item)

    def deepen(self) -> bool:
        """Tries the costlier methods in turn, and says whether one taught anything."""
        methods: tuple[Callable[[], Iterable[tuple[Polynomial, Reason]]], ...] = (
            lambda: self.proportions().consequences(),
            lambda: self.coupled().combinations(),
            lambda: self.coupled().eliminants(),
        )
        known = len(self.linear.inputs)
        for fork in [*self.forks.values(), *self._whole_numbers()]:
            with suppress(UndecidedError):
                self._narrow(fork)
        for method in methods:
            if len(self.linear.inputs) == known and self._waiting:
                found: list[tuple[Polynomial, Reason]] = []
                with suppress(UndecidedError):
                    found.extend(method())
                for polynomial, reason in found:
                    self._deadline.check()
                    with suppress(UndecidedError):
                        self._solve(polynomial, reason)
        self.settle()
        return len(self.linear.inputs) > known

    def _whole_numbers(self) -> Iterator[Fork]:
        """The values of each variable that must be whole, where its bounds leave few."""
        for whole in [each for each in self.inequalities if each.sign == "whole"]:
            with suppress(UndecidedError):
                yield from whole_values(self.linear, self.inequalities, whole)

    def choose(self, fork: Fork, value: Number, reason: Reason) -> None:
        self.forks.pop(fork.variable, None)
        with suppress(UndecidedError):
            self._fix(fork.variable, value, Joint(fork.reason, reason))
        self.settle()

    def waiting(self) -> Collection[Condition]:
        return self._waiting

    def proportions(self) -> Proportions:
        if self._proportions is None:
            self._proportions = Proportions(self.linear, self._waiting)
        return self._proportions

    def coupled(self) -> CoupledEquations:
        if self._coupled is None:
            self._coupled = CoupledEquations(self.linear, self._expansions(), self._deadline)
        return self._coupled

    def _expansions(self) -> Iterator[tuple[Polynomial, Reason]]:
        for equation in self._waiting:
            if equation not in self._expanded:
                self._deadline.check()
                try:
                    self._expanded[equation] = expansion(self.linear, equation)
                except UndecidedError:
                    self._expanded[equation] = None
            if found := self._expanded[equation]:
                yield found

    def _revisit(self, item: Condition | Link) -> None:
        try:
            if isinstance(item, Link):
                if item in self._open_links:
                    self._follow(item)
            elif item in self._waiting:
                self.nonlinear_version += 1
                self._proportions = None
                self._outdate_coupled(item)
                if self._solve(item.polynomial, item):
                    del self._waiting[item]
            elif item in self.inequalities:
                self._test(item)
        except (UndefinedError, OverflowError):
            # It has no value, or none that can be held, so it teaches nothing.
            return

    def _outdate_coupled(self, equation: Condition) -> None:
        """A change to an equation that is too large to take part changes nothing."""
        if self._expanded.pop(equation, None) or is_small(self.linear, equation.polynomial):
            self._coupled = None

    def _admit(self, polynomial: Polynomial, reason: Reason, original: Polynomial) -> None:
        form = form_of(polynomial)
        reduced = self.linear.reduce(form)
        if not reduced:
            return
        if value_of(reduced) is not None:
            self.clashes.append(Clash(Joint(self.linear.because(form), reason), original))
            return
        consequences = self.linear.consequences(reduced)
        culprit = self.linear.out_of_range(consequences)
        if culprit is None:
            self.linear.commit(form, reason, reduced, consequences)
            self.version += 1
            return
        forced = Joint(self.linear.forcing(form, culprit), reason)
        value, most = value_of(consequences[culprit]) or 0, 1 + Fraction(self._tolerance.sine)
        is_sine = self.linear.ranges[culprit] is _FUNCTION_RANGES["sin"]
        if is_sine and float(value) > 0 and compare(value, most) in (-1, 0):
            self._fix(culprit, 1, forced)
            self.clashes.append(Clash(forced, original))
        else:
            repeats = ONE not in reduced and polynomials.degree(original) > 1
            slight = repeats and self.linear.may_vanish(original, self._tolerance.ratio)
            self.clashes.append(Clash(forced, slight=slight))

    def _fix(self, variable: int, value: Number, reason: Reason) -> None:
        polynomial: Polynomial = {(variable,): -1} | constant(value)
        self._admit(polynomial, reason, polynomial)

    def _solve(self, original: Polynomial, source: Reason) -> bool:
        """Draws what it can from one equation, and says whether that uses it up."""
        polynomial, reasons = self.linear.localize(original)
        polynomial, divisor = polynomials.without_positive_factors(polynomial, self.linear.ranges)
        reason = Rewritten(original, polynomial, divisor, *reasons, source)
        variables = variables_of(polynomial)
        if polynomials.degree(polynomial) <= 1:
            self._admit(polynomial, reason, original)
            return True
        if len(variables) == 1:
            by_powers = polynomials.by_powers(polynomial, variables[0])
            coefficients = [coefficient.get((), 0) for coefficient in by_powers]
            rounded = barely_rootless(coefficients, self._tolerance)
            roots = None if rounded else real_roots(coefficients)
            return roots is not None and self._narrow(Fork(variables[0], tuple(roots), reason))
        if len(polynomial) == 2 and all(self.linear.ranges[v].positive for v in variables):
            (left, left_factor), (right, right_factor) = polynomial.items()
            ratio = divide(-right_factor, left_factor)
            if len(variables) == 2 and len(left) == len(right) and float(ratio) > 0:
                root = power(ratio, divide(1, len(left)))
                self._admit({left[:1]: -1, right[:1]: root}, reason, original)
                return True
        return False

    def _follow(self, link: Link) -> None:
        values = self.linear.values
        if link.argument in values:
            self._open_links.discard(link)
            value = functions.evaluate(link.function, values[link.argument])
            self._fix(link.result, value, self.linear.because({link.argument: 1}))
        elif link.result in values and self._narrow(self._arguments(link, values[link.result])):
            self._open_links.discard(link)

    def _arguments(self, link: Link, value: Number) -> Fork:
        """An angle that nothing bounds is taken from the first half turn, or else the second."""
        argument, known = link.argument, self.linear.because({link.result: 1})

        def within(bounds: tuple[Number, ...], *reasons: Reason, by_rule: bool = False) -> Fork:
            reason = Enumerated(argument, link, bounds, known, *reasons)
            reason.is_conventional = by_rule
            return Fork(argument, tuple(functions.preimages(link.function, value, *bounds)), reason)

        if link.function not in ("sin", "cos", "tan"):
            return within(())
        low, high = self.linear.bounds(argument)
        if low is not None and high is not None and float(high) - float(low) <= _WIDEST_ANGLE_RANGE:
            return within((low, high))
        least, most = (
            lower_bound(self.linear, self.inequalities, {(argument,): side}) for side in (1, -1)
        )
        if least and most and float(-most.value - least.value) <= _WIDEST_ANGLE_RANGE:
            return within((least.value, -most.value), least.reason, most.reason)
        usual = within((0, 180), by_rule=True)
        fits = any(self._objection(argument, angle) is None for angle in usual.values)
        return usual if fits else within((180, 360), by_rule=True)

    def _test(self, inequality: Condition) -> None:
        if all(variable in self.linear.values for variable in inequality.variables):
            polynomial, reasons = self.linear.localize(inequality.polynomial)
            del self.inequalities[inequality]
            if not inequality.holds_at(polynomial.get((), 0)):
                self.clashes.append(Clash(Joint(*reasons, inequality)))
        elif inequality.sign == "!=" and self.linear.may_vanish(inequality.polynomial):
            polynomial, reasons = self.linear.expand(inequality.polynomial)
            if not polynomial:  # its sides are equal, whatever their value
                del self.inequalities[inequality]
                self.clashes.append(Clash(Joint(*reasons, inequality)))

    def _narrow(self, fork: Fork) -> bool:
        """Drops the values that cannot be, and says whether at most one is left."""
        variable, values, reason = fork
        earlier = self.forks.get(variable, fork)
        if variable in self.linear.values:
            self.forks.pop(variable, None)
            return True
        if earlier is not fork:
            shared = (v for v in values if not all(compare(v, old) for old in earlier.values))
            values = tuple(shared) or values
            if len(values) < len(fork.values):
                reason = Joint(reason, earlier.reason)
        objections = [self._objection(variable, value) for value in values]
        values = tuple(v for v, why in zip(values, objections, strict=True) if why is None)
        reason = Joint(reason, *filter(None, objections))
        if len(values) == 1:
            self._fix(variable, values[0], reason)
        self.forks.pop(variable, None)
        if len(values) > 1:
            self.forks[variable] = Fork(variable, values, reason)
        elif not values:
            self.clashes.append(Clash(reason))
        return len(values) <= 1

    def _objection(self, variable: int, value: Number) -> Reason | None:
        try:
            return objection(self.linear, variable, value, self._inequalities_on)
        except UndecidedError:
            return None

    def _inequalities_on(self, variable: int) -> Iterator[Condition]:
        for item in self._watchers.get(variable, ()):
            if isinstance(item, Condition) and item in self.inequalities:
                yield item
