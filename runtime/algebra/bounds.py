"""The bounds that linear inequalities put on a form, by Fourier-Motzkin elimination."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, product
from math import ceil, floor
from typing import NamedTuple

from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.elimination import ONE, Form, form_of
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.numbers import Number, divide, sign
from hgrdsl.runtime.algebra.polynomials import Polynomial, accumulate, add, degree
from hgrdsl.runtime.algebra.records import Condition, Enumerated, Fork
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.provenance import Joint, Reason

_BOUNDED = -1
"""The column of the form itself."""
_MOST_ROWS = 400
_MOST_SUMS = 3000
"""Of two rows, for one bound. A column may take half of those that are left."""
_MOST_WHOLE_VALUES = 16


class Bound(NamedTuple):
    value: Number
    is_strict: bool
    reason: Reason


class _Row(NamedTuple):
    """Its form is positive, or if it is not strict, not negative."""

    form: Form
    is_strict: bool
    sources: frozenset[int]


def lower_bound(
    linear: LinearSystem, inequalities: Iterable[Condition], polynomial: Polynomial
) -> Bound | None:
    local, reasons = linear.localize(polynomial)
    if degree(local) > 1:
        return None
    stated = list(_stated(linear, inequalities))
    stated.append(({_BOUNDED: 1} | {c: -f for c, f in form_of(local).items()}, False, reasons))
    rows = [_Row(linear.reduce(f), s, frozenset([i])) for i, (f, s, _) in enumerate(stated)]
    rows, best = _linked(rows), None
    for row in (row for row in _eliminated(rows) if _BOUNDED in row.form):
        value = divide(-row.form.get(ONE, 0), row.form[_BOUNDED])
        order = 1 if best is None else compare(value, best[0])
        if order == 1 or (order == 0 and row.is_strict and best and not best[1].is_strict):
            best = value, row
    if best is None:
        return None
    used = [stated[index] for index in sorted(best[1].sources)]
    why = (r for form, _, own in used for r in (*own, linear.because_reduced(_unmarked(form))))
    return Bound(best[0], best[1].is_strict, Joint(*why))


def whole_values(
    linear: LinearSystem, inequalities: Collection[Condition], whole: Condition
) -> Iterator[Fork]:
    """Those of the one variable of an expression that is a whole number, if they are few."""
    form, negated = form_of(whole.polynomial), add({}, whole.polynomial, -1)
    if len(whole.variables) == 1 == degree(whole.polynomial):
        low, high = (lower_bound(linear, inequalities, p) for p in (whole.polynomial, negated))
        if low and high and float(-high.value - low.value) <= _MOST_WHOLE_VALUES:
            near = range(floor(float(low.value)) - 1, ceil(-float(high.value)) + 2)
            kept = (n for n in near if _admits(low, n) and _admits(high, -n))
            [variable] = whole.variables
            values = tuple(divide(n - form.get(ONE, 0), form[variable]) for n in kept)
            ends = (divide(e - form.get(ONE, 0), form[variable]) for e in (low.value, -high.value))
            bounds = tuple(sorted(ends, key=float))
            reason = Enumerated(variable, whole, bounds, whole, low.reason, high.reason)
            yield Fork(variable, values, reason)


def _admits(bound: Bound, value: int) -> bool:
    return compare(value, bound.value) not in ((-1, 0) if bound.is_strict else (-1,))


def _stated(
    linear: LinearSystem, inequalities: Iterable[Condition]
) -> Iterator[tuple[Form, bool, list[Reason]]]:
    for inequality in (each for each in inequalities if each.sign != "!="):
        local, reasons = linear.localize(inequality.polynomial)
        if degree(local) == 1:
            yield form_of(local), inequality.sign == ">", [inequality, *reasons]
    for variable, allowed in enumerate(linear.ranges):
        for side in (-1, 1) if variable != ONE and variable not in linear.values else ():
            if (end := allowed.end(side)) is not None:
                form: Form = {variable: -side} | ({ONE: side * end} if end else {})
                yield form, side < 0 and not allowed.low_included, []


def _unmarked(form: Form) -> Form:
    return {column: factor for column, factor in form.items() if column != _BOUNDED}


def _linked(rows: list[_Row]) -> list[_Row]:
    """Those that share variables with the last, directly or through others."""
    columns, linked = rows[-1].form.keys() - {ONE}, list[_Row]()
    while len(more := [row for row in rows if row.form.keys() & columns]) > len(linked):
        columns, linked = {column for row in more for column in row.form} - {ONE}, more
    return linked


def _eliminated(rows: list[_Row]) -> list[_Row]:
    """Rows may be dropped, which only weakens the bound."""
    sums_left = _MOST_SUMS
    for count in range(2, 2 + len({column for row in rows for column in row.form})):
        signs = Counter((c, sign(f)) for row in rows for c, f in row.form.items() if c > ONE)
        if not signs:
            break
        column = min((c for c, _ in signs), key=lambda c: signs[c, 1] * signs[c, -1])
        above, below = ([r for r in rows if sign(r.form.get(column, 0)) == s] for s in (1, -1))
        rows = [row for row in rows if column not in row.form]
        pairs = list(islice(product(above, below), sums_left // 2))
        sums_left -= len(pairs)
        for one, other in pairs:
            poll()
            # By Chernikov's rule, a sum of more rows than this repeats others.
            if len(sources := one.sources | other.sources) <= count:
                form = dict(one.form)
                accumulate(form, other.form, divide(-one.form[column], other.form[column]))
                if form.keys() - {ONE}:
                    rows.append(_Row(form, one.is_strict or other.is_strict, sources))
        rows = sorted(rows, key=lambda row: len(row.sources))[:_MOST_ROWS]
    return rows
