"""Why a variable cannot take a value, where that shows without drawing further consequences."""

from collections.abc import Callable, Iterable, Mapping

from hgrdsl.runtime.algebra.elimination import ONE, Form, value_of
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.polynomials import as_constant, constant, substitute
from hgrdsl.runtime.algebra.records import Condition
from hgrdsl.runtime.provenance import Joint, Reason


def objection(
    linear: LinearSystem,
    variable: int,
    value: Number,
    inequalities_on: Callable[[int], Iterable[Condition]],
) -> Reason | None:
    """It would put some variable out of range, or break an inequality."""
    if not linear.ranges[variable].admits(value):
        return Joint()
    consequences = linear.supposing(variable, value)
    supposed = {v: x for v, form in consequences.items() if (x := value_of(form)) is not None}
    form: Form = {variable: 1, ONE: 0}
    for fixed in supposed:
        for inequality in inequalities_on(fixed):
            if _breaks(inequality, linear.values, supposed):
                return Joint(inequality, *(linear.forcing(form, v) for v in inequality.variables))
    culprit = linear.out_of_range(consequences)
    return None if culprit is None else linear.forcing(form, culprit)


def _breaks(
    inequality: Condition, found: Mapping[int, Number], supposed: Mapping[int, Number]
) -> bool:
    values = {v: supposed.get(v, found.get(v)) for v in inequality.variables}
    known = {v: constant(value) for v, value in values.items() if value is not None}
    result = as_constant(substitute(inequality.polynomial, known))
    return len(known) == len(values) and not inequality.holds_at(result or 0)
